"""A view's pieces as coloured triangles with smooth normals."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from scipy.sparse import csr_matrix

from ttt_gen.measure.body import Body, Load, Placed, arrays, cord_solid, transformed
from ttt_gen.measure.remembering import remembered
from ttt_gen.measure.surface import painted
from ttt_models.description.design import Paint
from ttt_models.description.guide import View
from ttt_models.geometry.pose import Pose, at
from ttt_models.settings.colors import crayon, in_a_hollow

STAGGER = 0.003  # mm between the cuts through two pieces, so that where they overlap one of them shows
CREASE = math.cos(math.radians(19))  # just over the angle between two facets of a curve
# A triangle that is narrower, in mm, may tilt any way on a twisted face. Only a sharper angle is a crease beside it.
SLIVER, SLIVER_CREASE = 0.6, math.cos(math.radians(44))


class Surface(NamedTuple):
    triangles: np.ndarray
    normals: np.ndarray  # at each corner
    color: np.ndarray  # linear red, green and blue
    is_paint: bool = False


def _smoothed(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """At each corner, the mean normal of the faces there that lie on the same side of any crease."""
    a, b, c = vertices[faces].transpose(1, 0, 2)
    weighted = np.cross(b - a, c - a)
    unit = weighted / np.maximum(np.linalg.norm(weighted, axis=1, keepdims=True), 1e-30)
    corners = faces.size
    at_vertex = csr_matrix((np.ones(corners), (np.arange(corners), faces.ravel())))
    corner, other = (at_vertex @ at_vertex.T).nonzero()
    longest = np.linalg.norm([b - a, c - b, a - c], axis=2).max(axis=0)
    crease = np.where(np.linalg.norm(weighted, axis=1) < SLIVER * longest, SLIVER_CREASE, CREASE)
    alike = np.einsum("ij,ij->i", unit[corner // 3], unit[other // 3]) > crease[corner // 3]
    sums = np.column_stack([np.bincount(corner[alike], axis, corners) for axis in weighted[other[alike] // 3].T])
    return (sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30)).reshape(-1, 3, 3)


@remembered(16)
def _normals(body: Body) -> np.ndarray:
    return _smoothed(body.vertices, body.faces)


def linear(color: str) -> np.ndarray:
    return (np.array(list(bytes.fromhex(color[1:]))) / 255) ** 2.2


def cut_open(solid: Manifold, cut: Pose, color: np.ndarray) -> Iterator[Surface]:
    """Without what is on the frame's -y side."""
    normal, origin = np.array(cut.rotated((0, 1, 0))), np.array(cut.origin)
    vertices, faces = arrays(solid.trim_by_plane(normal, normal @ origin))
    if len(faces):
        triangles, normals = vertices[faces], _smoothed(vertices, faces)
        on_cut = (np.abs((triangles - origin) @ normal) < 1e-4).all(axis=1)
        yield Surface(triangles[~on_cut], normals[~on_cut], color)
        yield Surface(triangles[on_cut], normals[on_cut], 0.75 * color + 0.25)  # cut faces are paler


def surfaces(view: View, load: Load, colors: Mapping[str, str], paints: Mapping[str, Paint]) -> Iterator[Surface]:
    """A paint that the set has no colour for shows as shade, or as crayon."""
    for cord in view.cords:
        vertices, faces = arrays(cord_solid(cord))
        yield Surface(vertices[faces], _smoothed(vertices, faces), linear(colors[cord.color]))
    for number, piece in enumerate(view.pieces):
        body, color = load(piece.part), colors[piece.color]
        if view.cut and not body.solid.is_empty():
            yield from cut_open(Placed(body, piece.pose).solid, view.cut @ at(y=-STAGGER * number), linear(color))
            continue
        triangles, normals = transformed(body.triangles, piece.pose), _normals(body) @ np.array(piece.pose)[:, :3].T
        if paint := paints.get(piece.part):
            second, unpainted = painted(body, paint), crayon(color) if view.waxed else in_a_hollow(color)
            is_paint = view.waxed or paint.role in colors
            yield Surface(triangles[second], normals[second], linear(colors.get(paint.role) or unpainted), is_paint)
            triangles, normals = triangles[~second], normals[~second]
        yield Surface(triangles, normals, linear(color))
