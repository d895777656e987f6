"""Fit the figures of ttt_models/physics/fitted.py to finite-element solves. It needs CalculiX's `ccx`.

uv run --group test python -m tools.fit --count 14

Each solve gives the boldest value of a figure at which the check still quotes no more than the solve. The figure must
be on the safe side of them all. With no --count, this only compares the figures with the solves that are stored.
"""

import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from unittest.mock import patch

import typer

from tools.solves import strengths
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.system.progress import Progress
from ttt_models.description.requirements import Knob, Lock
from ttt_models.physics import fitted
from ttt_models.physics.materials import MATERIALS
from ttt_models.sets.tic_tac_three.checks.latch import PULL
from ttt_models.sets.tic_tac_three.checks.roof import THUMB
from ttt_models.sets.tic_tac_three.sizes.x_lid import CATCH

RESULTS = Path(__file__).with_name("solves") / "results.json"
FAR = 50.0  # times a figure: enough to make its link the weakest of all, or the strongest


class Fit(NamedTuple):
    check: str  # the id of the strength that it goes into
    more_is_safer: bool


FITS = {
    "PLATE_SHARE": Fit("knob", more_is_safer=False),
    "SLIT_END": Fit("latch", more_is_safer=False),
    "FINGER_LOAD": Fit("x-held", more_is_safer=True),
}
SOLVES: dict[str, Callable[[Checked, Modeller], float]] = {
    "knob": strengths.knob,
    "latch": lambda good, modeller: strengths.latch(good, modeller, PULL)[0],
    "x-held": strengths.emblem,
}


def _configs(count: int) -> Iterator[list[str]]:
    """The presets, and then others by a seed that no test uses."""
    presets, pick = ("default", "mini", "large"), random.Random("fit")
    yield from ([preset] for preset in presets)
    for _ in range(count - len(presets)):
        yield [
            pick.choice(presets),
            f"scale={pick.uniform(1, 1.5):.2f}",
            f"printer.nozzle={pick.choice([0.4, 0.4, 0.6, 0.8])}",
            f"printer.material={pick.choice(list(MATERIALS))}",
            "printer.bed=400x400x300",
        ]


def _quoted(good: Checked, check: str) -> float:
    requirement = next(each for each in good.design.requirements if isinstance(each, Knob | Lock) and each.id == check)
    return next(measure(requirement, Meshes(good.design, good.load))).measured


def _boldest(name: str, good: Checked, solved: float) -> float | None:
    """None if another link of the check is weak enough by itself."""
    fit, used = FITS[name], getattr(fitted, name)
    safer = FAR if fit.more_is_safer else 1 / FAR
    with patch.object(fitted, name, used / safer):
        if _quoted(good, fit.check) <= solved:
            return None
    with patch.object(fitted, name, used * safer):
        alone = _quoted(good, fit.check) * FAR  # its own link, at the figure in use
    return round(used * (alone / solved if fit.more_is_safer else solved / alone), 4)


def _finger_load(good: Checked, solved: float) -> float:
    """It sizes the fingers, so they must satisfy the check as well as the solve."""
    size: Any = next(part.recipe.sizes for part in good.design.parts if part.name == "case-x")
    finger, material = size.frame.spring, good.design.printer.material
    in_bending = material.strength * finger.thickness * finger.height**2 / 6 / (finger.arm + CATCH / 2)
    return round(in_bending * THUMB / min(solved, _quoted(good, "x-held")), 2)


def boldest(good: Checked, newtons: dict[str, float]) -> dict[str, float | None]:
    """Of each figure, by today's formulas and these solves of that set."""
    found = {name: _boldest(name, good, newtons[fit.check]) for name, fit in FITS.items() if name != "FINGER_LOAD"}
    return found | {"FINGER_LOAD": _finger_load(good, newtons["x-held"])}


def _solved(config: list[str], modeller: Modeller) -> dict[str, Any]:
    good = modeller.measure(resolve(Request(config[0], assignments=config[1:])).design(), Progress(quiet=True))
    newtons = {check: round(solve(good, modeller), 1) for check, solve in SOLVES.items()}
    return {"config": config, "newtons": newtons, **boldest(good, newtons)}


def compared() -> dict[str, tuple[float, float]]:
    """Each figure as it is used, and the boldest that every stored solve allows."""
    solves = json.loads(RESULTS.read_text(encoding="utf-8"))
    bounds = {name: [each[name] for each in solves if each[name] is not None] for name in FITS}
    return {
        name: (getattr(fitted, name), (max if fit.more_is_safer else min)(bounds[name])) for name, fit in FITS.items()
    }


def main(count: Annotated[int, typer.Option(help="Solve this many sets afresh, and store them.")] = 0) -> None:
    if count:
        with Modeller() as modeller:
            lines = [json.dumps(_solved(config, modeller)) for config in _configs(count)]
        RESULTS.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
    for name, (used, bound) in compared().items():
        print(f"{name} is {used}, and must be at {'least' if FITS[name].more_is_safer else 'most'} {bound}")


if __name__ == "__main__":
    typer.run(main)
