"""The list of printers, which finds any name that --printer takes."""

from collections.abc import Callable, Mapping
from typing import Any

from nicegui import ui

from ttt_gen.output.print_lists import PrintList
from ttt_gen.plates.project import Project
from ttt_gen.printers import catalogue, choose
from ttt_gen.serve import controls
from ttt_models import errors
from ttt_models.settings import schema

# Enter means the text that has been typed, unless an arrow key has since pointed at a line of the list.
TYPED = "(event) => { event.target.typed = true; }"
ENTERED = """(event) => {
  const { key, target } = event;
  if (key.startsWith("Arrow")) target.typed = false;
  if (key == "Enter" && target.typed) { event.stopPropagation(); emit(target.value); }
}"""


def options(typed: str, current: str | None = None) -> dict[str, str]:
    """Labels, by the name to look up. The browser shows a label only if it holds the typed text."""
    titles = {printer.slug: printer.title for printer in catalogue.printers()}
    if typed in ("", titles.get(current or "")):
        return titles
    found = {slug: title for slug, title in titles.items() if typed.lower() in title.lower()}
    for printer in catalogue.candidates(typed):
        if printer.slug not in found:
            name = typed if catalogue.nozzle_in(typed) else printer.slug
            found[name] = f"{printer.title} ({typed})"
    if choose.BED_SIZE.fullmatch(typed):
        found[typed] = f"A bed of {typed}"
    return found | ({current: titles[current]} if current in titles and current not in found else {})


class PrinterList:
    def __init__(self, chosen: Callable[[str], None]) -> None:
        self._chosen, self._name = chosen, None
        self._select: ui.select
        self._place = ui.element().classes("w-full")
        self._place.on("input.capture", js_handler=TYPED)
        self._place.on("keydown.capture", lambda event: self._entered(str(event.args)[:200]), js_handler=ENTERED)
        self._bed = ui.label().classes("text-sm empty:hidden").props("data-bed")
        self._project = ui.label().classes("text-sm empty:hidden").props("data-project")

    def _pick(self, name: str | None) -> None:
        if name:
            self._name = None  # so that it is drawn again
            self._chosen(name)
            self._select.props("autofocus")

    def _draw(self, slug: str | None) -> None:
        with self._place.clear():
            self._select = select = ui.select(options(""), value=slug, label="Printer", with_input=True)
        select.props(controls.FIELD).classes("w-full")
        select.on("input-value", lambda event: self._search(select, str(event.args)[:200]))
        select.on_value_change(lambda event: self._pick(event.value))

    def _entered(self, typed: str) -> None:
        """It picks the one printer that the text can mean."""
        meant = [printer.slug for printer in catalogue.candidates(typed)]
        if len(meant) == 1:
            self._pick(typed if catalogue.nozzle_in(typed) else meant[0])
        elif len(listed := options(typed)) == 1:
            self._pick(*listed)
        elif typed:
            self._draw(self._select.value)
            self._select.props("autofocus")
            found = "could be several printers. Pick one from the list" if listed else "is no printer that we know"
            ui.notify(f"'{errors.shown(typed)}' {found}.", type="warning")

    def _search(self, select: ui.select, typed: str) -> None:
        if (found := options(typed, select.value)) != select.options:
            select.set_options(found)

    def show(self, shown: Mapping[str, Any]) -> None:
        """The list names a printer only while the bed is that printer's, and nothing is kept clear unseen."""
        name = shown[schema.PRINTER_NAME.key]
        slug = next((printer.slug for printer in catalogue.printers() if printer.title == name), None)
        if name != self._name:
            self._name = name
            self._draw(slug)
        said = (
            f"For the {name}." if name and not slug else "",
            "Plates keep clear of this printer's excluded areas." if shown[schema.EXCLUDE.key] else "",
        )
        self._bed.set_text(" ".join(filter(None, said)))

    def promise(self, listed: PrintList | None) -> None:
        """Of a project, only what has been worked out for this very download."""
        project = listed.planned_project if listed else Project([])
        has_one = ["The print set has a project with your slicer's settings."] if project.accounts else []
        self._project.set_text(" ".join((*has_one, *project.notes)))
