"""What a print takes: pieces, grams and time."""

from collections import Counter
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.meshes import Meshes
from ttt_gen.plates import timing
from ttt_gen.plates.order import Order
from ttt_models.settings.schema import SPEED


@dataclass(frozen=True)
class Totals:
    each: dict[str, float]  # grams of one of each part
    grams: dict[str, float]  # by colour
    seconds: int  # with each colour on one plate. More plates add a little


def totals(checked: Checked, order: Order | None = None) -> Totals:
    design = checked.design
    each = {part.name: Meshes(design, checked.load).grams((part.piece,)) for part in design.parts}
    pieces = (order or Order()).pieces(design)
    by_role = {
        role: Counter({piece.part: n for piece, n in pieces.items() if piece.color == role}) for role in design.roles
    }
    used = {role: parts for role, parts in by_role.items() if parts}
    return Totals(
        each={name: round(grams, 2) for name, grams in each.items()},
        grams={role: round(sum(each[name] * n for name, n in parts.items()), 1) for role, parts in used.items()},
        seconds=sum(timing.seconds(parts.elements(), checked.load, design.settings) for parts in used.values()),
    )


def seconds_by_speed(checked: Checked) -> dict[str, int]:
    def at(speed: str) -> Checked:
        settings = checked.design.settings.changed({SPEED.key: speed})
        return replace(checked, design=replace(checked.design, settings=settings))

    return {speed: totals(at(speed)).seconds for speed in SPEED.choices}
