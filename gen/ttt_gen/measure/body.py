"""One STL file, ready to be measured."""

import io
import os
import struct
from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import Manifold, ManifoldError, OpType

from ttt_gen.measure.remembering import remembered
from ttt_gen.measure.topology import Topology, topology
from ttt_gen.system.about import digest
from ttt_models.description.scene import Cord, Zone
from ttt_models.errors import UserError
from ttt_models.files import MOST_TRIANGLES
from ttt_models.geometry.meshes import manifold, triangles
from ttt_models.geometry.pose import Pose, Vector

LARGEST = 10_000.0  # mm from the origin
ZERO_AREA = 1e-9  # mm2
_PLUMB_LINES = 400


def _keep_to_one_thread() -> None:
    """Each core has a process of ours, and manifold's own threads would waste a fifth of their time in waiting.

    It has no setting for that, but counts the cores that it may use just once, at its first large solid.
    """
    if hasattr(os, "sched_setaffinity"):
        cores = os.sched_getaffinity(0)
        try:
            os.sched_setaffinity(0, [min(cores)])
            Manifold.sphere(1, 300).volume()
        finally:
            os.sched_setaffinity(0, cores)


_keep_to_one_thread()


def _read(name: str, data: bytes) -> np.ndarray:
    count = struct.unpack_from("<I", data, 80)[0] if len(data) >= 84 else -1
    binary = len(data) == 84 + 50 * count
    if not binary and not (data.lstrip()[:5].lower() == b"solid" and b"endsolid" in data[-1024:].lower()):
        raise UserError(f"{name} is cut short or is not an STL file. Build it or download it again.")
    if (count if binary else data.count(b"endfacet")) > MOST_TRIANGLES:
        raise UserError(f"{name} has more than {MOST_TRIANGLES:,} triangles. Export it with a coarser mesh.")
    try:
        loaded = trimesh.exchange.stl.load_stl(io.BytesIO(data if binary else data.decode("ascii", "ignore").encode()))
        corners = np.asarray(loaded["vertices"], dtype=np.float64)[loaded["faces"]].reshape(-1, 3)
    except (ValueError, KeyError, IndexError):
        corners = np.empty((0, 3))
    if not len(corners) or not (np.abs(corners) <= LARGEST).all():
        raise UserError(f"{name} holds no usable mesh in millimetres. Build it or export it again.")
    return corners


def arrays(solid: Manifold) -> tuple[np.ndarray, np.ndarray]:
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties[:, :3]), mesh.tri_verts.astype(np.int64)


def facets(solid: Manifold) -> tuple[np.ndarray, np.ndarray]:
    """The corners of each, and its normal, which is as long as twice its area."""
    corners = triangles(solid)
    return corners, trimesh.triangles.cross(corners)


def transformed(points: np.ndarray, pose: Pose) -> np.ndarray:
    matrix = np.array(pose)
    return points @ matrix[:, :3].T + matrix[:, 3]


def box(zone: Zone) -> Manifold:
    return Manifold.cube(zone.size, True).transform(np.array(zone.pose))


class Defect(StrEnum):
    OPEN = "it is not watertight"
    WINDING = "its triangles are not wound consistently"
    INSIDE_OUT = "it is inside out"
    APART = "it is {bodies} separate bodies"
    TANGLED = "it passes through itself"
    SLIVERS = "it has {slivers} zero-area triangles"
    OFF_THE_BED = "it stands at z = {lowest:.3f}, not 0"


