"""The tuning loop: test prints, their results, and one part to print again."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from ttt_gen.jobs import trials
from ttt_gen.serve import downloads
from ttt_gen.serve.actions import button, reporting
from ttt_gen.serve.downloads import File
from ttt_gen.serve.session import Session
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.reading import keys
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import CLEARANCE

Result = Callable[[Resolved], Mapping[str, float]]  # from the settings that were printed to the changes that they need


class Tuner:
    def __init__(self, session: Session, change: Callable[[Mapping[str, float]], None]) -> None:
        self._session, self._change, self._parts = session, change, list[str]()
        self._group = ui.expansion("Tune it to your printer").props("dense").classes("group")

    def draw(self, resolved: Resolved) -> None:
        mends = {key: mend for key, mend in keys.mends().items() if key in resolved.settings.values}
        with self._group.clear():
            ui.label("Print the coupon, and find the smallest number at which its peg slides.")
            button("Download the coupon", partial(self._trial, trials.coupon))
            self._menu("Coupon number", {f"{step:.2f}": partial(_clearance, step) for step in STEPS})
            if resolved.game.has_snap_test(resolved.settings):
                ui.label("Then try the snaps on a print of a few grams.")
                button("Download the snap test", partial(self._trial, trials.snap_test))
                self._menu(
                    "Snap test result",
                    {label: partial(_outcome, label) for label in trials.snap_test(resolved).outcomes},
                )
            if mends:
                ui.label("Printed the set, and one joint is off?")
                said = (
                    (key, *pair)
                    for key, m in mends.items()
                    for pair in zip((m.too_tight, m.too_loose), m.words, strict=True)
                )
                self._menu("What is wrong", {symptom: partial(_complaint, key, word) for key, symptom, word in said})
            self._verdict = ui.label().classes("font-medium empty:hidden").props("data-reprint aria-live=polite")
            self._reprint = button("Download what changed", self._changed_parts)
            self._reprint.set_visibility(False)

    def _menu(self, title: str, results: Mapping[str, Result]) -> None:
        with ui.dropdown_button(title, auto_close=True).props("no-caps outline") as menu:
            for label, result in results.items():
                ui.item(label, on_click=reporting(partial(self._apply, result))).props("dense role=menuitem")
        menu.props["toggle-aria-label"] = title

    async def _apply(self, result: Result) -> None:
        printed, _ = await self._session.passed()
        self._change(result(printed))
        parts = tuning.reprints(printed.game, printed.settings, (await self._session.passed())[0].settings)
        self._parts = [part.name for part in parts]
        self._verdict.set_text(
            f"Print again: {', '.join(part.title for part in parts)}." if parts else "No part changes."
        )
        self._reprint.set_visibility(bool(parts))

    async def _trial(self, design: Callable[[Resolved], Design]) -> File:
        return await asyncio.to_thread(
            downloads.trial, design((await self._session.passed())[0]), self._session.modeller
        )

    async def _changed_parts(self) -> File:
        return downloads.parts((await self._session.passed())[1], self._parts)


def _clearance(step: float, _: Resolved) -> dict[str, float]:
    return {CLEARANCE.key: step}


def _outcome(label: str, printed: Resolved) -> Mapping[str, float]:
    return trials.snap_test(printed).outcomes[label]


def _complaint(key: str, word: str, printed: Resolved) -> dict[str, float]:
    return {key: tuning.mended(printed.game, printed.settings, key, word)}
