"""From a design to checked meshes. Builds, releases and the customiser all come through here."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ttt_gen.cad import tasks
from ttt_gen.cad.kernel import Kernel
from ttt_gen.system import interrupts
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import ALONE, Helpers
from ttt_gen.system.workers import answer
from ttt_models.description import laying
from ttt_models.description.design import Design
from ttt_models.description.recipe import Recipe
from ttt_models.errors import UserError, joined

if TYPE_CHECKING:
    from ttt_gen.checks.report import Report
    from ttt_gen.measure.body import Body, Load

MOST_REMEMBERED = 80  # meshes: two sets, each with all its spares


@dataclass(frozen=True)
class Checked:
    design: Design
    load: "Load"
    report: "Report"
    helpers: Helpers = ALONE  # who measured it, and can share the work on its files

    @staticmethod
    def of(design: Design, load: "Load", progress: Callable[[str], None], helpers: Helpers) -> "Checked":
        from ttt_gen.checks.run import check

        interrupts.check()  # that import is where one gets lost
        return Checked(design, load, check(design, load, progress, helpers), helpers)


class ChecksFailed(UserError):
    """A set was not written, because a check failed. The message lists every failure."""

    def __init__(self, checked: Checked) -> None:
        super().__init__(joined("\n", checked.report.complaints))
        self.checked = checked


def _halves(recipe: Recipe) -> tuple[Recipe, ...]:
    """What is meshed for it: itself, or the whole and what is cut from that."""
    return (recipe.uncut, recipe.less) if recipe.less else (recipe,)


@lru_cache(maxsize=24)
def _cut(whole: bytes, unwanted: bytes) -> bytes:
    from ttt_gen.cad import stl

    return stl.cut(whole, unwanted)


def _body(name: str, data: bytes, unwanted: bytes | None = None) -> "Body":
    from ttt_gen.measure.body import known  # late, so that trimesh loads while CadQuery does

    return known(name, _cut(data, unwanted) if unwanted else data, None)


class Modeller:
    """A kernel, and the meshes that it has made: a part is modelled again only if its shape is new."""

    def __init__(self, kernel: Kernel | None = None, helpers: Helpers | None = None, *, resident: bool = False) -> None:
        """A `resident` one keeps CadQuery loaded between designs. No process starts until it has work."""
        self.kernel, self.helpers, self._resident = kernel or Kernel(), helpers or Helpers(), resident
        self._meshes: dict[Recipe, Future[bytes]] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> "Modeller":
        return self

    def __exit__(self, *_: object) -> None:
        self.kernel.stop()
        self.helpers.stop()

    def rest(self) -> None:
        """The modelling is done: free the kernel's memory for the pictures."""
        if not self._resident:
            self.kernel.stop()

    def _mesh(self, recipe: Recipe) -> Future[bytes]:
        with self._lock:
            job = self._meshes.pop(recipe, None)
            if job is None or (job.done() and job.exception()):
                job = self.kernel.submit(tasks.stl, recipe)
            self._meshes[recipe] = job
            if len(self._meshes) > MOST_REMEMBERED:
                del self._meshes[next(iter(self._meshes))]
            return job

    def finished(self, name: str, recipe: Recipe) -> "Body | None":
        """Its mesh, if that needs no waiting."""
        jobs = [self._meshes.get(half) for half in _halves(recipe)]
        made = [job.result() for job in jobs if job and job.done() and not job.exception()]
        return _body(name, *made) if len(made) == len(jobs) else None

    def model(self, design: Design, ready: Mapping[str, bytes] | None = None) -> "Load":
        """Start on every part whose STL is not `ready`. The function returned waits for the one it is given."""
        ready, recipes = ready or {}, {part.name: part.recipe for part in design.parts}
        wanted = {name: _halves(recipes[name]) for name in design.in_making_order if name not in ready}
        jobs = {name: list(map(self._mesh, halves)) for name, halves in wanted.items()}
        return cache(lambda name: _body(name, ready[name]) if name in ready else _body(name, *map(answer, jobs[name])))

    def measure(self, design: Design, progress: Progress, ready: Mapping[str, bytes] | None = None) -> Checked:
        progress("loading CadQuery")
        load = self.model(design, ready)
        new = (part.recipe.sizes for part in design.parts if part.name not in (ready or ()))
        remarks = [self.kernel.submit(laying.remark, each) for each in new if isinstance(each, laying.Drawn)]
        checked = Checked.of(design, load, progress, self.helpers)
        for remark in filter(None, map(answer, remarks)):
            progress.caution(remark)
        return checked

    def check(self, design: Design, progress: Progress, ready: Mapping[str, bytes] | None = None) -> Checked:
        """Raises ChecksFailed unless every check passes."""
        checked = self.measure(design, progress, ready)
        if not checked.report.passed:
            raise ChecksFailed(checked)
        return checked
