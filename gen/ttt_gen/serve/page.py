"""The page: settings, the model and its measurements, and how they tell each other of a change."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nicegui import ui

from ttt_gen.cad.modeller import Modeller
from ttt_gen.config import bundled
from ttt_gen.output import totals
from ttt_gen.pictures import flat, glb
from ttt_gen.serve import controls, links, mending, opening, readings
from ttt_gen.serve.actions import File, button
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.controls import Gesture
from ttt_gen.serve.form import PRINT, PRINTER, Form
from ttt_gen.serve.gallery_control import Pictures
from ttt_gen.serve.mending_panel import MendingPanel
from ttt_gen.serve.offer import Offer
from ttt_gen.serve.picker import FilePicker
from ttt_gen.serve.results import Results
from ttt_gen.serve.session import Session
from ttt_gen.serve.tuner import Tuner
from ttt_gen.serve.viewer import Viewer
from ttt_gen.system import archive
from ttt_models.errors import BadValue, UserError, about
from ttt_models.reading import keys
from ttt_models.reading.entries import Problem
from ttt_models.reading.resolve import Resolved
from ttt_models.settings import schema

QUERY = "settings"
EMBLEM = keys.emblem().key
TYPING = 0.3  # seconds that a change waits for the next key
PREVIEW = 320  # pixels
QUIET = "no-caps flat dense"
NOT_FETCHED = "You have not just downloaded this list. If you have printed it all the same, press again."
NONE_CHOSEN = "No reading was chosen for you. Choose one under your picture, or crop it."
ASKS_FOR_A_ZIP = "Open the zip that you last printed from. It has your very pieces, and every cure so far."


def _verdict(found: Offer) -> tuple[str, str]:
    """And its colour."""
    if failures := len(found.checked.report.failures):
        return f"{failures} checks failed, so these files may not print or fit.", "text-negative"
    if found.plan and found.gains and not found.plan.wish.upgrade:
        return f"Your older pieces miss {len(found.gains)} of today's checks", "text-amber-900"
    return "Every check passed", "text-green-900"


class Page:
    def __init__(self, start: Resolved, link: str, modeller: Modeller) -> None:
        linked, lost = links.read(link)
        self.start, self.client = start, ui.context.client
        self.session = Session(linked or Choices.of(start), modeller, self)
        self._fetched: Choices | None = None  # those of the last download
        self.history, self._reframing = links.History[tuple[Choices, dict[str, readings.Opened]]](), asyncio.Lock()
        self._opened: dict[str, readings.Opened] = {}  # each setting's last picture
        self._showing: Mapping[str, str] = preset(self.session.choices.preset).guide().showing
        if lost:
            ui.notify(lost, type="warning")

        ui.colors(primary="#1f4296", negative="#b3261e")
        ui.add_css(Path(__file__).with_suffix(".css"))
        with ui.element().classes("page") as self.root:
            with ui.element().classes("model"):
                self.viewer = Viewer(self.session.look)
                self.to_print = ui.element().classes("to-print mending").props("tabindex=0 aria-live=polite")
                with ui.element().classes("verdict"):
                    self.status = ui.label().props("role=status")
                    self.warnings = ui.button(color=None)
                    self.warnings.props("no-caps unelevated dense no-wrap").classes("advice")
                    self.printed = button("I have printed these", self.move_on).classes("mending")
                    button("Download print set", self.print_set).props("unelevated", remove="outline")
            with ui.column().classes("settings gap-2"):
                self._draw_heading()
                which_set = ui.element().classes("mending").props("data-set")
                pictures = Pictures(self.picker.opens, self.reframe, lambda key: self._opened.get(key))
                self.form = Form(self.typed, self.use_printer, pictures)
        with self.form.groups[PRINT]:
            self.results = Results()
            button("Save the settings as YAML", self.config)
        with self.form.groups[PRINTER]:
            self.tuner = Tuner(self.session, self.change)
        self.panel = MendingPanel(self.change, self.form, self.tuner, which_set)
        self.warnings.on_click(self.form.go_to_a_warning)
        self.use(self.session.choices)

    def _draw_heading(self) -> None:
        self.picker = FilePicker(self.session.expect_file, self.open)
        with ui.dialog() as self.entrance, ui.card():
            ui.label(ASKS_FOR_A_ZIP)
            self.picker.opens(ui.button("Open your zip").props("no-caps unelevated"), "")
            button("I have no zip: assume the set on show", self.assume)
        for job, title, other, action in (
            ("making", "Make a game", "Mend a printed set", self.entrance.open),
            ("mending", "Mend your set", "Make a new set like it", lambda: self.change(mending.as_a_new_set)),
        ):
            with ui.row(align_items="center").classes(f"{job} w-full justify-between gap-2"):
                ui.label(title).classes("text-2xl font-bold")
                ui.button(other, on_click=action).props("no-caps outline")
        with ui.row().classes("gap-2"):
            self.picker.opens(ui.button("Open a file").props(QUIET), "")
            copy = ui.button("Copy link", on_click=lambda: ui.notify("The link to these settings is copied."))
            copy.props(QUIET).on("click", js_handler="() => navigator.clipboard.writeText(location.href)")
            ui.button("Reset settings", on_click=self.reset).props(QUIET)
            self.undo_button = ui.button("Undo", on_click=self.undo).props(QUIET)
        names = {name: name.replace("-", " ").capitalize() for name in bundled.presets()}
        self.presets = ui.select(names, label="Preset", on_change=lambda event: self.use_preset(event.value))
        self.presets.props(controls.FIELD).classes("making w-full")

    # What the user does.

    def use(self, choices: Choices, control: str = "", gesture: Gesture = Gesture.CHOOSING) -> None:
        """Bring everything into line with these choices."""
        with self.client:  # the control that asked may be redrawn
            self.session.use(choices, pause=TYPING if gesture is Gesture.TYPING else 0.0)
            self.history.record(
                (choices, dict(self._opened)), None if gesture is Gesture.CHOOSING else (control, gesture)
            )
            self.undo_button.set_enabled(self.history.can_undo)
            self.root.props["data-job"] = "mending" if choices.mending else "making"
            self.presets.value = choices.named_preset
            self.form.show(choices)
            if choices.mending:
                self.entrance.close()
                self.panel.show(choices.mending)
            address = "?" + urlencode({QUERY: links.write(choices)})
            self.client.run_javascript(f"history.replaceState(null, '', {json.dumps(address)})")

    def change(self, change: opening.Change) -> None:
        if (choices := change(self.session.choices)) != self.session.choices:
            self.use(choices)

    def typed(self, key: str, value: Any, gesture: Gesture) -> None:
        if gesture is Gesture.LETTING_GO:
            self.history.gesture = None
            return
        both = {schema.GUIDE_LANGUAGE.key: value} if key == schema.LANGUAGE.key else {}  # they share one control
        self.session.view = self._showing.get(key, self.session.view)
        self.use(self.session.choices.by_hand(key, value).changed(both), key, gesture)

    def undo(self) -> None:
        choices, self._opened = self.history.undo()
        self.use(choices)

    def reset(self) -> None:
        now = self.session.choices
        self.use(mending.begun(now.mending) if now.mending else now.reset(Choices.of(self.start)))

    def use_preset(self, name: str | None) -> None:
        if name and name != self.session.choices.named_preset:
            self.use(self.session.choices.with_preset(name))

    def use_printer(self, name: str) -> None:
        self.use(opening.printer(name)(self.session.choices))

    def _show_picture(self, key: str, picture: readings.Opened, *, title: str = "") -> None:
        """It takes the reading of that title, or else the usual one."""
        self._opened[key] = picture
        if not (outline := picture.outlines.get(title) or picture.usual):
            self.use(self.session.choices)
            raise UserError(NONE_CHOSEN)
        self.typed(key, outline, Gesture.CHOOSING)

    def _put_the_box_back(self, key: str) -> None:
        if key in self._opened:
            self._opened[key] = replace(self._opened[key])  # a new one is drawn again
        self.use(self.session.choices)

    async def reframe(self, key: str, change: readings.Reframe) -> None:
        """A download waits for it. It is dropped if she meanwhile chooses anything but another of its readings."""
        used, coming = False, self.session.expect_file()
        try:
            async with self._reframing:
                last, before = self._opened[key], self.session.choices.shown.get(key)
                picture = await asyncio.to_thread(readings.opened, last.file, change(last.frame))
                chosen = self.session.choices.shown.get(key, "")
                if self._opened.get(key) is last and chosen in (before, *last.distinct):
                    self._show_picture(key, picture, title=last.distinct.get(chosen, ""))
                else:
                    self._put_the_box_back(key)
                used = True
        except BadValue as error:
            self._put_the_box_back(key)
            raise UserError(f"That crop cannot be used: {error}.") from None
        finally:
            coming.set_result(used)

    async def open(self, path: Path, key: str) -> None:
        """`key` is the setting that it was picked for, if any."""
        control = self.form.controls.get(key or EMBLEM) if opening.is_picture(path) else None
        try:
            if control:
                self._show_picture(control.field.key, await asyncio.to_thread(opening.picture, path))
            elif opening.is_picture(path):
                raise UserError(f"{path} is a picture, and this set has no place for one. A set with a cover has.")
            else:
                self.use((await asyncio.to_thread(opening.file, path))(self.session.choices))
        except UserError as error:
            self.use(self.session.choices)
            if control:
                control.refusal.set_text(opening.as_named(error, path))
            raise UserError(opening.as_named(error, path)) from None

    async def assume(self) -> None:
        found = await self.session.passed()
        self.use(mending.assumed(found.resolved, found.options.order.copies))

    async def move_on(self) -> None:
        seen, found = self.session.choices, await self.session.passed()
        is_new, self._fetched = self._fetched != seen, seen
        if is_new and found.plan and found.plan.lists_anything:
            raise UserError(NOT_FETCHED)
        moved = await asyncio.to_thread(found.moved_on, seen)
        if self.session.choices != seen:
            raise UserError("The list has changed meanwhile, so nothing is marked as printed.")
        self.use(moved)

    async def print_set(self) -> File:
        found, self._fetched = await self.session.passed(), self.session.choices
        return found.name, await asyncio.to_thread(lambda: archive.pack(found.files))

    async def config(self) -> File:
        return "my-set.yaml", opening.as_config((await self.session.passed()).resolved, self.session.choices)

    # What the session reports.

    def _say(self, text: str, tone: str, *, current: bool = False) -> None:
        self.status.set_text(text)
        self.status.classes(replace=f"font-medium {tone}")
        self.printed.set_enabled(current)
        for panel in (self.results.panel, self.to_print):
            panel.style(f"opacity: {1 if current else 0.45}")  # faded figures are those of earlier settings

    def working(self, stage: str) -> None:
        self._say(f"{stage} ...", "")
        self.form.show_problems([])

    def refused(self, problems: list[Problem]) -> None:
        self.warned(())
        self._say(" ".join(self.form.show_problems(problems)), "text-negative")

    def warned(self, warnings: Sequence[str]) -> None:
        of_printer = (about(schema.PRINTER_NAME, note) for note in self.session.choices.printer_notes)
        count = self.form.show_warnings((*warnings, *of_printer))
        self.warnings.set_text(f"{count} warning{'s' if count > 1 else ''}")
        self.warnings.set_visibility(bool(count))
        self.form.printers.promise(None)

    def modelled(self, resolved: Resolved, model: glb.Model) -> None:
        self.viewer.show(model)
        guide, settings = resolved.guide(), resolved.settings
        self._showing = guide.showing
        if (control := self.form.controls.get(EMBLEM)) and control.gallery:
            printed = flat.relief(guide.relief, settings.colors, PREVIEW) if guide.relief else None
            control.gallery.as_printed(printed)

    def measured(self, found: Offer) -> None:
        self.results.draw(found.checked, totals.in_words(found.total, found.now.design.settings) if found.total else ())
        self.warned(found.warnings)
        self.form.printers.promise(found.now)
        self.tuner.show(found.resolved)
        if found.plan:
            self.panel.measured(found, found.plan, self.to_print)
        self.printed.set_visibility(bool(found.plan and found.now.pieces))
        self._say(*_verdict(found), current=True)
