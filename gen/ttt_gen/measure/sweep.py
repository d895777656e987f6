"""The room that a mesh passes through as it slides.

That is the mesh itself and a prism ahead of each leading face. Neighbouring leading faces share one prism, which
makes a handful of solids out of thousands of triangles.
"""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold, OpType
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ttt_gen.measure.body import Placed, arrays, transformed
from ttt_gen.measure.remembering import remembered
from ttt_gen.measure.travel import facing, looking_along
from ttt_models.geometry.meshes import manifold
from ttt_models.geometry.pose import Vector

SLIVER = 1e-7  # mm3
_LOOKS = np.array(  # the normals of those planes. None looks down
    [
        (np.cos(turn), np.sin(turn), np.tan(up))
        for turn in np.radians(range(0, 360, 10))
        for up in np.radians((0, 20, 45, 85))
    ]
)


def _prism(points: np.ndarray, patch: np.ndarray, length: float) -> Manifold:
    used, index = np.unique(patch, return_inverse=True)
    faces, count = index.reshape(-1, 3), len(used)
    starts, ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    rim = ~np.isin(starts * count + ends, ends * count + starts)
    a, b = starts[rim], ends[rim]
    walls = [np.column_stack([a, b, b + count]), np.column_stack([a, b + count, a + count])]
    ahead = points[used] + (0.0, 0.0, length)
    return manifold(np.vstack([points[used], ahead]), np.vstack([faces[:, ::-1], faces + count, *walls]))


def _single_layers(points: np.ndarray, patch: np.ndarray, length: float) -> Iterator[Manifold]:
    """The prism of a patch that winds over itself counts some room twice, so it is halved until none does."""
    prism = _prism(points, patch, length)
    if len(patch) == 1 or prism.project().area() * length >= prism.volume() * (1 - 1e-6) - 1e-6:
        yield prism
        return
    centres = points[patch].mean(axis=1)
    for half in np.array_split(patch[np.argsort(centres[:, np.ptp(centres, axis=0).argmax()])], 2):
        yield from _single_layers(points, half, length)


def _past(points: np.ndarray, faces: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Which faces are beyond some plane that has all the target's points behind it, and so never rise into that."""
    used, corners = np.unique(faces, return_inverse=True)
    beyond = np.packbits(points[used] @ _LOOKS.T > (_LOOKS @ target.T).max(axis=1), axis=1)
    return np.bitwise_and.reduce(beyond[corners.T]).any(axis=1)


@remembered(4)
def _leading(moving: Placed) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The faces that look up: their numbers, and the low and high corners of their bounds."""
    faces = np.flatnonzero(facing(moving.body, moving.pose, 1))
    corners = transformed(moving.body.vertices, moving.pose)[moving.body.faces[faces].T]
    return faces, corners.min(axis=0), corners.max(axis=0)


def _prisms(moving: Placed, fixed: Manifold) -> Iterator[Manifold]:
    """Upward prisms of the faces that can reach `fixed`."""
    body, target, (faces, low, high) = moving.body, np.reshape(fixed.bounding_box(), (2, 3)), _leading(moving)
    chosen = np.zeros(len(body.faces), dtype=bool)
    chosen[faces] = (low < target[1]).all(axis=1) & (high[:, :2] > target[0, :2]).all(axis=1)
    if not chosen.any():
        return
    neighbours = body.topology.neighbours
    pairs = neighbours[chosen[neighbours[:, 0]] & chosen[neighbours[:, 1]]]
    _, patches = connected_components(coo_matrix((np.ones(len(pairs)), pairs.T), (len(chosen),) * 2), directed=False)
    points = transformed(body.vertices, moving.pose)
    threats = patches[chosen][~_past(points, body.faces[chosen], arrays(fixed)[0])]
    for patch in (body.faces[patches == number] for number in np.unique(threats)):
        yield from _single_layers(points, patch, target[1, 2] - moving.bounds[0, 2] + 1)


def _over(moving: Placed, fixed: Placed) -> Manifold:
    """What of `fixed` is in the column that `moving` rises through. A cut costs as much as its solid has faces."""
    low, high = moving.bounds[0] - (1, 1, 0), moving.bounds[1] + 1
    high[2] = max(high[2], fixed.bounds[1, 2] + 1)
    if (low < fixed.bounds[0])[:2].all() and (high > fixed.bounds[1])[:2].all():
        return fixed.solid
    return fixed.solid ^ Manifold.cube(high - low).translate(low)


def struck(moving: Placed, fixed: Placed, direction: Vector) -> Manifold:
    """What of `fixed` lies ahead of `moving`, sliding without end."""
    # Seen from the moving body, which then looks the same against everything that it passes.
    upward = looking_along(moving.pose.inverse().rotated(direction))
    frame = upward @ moving.pose.inverse()
    rising, target = Placed(moving.body, upward), Placed(fixed.body, frame @ fixed.pose)
    solid = _over(rising, target)
    hits = [prism ^ solid for prism in _prisms(rising, solid)]
    # Each is worked out now, and slivers are dropped: manifold can crash in joining those that have no volume.
    return Manifold.batch_boolean([hit for hit in hits if hit.volume() > SLIVER], OpType.Add).transform(
        np.array(frame.inverse())
    )
