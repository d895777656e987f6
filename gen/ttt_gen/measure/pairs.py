"""The primitives between two placed bodies: gap, overlap, travel and sweep.

Each works in the fixed body's own frame and remembers its answers, so identical placements are measured once.
Where one is a cone its profile is asked first, and whole meshes are measured only if that cannot show them clear.
"""

import math

import numpy as np
from manifold3d import Manifold, OpType

from ttt_gen.measure import profiles
from ttt_gen.measure import sweep as sweeping
from ttt_gen.measure import travel as travelling
from ttt_gen.measure.body import Body, Placed, arrays, box, transformed
from ttt_gen.measure.remembering import remembered
from ttt_models.description.scene import Zone
from ttt_models.geometry.pose import Pose, Vector, at, tidy

TOUCHING = 0.05  # mm3: less overlap than this is faces that only touch
FILM = 4e-5  # mm: STL rounds a large part's heights by this much, which along a long rim adds up to more
WIDE, ROUGHLY = 3.0, 0.08  # a gap this wide is far from any limit, and is measured on meshes this rough
IN_THE_TIP = 0.01  # mm
FAR = 6.0  # mm: a profile is asked about no wider gap


def _seen_from(fixed: Placed, pose: Pose) -> Pose:
    return Pose(*((*row[:3], tidy(row[3], 6)) for row in fixed.pose.inverse() @ pose))


def _zones_seen_from(
    piece: Placed, within: Zone | None, without: tuple[Zone, ...]
) -> tuple[Zone | None, tuple[Zone, ...]]:
    def local(zone: Zone) -> Zone:
        return Zone(zone.size, _seen_from(piece, zone.pose))

    return within and local(within), tuple(map(local, without))


def _relative(moving: Placed, fixed: Placed) -> Placed:
    return Placed(moving.body, _seen_from(fixed, moving.pose))


def _apart(first: np.ndarray, second: np.ndarray) -> float:
    """The distance between two bounding boxes; the bodies are at least this far apart."""
    return float(np.linalg.norm(np.maximum(0, np.maximum(first[0] - second[1], second[0] - first[1]))))


def _in_line(moving: Placed, fixed: Placed, direction: Vector) -> bool:
    """False if even their bounding boxes never meet."""
    ahead = moving.bounds + np.array([np.minimum(direction, 0), np.maximum(direction, 0)]) * 1e5
    return _apart(ahead, fixed.bounds) < travelling.RUN_UP


def _by_profile(
    one: Placed,
    other: Placed,
    *,
    most: float = 0.0,
    within: Zone | None = None,
    direction: Vector | None = None,
) -> float:
    """A gap, up to `most`, that they have however the wider cone of the two is turned. Minus infinity with no cone.

    With a `direction`, it is the least as `one` slides right out that way.
    """
    cones = [(profile, each) for each in (one, other) if (profile := profiles.of(each.body))]
    if not cones:
        return -math.inf
    profile, cone = max(cones, key=lambda each: each[0].reach[1, 0])
    rest = other if cone is one else one
    if direction:
        along_axis = cone.pose.inverse().rotated(direction)[2]
        if abs(along_axis) < 1 - 1e-9:
            return -math.inf
        profile = profile.swept(up=(along_axis > 0) == (cone is one))
    solid, vertices, faces = rest.body.solid, rest.body.vertices, rest.body.faces
    if within:
        corners = transformed(cone.body.vertices, within.pose.inverse() @ cone.pose)
        if not (np.abs(corners) < np.array(within.size) / 2).all(axis=1).any():  # it may not reach the joint at all
            return -math.inf
        solid = _cropped_body(rest.body, *_zones_seen_from(rest, within, ()))
        vertices, faces = arrays(solid)
    tip = _seen_from(rest, cone.pose).moved((0, 0, cone.body.bounds[1, 2] - IN_THE_TIP))
    if solid.is_empty() or solid.winding_number([tip])[0]:  # no facet would be near a cone that is buried
        return -math.inf
    return profile.room(transformed(vertices, _seen_from(cone, rest.pose)), faces, most=most)


