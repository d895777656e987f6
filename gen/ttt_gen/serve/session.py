"""One tab's choices, and the work that follows a change. It knows nothing of the page."""

import asyncio
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from ttt_gen.cad.modeller import Modeller
from ttt_gen.pictures import failure, glb
from ttt_gen.plates.order import BadOrder
from ttt_gen.serve import mending, offer, stand_ins
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.offer import Offer
from ttt_gen.system import memory
from ttt_models.description.design import Design
from ttt_models.errors import Holed, UserError, keys_of, on_page, shown
from ttt_models.reading import refusals
from ttt_models.reading.entries import ConfigError, Problem
from ttt_models.reading.resolve import Resolved


class Display(Protocol):
    def working(self, stage: str) -> None: ...
    def refused(self, problems: list[Problem]) -> None: ...
    def warned(self, warnings: Sequence[str]) -> None: ...
    def modelled(self, resolved: Resolved, model: glb.Model) -> None: ...
    def measured(self, found: Offer) -> None: ...


class _Overtaken(Exception):
    """The settings changed again, so this answer is no longer wanted."""


def _problems(error: Exception) -> list[Problem]:
    if isinstance(error, Holed):
        error = failure.with_its_picture(error)
    if isinstance(error, ConfigError):
        return error.problems
    if isinstance(error, UserError):
        return [Problem("", (error.about,) if isinstance(error, BadOrder) else keys_of(error.args[0]), on_page(error))]
    return [Problem("", (), f"Something went wrong ({shown(repr(error), 200)}). Change a setting to try again.")]


class Session:
    """Changes are worked on one at a time, always the newest, so a slow answer can never overwrite a later one."""

    def __init__(self, choices: Choices, modeller: Modeller, display: Display) -> None:
        self.choices, self.modeller = choices, modeller
        self.view, self._display = "", display
        self._files: list[asyncio.Future[bool]] = []  # that are being opened
        self._good: Resolved | None = None  # the last settings that could be modelled
        self._offer: Offer | None = None  # of the present choices, once they are measured
        self._revision, self._pause = 0, 0.0
        self._showing = (0, False)  # the revision that is on screen, and whether it is the real thing
        self._earlier = deque[Design](maxlen=4)  # whose meshes may stand in
        self._task: asyncio.Task[None] | None = None
        self._sketching: asyncio.Task[Resolved | UserError] | None = None

    def use(self, choices: Choices, *, pause: float = 0.0) -> None:
        """A `pause` lets someone finish typing."""
        self.choices, self._offer, self._pause = choices, None, pause
        self._display.working("Modelling")
        self.look(self.view)

    def look(self, view: str) -> None:
        self.view = view
        self._revision += 1
        if not self._sketching or self._sketching.done():
            self._sketching = asyncio.create_task(self._sketch())
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def settled(self) -> None:
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def passed(self) -> Offer:
        """Of the present choices, with any file that is on its way. Only a draft's pieces may have failed a check."""
        await self.settled()
        while waiting := [file for file in self._files if not file.done()]:
            if not all(await asyncio.shield(asyncio.gather(*waiting))):
                raise UserError("That file could not be used, so nothing was downloaded.")
            await self.settled()
        if not self._offer or not (self._offer.checked.report.passed or self._offer.options.draft):
            raise UserError("That needs settings which pass every check.")
        return self._offer

    def expect_file(self) -> asyncio.Future[bool]:
        """Downloads wait until this is told whether the file could be used."""
        self._files = [*(file for file in self._files if not file.done()), asyncio.get_running_loop().create_future()]
        self._display.working("Reading your file")
        return self._files[-1]

    def _show(self, revision: int, resolved: Resolved, model: glb.Model | None) -> None:
        """Even if its settings are overtaken: if it is newer than what is on screen, it keeps a drag moving."""
        if model and (revision, not model.stand_in) > self._showing:
            self._showing = (revision, not model.stand_in)
            self._display.modelled(resolved, model)

    def _stand_in(self, choices: Choices, view: str) -> tuple[Resolved, glb.Model | None]:
        resolved = mending.wish(choices).resolved
        if choices.mending and refusals.shape_faults(resolved.game, resolved.settings):
            return resolved, None
        design = resolved.design()
        found = stand_ins.find(design, list(self._earlier), self.modeller)
        return resolved, glb.model(resolved.guide(), view, design, found.get)

    async def _sketch(self) -> Resolved | UserError:
        """It waits for nothing, and ends when it has caught up. Gives the newest settings, or what is wrong."""
        while True:
            revision, view = self._revision, self.view
            try:
                read, model = await asyncio.to_thread(self._stand_in, self.choices, view)
            except UserError as error:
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
            except Exception as error:
                if done == self._revision:
                    self._display.refused(_problems(error))

    async def _draw(self, resolved: Resolved | None, revision: int) -> None:
        if not resolved or refusals.shape_faults(resolved.game, resolved.settings):  # as an old set's may
            return
        design, view = resolved.design(), self.view
        bodies = await asyncio.to_thread(self.modeller.model, design)
        if design not in self._earlier:
            self._earlier.appendleft(design)
        model = await asyncio.to_thread(glb.model, resolved.guide(), view, design, lambda name: glb.Shown(bodies(name)))
        self._good = resolved
        if view == self.view:
            self._show(revision, resolved, model)

    async def _update(self, revision: int) -> None:
        def still_wanted(*_: object) -> None:
            if revision != self._revision:
                raise _Overtaken

        await asyncio.sleep(self._pause)
        assert self._sketching
        read = await asyncio.shield(self._sketching)
        still_wanted()
        self._pause = 0.0
        if isinstance(read, UserError):
            self._display.refused(_problems(read))
        drawing = asyncio.create_task(self._draw(self._good if isinstance(read, UserError) else read, revision))
        try:  # the early parts are measured while the last is modelled
            if isinstance(read, UserError) or self._offer:
                return
            self._display.warned(read.warnings)
            found = await asyncio.to_thread(offer.of, self.choices, read, self.modeller, still_wanted)
        finally:
            await drawing
        still_wanted()
        self._offer = found
        self._display.measured(found)
        memory.give_back()
