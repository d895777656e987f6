"""The panel of measurements."""

from collections.abc import Sequence

from nicegui import ui

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.result import Result
from ttt_gen.output import wording
from ttt_gen.output.wording import WARNING
from ttt_gen.serve.actions import Rows
from ttt_models.description.requirements import Gap
from ttt_models.errors import on_page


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
    detail = detail if found.passed else on_page(found.failure())
    _line(found.subject, found.amount(found.measured), detail, good=found.passed)


class _Check(ui.expansion):
    """One check's results. Its lines are drawn only while it is open."""

    def __init__(self) -> None:
        super().__init__(on_value_change=self._draw)
        self._results: list[Result] = []
        with self.props("dense").classes("w-full check"):
            self._lines = ui.element().classes("w-full")

    def show(self, title: str, results: list[Result]) -> None:
        self.set_text(title)
        self._results = results
        self._draw()

    def _draw(self) -> None:
        with self._lines.clear():
            for found in self._results if self.value else ():
                _result(found)


class Results:
    def __init__(self) -> None:
        with ui.column().classes("w-full gap-0") as self.panel:
            self._summary = ui.column().classes("w-full gap-0")
            with ui.expansion("Every check").props("dense").classes("w-full"):
                self._checks = Rows[_Check](ui.column().classes("w-full gap-0"))

    def draw(self, checked: Checked, estimates: Sequence[str]) -> None:
        report, design = checked.report, checked.design
        with self._summary.clear():
            ui.label(wording.overall(design.sizes, design.overall)).classes("text-lg font-medium")
            for number, line in enumerate(estimates):
                ui.label(line).props("" if number else "data-grams")
            if report.small_parts:
                ui.label(WARNING).classes("text-sm text-negative")
            for complaint in report.complaints:
                ui.label(on_page(complaint)).classes("py-1 text-sm text-negative")

            ui.label("Measured gaps").classes("mt-4 text-lg font-medium").set_visibility(bool(report.margins))
            for margin in report.margins:
                own = (found for found in report.results if found.joint == margin.joint and found.kind is Gap)
                gap = min(own, key=lambda found: found.measured)
                detail = f"Works with walls printed {wording.margin(margin.to_json())}"
                _line(design.joint_title(margin.joint), gap.amount(gap.measured), detail).props(
                    f'data-joint="{margin.joint}"'
                )

        self._checks.show(dict.fromkeys(report.by_id, _Check))
        for name, results in report.by_id.items():
            self._checks.drawn[name].show(design.check_title(name), results)
