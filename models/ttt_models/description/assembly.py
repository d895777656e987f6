"""A scene as a CadQuery assembly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ttt_models.description.design import Design
from ttt_models.geometry import cq
from ttt_models.geometry.pose import Pose


class Placement(NamedTuple):
    name: str
    part: str
    color: str  # a hex code
    pose: Pose


def placements(design: Design, scene: str = "") -> list[Placement]:
    """Each piece of a scene, by default of the set put together, under a name of its own."""
    return [
        Placement(f"{piece.part}-{number}", piece.part, design.settings.colors[piece.color], piece.pose)
        for number, piece in enumerate(design.scenes[scene or design.assembled], 1)
    ]


def _location(pose: Pose) -> cq.Location:
    x_axis, _, z_axis, origin = zip(*pose, strict=True)
    return cq.Location(cq.Plane(origin, x_axis, z_axis))


def assembled(name: str, solids: Mapping[str, cq.Shape], placed: Iterable[Placement]) -> cq.Assembly:
    whole = cq.Assembly(name=name)
    for each in placed:
        red, green, blue = (channel / 255 for channel in bytes.fromhex(each.color[1:]))
        whole.add(solids[each.part], name=each.name, color=cq.Color(red, green, blue), loc=_location(each.pose))
    return whole
