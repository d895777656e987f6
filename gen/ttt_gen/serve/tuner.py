"""The tuning loop: test prints, their results, and the parts to print again."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from ttt_gen.jobs import trials
from ttt_gen.serve import complaints, downloads
from ttt_gen.serve.actions import button, reporting
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.downloads import File
from ttt_gen.serve.session import Session
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import Mend

Result = Callable[[Choices], None]


class Tuner:
    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        self._session, self._changed = session, changed
        self._offered: object = None
        with ui.expansion("Tune it to your printer").props("dense").classes("group"):
            self._menus = ui.column().classes("gap-2")
            self._verdict = ui.label().classes("font-medium empty:hidden").props("data-reprint aria-live=polite")
            with ui.row() as self._reprint:
                button("Download what changed", self._changed_parts)
                ui.button("I have printed these", on_click=self._printed).props("no-caps flat")

    def show(self, resolved: Resolved) -> None:
        choices = self._session.choices
        offered = (complaints.snap_outcomes(choices, resolved), tuning.joints(resolved.game, resolved.settings))
        if offered != self._offered:  # drawing would shut a menu that is open
            self._offered = offered
            self._draw(*offered)
        parts = complaints.reprints(choices, resolved) if choices.printed else []
        verdict = f"Print again: {', '.join(part.title for part in parts)}." if parts else "No part changes."
        self._verdict.set_text(verdict if choices.printed else "")
        self._reprint.set_visibility(bool(parts))

    def _draw(self, outcomes: dict[str, dict[str, float]], joints: dict[str, Mend]) -> None:
        with self._menus.clear():
            ui.label("Print the coupon, and find the smallest number at which its peg slides.")
            button("Download the coupon", partial(self._trial, trials.coupon))
            self._menu("Coupon number", {f"{step:.2f}": partial(complaints.coupon, number=step) for step in STEPS})
            if outcomes:
                ui.label("Then try the snaps on a print of a few grams.")
                button("Download the snap test", self._snap_test)
                results = {label: partial(complaints.snap_result, changes=each) for label, each in outcomes.items()}
                self._menu("Snap test result", results)
            if joints:
                ui.label("Printed the set, and one joint is off? First rule out these faults of the printing.")
                for fault in tuning.PRINT_FAULTS:
                    with ui.expansion(fault.name).props("dense").classes("w-full text-sm"):
                        ui.label(f"{fault.sign} {fault.cure}")
                symptoms = {
                    symptom: partial(complaints.complain, key=key, word=word)
                    for key, mend in joints.items()
                    for _, symptom, word, _ in mend.symptoms
                }
                self._menu("What is wrong", symptoms)

    def _menu(self, title: str, results: Mapping[str, Result]) -> None:
        with ui.dropdown_button(title, auto_close=True).props("no-caps outline") as menu:
            for label, result in results.items():
                ui.item(label, on_click=reporting(partial(self._apply, result))).props("dense role=menuitem")
        menu.props["toggle-aria-label"] = title

    async def _apply(self, result: Result) -> None:
        result(self._session.choices)
        self._changed()

    def _printed(self) -> None:
        self._session.choices.printed = {}
        self._changed()

    async def _trial(self, design: Callable[[Resolved], Design]) -> File:
        resolved, _ = await self._session.passed()
        return await asyncio.to_thread(downloads.trial, design(resolved), self._session.modeller)

    async def _snap_test(self) -> File:
        complaints.take_snap_test(self._session.choices)
        self._changed()
        return await self._trial(trials.snap_test)

    async def _changed_parts(self) -> File:
        resolved, checked = await self._session.passed()
        return downloads.parts(checked, [part.name for part in complaints.reprints(self._session.choices, resolved)])
