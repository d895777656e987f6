"""From a solid to STL bytes. Every output is fed from this one mesh."""

import io
import tempfile
from pathlib import Path

import cadquery as cq
import numpy as np
from stl import Mode
from stl.mesh import Mesh

from ttt_gen.system.mark import MARK

DEFLECTION = 0.02  # mm; CadQuery's tolerance is relative to the edge's size unless told otherwise
ANGLE = 0.6  # radians
SPECK_AREA, SPECK_LENGTH = 1e-8, 0.005  # mm2 and mm


def _deflection(shape: cq.Shape) -> float:
    """The mesher overshoots on a cone's face that has holes in it, as flutes make, so that is asked for less."""
    pierced = any(face.geomType() == "CONE" and face.innerWires() for face in shape.Faces())
    return 0.6 * DEFLECTION if pierced else DEFLECTION


def _triangles(shape: cq.Shape) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.stl")
        shape.exportStl(str(path), _deflection(shape), ANGLE, ascii=False, relative=False, parallel=True)
        return np.frombuffer(path.read_bytes(), dtype=Mesh.dtype, offset=84)["vectors"]


def _without_specks(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Where two curves meet at a glancing angle, the mesher can leave corners a few microns apart. They become one."""
    first, second, third = vertices[faces].transpose(1, 0, 2)
    flat = np.linalg.norm(np.cross(second - first, third - first), axis=1) < 2 * SPECK_AREA
    if not flat.any():
        return faces
    merged = np.arange(len(vertices))
    for corners in faces[flat]:
        for one, other in zip(corners, np.roll(corners, 1), strict=True):
            if np.linalg.norm(vertices[one] - vertices[other]) < SPECK_LENGTH:
                merged[merged == merged[one]] = merged[other]
    _, same, count = np.unique(np.sort(merged[faces], axis=1), axis=0, return_inverse=True, return_counts=True)
    return merged[faces][count[same] == 1]  # two faces that now lie back to back cancel out


def to_stl(shape: cq.Shape) -> bytes:
    corners = (np.round(_triangles(shape).astype(np.float64), 5) + 0.0).reshape(-1, 3)
    order, index = np.lexsort(corners.T[::-1]), np.empty(len(corners), dtype=int)
    new = np.append(True, np.diff(corners[order], axis=0).any(axis=1))
    vertices, index[order] = corners[order][new], np.cumsum(new) - 1
    faces = _without_specks(vertices, index.reshape(-1, 3))
    # A tip leaves triangles with two corners in one place, and trimesh would call the mesh open.
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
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
