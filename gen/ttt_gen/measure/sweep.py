"""The room that a mesh passes through as it slides.

That is the mesh itself and a prism ahead of each leading face. Neighbouring leading faces share one prism, which
makes a handful of solids out of thousands of triangles.
"""

from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold, OpType
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ttt_gen.measure.body import Placed, manifold, transformed
from ttt_gen.measure.travel import facing, looking_along
from ttt_models.geometry.pose import Vector

SLIVER = 1e-7  # mm3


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


def _prisms(moving: Placed, target: np.ndarray) -> Iterator[Manifold]:
    """Upward prisms of the faces that can reach the `target` bounds."""
    body, points = moving.body, transformed(moving.body.vertices, moving.pose)
    corners = points[body.faces.T]
    low, high = corners.min(axis=0), corners.max(axis=0)
    chosen = facing(body, moving.pose, 1) & (low < target[1]).all(axis=1) & (high[:, :2] > target[0, :2]).all(axis=1)
    pairs = body.mesh.face_adjacency[chosen[body.mesh.face_adjacency].all(axis=1)]
    _, patches = connected_components(coo_matrix((np.ones(len(pairs)), pairs.T), (len(chosen),) * 2), directed=False)
    for patch in np.unique(patches[chosen]):
        yield from _single_layers(points, body.faces[patches == patch], target[1, 2] - low[:, 2].min() + 1)


def struck(moving: Placed, fixed: Placed, direction: Vector) -> Manifold:
    """What of `fixed` lies ahead of `moving`, sliding without end."""
    frame = looking_along(direction)
    target = Placed(fixed.body, frame @ fixed.pose)
    solid = target.solid
    hits = [prism ^ solid for prism in _prisms(Placed(moving.body, frame @ moving.pose), target.bounds)]
    # Each is worked out now, and slivers are dropped: manifold can crash in joining those that have no volume.
    return Manifold.batch_boolean([hit for hit in hits if hit.volume() > SLIVER], OpType.Add).transform(
        np.array(frame.inverse())
    )
