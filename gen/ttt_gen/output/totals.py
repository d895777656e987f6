"""What a print takes: pieces, grams and time."""

from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.meshes import Meshes
from ttt_gen.plates import filaments, timing
from ttt_gen.plates.account import Account
from ttt_gen.plates.order import Order
from ttt_models.settings.schema import SPEED


@dataclass(frozen=True)
class Totals:
    """With all the pieces that have the same colours on one plate. More plates add a little time, and more changes."""

    each: dict[str, float]  # grams of one of each part
    accounts: list[Account]
    seconds: int

    @property
    def grams(self) -> dict[str, float]:
        """By colour."""
        every = [filament for account in self.accounts for filament in account.filaments]
        return {one.color: round(sum(each.grams for each in every if each.color == one.color), 1) for one in every}


def totals(checked: Checked, order: Order | None = None) -> Totals:
    design, load = checked.design, checked.load
    groups = filaments.grouped((order or Order()).pieces(design).elements(), design)
    plates = sorted(groups.values(), key=lambda pieces: design.roles.index(pieces[0].color))
    return Totals(
        each={part.name: round(Meshes(design, load).grams((part.piece,)), 2) for part in design.parts},
        accounts=[filaments.account(pieces, design, load) for pieces in plates],
        seconds=sum(timing.seconds(filaments.parts(pieces, design), load, design.settings) for pieces in plates),
    )


def seconds_by_speed(checked: Checked) -> dict[str, int]:
    def at(speed: str) -> Checked:
        settings = checked.design.settings.changed({SPEED.key: speed})
        return replace(checked, design=replace(checked.design, settings=settings))

    return {speed: totals(at(speed)).seconds for speed in SPEED.choices}