class Body:
    """Bodies with the same bytes are equal, so a measurement of one serves for all."""

    def __init__(self, name: str, data: bytes, shift: Vector | None = None) -> None:
        corners = _read(name, data) + (shift or 0.0)
        self.data, self._given = data, (name, data, shift)
        self.digest = digest(data + repr(shift).encode() if shift else data)
        mesh = trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)
        mesh.merge_vertices(digits_vertex=6)
        # Plain arrays: trimesh hashes its data on every access to a property.
        self.vertices, self.faces = np.array(mesh.vertices), np.array(mesh.faces)
        self.bounds = np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])
        self.triangles = self.vertices[self.faces]
        cross = np.cross(self.triangles[:, 1] - self.triangles[:, 0], self.triangles[:, 2] - self.triangles[:, 0])
        self.areas = np.linalg.norm(cross, axis=1) / 2
        self.normals = cross / np.maximum(2 * self.areas, 1e-30)[:, None]

    def __reduce__(self) -> tuple[object, ...]:
        """Another process is sent only the file."""
        return known, self._given

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and other.digest == self.digest

    @cached_property
    def solid(self) -> Manifold:
        """The mesh in manifold, trimesh's boolean engine; converted once. Empty if the mesh encloses nothing."""
        try:
            solid = manifold(self.vertices, self.faces)
        except ManifoldError:
            return Manifold()
        return solid if solid.volume() > 0 else Manifold()

    @cached_property
    def topology(self) -> Topology:
        return topology(self.vertices, self.faces)

    @cached_property
    def defects(self) -> dict[Defect, str]:
        """What keeps this from being one clean printable body, each with its wording."""
        mesh, lowest = self.topology, self.bounds[0, 2]
        slivers = int((self.areas < ZERO_AREA).sum())
        closed = mesh.watertight and mesh.wound_consistently
        found = {
            Defect.OPEN: not mesh.watertight,
            Defect.WINDING: not mesh.wound_consistently,
            Defect.INSIDE_OUT: closed and self.solid.is_empty(),
            Defect.APART: mesh.bodies != 1,
            Defect.TANGLED: closed and self._tangled(),
            Defect.SLIVERS: slivers,
            Defect.OFF_THE_BED: abs(lowest) > 1e-3,
        }
        present = (defect for defect in found if found[defect])
        return {defect: defect.format(bodies=mesh.bodies, slivers=slivers, lowest=lowest) for defect in present}

    def _tangled(self) -> bool:
        """Whether a plumb line through one of its largest level faces enters or leaves it twice running."""
        level = np.flatnonzero(np.abs(self.normals[:, 2]) > 0.999)
        largest = level[np.argsort(-self.areas[level], kind="stable")[:_PLUMB_LINES]]
        low, high = self.bounds[0, 2] - 1, self.bounds[1, 2] + 1
        for x, y, _ in self.triangles[largest].mean(axis=1).tolist():
            crossings = [hit.crossing for hit in self.solid.ray_cast((x, y, low), (x, y, high))]
            if any(before == after for before, after in pairwise(crossings)):
                return True
        return False


Load = Callable[[str], Body]  # gives a part's mesh by its name


@lru_cache(maxsize=14)
def known(name: str, data: bytes, shift: Vector | None) -> Body:
    """The same body as last time, with all that has been worked out about it."""
    return Body(name, data, shift)


@remembered(256)
def _rotated_bounds(body: Body, rotation: tuple[tuple[float, ...], ...]) -> np.ndarray:
    points = np.array(rotation) @ body.vertices.T
    return np.array([points.min(axis=1), points.max(axis=1)])


class Placed(NamedTuple):
    body: Body
    pose: Pose = Pose()

    @property
    def digest(self) -> tuple[str, Pose]:
        return self.body.digest, self.pose

    @property
    def solid(self) -> Manifold:
        return self.body.solid.transform(np.array(self.pose))

    @property
    def bounds(self) -> np.ndarray:
        return _rotated_bounds(self.body, tuple(row[:3] for row in self.pose)) + [row[3] for row in self.pose]


@lru_cache(maxsize=8)
def cord_solid(cord: Cord) -> Manifold:
    ball = Manifold.sphere(cord.diameter / 2, 16)
    runs = [(ball.translate(start) + ball.translate(end)).hull() for start, end in pairwise(cord.points)]
    return Manifold.batch_boolean(runs, OpType.Add)
