"""The test prints, and their results. Each result is worked out at once, so that none can overtake another."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from nicegui import ui

from ttt_gen.jobs import trials
from ttt_gen.serve.actions import File, Rows, button, reporting
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.opening import Change
from ttt_gen.serve.session import Session
from ttt_gen.system import archive
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design, Outcome
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import CLEARANCE

COUPON = "To find your clearance, print the coupon, and note the smallest number at which its peg slides."


def _snap_outcomes(choices: Choices, resolved: Resolved) -> tuple[Outcome, ...]:
    """Of the test as it was printed, so that giving a result twice changes nothing more."""
    if choices.mending or not resolved.game.has_snap_test(resolved.settings):
        return ()
    tested = {key: value for key, value in choices.tested.items() if key in resolved.settings.values}
    return trials.snap_test(replace(resolved, settings=resolved.settings.changed(tested))).outcomes


def snap_result(choices: Choices, key: str, way: int) -> Choices:
    resolved = choices.resolved()
    values = {(each.key, each.way): each.value for each in _snap_outcomes(choices, resolved)}
    if (key, way) not in values:
        raise UserError("The snap test for these settings has no such piece. Choose your result again.")
    return replace(choices.by_hand(key, values[key, way]), tested=choices.tested or tuning.fits(resolved.settings))


class Tuner:
    def __init__(self, session: Session, change: Callable[[Change], None]) -> None:
        self._session, self._change = session, change
        ui.label(COUPON)
        with ui.row().classes("gap-2"):
            self.coupon()
            numbers = {f"{step:.2f}": partial(Choices.by_hand, key=CLEARANCE.key, value=step) for step in STEPS}
            self._offer(self._menu("Coupon number"), numbers)
        with ui.column().classes("gap-2") as self._snaps:
            ui.label("Then try the snaps on a print of a few grams.")
            button("Download the snap test", self._snap_test)
            self._outcomes = self._menu("Snap test result")

    def coupon(self) -> None:
        button("Download the coupon", partial(self._trial, trials.coupon))

    def _menu(self, title: str) -> Rows[ui.item]:
        # Only the browser knows whether it is open. The server's late echo would open a `ui.dropdown_button` again.
        menu = ui.element("q-btn-dropdown").props("auto-close no-caps outline color=primary")
        menu.props.update({"label": title, "toggle-aria-label": title})
        return Rows(menu)

    def _offer(self, menu: Rows[ui.item], results: Mapping[str, Change]) -> None:
        def item(label: str) -> ui.item:
            async def chosen() -> None:
                self._change(results[label])

            return ui.item(label, on_click=reporting(chosen)).props("dense role=menuitem")

        menu.show({label: partial(item, label) for label in results})

    def show(self, resolved: Resolved) -> None:
        outcomes = _snap_outcomes(self._session.choices, resolved)
        self._offer(self._outcomes, {each.title: partial(snap_result, key=each.key, way=each.way) for each in outcomes})
        self._snaps.set_visibility(bool(outcomes))

    async def _trial(self, test: Callable[[Resolved], Design]) -> File:
        await self._session.passed()
        design, quiet = test(self._session.choices.resolved(buildable=False)), Progress(quiet=True)
        files = await asyncio.to_thread(lambda: trials.make(self._session.modeller.check(design, quiet), quiet))
        return f"{design.prefix}.zip", archive.pack(files)

    async def _snap_test(self) -> File:
        self._change(lambda choices: replace(choices, tested=tuning.fits(choices.resolved().settings)))
        return await self._trial(trials.snap_test)
