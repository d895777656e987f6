"""What a print takes: pieces, grams and time."""

from collections import Counter
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.meshes import Meshes
from ttt_gen.output import colour_advice, wording
from ttt_gen.plates import filaments, timing
from ttt_gen.plates.account import Account
from ttt_models.description.scene import Piece
from ttt_models.description.specification import one_set
from ttt_models.errors import about
from ttt_models.reading import keys
from ttt_models.settings.chosen import Settings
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


def painting(total: Totals) -> list[str]:
    """What painted faces cost, about the setting that paints them."""
    cost = f"It takes a printer that changes filament itself. {colour_advice.waste(total.changes)}"
    roles = {account.filaments[1].color for account in total.accounts if account.changes}
    return [about(keys.every_field()[f"colors.{role}"], cost) for role in roles]


def in_words(total: Totals, settings: Settings) -> list[str]:
    """Its weight, its time, and each change of filament."""
    least, most = (grams * total.changes for grams in colour_advice.CHANGE_GRAMS)
    waste = f", and {least:.0f} to {most:.0f} g of waste" if total.changes else ""
    return [
        f"Estimated at {wording.grams(total.grams, settings.material.name)}{waste}",
        f"About {wording.duration(total.seconds)} on a {settings[SPEED]} printer",
        *painting(total),
        *(colour_advice.change(account, settings.color_names) for account in total.accounts if account.change),
    ]


def seconds_by_speed(checked: Checked) -> dict[str, int]:
    def at(speed: str) -> Checked:
        settings = checked.design.settings.changed({SPEED.key: speed})
        return replace(checked, design=replace(checked.design, settings=settings))

    return {speed: totals(at(speed)).seconds for speed in SPEED.choices}
