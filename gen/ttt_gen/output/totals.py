"""What a print takes: pieces, grams and time."""

from collections import Counter
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.meshes import Meshes
from ttt_gen.plates import filaments, timing
from ttt_gen.plates.account import Account
from ttt_models.description.scene import Piece
from ttt_models.description.specification import one_set
from ttt_models.settings.schema import SPEED


@dataclass(frozen=True)
class Totals:
    """With all the pieces that have the same colours on one plate. More plates add a little time, and more changes."""

    each: dict[str, float]  # grams of one of each part
    accounts: list[Account]
    seconds: int

    @property
    def changes(self) -> int:
        """Of filament, that painted faces take."""
        return sum(account.changes for account in self.accounts)

    @property
    def grams(self) -> dict[str, float]:
        """By colour."""
        every = [filament for account in self.accounts for filament in account.filaments]
        return {one.color: round(sum(each.grams for each in every if each.color == one.color), 1) for one in every}


def totals(checked: Checked, pieces: Counter[Piece] | None = None) -> Totals:
    """Of these pieces, or else of one set."""
    design, load = checked.design, checked.load
    groups = filaments.grouped((pieces or one_set(design)).elements(), design)
    plates = sorted(groups.values(), key=lambda plate: design.roles.index(plate[0].color))
    return Totals(
        each={part.name: round(Meshes(design, load).grams((part.piece,)), 2) for part in design.parts},
        accounts=[filaments.account(plate, design, load) for plate in plates],
        seconds=sum(timing.seconds(filaments.parts(plate, design), load, design.settings) for plate in plates),
    )


def seconds_by_speed(checked: Checked) -> dict[str, int]:
    def at(speed: str) -> Checked:
        settings = checked.design.settings.changed({SPEED.key: speed})
        return replace(checked, design=replace(checked.design, settings=settings))

    return {speed: totals(at(speed)).seconds for speed in SPEED.choices}
