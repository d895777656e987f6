"""A cone can be turned any way, so its fit is a question about its profile: radius against height.

Two convex outlines are taken from its mesh. One holds all of the outside, and the other is a hollow that no facet
enters. Each is a few lines, a r + b z = limit. A facet of another part is clear of the cone at every turn if it lies
beyond one line of the outside, or within every line of the hollow. A lump or a dent can only make the answer smaller.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from ttt_gen.measure.body import Body
from ttt_gen.measure.remembering import remembered

ROUND = 1.03  # the most that a cone's reach may be, of its half width
INWARD = 0.95  # the cosine within which a facet of the hollow looks at the axis
SPECK = 1e-3  # mm2: a smaller facet may look any way
STRAIGHT = 1e-3  # mm: corners this near a line are on it
MOST_LINES = 12  # of a hollow
_LATITUDES = np.radians(range(-90, 91, 10))
_FAN = np.column_stack([np.cos(_LATITUDES), np.sin(_LATITUDES)]).round(12)


class Lines(NamedTuple):
    looks: np.ndarray  # each one's unit normal (a, b). None looks toward the axis
    limits: np.ndarray

    def past(self, points: np.ndarray) -> np.ndarray:
        """How far each point is beyond each line. A row is a line."""
        return self.looks @ _unturned(points).T - self.limits[:, None]

    def least_past(self, facets: np.ndarray) -> np.ndarray:
        """Likewise for the nearest point of each facet. That is on one of its sides, or where the axis pierces it."""
        a, b = self.looks.T[..., None, None]
        start, step = facets.T, (np.roll(facets, -1, axis=1) - facets).T
        length = np.maximum(np.hypot(step[0], step[1]), 1e-12)  # seen from above
        foot = -(start[0] * step[0] + start[1] * step[1]) / length  # how far along a side it is nearest the axis
        swept = start[0] * step[1] - start[1] * step[0]  # twice the area between a side and the axis
        # Along a side the radius is a hyperbola, and a r + b z is least where the two slopes cancel.
        climb = b * step[2] / length
        best = foot - climb * np.maximum(np.abs(swept) / length, 1e-6) / np.sqrt(np.maximum(a**2 - climb**2, 1e-24))
        x, y, z = (start[axis] + (best / length).clip(0, 1) * step[axis] for axis in range(3))
        least = (a * np.sqrt(x * x + y * y) + b * z).min(axis=1)

        pierced = (swept > 0).all(axis=0) | (swept < 0).all(axis=0)
        on_axis = np.average(np.roll(start[2], 1, axis=0)[:, pierced], axis=0, weights=swept[:, pierced])
        least[:, pierced] = np.minimum(least[:, pierced], b[:, 0] * on_axis)
        return least - self.limits[:, None]


def _unturned(points: np.ndarray) -> np.ndarray:
    """As (radius, height)."""
    return np.column_stack([np.sqrt(points[:, 0] ** 2 + points[:, 1] ** 2), points[:, 2]])


@dataclass(frozen=True, kw_only=True)
class Profile:
    reach: np.ndarray  # the low and high corners of a box that holds it at every turn
    outside: Lines
    hollow: Lines | None  # it is open below

    def swept(self, *, up: bool) -> "Profile":
        """Of all the room that it passes through, sliding along its axis without end."""
        reach, rising = self.reach.copy(), self.outside.looks[:, 1]
        reach[int(up), 2], kept = (np.inf, rising <= 0) if up else (-np.inf, rising >= 0)
        outside = Lines(self.outside.looks[kept], self.outside.limits[kept])
        return Profile(reach=reach, outside=outside, hollow=self.hollow if up else None)

    def room(self, vertices: np.ndarray, faces: np.ndarray, *, most: float) -> float:
        """A distance, up to `most`, that a mesh keeps from it. If that is not positive, they may touch at some turn."""
        inside = -self.hollow.past(vertices).max(axis=0) if self.hollow else np.full(len(vertices), -np.inf)
        if inside.min() > 0:
            return min(float(inside.min()), most)
        beyond = np.packbits(np.hstack([vertices < self.reach[0] - most, vertices > self.reach[1] + most]), axis=1)
        near = faces[np.bitwise_and.reduce(beyond[faces.T, 0]) == 0]  # no one side of the box has all three corners
        each = np.maximum(inside[near].min(axis=1), self.outside.least_past(vertices[near]).max(axis=0))
        return float(each.min(initial=most))


def _hollow(body: Body) -> Lines | None:
    """Lines through the corners of the facets that look in and down, each then drawn in until no facet crosses."""
    middles, level = body.triangles.mean(axis=1)[:, :2], body.normals[:, :2]
    squarely = INWARD * np.linalg.norm(middles, axis=1) * np.linalg.norm(level, axis=1)
    sloping = (body.normals[:, 2] < 0) & (body.normals[:, 2] > -INWARD) & (body.areas > SPECK)
    inward = sloping & (-(middles * level).sum(axis=1) > squarely)
    corners = _unturned(body.vertices[np.unique(body.faces[inward])])
    if not len(corners) or corners[:, 0].min() > STRAIGHT:  # it has no roof
        return None
    outline = shapely.multipoints([*corners.tolist(), (0, body.bounds[0, 2] - 1)]).convex_hull.simplify(STRAIGHT)
    ring = shapely.get_coordinates(shapely.orient_polygons(outline))
    sides = np.diff(ring, axis=0)
    looks = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
    roofing = (looks >= 0).all(axis=1)
    if not 0 < roofing.sum() <= MOST_LINES:
        return None
    drawn = Lines(looks[roofing], (looks * ring[:-1]).sum(axis=1)[roofing])
    past = drawn.least_past(body.triangles)
    crossing = np.where(past == past.max(axis=0), past, 0)  # each facet need only be beyond one line
    return Lines(drawn.looks, drawn.limits + crossing.min(axis=1).clip(max=0))


@remembered(32)
def of(body: Body) -> Profile | None:
    """None unless it is round about its z axis, and has a hollow with a pointed roof."""
    corners = _unturned(body.vertices)
    radius = float(corners[:, 0].max())
    if radius > ROUND * np.abs(body.bounds[:, :2]).min() or not (hollow := _hollow(body)):
        return None
    outside = Lines(_FAN, (_FAN @ corners.T).max(axis=1))
    reach = np.column_stack([(-radius, radius), (-radius, radius), body.bounds[:, 2]])
    return Profile(reach=reach, outside=outside, hollow=hollow)