@remembered(256)
def _overlap(moving: Placed, fixed: Body) -> Manifold:
    if _by_profile(moving, Placed(fixed)) > -FILM:
        return Manifold()
    pieces = (moving.solid ^ fixed.solid).decompose()
    thick = [piece for piece in pieces if 2 * piece.volume() > FILM * piece.surface_area() + sweeping.SLIVER]
    return Manifold.batch_boolean(thick, OpType.Add)


def overlap(*pair: Placed) -> Manifold:
    """The solid that both occupy."""
    moving, fixed = sorted(pair, key=lambda each: len(each.body.faces))  # the smaller is the cheaper to move
    if _apart(moving.bounds, fixed.bounds) > 0:
        return Manifold()
    return _overlap(_relative(moving, fixed), fixed.body).transform(np.array(fixed.pose))


def cropped(solid: Manifold, within: Zone | None, without: tuple[Zone, ...] = ()) -> Manifold:
    if within:
        solid ^= box(within)
    for zone in without:
        solid -= box(zone)
    return solid


@remembered(8)
def _cropped_body(body: Body, within: Zone | None, without: tuple[Zone, ...]) -> Manifold:
    return cropped(body.solid, within, without)


@remembered(256)
def _gap(moving: Placed, fixed: Body, enough: float, within: Zone | None, without: tuple[Zone, ...]) -> float:
    least = -math.inf if without else _by_profile(moving, Placed(fixed), most=FAR, within=within)
    if max(enough, 0.0) < least < FAR:
        return least
    first, second = cropped(moving.solid, within, without), _cropped_body(fixed, within, without)
    if first.is_empty() or second.is_empty():
        return math.inf
    # The search costs more the further it looks, so it widens only until it finds something.
    reach = max(enough, 0.0) + 0.1
    while (found := first.min_gap(second, reach)) >= reach - 1e-9:
        reach *= 2.2
        if reach > WIDE:
            first, second = first.simplify(ROUGHLY), second.simplify(ROUGHLY)
    return found


def gap(
    moving: Placed, fixed: Placed, enough: float = 0.5, within: Zone | None = None, without: tuple[Zone, ...] = ()
) -> float:
    """The least distance between the bodies: 0 if they touch or overlap.

    Where a cone's profile shows more than `enough`, that is the answer. It may be less than they have as they stand.
    """
    return _gap(_relative(moving, fixed), fixed.body, enough, *_zones_seen_from(fixed, within, without))


@remembered(1024)
def _travel(moving: Placed, fixed: Body, direction: Vector) -> float:
    return travelling.distance(moving, Placed(fixed), direction)


def travel(moving: Placed, fixed: Placed, direction: Vector) -> float:
    """How far `moving` slides before it meets `fixed`; infinite if it never does."""
    if not _in_line(moving, fixed, direction):
        return math.inf
    return _travel(_relative(moving, fixed), fixed.body, fixed.pose.inverse().rotated(direction))


@remembered(256)
def _sweep(moving: Placed, fixed: Body, direction: Vector) -> Manifold:
    if _by_profile(moving, Placed(fixed), direction=direction) > -FILM:
        return Manifold()
    # Start a hair along the way, so that the face it rests on leaves no film in the answer.
    x, y, z = (travelling.RUN_UP * step for step in direction)
    started = Placed(moving.body, at(x, y, z) @ moving.pose)
    return sweeping.struck(started, Placed(fixed), direction) + (started.solid ^ fixed.solid)


def sweep(moving: Placed, fixed: Placed, direction: Vector) -> Manifold:
    """All of `fixed` that `moving` passes through, from where it is to infinity."""
    if not _in_line(moving, fixed, direction):
        return Manifold()
    struck = _sweep(_relative(moving, fixed), fixed.body, fixed.pose.inverse().rotated(direction))
    return struck.transform(np.array(fixed.pose))
