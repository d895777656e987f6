"""From a solid to STL bytes. Every output is fed from this one mesh."""

import io
import math
from itertools import combinations

import cadquery as cq
import numpy as np
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.GeomAbs import GeomAbs_BSplineSurface
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.StlAPI import StlAPI_Writer
from stl import Mode
from stl.mesh import Mesh

from ttt_models.files import MARK, scratch_file

DEFLECTION = 0.02  # mm
FREE_FORM = 0.1  # inside a twisted face. The mesher does far better than it is asked, and would take megabytes
LARGE_FACE = 60.0
ANGLE = 0.6  # radians
SPECK_AREA, SPECK_LENGTH = 1e-8, 0.005  # mm2 and mm


def _is_carved(faces: list[cq.Face]) -> bool:
    return any(face.geomType() == "CONE" and face.wrapped.NbChildren() > 1 for face in faces)


def _deflection(faces: list[cq.Face]) -> float:
    """The mesher overshoots on a large cone's face that has holes or notches in it, so is asked for less."""
    large = [face for face in faces if face.geomType() == "CONE" and face.BoundingBox().DiagonalLength > LARGE_FACE]
    if _is_carved(faces):
        return (0.6 if large else 0.95) * DEFLECTION
    return (0.35 if any(face.outerWire().wrapped.NbChildren() > 5 for face in large) else 1) * DEFLECTION


def _is_free_form(face: cq.Face) -> bool:
    """Whether it is a spline that curves both ways."""
    surface = BRepAdaptor_Surface(face.wrapped)
    return surface.GetType() == GeomAbs_BSplineSurface and min(surface.UDegree(), surface.VDegree()) > 1


def _triangles(shape: cq.Shape) -> np.ndarray:
    wanted, faces = IMeshTools_Parameters(), shape.Faces()
    wanted.Deflection, wanted.Angle, wanted.InParallel = _deflection(faces), ANGLE, True
    wanted.EnableControlSurfaceDeflectionAllSurfaces = _is_carved(faces)  # or it cuts across a sunk floor
    plain = [face for face in faces if not _is_free_form(face)]
    if 0 < len(plain) < len(faces):
        BRepMesh_IncrementalMesh(cq.Compound.makeCompound(plain).wrapped, wanted)  # which they then keep
        wanted.DeflectionInterior, wanted.AngleInterior = FREE_FORM, math.pi
    BRepMesh_IncrementalMesh(shape.wrapped, wanted)
    with scratch_file("part.stl") as path:
        writer = StlAPI_Writer()
        writer.ASCIIMode = False
        writer.Write(shape.wrapped, str(path))
        return np.frombuffer(path.read_bytes(), dtype=Mesh.dtype, offset=84)["vectors"]


def _whole(faces: np.ndarray) -> np.ndarray:
    """Without the triangles that have two corners in one place, for which trimesh would call the mesh open."""
    return faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _specks(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """The numbers of the triangles that have no area."""
    first, second, third = vertices[faces].transpose(1, 0, 2)
    return np.flatnonzero(np.linalg.norm(np.cross(second - first, third - first), axis=1) < 2 * SPECK_AREA)


def _without_needles(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Three corners in a line, as up a cone's side. The triangle beside them is split at the middle one instead."""
    faces = faces.copy()
    for needle in _specks(vertices, faces):
        corners = vertices[faces[needle]]
        longest = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1).argmax()
        start, end, middle = np.roll(faces[needle], -longest)
        for beside, place in np.argwhere((faces == end) & (np.roll(faces, -1, axis=1) == start))[:1]:
            across = faces[beside, place - 1]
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


def _is_open(triangles: np.ndarray) -> bool:
    _, corners = np.unique(triangles.reshape(-1, 3).round(4) + 0.0, axis=0, return_inverse=True)
    starts = _whole(corners.reshape(-1, 3))
    sides = np.sort(np.dstack([starts, np.roll(starts, 1, axis=1)]).reshape(-1, 2))
    return bool((np.unique(sides, axis=0, return_counts=True)[1] % 2).any())


def to_stl(shape: cq.Shape, *, imported: bool = False) -> bytes:
    triangles = _triangles(shape)
    if imported and _is_open(triangles):
        # The mesher drops a cone's face whose seam ends in a notch, as Fusion draws some. As a spline it is kept.
        triangles = _triangles(shape.toNURBS())
    corners = (np.round(triangles.astype(np.float64), 5) + 0.0).reshape(-1, 3)
    if 0 < (lowest := corners[:, 2].min(initial=np.inf)) < 2 * DEFLECTION:  # it lies on a curve, between two corners
        corners[:, 2] -= lowest
    order, index = np.lexsort(corners.T[::-1]), np.empty(len(corners), dtype=int)
    new = np.append(True, np.diff(corners[order], axis=0).any(axis=1))
    vertices, index[order] = corners[order][new], np.cumsum(new) - 1
    as_stored = vertices.astype(np.float32).astype(np.float64)
    faces = _without_needles(as_stored, _without_specks(as_stored, _whole(index.reshape(-1, 3))))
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
