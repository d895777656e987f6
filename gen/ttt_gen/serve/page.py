"""The page: settings, the model and its measurements, and how they tell each other of a change."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nicegui import ui

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import bundled
from ttt_gen.pictures import flat
from ttt_gen.plates.order import BadOrder, Order
from ttt_gen.serve import controls, downloads, glb, links, opening, printed
from ttt_gen.serve.actions import button
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.controls import Gesture
from ttt_gen.serve.downloads import File
from ttt_gen.serve.form import CURES, PRINT, PRINTER, Form
from ttt_gen.serve.picker import FilePicker
from ttt_gen.serve.results import Results
from ttt_gen.serve.session import Session
from ttt_gen.serve.tuner import Tuner
from ttt_gen.serve.viewer import Viewer
from ttt_models.errors import UserError, on_page, shown
from ttt_models.reading import keys
from ttt_models.reading.entries import Problem
from ttt_models.reading.resolve import Resolved
from ttt_models.settings import schema

QUERY = "settings"
# What a picture is for, unless it was picked for a team.
EMBLEM = next(key for key, field in keys.every_field().items() if field.kind == "emblem" and not field.gallery)
TYPING = 0.3  # seconds that a change waits for the next key
PREVIEW = 320  # pixels
QUIET = "no-caps flat dense"


class Page:
    def __init__(self, start: Resolved, link: str, modeller: Modeller) -> None:
        linked, lost = links.read(link)
        self.start, self.client = start, ui.context.client
        self.session = Session(linked or Choices.of(start), modeller, self)
        self.history, self._originals = links.History(), dict[str, str]()  # each picture, by its outline
        self._showing: Mapping[str, str] = preset(self.session.choices.preset).guide().showing
        if lost:
            ui.notify(lost, type="warning")

        ui.colors(primary="#1f4296", negative="#b3261e")
        ui.add_css(Path(__file__).with_suffix(".css"))
        with ui.element().classes("page"):
            with ui.element().classes("model"):
                self.viewer = Viewer(self.session.look)
                with ui.element().classes("verdict"):
                    self.status = ui.label().props("role=status")
                    button("Download print set", self.print_set).props("unelevated no-wrap", remove="outline")
            with ui.column().classes("settings gap-2"):
                self._draw_heading()
                with ui.column().classes("advice gap-1").props("data-moved-on") as self.moved_on:
                    ui.label(
                        "You have cured or changed this set since that download. Carrying on from it would undo that."
                    )
                    ui.button("Use the later one", on_click=self.take_later).props("no-caps outline")
                self.advice = ui.label().classes("advice empty:hidden")
                self.form = Form(self.typed, self.use_printer, self.picker.opens)
        with self.form.groups[PRINT]:
            with ui.row(wrap=False).classes("w-full gap-2"):
                self.copies = ui.input("Copies").props(controls.FIELD).classes("w-24")
                self.parts = (
                    ui.input("Only these parts", placeholder="Their names, with commas")
                    .props(controls.FIELD)
                    .classes("grow")
                )
            self.bad_order = ui.label().classes("text-negative text-sm empty:hidden").props("role=alert data-order")
            self.results = Results()
            button("Save the settings as YAML", self.config)
        groups = self.form.groups
        self.tuner = Tuner(self.session, self.update, trials_in=groups[PRINTER], cures_in=groups[CURES])
        self.tuner.show(preset(self.session.choices.preset))
        self.update()
        self.copies.on_value_change(lambda event: self.order("copies", event.value))
        self.parts.on_value_change(lambda event: self.order("parts", event.value))

    def _draw_heading(self) -> None:
        ui.label("Make a game").classes("text-2xl font-bold")
        self.picker = FilePicker(self.session.expect_file, self.open)
        with ui.row().classes("gap-2"):
            self.picker.opens(ui.button("Open a file").props(QUIET), "")
            copy = ui.button("Copy link", on_click=lambda: ui.notify("The link to these settings is copied."))
            copy.props(QUIET).on("click", js_handler="() => navigator.clipboard.writeText(location.href)")
            ui.button("Reset settings", on_click=self.reset).props(QUIET)
            self.undo_button = ui.button("Undo", on_click=self.undo).props(QUIET)
        self.presets = ui.select(
            {name: name.replace("-", " ").capitalize() for name in bundled.presets()}, label="Preset"
        )
        self.presets.on_value_change(lambda event: self.use_preset(event.value)).props(controls.FIELD).classes("w-full")

    # What the user does.

    def typed(self, key: str, value: Any, gesture: Gesture) -> None:
        if gesture is Gesture.LETTING_GO:
            self.history.end_gesture()
            return
        both = {schema.GUIDE_LANGUAGE.key: value} if key == schema.LANGUAGE.key else {}  # they share one control
        self.session.choices.change({key: value} | both)
        self.session.view = self._showing.get(key, self.session.view)
        if control := self.form.controls.get(key):
            control.refusal.set_text("")
        self.update(key, gesture)

    def order(self, name: str, typed: str) -> None:
        if typed != getattr(self.session.choices, name):
            setattr(self.session.choices, name, typed)
            self.update(name, Gesture.TYPING)

    def use(self, choices: Choices) -> None:
        self.session.choices = choices
        self.update()

    def undo(self) -> None:
        """It takes back a choice, and never a download."""
        if earlier := self.history.undo():
            now = self.session.choices
            self.use(replace(earlier, owned=now.owned, tested=now.tested))

    def reset(self) -> None:
        self.use(self.session.choices.reset(Choices.of(self.start)))

    def use_preset(self, name: str | None) -> None:
        if name and name != self.session.choices.named_preset:
            self.session.choices.use_preset(name)
            self.update()

    def use_printer(self, name: str) -> None:
        self.apply(opening.printer(name))

    def apply(self, change: opening.Change) -> None:
        choices = self.session.choices
        choices.change(change.changes)
        if schema.BED.key in change.changes:  # it is another printer
            choices.project = change.project
        with self.client:  # the control that asked is redrawn
            self.update()
            for warning in change.warnings:
                ui.notify(on_page(warning), type="warning", multi_line=True)

    async def open(self, path: Path, name: str, key: str) -> None:
        """`name` is the file's own, and `key` the setting that it was picked for, if any."""
        try:
            opened = await asyncio.to_thread(opening.file, path)
        except UserError as error:
            said = on_page(error).replace(str(path), shown(name))
            if opening.is_picture(path) and (control := self.form.controls.get(key or EMBLEM)):
                control.refusal.set_text(said)
            self.update()
            raise UserError(said) from None
        if isinstance(opened, opening.Picture):
            self._originals[opened.outline] = opened.original
            self.typed(key or EMBLEM, opened.outline, Gesture.CHOOSING)
        elif isinstance(opened, opening.Saved):
            self.session.open(opened)
            self.update()
        else:
            self.apply(
                opened._replace(warnings=[on_page(each).replace(str(path), shown(name)) for each in opened.warnings])
            )

    def take_later(self) -> None:
        if found := printed.later(self.session.choices):
            name, later = found
            self.session.open(opening.Saved(Choices.of(later.resolved), name))
            self.update()

    async def print_set(self) -> File:
        file = await self.session.download()
        self.update()
        return file

    async def config(self) -> File:
        return downloads.config((await self.session.passed())[0], self.session.choices.for_other_sets)

    def update(self, control: str = "", gesture: Gesture = Gesture.CHOOSING) -> None:
        """Bring everything into line with the choices."""
        choices = self.session.choices
        self.presets.value, self.copies.value, self.parts.value = choices.named_preset, choices.copies, choices.parts
        self.form.show(choices)
        step = None if gesture is Gesture.CHOOSING else (control, gesture)
        self.history.record(links.write(replace(choices, owned={}, tested={})), step)
        self.moved_on.set_visibility(bool(printed.later(choices)))
        self.undo_button.set_enabled(self.history.can_undo)
        address = "?" + urlencode({QUERY: links.write(choices)})
        self.client.run_javascript(f"history.replaceState(null, '', {json.dumps(address)})")
        self.session.update(pause=TYPING if gesture is Gesture.TYPING else 0.0)

    # What the session reports.

    def _say(self, text: str, tone: str, *, current: bool = False) -> None:
        self.status.set_text(text)
        self.status.classes(replace=f"grow font-medium {tone}")
        self.results.panel.style(f"opacity: {1 if current else 0.45}")  # faded figures are those of earlier settings

    def working(self, stage: str) -> None:
        self._say(f"{stage} ...", "")
        self.form.clear_problems()

    def refused(self, problems: list[Problem]) -> None:
        self.form.clear_problems()
        elsewhere = self.form.show_problems(problems)
        self._say(
            " ".join(["These settings cannot be built. The last good model is shown.", *elsewhere]),
            "text-negative",
        )

    def modelled(self, resolved: Resolved, model: glb.Model) -> None:
        self.viewer.show(model)
        guide, settings = resolved.guide(), resolved.settings
        self._showing = guide.showing
        if (control := self.form.controls.get(EMBLEM)) and control.gallery:
            printed = flat.relief(guide.relief, settings.colors, PREVIEW) if guide.relief else None
            control.gallery.compare(self._originals.get(settings.values.get(EMBLEM, ""), ""), printed)

    def measured(self, resolved: Resolved, checked: Checked) -> None:
        failures = len(checked.report.failures)
        wrong = f"{failures} checks failed. They are listed under Print." if failures else ""
        self.bad_order.set_text("")
        try:
            order = self.session.choices.order(checked.design)
        except BadOrder as error:
            box = self.copies if error.about == "copies" else self.parts
            order, wrong = Order(), f"{box.label}: {error.cause}"
            self.bad_order.set_text(wrong)
        self.advice.set_text(" ".join(map(on_page, (*resolved.warnings, *checked.report.warnings))))
        self.results.draw(checked, order)
        self.tuner.show(resolved)
        self._say(wrong or "Every check passed", "text-negative" if wrong else "text-green-900", current=True)
