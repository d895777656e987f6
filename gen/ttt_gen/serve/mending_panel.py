"""The controls for mending a printed set, and its list of what to print."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from ttt_gen.jobs.planner import Plan
from ttt_gen.output import wording
from ttt_gen.plates.order import MOST_PIECES
from ttt_gen.serve import controls, mending
from ttt_gen.serve.actions import focus
from ttt_gen.serve.choices import Choices, Mending
from ttt_gen.serve.form import CURES, LOST, UPGRADE, Form
from ttt_gen.serve.offer import Offer
from ttt_gen.serve.opening import Change
from ttt_gen.serve.tuner import Tuner
from ttt_gen.stored.printed import described
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.errors import shown
from ttt_models.reading import refusals

NEW_COUPON = (
    "Every joint is sized from the clearance. If all are tight or loose, or one that is not listed here is, "
    "print the coupon, and give the smallest number at which its peg slides."
)
HEADINGS = ("Print these{where}:", "And these from before{where}, unless you have printed them:")
GAINS = "Your older pieces miss these checks, which an upgrade passes:"


def _which_set(asked: Mending) -> str:
    made = Choices.of(mending.as_built(asked))
    own = (wording.setting(key, value) for key, value in made.typed.items())
    kind = "; ".join((f"the {made.preset.replace('-', ' ').capitalize()} set", *own))
    kind += f"; made {asked.copies} times" if asked.copies > 1 else ""
    if asked.name:
        return f"{shown(asked.name)} is {kind}."
    return f"With no record of your pieces, this assumes {kind}. They are taken to be as this version draws them."


def _box(label: str, toggled: Callable[[], None]) -> ui.element:
    """It is told what it holds, and never answers that."""
    box = ui.element("q-checkbox").props("dense").on("update:model-value", toggled, [])
    box.props.update({"label": label, "model-value": False})
    return box


class MendingPanel:
    def __init__(self, change: Callable[[Change], None], form: Form, tuner: Tuner, heading: ui.element) -> None:
        self._change, self._form, self._heading, self._asked = change, form, heading, Mending("")
        self._losses, self._symptoms = dict[str, ui.select](), dict[tuple[str, str], ui.element]()
        with form.groups[LOST]:
            self._pieces = ui.element().classes("losses")
        with form.groups[CURES]:
            with ui.expansion("First rule out two faults of the printing").props("dense").classes("w-full faults"):
                for fault in tuning.PRINT_FAULTS:
                    ui.label(f"{fault.name}. {fault.sign} {fault.cure}").classes("text-sm py-1")
            self._joints = ui.column().classes("gap-2")
            ui.label(NEW_COUPON)
            tuner.coupon()
            self._reading = ui.select({step: f"{step:.2f}" for step in STEPS}, label="Its number", clearable=True)
            self._reading.props(controls.FIELD).classes("w-40").on_value_change(lambda e: self._ask(clearance=e.value))
        with form.groups[UPGRADE]:
            self._upgrade = _box("Upgrade to today's design", lambda: self._ask(upgrade=not self._asked.upgrade))
            self._gains = ui.label().classes("text-sm whitespace-pre-line").props("data-gains")

    def _ask(self, **asked: Any) -> None:
        self._change(lambda choices: choices.mended(**asked))

    def _lose(self, piece: str, event: ValueChangeEventArguments[int]) -> None:
        self._ask(lost={key: number for key, number in (self._asked.lost | {piece: event.value}).items() if number})

    def _complain(self, key: str, word: str) -> None:
        """Saying it again takes it back."""
        others = dict(self._asked.complaints)
        self._ask(complaints=others if others.pop(key, "") == word else others | {key: word})

    def _draw(self, asked: Mending) -> None:
        old, resolved = mending.opened(mending.path(asked)), mending.as_built(asked)
        game, settings, self._losses, self._symptoms = resolved.game, resolved.settings, {}, {}
        with self._heading.clear():
            focus(ui.label(_which_set(asked)).classes("font-medium").props("tabindex=-1"))
            for number, step in enumerate(old.steps if old else (), 1):
                ui.label(f"Step {number}: {shown(step.asked, 200) or 'the lists again'}").classes("text-sm")
        design = described(old) if old else resolved.design()
        pieces = [(part, role) for part in design.parts for role in part.copies if not part.inlaid_in]
        with self._pieces.clear():
            for part, role in pieces:
                counts = list(range(min(part.copies[role] * asked.copies, MOST_PIECES) + 1))
                select = ui.select(counts, label=f"{part.title}, {settings.color_names[role]}").props(controls.FIELD)
                self._losses[piece := f"{part.variant_of or part.name}:{role}"] = select
                select.on_value_change(partial(self._lose, piece))
        joints = {} if refusals.shape_faults(game, settings) else tuning.joints(game, settings)
        with self._joints.clear():
            for key, symptoms in joints.items():
                for _, symptom, word, _ in symptoms.each:
                    self._symptoms[key, word] = _box(symptom, partial(self._complain, key, word))

    def show(self, asked: Mending) -> None:
        before, self._asked = self._asked, asked
        if (before.zip, before.name, before.copies) != (asked.zip, asked.name, asked.copies):
            self._draw(asked)
        self._upgrade.props["model-value"], self._reading.value = asked.upgrade, asked.clearance
        self._form.groups[UPGRADE].visible |= asked.upgrade
        for complaint, box in self._symptoms.items():
            box.props["model-value"] = complaint in asked.complaints.items()
        for piece, select in self._losses.items():
            select.value = min(asked.lost.get(piece, 0), len(select.options) - 1)

    def measured(self, found: Offer, plan: Plan, beside: ui.element) -> None:
        """The list goes `beside` the download."""
        self._form.groups[UPGRADE].set_visibility(bool(found.gains) or plan.wish.upgrade)
        self._gains.set_text("\n• ".join((GAINS, *found.gains)))
        settings = plan.wish.resolved.settings
        cures = "; ".join(wording.cure(*cure) for cure in tuning.cures_in(settings).items()) or "none"
        with beside.clear():
            for heading, listed in zip(HEADINGS, (plan.now, plan.earlier), strict=True):
                where = f" on {wording.printer(listed.design.settings)}" if plan.wish.elsewhere else ""
                ui.label(heading.format(where=where) if listed.pieces else "").classes("font-medium")
                for part in listed.parts:
                    copies = wording.copies(part.copies, settings.color_names)
                    ui.label(f"{part.title}, {copies}: {', '.join(listed.files_with(part))}").classes("pl-3")
            ui.label("" if plan.now.pieces else "There is nothing to print.").classes("font-medium")
            for remark in (*plan.wish.cautions, *plan.remarks):
                ui.label(remark).classes("advice")
            ui.label(f"Cures in this set: {cures}. Clearance: {settings.clearance:g} mm.").props("data-cures")
