"""From triangles to STL bytes that are sound, and the same in every run. Every output is fed from this one mesh."""

import io
from itertools import combinations

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64
from stl import Mode
from stl.mesh import Mesh

from ttt_models.description.requirements import FACETING
from ttt_models.errors import PartError
from ttt_models.files import MARK

SPECK_AREA, SPECK_LENGTH = 1e-8, 0.005  # mm2 and mm
NEEDLE = 1e-4  # mm wide
NEEDLE_ROUNDS = 3  # one may lie beside another
SLIVER = 0.001  # mm that a surface may move, to be rid of the slivers that are left where two meshes cross


def triangles(data: bytes) -> np.ndarray:
    """Of a binary STL that we wrote."""
    return np.frombuffer(data, dtype=Mesh.dtype, offset=84)["vectors"].astype(np.float64)


def _whole(faces: np.ndarray) -> np.ndarray:
    """Without the triangles that have two corners in one place, for which trimesh would call the mesh open."""
    return faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _specks(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """The numbers of the triangles that have no area."""
    first, second, third = vertices[faces].transpose(1, 0, 2)
    return np.flatnonzero(np.linalg.norm(np.cross(second - first, third - first), axis=1) < 2 * SPECK_AREA)


def _needles(corners: np.ndarray) -> np.ndarray:
    """Which triangles are so thin that STL's rounding could turn them over."""
    sides = corners - np.roll(corners, -1, axis=1)
    twice_area = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1)
    return twice_area < np.maximum(2 * SPECK_AREA, NEEDLE * np.linalg.norm(sides, axis=2).max(axis=1))


def _without_needles(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Three corners in a line, as up a cone's side. The triangle beside them is split at the middle one instead."""
    faces = faces.copy()
    for _ in range(NEEDLE_ROUNDS):
        for needle in np.flatnonzero(_needles(vertices[faces])):
            corners = vertices[faces[needle]]
            longest = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1).argmax()
            start, end, middle = np.roll(faces[needle], -longest)
            for beside, place in np.argwhere((faces == end) & (np.roll(faces, -1, axis=1) == start))[:1]:
                across = faces[beside, place - 1]
                if _needles(corners[None])[0] and across not in faces[(faces == middle).any(axis=1)]:
                    faces[needle], faces[beside] = (start, across, middle), (middle, across, end)
    return faces


def _needless_edge(vertices: np.ndarray, faces: np.ndarray) -> tuple[int, int] | None:
    """The shortest side of a triangle with no area, of those that can shrink to a point and leave the mesh closed."""

    def length(edge: tuple[int, int]) -> float:
        return float(np.linalg.norm(vertices[edge[0]] - vertices[edge[1]]))

    def neighbours(corner: int) -> set[int]:
        return set(faces[(faces == corner).any(axis=1)].flat) - {corner}

    sides = sorted({side for speck in faces[_specks(vertices, faces)] for side in combinations(sorted(speck), 2)})
    for one, other in sorted(sides, key=length):
        if length((one, other)) < SPECK_LENGTH and len(neighbours(one) & neighbours(other)) == 2:
            return one, other
    return None


def _without_specks(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Where curves meet at a glancing angle, or three nearly at a point, the mesher leaves corners microns apart."""
    while edge := _needless_edge(vertices, faces):
        faces = _whole(np.where(faces == edge[0], edge[1], faces))
    return faces


def _welded(facets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The corners in order, and the numbers of each triangle's."""
    corners = (np.round(facets, 5) + 0.0).reshape(-1, 3)
    order, index = np.lexsort(corners.T[::-1]), np.empty(len(corners), dtype=int)
    new = np.append(True, np.diff(corners[order], axis=0).any(axis=1))
    index[order] = np.cumsum(new) - 1
    return corners[order][new], _whole(index.reshape(-1, 3))


def is_open(facets: np.ndarray) -> bool:
    _, faces = _welded(facets.round(4))
    sides = np.sort(np.dstack([faces, np.roll(faces, 1, axis=1)]).reshape(-1, 2))
    return bool((np.unique(sides, axis=0, return_counts=True)[1] % 2).any())


def written(facets: np.ndarray) -> bytes:
    vertices, faces = _welded(facets)
    if 0 < (lowest := vertices[:, 2].min(initial=np.inf)) < FACETING:  # it lies on a curve, between two corners
        vertices[:, 2] -= lowest
    as_stored = vertices.astype(np.float32).astype(np.float64)
    faces = _without_needles(as_stored, _without_specks(as_stored, faces))
    # One order for corners and triangles, whatever order the kernel gave its faces.
    faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    faces = faces[np.lexsort(faces.T[::-1])]

    mesh = Mesh(np.zeros(len(faces), dtype=Mesh.dtype), calculate_normals=False)
    mesh.vectors[:] = vertices[faces]
    mesh.update_normals()
    mesh.normals[:] = mesh.get_unit_normals()
    buffer = io.BytesIO()
    mesh.save("part", fh=buffer, mode=Mode.BINARY, update_normals=False)
    return f"{MARK}, in millimetres".encode().ljust(80) + buffer.getvalue()[80:]  # numpy-stl's header holds the time


def as_solid(facets: np.ndarray) -> Manifold:
    vertices, faces = _welded(facets)
    try:
        return Manifold(Mesh64(vertices, faces.astype(np.uint64)))
    except ManifoldError as error:
        raise PartError(
            "A carved cone's solid gave a mesh that is not closed, so nothing can be cut from it."
        ) from error


def of_solid(solid: Manifold) -> bytes:
    mesh = solid.simplify(SLIVER).to_mesh64()
    return written(mesh.vert_properties[mesh.tri_verts, :3])


def cut(whole: bytes, unwanted: bytes) -> bytes:
    """One closed mesh less another."""
    return of_solid(as_solid(triangles(whole)) - as_solid(triangles(unwanted)))
