"""A snap's finger, found in a mesh and taken as a beam.

It is looked at from its barb: x is the way the barb points, y runs along the finger, and z is the way the snap opens.
"""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from ttt_gen.checks.format2.springs import POISSON, floor_give, root_length
from ttt_gen.measure.rays import crossings
from ttt_gen.measure.sections import Moments, across_y, moments, shape_of

LONGEST = 90.0
DEEPEST = 16.0  # that is looked at behind a barb
BARB_HEIGHT = 4.0  # that is looked at about its crest; a button may stand out further, below this
STATIONS = 8
_SHEAR = 2 * (1 + POISSON)  # the modulus over the shear modulus
_HAIR = 0.02


@dataclass(frozen=True, kw_only=True)
class Finger:
    length: float  # from its root to its barb's middle
    overhang: float  # from there to its tip
    thickness: float
    room: float  # behind its tip
    give: float  # deflection at the barb under one newton, times the modulus
    stress: float  # the most, under one newton
    below: float  # the slope of the barb's face under its crest, from the vertical
    above: float


@dataclass(frozen=True, kw_only=True)
class Wall:
    thickness: float
    from_corner: float
    height: float


def _runs(shadow: shapely.Geometry, start: tuple[float, float], end: tuple[float, float]) -> list[tuple[float, float]]:
    """From where to where a line lies in the shadow, measured from its start."""
    parts = shapely.get_parts(shapely.line_merge(shadow.intersection(shapely.LineString([start, end])), directed=False))
    ends = ([math.dist(start, point) for point in part.coords] for part in parts)
    return sorted((min(run), max(run)) for run in ends)


def _slopes(section: CrossSection) -> tuple[float, float, float]:
    """A barb's two slopes, and the height of its crest, from its section."""
    points = np.vstack(section.to_polygons())
    crest = points[:, 0].max()
    heights = points[points[:, 0] > crest - 1e-3, 1]
    behind = (section ^ CrossSection.square((1.0, 1e3)).translate((crest - 0.15, -500))).bounds()
    below, above = heights.min() - behind[1], behind[3] - heights.max()
    return math.atan2(0.15, below), math.atan2(0.15, above), float(heights.mean())


def _give(sections: list[Moments], arms: np.ndarray, length: float, load_height: float, free: float) -> float:
    """By virtual work: bending, shear and twist along the finger, and the turn of its root."""
    step, root = length / len(sections), sections[-1]
    bending = sum((arm**2 + step**2 / 12) / section.bending for arm, section in zip(arms, sections, strict=True))
    shear = sum(1.2 * _SHEAR / section.area for section in sections)
    twist = sum(_SHEAR * (load_height - section.middle[1]) ** 2 / section.torsion for section in sections)
    rooted = ((length + root_length(length=length, thickness=root.width, free=free)) ** 3 - length**3) / (
        3 * root.bending
    )
    return float(step * (bending + shear + twist) + rooted)


def find(solid: Manifold) -> Finger | None:
    """None unless the barb at the origin is on a finger that is free on three sides."""
    near = solid ^ Manifold.cube((DEEPEST + 8, 2 * LONGEST, 60)).translate((-DEEPEST, -LONGEST, -30))
    shadow = shape_of(near.project())
    across = [run for run in _runs(shadow, (8.0, 0.0), (-DEEPEST, 0.0)) if run[1] > 8.2]
    if not across or across[0][1] > DEEPEST + 7:
        return None
    back = 8.0 - across[0][1]
    ends = {way: _runs(shadow, (back + 0.5, 0.0), (back + 0.5, way * LONGEST)) for way in (1.0, -1.0)}
    if not all(ends.values()):
        return None
    way = max(ends, key=lambda way: ends[way][0][1])  # toward the root
    overhang, slot = ends[-way][0][1], _runs(shadow, (back - 0.3, 0.0), (back - 0.3, way * LONGEST))
    backed = bool(slot) and slot[0][0] <= ends[way][0][1]
    if not backed:  # it bends out into the open, so its slot is on the barb's side
        beside = _runs(shadow, (back - 1, way * 2 * overhang), (8.0, way * 2 * overhang))
        front = back + max((end for start, end in beside if start < 1.1), default=1.0) - 1
        slot = [run for run in _runs(shadow, (front + 0.3, 0.0), (front + 0.3, way * LONGEST)) if run[0] > overhang]
        near = near.trim_by_plane((-1, 0, 0), -0.05)
        near -= Manifold.cube((9, LONGEST, 60)).translate(
            (front + 0.3, overhang if way > 0 else -overhang - LONGEST, -30)
        )
    if not slot or not overhang < slot[0][0] <= ends[way][0][1]:
        return None
    length, tip = slot[0][0], -way * (overhang - 0.3)
    behind = _runs(shadow, (back - _HAIR, tip), (-DEEPEST, tip))

    finger = across_y(near.trim_by_plane((1, 0, 0), back - _HAIR))
    arms = (np.arange(STATIONS) + 0.5) * length / STATIONS
    barb = finger.slice(0.0) ^ CrossSection.square((2 * DEEPEST, BARB_HEIGHT), True)
    cuts = [finger.slice(way * arm) for arm in arms]
    if any(cut.area() < 0.01 for cut in (*cuts, barb)):
        return None
    sections = [moments(cut) for cut in cuts]
    # What of the root's height has nothing behind it, as when a wall's finger grows from a floor.
    backing = crossings(near, (back - 0.3, way * (length + 0.6), -40.0), (0.0, 0.0, 1.0))
    free = max(0.0, cuts[-1].bounds()[3] + 40 - backing[-1]) if backed and backing else 0.0
    below, above, crest = _slopes(barb)
    room, rolled = behind[0][0] + _HAIR if behind else DEEPEST, 0.0
    if free:  # the floor is also sounded behind the tip, as seats are sunk into it
        beyond = crossings(near, (back - room - 0.2, tip, -40.0), (0.0, 0.0, 1.0))
        floor = max(faces[1] - faces[0] for faces in (backing, beyond) if faces)
        rolled = floor_give(floor=floor, load_height=crest + 40 - backing[0])
    return Finger(
        length=length,
        overhang=overhang,
        thickness=sections[-1].width,
        room=room,
        give=_give(sections, arms, length, crest, free) + rolled,
        stress=max(
            (arm + length / STATIONS / 2) * s.width / 2 / s.bending for arm, s in zip(arms, sections, strict=True)
        ),
        below=below,
        above=above,
    )


def wall(solid: Manifold, height: float) -> Wall | None:
    """The wall that the barb faces, sounded at a height clear of its hook."""
    faces = crossings(solid, (-1.0, 0.0, height), (1.0, 0.0, 0.0))
    # Well inside the wall, a ray along it passes its rounded corner and meets the next wall squarely.
    ahead = [crossings(solid, (-DEEPEST, 0.0, height), (0.0, way, 0.0))[:1] for way in (1.0, -1.0)]
    corners = [hit for hits in ahead for hit in hits]
    if len(faces) < 2 or not corners:
        return None
    _, _, low, _, _, high = solid.bounding_box()
    return Wall(thickness=faces[1] - faces[0], from_corner=min(corners), height=high - low)
