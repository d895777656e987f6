"""The panel of measurements."""

from nicegui import ui

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.result import Result
from ttt_gen.output import wording
from ttt_gen.output.card import WARNING
from ttt_gen.output.totals import totals
from ttt_gen.plates.order import Order
from ttt_gen.serve.controls import on_screen
from ttt_models.description.requirements import Gap
from ttt_models.settings.schema import SPEED


def _line(name: str, figure: str, detail: str = "", *, good: bool = True) -> ui.element:
    with ui.element().classes("w-full py-1 border-b border-stone-200" + ("" if good else " text-negative")) as line:
        with ui.row(wrap=False).classes("justify-between gap-2"):
            ui.label(name)
            ui.label(figure).classes("font-medium whitespace-nowrap tabular-nums")
        if detail:
            ui.label(detail).classes("text-xs text-gray-600")
    return line


def _result(found: Result) -> None:
    detail = found.note if found.advice else f"{found.bound}; margin {found.amount(found.margin)}"
    _line(
        found.subject,
        found.amount(found.measured),
        detail if found.passed else on_screen(found.failure()),
        good=found.passed,
    )


class Results:
    def __init__(self) -> None:
        self.panel = ui.column().classes("w-full gap-0")
        self._opened: set[str] = set()

    def _check(self, name: str, title: str, results: list[Result]) -> None:
        """Its lines are drawn only while it is open, and it stays open from one change to the next."""

        def toggled() -> None:
            (self._opened.add if group.value else self._opened.discard)(name)
            with group.clear():
                for found in results if group.value else ():
                    _result(found)

        group = ui.expansion(title, value=name in self._opened, on_value_change=toggled)
        group.props("dense").classes("w-full check")
        toggled()

    def draw(self, checked: Checked, order: Order, advice: list[str]) -> None:
        report, design = checked.report, checked.design
        gaps = {need.subject for need in design.requirements if isinstance(need, Gap)}
        with self.panel.clear():
            ui.label(wording.overall(design.sizes, design.overall)).classes("text-lg font-medium")
            if all(found.passed for found in report.by_id["mesh"]):
                total = totals(checked, order)
                ui.label(f"Estimated at {wording.grams(total.grams, design.printer.material.name)}").props("data-grams")
                ui.label(f"About {wording.duration(total.seconds)} on a {design.settings[SPEED]} printer")
            for line in (*map(on_screen, advice), *([WARNING] if report.small_parts else [])):
                ui.label(line).classes("text-sm text-negative")
            for found in report.failures:
                _result(found)

            ui.label("Measured gaps").classes("mt-4 text-lg font-medium").set_visibility(bool(report.margins))
            for margin in report.margins:
                own = (found for found in report.results if found.joint == margin.joint and found.subject in gaps)
                gap = min(own, key=lambda found: found.measured)
                detail = f"Works with walls printed {wording.margin(margin.to_json())}"
                _line(design.joint_title(margin.joint), gap.amount(gap.measured), detail).props(
                    f'data-joint="{margin.joint}"'
                )

            ui.label("Every check").classes("mt-4 text-lg font-medium")
            for name, results in report.by_id.items():
                self._check(name, design.check_title(name), results)
