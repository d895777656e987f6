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
from ttt_gen.pictures import flat, glb
from ttt_gen.serve import controls, links, mending, opening
from ttt_gen.serve.actions import File, button
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.controls import Gesture
from ttt_gen.serve.form import PRINT, PRINTER, Form
from ttt_gen.serve.mender import Mender
from ttt_gen.serve.outcome import Outcome
from ttt_gen.serve.picker import FilePicker
from ttt_gen.serve.results import Results
from ttt_gen.serve.session import Session
from ttt_gen.serve.tuner import Tuner
from ttt_gen.serve.viewer import Viewer
from ttt_gen.system import archive
from ttt_models.errors import UserError, about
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
ASKS_FOR_A_ZIP = "Open the zip that you last printed from. It has your very pieces, and every cure so far."


def _verdict(found: Outcome) -> tuple[str, str]:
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
        self.history, self._originals = links.History(), dict[str, str]()  # each picture, by its outline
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
                self.form = Form(self.typed, self.use_printer, self.picker.opens)
        with self.form.groups[PRINT]:
            self.results = Results()
            button("Save the settings as YAML", self.config)
        with self.form.groups[PRINTER]:
            self.tuner = Tuner(self.session, self.change)
        self.mender = Mender(self.change, self.form, self.tuner, which_set)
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
            ("mending", "Mend your set", "Make a new set like it", self.start_anew),
        ):
            with ui.row(align_items="center").classes(f"{job} w-full justify-between gap-2"):
                ui.label(title).classes("text-2xl font-bold")
                ui.button(other, on_click=action).props("no-caps outline")
        with ui.row().classes("gap-2"):
            self.picker.opens(ui.button("Open a file").props(QUIET), "")
            copy = ui.button("Copy link", on_click=lambda: ui.notify("The link to these settings is copied."))
            copy.props(QUIET).on("click", js_handler="() => navigator.clipboard.writeText(location.href)")
            ui.button("Reset settings", on_click=self.reset).props(QUIET)
            self.undo = ui.button("Undo", on_click=lambda: self.use(self.history.undo())).props(QUIET)
        names = {name: name.replace("-", " ").capitalize() for name in bundled.presets()}
        self.presets = ui.select(names, label="Preset", on_change=lambda event: self.use_preset(event.value))
        self.presets.props(controls.FIELD).classes("making w-full")

    # What the user does.

    def use(self, choices: Choices, control: str = "", gesture: Gesture = Gesture.CHOOSING) -> None:
        """Bring everything into line with these choices."""
        with self.client:  # the control that asked may be redrawn
            self.session.use(choices, pause=TYPING if gesture is Gesture.TYPING else 0.0)
            self.history.record(choices, None if gesture is Gesture.CHOOSING else (control, gesture))
            self.undo.set_enabled(self.history.can_undo)
            self.root.props["data-job"] = "mending" if choices.mending else "making"
            self.presets.value = choices.named_preset
            self.form.show(choices)
            if choices.mending:
                self.entrance.close()
                self.mender.show(choices.mending)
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

    def reset(self) -> None:
        now = self.session.choices
        self.use(mending.begun(now.mending) if now.mending else now.reset(Choices.of(self.start)))

    def use_preset(self, name: str | None) -> None:
        if name and name != self.session.choices.named_preset:
            self.use(self.session.choices.with_preset(name))

    def use_printer(self, name: str) -> None:
        self.use(opening.printer(name)(self.session.choices))

    async def open(self, path: Path, key: str) -> None:
        """`key` is the setting that it was picked for, if any."""
        try:
            if opening.is_picture(path) and (key or EMBLEM) not in self.form.controls:
                raise UserError(f"{path} is a picture, and this set has no place for one. A set with a cover has.")
            opened = await asyncio.to_thread(opening.file, path)
        except UserError as error:
            self.use(self.session.choices)
            if opening.is_picture(path) and (control := self.form.controls.get(key or EMBLEM)):
                control.refusal.set_text(opening.as_named(error, path))
            raise UserError(opening.as_named(error, path)) from None
        if isinstance(opened, opening.Picture):
            self._originals[opened.outline] = opened.original
            self.typed(key or EMBLEM, opened.outline, Gesture.CHOOSING)
        else:
            self.use(opened(self.session.choices))

    async def assume(self) -> None:
        found = await self.session.passed()
        self.use(mending.assumed(found.resolved, found.options.order.copies))

    def start_anew(self) -> None:
        """With the cures that have been asked for too."""
        now = self.session.choices
        try:
            wish = mending.wish(now)
            self.use(Choices.of(wish.elsewhere or wish.resolved))
        except UserError:
            self.use(replace(now, mending=None))

    async def move_on(self) -> None:
        found, choices = await self.session.passed(), self.session.choices
        if found.plan and found.plan.steps[-1].asked:
            choices = await asyncio.to_thread(
                lambda: mending.of_files(found.files, found.name, found.options.order.copies)
            )
        self.use(choices.mended(printed=True))

    async def print_set(self) -> File:
        found = await self.session.passed()
        return found.name, await asyncio.to_thread(lambda: archive.pack(found.files))

    async def config(self) -> File:
        return "my-set.yaml", opening.as_config((await self.session.passed()).resolved, self.session.choices)

    # What the session reports.

    def _say(self, text: str, tone: str, *, current: bool = False) -> None:
        self.status.set_text(text)
        self.status.classes(replace=f"font-medium {tone}")
        for panel in (self.results.panel, self.to_print):
            panel.style(f"opacity: {1 if current else 0.45}")  # faded figures are those of earlier settings

    def working(self, stage: str) -> None:
        self._say(f"{stage} ...", "")
        self.form.show_problems([])

    def refused(self, problems: list[Problem]) -> None:
        self.warned(())
        self._say(" ".join(["That cannot be built.", *self.form.show_problems(problems)]), "text-negative")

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
            control.gallery.compare(self._originals.get(settings.values.get(EMBLEM, ""), ""), printed)

    def measured(self, found: Outcome) -> None:
        of_colours = self.results.draw(found.checked, found.now)
        self.warned((*found.resolved.warnings, *found.checked.report.warnings, *of_colours))
        self.form.printers.promise(found.now)
        self.tuner.show(found.resolved)
        if found.plan:
            self.mender.measured(found, found.plan, self.to_print)
        self.printed.set_visibility(bool(found.plan and found.now.pieces))
        self._say(*_verdict(found), current=True)
