"""The tuning loop: test prints, their results, and the parts to print again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

from nicegui import ui

from ttt_gen.jobs import trials
from ttt_gen.jobs.planner import Plan
from ttt_gen.output import wording
from ttt_gen.serve import complaints, downloads, printed
from ttt_gen.serve.actions import Rows, button, reporting
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.downloads import File
from ttt_gen.serve.session import Session
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.reading.resolve import Resolved

Result = Callable[[Choices], None]


def _upgrade(choices: Choices) -> None:
    choices.upgrade = True


class _Menu:
    """A button with a list of results. The list can change while it is open."""

    def __init__(self, title: str, apply: Callable[[Result], Awaitable[None]]) -> None:
        # Only the browser knows whether it is open. The server's late echo would open a `ui.dropdown_button` again.
        menu = ui.element("q-btn-dropdown").props("auto-close no-caps outline color=primary")
        menu.props.update({"label": title, "toggle-aria-label": title})
        self._items, self._apply = Rows[ui.item](menu), apply

    def offer(self, results: Iterable[tuple[str, "partial[None]"]]) -> None:
        """Each has a label, and is known by its arguments."""
        rows = {repr((label, result.keywords)): partial(self._item, label, result) for label, result in results}
        self._items.show(rows)

    def _item(self, label: str, result: Result) -> ui.item:
        return ui.item(label, on_click=reporting(partial(self._apply, result))).props("dense role=menuitem")


class Tuner:
    def __init__(
        self, session: Session, changed: Callable[[], None], *, trials_in: ui.element, cures_in: ui.element
    ) -> None:
        self._session, self._changed = session, changed
        with trials_in:
            with ui.column().classes("gap-2"):
                ui.label(
                    "To find your clearance, print the coupon, and note the smallest number at which its peg slides."
                )
                button("Download the coupon", partial(self._trial, trials.coupon))
                numbers = _Menu("Coupon number", self._apply)
                numbers.offer((f"{step:.2f}", partial(complaints.coupon, number=step)) for step in STEPS)
            with ui.column().classes("gap-2") as self._snaps:
                ui.label("Then try the snaps on a print of a few grams.")
                button("Download the snap test", self._snap_test)
                self._outcomes = _Menu("Snap test result", self._apply)
        with cures_in:
            ui.label("First rule out these faults of the printing.")
            for fault in tuning.PRINT_FAULTS:
                with ui.expansion(fault.name).props("dense").classes("w-full text-sm"):
                    ui.label(f"{fault.sign} {fault.cure}")
            with ui.element() as self._joints:
                self._symptoms = _Menu("What is wrong", self._about_printed_set)
            self._pieces = _Menu("I have lost a piece", self._about_printed_set)
            self._verdict = ui.label().classes("font-medium empty:hidden").props("data-reprint aria-live=polite")
            self._reprint = button("Download what changed", self._changed_parts)
            self._gains = ui.label().classes("text-sm empty:hidden")
            self._upgrade = ui.button("Upgrade to today's design", on_click=reporting(partial(self._apply, _upgrade)))
            self._anew = ui.button("This is a new set", on_click=reporting(partial(self._apply, printed.forget)))
            for each in (self._upgrade, self._anew):
                each.props("no-caps outline")

    def show(self, resolved: Resolved) -> None:
        choices = self._session.choices
        outcomes = complaints.snap_outcomes(choices, resolved)
        self._outcomes.offer(
            (each.title, partial(complaints.snap_result, key=each.key, way=each.way)) for each in outcomes
        )
        self._snaps.set_visibility(bool(outcomes))
        joints = tuning.joints(resolved.game, resolved.settings)
        self._symptoms.offer(
            (symptom, partial(complaints.complain, key=key, word=word))
            for key, symptoms in joints.items()
            for _, symptom, word, _ in symptoms.each
        )
        self._joints.set_visibility(bool(joints))
        colors = resolved.settings.color_names
        pieces = ((part.title, Piece(part.name, role)) for part in resolved.design().parts for role in part.copies)
        self._pieces.offer(
            (f"{title}, {colors[piece.color]}", partial(printed.lose, piece=piece)) for title, piece in pieces
        )
        self._show_renewal(self._session.renewal, colors)

    def _show_renewal(self, renewal: Plan | None, colors: Mapping[str, str]) -> None:
        parts, shortfalls = (renewal.now.parts, renewal.new.design.shortfalls) if renewal else ([], [])
        titles = (f"{part.title} ({wording.copies(part.copies, colors)})" for part in parts)
        verdict = f"Print again: {', '.join(titles)}." if parts else "What you last downloaded is up to date."
        self._verdict.set_text(verdict if renewal else "")
        self._reprint.set_visibility(bool(parts))
        self._gains.set_text(
            f"You keep some pieces of an earlier design. {wording.gains(shortfalls)}" if shortfalls else ""
        )
        self._upgrade.set_visibility(bool(shortfalls))
        self._anew.set_visibility(bool(renewal))

    async def _about_printed_set(self, remark: Result) -> None:
        await self._session.about_printed_set(remark)
        self._changed()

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
        file = await self._session.download(whole=True)
        self._changed()
        return file
