"""The tuning loop: test prints, their results, and the parts to print again."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from nicegui import ui

from ttt_gen.jobs import trials
from ttt_gen.output import wording
from ttt_gen.serve import complaints, downloads
from ttt_gen.serve.actions import button, reporting
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.downloads import File
from ttt_gen.serve.rows import Rows
from ttt_gen.serve.session import Session
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved

Result = Callable[[Choices], None]


class _Menu:
    """A button with a list of results. The list can change while it is open."""

    def __init__(self, title: str, apply: Callable[[Result], Awaitable[None]]) -> None:
        # Only the browser knows whether it is open. The server's late echo would open a `ui.dropdown_button` again.
        menu = ui.element("q-btn-dropdown").props("auto-close no-caps outline color=primary")
        menu.props.update({"label": title, "toggle-aria-label": title})
        self._items, self._apply = Rows[ui.item](menu), apply

    def offer(self, results: Mapping[str, Result]) -> None:
        self._items.show({label: partial(self._item, label, result) for label, result in results.items()})

    def _item(self, label: str, result: Result) -> ui.item:
        return ui.item(label, on_click=reporting(partial(self._apply, result))).props("dense role=menuitem")


class Tuner:
    def __init__(
        self, session: Session, changed: Callable[[], None], *, trials_in: ui.element, mends_in: ui.element
    ) -> None:
        self._session, self._changed = session, changed
        with trials_in:
            with ui.column().classes("gap-2"):
                ui.label(
                    "To find your clearance, print the coupon, and note the smallest number at which its peg slides."
                )
                button("Download the coupon", partial(self._trial, trials.coupon))
                numbers = _Menu("Coupon number", self._apply)
                numbers.offer({f"{step:.2f}": partial(complaints.coupon, number=step) for step in STEPS})
            with ui.column().classes("gap-2") as self._snaps:
                ui.label("Then try the snaps on a print of a few grams.")
                button("Download the snap test", self._snap_test)
                self._outcomes = _Menu("Snap test result", self._apply)
        with mends_in:
            ui.label("First rule out these faults of the printing.")
            for fault in tuning.PRINT_FAULTS:
                with ui.expansion(fault.name).props("dense").classes("w-full text-sm"):
                    ui.label(f"{fault.sign} {fault.cure}")
            with ui.element() as self._joints:
                self._symptoms = _Menu("What is wrong", self._apply)
            self._verdict = ui.label().classes("font-medium empty:hidden").props("data-reprint aria-live=polite")
            self._reprint = button("Download what changed", self._changed_parts)

    def show(self, resolved: Resolved) -> None:
        choices = self._session.choices
        outcomes = complaints.snap_outcomes(choices, resolved)
        self._outcomes.offer({label: partial(complaints.snap_result, label=label) for label in outcomes})
        self._snaps.set_visibility(bool(outcomes))

        symptoms = {
            symptom: partial(complaints.complain, key=key, word=word)
            for key, mend in tuning.joints(resolved.game, resolved.settings).items()
            for _, symptom, word, _ in mend.symptoms
        }
        self._symptoms.offer(symptoms)
        self._joints.set_visibility(bool(symptoms))

        parts = complaints.reprints(choices, resolved)
        titles = (f"{part.title} ({wording.copies(part.copies, resolved.settings.color_names)})" for part in parts)
        verdict = f"Print again: {', '.join(titles)}." if parts else "What you last downloaded is up to date."
        self._verdict.set_text(verdict if choices.has else "")
        self._reprint.set_visibility(bool(parts))

    async def _apply(self, result: Result) -> None:
        result(self._session.choices)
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
        file = downloads.parts(checked, [part.name for part in complaints.reprints(self._session.choices, resolved)])
        complaints.downloaded(self._session.choices, resolved)
        self._changed()
        return file
