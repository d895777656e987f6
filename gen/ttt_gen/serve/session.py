"""One tab's settings, and the work that follows a change. It knows nothing of the page."""

import asyncio
from dataclasses import replace
from typing import Protocol

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.checks.run import check
from ttt_gen.serve import glb
from ttt_gen.serve.choices import Choices
from ttt_gen.system import memory
from ttt_models.errors import UserError, shown
from ttt_models.reading.entries import ConfigError, Problem
from ttt_models.reading.resolve import Resolved, from_values


class Display(Protocol):
    def working(self, stage: str) -> None: ...
    def refused(self, problems: list[Problem]) -> None: ...
    def modelled(self, model: glb.Model) -> None: ...
    def measured(self, resolved: Resolved, checked: Checked) -> None: ...


class _Overtaken(Exception):
    """The settings changed again, so this answer is no longer wanted."""


class Session:
    """Changes are worked on one at a time, always the newest, so a slow answer can never overwrite a later one."""

    def __init__(self, choices: Choices, modeller: Modeller, display: Display) -> None:
        self.choices, self.modeller = choices, modeller
        self.view = ""
        self._display = display
        self._good: Resolved | None = None  # the last settings that could be modelled
        self._checked: Checked | None = None  # of the present choices, once they are measured
        self._revision, self._pause = 0, 0.0
        self._task: asyncio.Task[None] | None = None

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
        """The present choices, once they have passed every check."""
        await self.settled()
        if not self._good or not self._checked or not self._checked.report.passed:
            raise UserError("That needs settings which pass every check.")
        return replace(self._good, project=self.choices.project), self._checked

    def _wake(self) -> None:
        self._revision += 1
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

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
                self._display.refused([Problem("", ("",), str(error) if isinstance(error, UserError) else unexpected)])

    async def _update(self, revision: int) -> None:
        def still_wanted(*_: object) -> None:
            if revision != self._revision:
                raise _Overtaken

        await asyncio.sleep(self._pause)
        still_wanted()
        self._pause, problems, resolved = 0.0, [], self._good
        try:
            resolved = await asyncio.to_thread(from_values, self.choices.given, "")
        except ConfigError as error:
            problems = error.problems
        if problems:
            still_wanted()
            self._display.refused(problems)
        if resolved is None:
            return

        design, view = resolved.design(), self.view
        bodies = await asyncio.to_thread(self.modeller.model, design)
        model = await asyncio.to_thread(glb.model, resolved.guide(), view, design, bodies)
        # Shown even if its settings are overtaken: it is newer than what is on screen, and keeps a drag moving.
        self._good = resolved
        if view == self.view:
            self._display.modelled(model)
        still_wanted()
        if problems or self._checked:
            return
        self._display.working("Measuring")
        report = await asyncio.to_thread(check, design, bodies, still_wanted)
        still_wanted()
        self._checked = Checked(design, bodies, report)
        self._display.measured(resolved, self._checked)
        memory.give_back()
