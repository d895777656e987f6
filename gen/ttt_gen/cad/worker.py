"""The CAD process: it reads pickled jobs from its parent and answers each in turn, until its input closes."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from ttt_models.description.design import Recipe


@lru_cache(maxsize=8)
def solid(recipe: Recipe) -> Any:
    module, function = recipe.builder.split(":")
    made = getattr(import_module(module), function)(recipe.shape)
    if len(made.Solids()) != 1 and not recipe.loose:
        raise ValueError(f"it came out as {len(made.Solids())} solids")
    if not made.isValid():
        raise ValueError("its solid is not valid")
    return made if recipe.loose else made.Solids()[0]


def _jobs() -> dict[str, Callable[..., bytes]]:
    # CadQuery's kernel imports every module of VTK, for a viewer that we never use: a third of its time, and 100 MB.
    sys.modules.setdefault("vtk", ModuleType("vtk"))
    from cadquery.occ_impl.shapes import setThreads

    from ttt_gen.cad import meshing, step

    setThreads(2)  # meshing gains from a second thread; more would only fight the checker

    def assembly(name: str, recipes: Mapping[str, Recipe], placements: list[step.Placement]) -> bytes:
        return step.assembly(name, {part: solid(recipe) for part, recipe in recipes.items()}, placements)

    return {
        "wake": lambda: b"",
        "stl": lambda recipe: meshing.to_stl(solid(recipe)),
        "step": lambda name, recipe: step.part(name, solid(recipe)),
        "assembly": assembly,
    }


def _remedy(error: ImportError) -> str:
    if ".so" in str(error):
        return (
            f"CadQuery needs a system library that is missing ({str(error).split(':')[0]}). "
            "On Debian or Ubuntu: sudo apt-get install libgl1 libx11-6 libexpat1"
        )
    return f"CadQuery cannot be loaded ({error}). Install ttt-models again."


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the kernel chatters on standard output
    jobs, remedy = {}, ""
    try:
        jobs = _jobs()
    except ImportError as error:
        remedy = _remedy(error)
    while True:
        try:
            job, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            os._exit(0)  # unloading the kernel takes a third of a second, for nothing
        answer: bytes | str
        try:
            answer = remedy or jobs[job](*arguments)
        except Exception as error:
            answer = (
                f"CadQuery could not make a part ({type(error).__name__}: {error}). That is a bug in ttt-models: "
                "please report it with your config. Changing a size slightly may get round it."
            )
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
