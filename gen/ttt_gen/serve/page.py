"""The page: settings, the model and its measurements, and how they tell each other of a change."""

import asyncio
import json
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nicegui import events, ui

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import bundled
from ttt_gen.plates.order import Order
from ttt_gen.printers import zips
from ttt_gen.serve import controls, downloads, glb, links, opening
from ttt_gen.serve.actions import button, reporting
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.downloads import File
from ttt_gen.serve.form import Form
from ttt_gen.serve.results import Results
from ttt_gen.serve.session import Session
from ttt_gen.serve.tuner import Tuner
from ttt_gen.serve.viewer import Viewer
from ttt_gen.system import files
from ttt_models.errors import UserError, shown
from ttt_models.reading.entries import Problem
from ttt_models.reading.resolve import Resolved
from ttt_models.settings import schema

QUERY = "settings"
QUIET = "no-caps flat dense"


class Page:
    def __init__(self, start: Resolved, link: str, modeller: Modeller) -> None:
        linked, lost = links.read(link)
        self.start, self.client = start, ui.context.client
        self.session = Session(linked or Choices.of(start), modeller, self)
        if lost:
            ui.notify(lost, type="warning")

        ui.colors(primary="#1f4296", negative="#b3261e")
        ui.add_css(Path(__file__).with_suffix(".css"))
        with ui.element().classes("page"):
            with ui.element().classes("model"):
                self.viewer = Viewer(self.session.look)
            with ui.column().classes("settings gap-2"):
                self._draw_heading()
                self.form = Form(self.typed, self.use_printer)
                self.tuner = Tuner(self.session, self.update)
            with ui.column().classes("results gap-1"):
                self.status = ui.label().props("role=status")
                with ui.row().classes("my-2 gap-2"):
                    button("Download print set", self.print_set).props("unelevated", remove="outline")
                    button("YAML", self.config)
                with ui.row(wrap=False).classes("w-full gap-2"):
                    self.copies = ui.input("Copies").props(controls.FIELD).classes("w-24")
                    self.parts = ui.input("Only these parts", placeholder="cone2:1:player2").props(controls.FIELD)
                self.results = Results()
        self.tuner.show(preset(self.session.choices.preset))
        self.update()
        self.copies.on_value_change(lambda event: self.order("copies", event.value))
        self.parts.on_value_change(lambda event: self.order("parts", event.value))

    def _draw_heading(self) -> None:
        ui.label("ttt-models").classes("text-2xl font-bold")
        upload = ui.upload(auto_upload=True, max_file_size=zips.LARGEST).classes("hidden")
        upload.on_upload(lambda event: reporting(partial(self.open, event))()).on_upload(upload.reset)
        upload.on_rejected(lambda: ui.notify(str(files.too_large("That", zips.LARGEST, "a project")), type="negative"))
        with ui.row().classes("gap-3"):
            ui.button("Open a file").props(QUIET).on(
                "click", js_handler=f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
            )
            copy = ui.button("Copy link", on_click=lambda: ui.notify("The link to these settings is copied.")).props(
                QUIET
            )
            copy.on("click", js_handler="() => navigator.clipboard.writeText(location.href)")
            ui.button("Reset settings", on_click=self.reset).props(QUIET)
        self.presets = ui.select(list(bundled.presets()), label="Preset")
        self.presets.on_value_change(lambda event: self.use_preset(event.value)).props(controls.FIELD).classes("w-full")

    # What the user does.

    def typed(self, key: str, value: Any, pause: float) -> None:
        self.session.choices.change({key: value})
        self.update(pause)

    def order(self, name: str, typed: str) -> None:
        if typed != getattr(self.session.choices, name):
            setattr(self.session.choices, name, typed)
            self.update(controls.TYPING)

    def use(self, choices: Choices) -> None:
        self.session.choices = choices
        self.update()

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
                ui.notify(controls.on_screen(warning), type="warning", multi_line=True)

    async def open(self, event: events.UploadEventArguments) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = opening.place(Path(folder), event.file.name)
            await event.file.save(path)
            try:
                opened = await asyncio.to_thread(opening.file, path)
            except UserError as error:
                raise UserError(str(error).replace(str(path), shown(event.file.name))) from None
        if isinstance(opened, Choices):
            self.use(replace(opened, project=self.session.choices.project))
        else:
            self.apply(
                opened._replace(warnings=[w.replace(str(path), shown(event.file.name)) for w in opened.warnings])
            )

    async def print_set(self) -> File:
        resolved, checked = await self.session.passed()
        order = self.session.choices.order(checked.design)
        return await asyncio.to_thread(downloads.print_set, resolved, checked, order, self.session.modeller)

    async def config(self) -> File:
        return downloads.config((await self.session.passed())[0])

    def update(self, pause: float = 0.0) -> None:
        """Bring everything into line with the choices."""
        choices = self.session.choices
        self.presets.value, self.copies.value, self.parts.value = choices.named_preset, choices.copies, choices.parts
        self.form.show(choices)
        address = "?" + urlencode({QUERY: links.write(choices)})
        self.client.run_javascript(f"history.replaceState(null, '', {json.dumps(address)})")
        self.session.update(pause=pause)

    # What the session reports.

    def _say(self, text: str, tone: str, *, current: bool = False) -> None:
        self.status.set_text(text)
        self.status.classes(replace=f"w-full p-2 rounded font-medium {tone}")
        self.results.panel.style(f"opacity: {1 if current else 0.45}")  # faded figures are those of earlier settings

    def working(self, stage: str) -> None:
        self._say(f"{stage} ...", "bg-stone-100")
        self.form.clear_problems()

    def refused(self, problems: list[Problem]) -> None:
        self.form.clear_problems()
        elsewhere = self.form.show_problems(problems)
        self._say(
            " ".join(["These settings cannot be built. The last good model is shown.", *elsewhere]),
            "bg-red-50 text-negative",
        )

    def modelled(self, model: glb.Model) -> None:
        self.viewer.show(model)

    def measured(self, resolved: Resolved, checked: Checked) -> None:
        advice = [*resolved.warnings, *checked.report.warnings]
        try:
            order = self.session.choices.order(checked.design)
        except UserError as error:
            order, advice = Order(), [str(error).removeprefix("--"), *advice]
        self.results.draw(checked, order, advice)
        self.tuner.show(resolved)
        if failures := len(checked.report.failures):
            self._say(f"{failures} checks failed", "bg-red-50 text-negative", current=True)
        else:
            self._say("Every check passed", "bg-green-50 text-green-900", current=True)
