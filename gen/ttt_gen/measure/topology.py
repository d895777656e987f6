"""How a mesh's triangles join."""

from typing import NamedTuple

import numpy as np
import trimesh


class Topology(NamedTuple):
    watertight: bool
    wound_consistently: bool
    bodies: int
    neighbours: np.ndarray  # the pairs of faces that share an edge
    ridges: np.ndarray  # the convex edges, as pairs of vertices
    beside_ridges: np.ndarray  # the pair of faces at each


def topology(vertices: np.ndarray, faces: np.ndarray) -> Topology:
    """Only the answers are kept: trimesh's working tables are several times the size of the mesh."""
    mesh = trimesh.Trimesh(vertices, faces, process=False)
    convex = mesh.face_adjacency_projections < -1e-6
    return Topology(
        watertight=mesh.is_watertight,
        wound_consistently=mesh.is_winding_consistent,
        bodies=mesh.body_count,
        neighbours=np.array(mesh.face_adjacency),
        ridges=np.array(mesh.face_adjacency_edges[convex]),
        beside_ridges=np.array(mesh.face_adjacency[convex]),
    )
