"""A scene as a CadQuery assembly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.geometry import cq
from ttt_models.geometry.pose import Pose, at

APART = 20.0


class Placement(NamedTuple):
    name: str
    part: str
    color: str  # a hex code
    pose: Pose


def placements(design: Design, others: Iterable[Piece] = ()) -> list[Placement]:
    """Each piece of the set put together, and any others, under a name of its own."""
    return [
        Placement(f"{piece.part}-{number}", piece.part, design.settings.colors[piece.color], piece.pose)
        for number, piece in enumerate((*design.scenes[design.assembled], *others), 1)
    ]


def beside(design: Design, solids: Mapping[str, cq.Shape]) -> Iterator[Piece]:
    """The pieces that the set put together leaves out, such as a lawn's rings: a pile of each, in a row."""
    used, whole = {piece.part for piece in design.scenes[design.assembled]}, design.sizes[design.overall]
    assert isinstance(whole, tuple)
    x = whole[0] / 2
    for part in (part for part in design.parts if part.name not in used):
        box = solids[part.name].BoundingBox()
        roles = (role for role, count in part.copies.items() for _ in range(count))
        yield from (Piece(part.name, role, at(x + APART - box.xmin, 0, n * box.zlen)) for n, role in enumerate(roles))
        x += APART + box.xlen


def _location(pose: Pose) -> cq.Location:
    x_axis, _, z_axis, origin = zip(*pose, strict=True)
    return cq.Location(cq.Plane(origin, x_axis, z_axis))


def assembled(name: str, solids: Mapping[str, cq.Shape], placed: Iterable[Placement]) -> cq.Assembly:
    whole = cq.Assembly(name=name)
    for each in placed:
        red, green, blue = (channel / 255 for channel in bytes.fromhex(each.color[1:]))
        whole.add(solids[each.part], name=each.name, color=cq.Color(red, green, blue), loc=_location(each.pose))
    return whole
