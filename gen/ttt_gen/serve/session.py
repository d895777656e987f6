"""One tab's settings, and the work that follows a change. It knows nothing of the page."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.checks.run import check
from ttt_gen.jobs.planner import Plan
from ttt_gen.serve import downloads, glb, opening, printed, stand_ins
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.stand_ins import Shown
from ttt_gen.system import archive, memory
from ttt_models.description.design import Design
from ttt_models.errors import UserError, on_page, shown
from ttt_models.reading.entries import ConfigError, Problem
from ttt_models.reading.resolve import Resolved, from_values


class Display(Protocol):
    def working(self, stage: str) -> None: ...
    def refused(self, problems: list[Problem]) -> None: ...
    def modelled(self, resolved: Resolved, model: glb.Model) -> None: ...
    def measured(self, resolved: Resolved, checked: Checked) -> None: ...


class _Overtaken(Exception):
    """The settings changed again, so this answer is no longer wanted."""


class Session:
    """Changes are worked on one at a time, always the newest, so a slow answer can never overwrite a later one."""

    def __init__(self, choices: Choices, modeller: Modeller, display: Display) -> None:
        self.choices, self.modeller = choices, modeller
        self.view = ""
        self.renewal: Plan | None = None  # of the set that has been printed, if one has, by the present choices
        self._files: list[asyncio.Future[bool]] = []  # that are being opened
        self._turn = asyncio.Lock()  # so that no complaint or download overtakes another
        self._display = display
        self._good: Resolved | None = None  # the last settings that could be modelled
        self._checked: Checked | None = None  # of the present choices, once they are measured
        self._revision, self._pause = 0, 0.0
        self._showing = (0, False)  # the revision that is on screen, and whether it is the real thing
        self._earlier = deque[Design](maxlen=4)  # whose meshes may stand in
        self._task: asyncio.Task[None] | None = None
        self._sketching: asyncio.Task[Resolved | ConfigError] | None = None

    def update(self, *, pause: float = 0.0) -> None:
        """The choices have changed. A `pause` lets someone finish typing."""
        self._checked, self._pause = None, pause
        self._display.working("Modelling")
        self._wake()

    def look(self, view: str) -> None:
        self.view = view
        self._wake()

    async def settled(self) -> None:
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def passed(self) -> tuple[Resolved, Checked]:
        """The present choices, with any file that is on its way, once they have passed every check."""
        await self.settled()
        while waiting := [file for file in self._files if not file.done()]:
            if not all(await asyncio.shield(asyncio.gather(*waiting))):
                raise UserError("That file could not be used, so nothing was downloaded.")
            await self.settled()
        if not self._good or not self._checked or not self._checked.report.passed:
            raise UserError("That needs settings which pass every check.")
        return replace(self._good, project=self.choices.project), self._checked

    def expect_file(self) -> asyncio.Future[bool]:
        """Downloads wait until this is told whether the file could be used."""
        self._files = [*(file for file in self._files if not file.done()), asyncio.get_running_loop().create_future()]
        self._display.working("Reading your file")
        return self._files[-1]

    def open(self, saved: opening.Saved) -> None:
        self.choices.open(saved.choices)
        printed.forget(self.choices)
        if saved.printed:
            printed.adopt(self.choices, saved.printed, newest=False)

    async def about_printed_set(self, remark: Callable[[Choices], None]) -> None:
        """A complaint or a loss. With no set known, the one on show is taken to have been printed from elsewhere."""
        async with self._turn:
            if not printed.owned(self.choices):
                files = downloads.bare_set(*await self.passed())
                printed.adopt(self.choices, printed.shelved(files), newest=False)
            remark(self.choices)

    async def download(self, *, whole: bool = False) -> downloads.File:
        """The print set. It is what the user has from now on, unless only some parts are on its plates."""
        async with self._turn:
            resolved, checked = await self.passed()
            asked, renewal = replace(self.choices, parts="" if whole else self.choices.parts), self.renewal
            order = asked.order(checked.design)
            files = await asyncio.to_thread(downloads.print_set, resolved, checked, renewal, order, self.modeller)
            if not order.parts:
                printed.adopt(asked, printed.shelved(files), newest=True)
                self.choices.owned, self.choices.lost, self.choices.upgrade = asked.owned, asked.lost, False
            ending = "-reprint" if renewal and renewal.now.pieces else ""
            return f"{checked.design.prefix}{ending}.zip", await asyncio.to_thread(archive.pack, files)

    def _wake(self) -> None:
        self._revision += 1
        if not self._sketching or self._sketching.done():
            self._sketching = asyncio.create_task(self._sketch())
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    def _show(self, revision: int, resolved: Resolved, model: glb.Model | None) -> None:
        """Even if its settings are overtaken: if it is newer than what is on screen, it keeps a drag moving."""
        if model and (revision, not model.stand_in) > self._showing:
            self._showing = (revision, not model.stand_in)
            self._display.modelled(resolved, model)

    def _stand_in(self, given: Mapping[str, Any], view: str) -> tuple[Resolved, glb.Model | None]:
        resolved = from_values(given, "")
        design = resolved.design()
        found = stand_ins.find(design, list(self._earlier), self.modeller)
        return resolved, glb.model(resolved.guide(), view, design, found.get)

    async def _sketch(self) -> Resolved | ConfigError:
        """It waits for nothing, and ends when it has caught up. Gives the newest settings, or what is wrong."""
        while True:
            revision, view = self._revision, self.view
            try:
                read, model = await asyncio.to_thread(self._stand_in, self.choices.given, view)
            except ConfigError as error:
                if revision == self._revision:
                    return error
                continue
            if view == self.view:
                self._show(revision, read, model)
            if revision == self._revision:
                return read

    async def _work(self) -> None:
        done = None
        while done != self._revision:
            done = self._revision
            try:
                await self._update(done)
            except _Overtaken:
                continue
            except Exception as error:
                unexpected = f"Something went wrong ({shown(repr(error), 200)}). Change a setting to try again."
                self._display.refused(
                    [Problem("", ("",), on_page(error) if isinstance(error, UserError) else unexpected)]
                )

    async def _update(self, revision: int) -> None:
        def still_wanted(*_: object) -> None:
            if revision != self._revision:
                raise _Overtaken

        await asyncio.sleep(self._pause)
        assert self._sketching
        read = await asyncio.shield(self._sketching)
        still_wanted()
        self._pause, resolved = 0.0, self._good if isinstance(read, ConfigError) else read
        if isinstance(read, ConfigError):
            self._display.refused(read.problems)
        if resolved is None:
            return

        design, view = resolved.design(), self.view
        bodies = await asyncio.to_thread(self.modeller.model, design)
        if design not in self._earlier:
            self._earlier.appendleft(design)
        unmeasured = resolved is read and not self._checked

        async def draw() -> None:
            model = await asyncio.to_thread(glb.model, resolved.guide(), view, design, lambda name: Shown(bodies(name)))
            self._good = resolved
            if view == self.view:
                self._show(revision, resolved, model)
            if unmeasured and revision == self._revision:
                self._display.working("Measuring")

        drawing = asyncio.create_task(draw())
        try:  # the early parts are measured while the last is modelled
            if not unmeasured:
                return
            report = await asyncio.to_thread(check, design, bodies, still_wanted, self.modeller.helpers)
        finally:
            await drawing
        checked = Checked(design, bodies, report, self.modeller.helpers)
        renewal = (
            await asyncio.to_thread(printed.renewal, self.choices, resolved, self.modeller) if report.passed else None
        )
        still_wanted()
        self._checked, self.renewal = checked, renewal
        self._display.measured(resolved, checked)
        memory.give_back()
