"""A list of controls that follows the measurements, which arrive whatever the user is doing."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from nicegui import ui

Row = TypeVar("Row", bound=ui.element)


class Rows(Generic[Row]):
    """A row that is still wanted is left alone. Drawing it again would lose its focus, or a click on its way to it."""

    def __init__(self, holder: ui.element) -> None:
        self._holder = holder
        self.drawn: dict[str, Row] = {}

    def show(self, wanted: Mapping[str, Callable[[], Row]]) -> None:
        """`wanted` has the name of each row, in order, and a way to draw it."""
        for name in self.drawn.keys() - wanted.keys():
            self.drawn.pop(name).delete()
        for position, (name, draw) in enumerate(wanted.items()):
            if name not in self.drawn:
                with self._holder:
                    self.drawn[name] = draw()
            if self._holder.default_slot.children[position] is not self.drawn[name]:
                self.drawn[name].move(target_index=position)
