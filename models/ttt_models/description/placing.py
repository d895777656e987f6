"""Which way up a maker's shape goes, and where. It is judged by its triangles, whatever file it came from."""

import math
from typing import NamedTuple

import numpy as np
import shapely
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from ttt_models.geometry.pose import Vector

NEAR = 0.02  # mm: it is where it belongs
SAME_SIZE = 1.0
STEEP_ENOUGH = math.sin(math.radians(47))  # a little over 45, for the facets of a chamfer
ON_THE_BED = 0.05  # mm
FOOT = 0.25  # mm up, where a foot is cut to find its middle, so that a slight tilt makes no difference
MOST_WAYS = 12
FIRM_SOLE = 0.02  # of its whole surface: a smaller sole counts against a way up
CLEARLY_BETTER = (0.7, 2.0)  # than it was drawn: a share of the overhang, and mm2 less again
DOWN = np.array([0.0, 0.0, -1.0])


class Turn(NamedTuple):
    axis: Vector = (1, 0, 0)
    degrees: float = 0.0

    def of(self, points: np.ndarray) -> np.ndarray:
        about = self.degrees * np.divide(self.axis, np.linalg.norm(self.axis))
        return points @ Rotation.from_rotvec(about, degrees=True).as_matrix().T


# Each axis that a program may call up, and the turn that brings it to z.
UPS = {"z": Turn(), "y": Turn(degrees=90), "-z": Turn(degrees=180), "-y": Turn(degrees=-90)}
UPS |= {"x": Turn((0, 1, 0), -90), "-x": Turn((0, 1, 0), 90)}


class Bulk(NamedTuple):
    """A shape's lowest and highest corners, and where its weight lies."""

    bounds: np.ndarray
    centre: np.ndarray

    @property
    def sides(self) -> np.ndarray:
        return self.bounds[1] - self.bounds[0]

    @property
    def middle(self) -> np.ndarray:
        return self.bounds.mean(axis=0)[:2]

    @property
    def form(self) -> tuple[float, ...]:
        return *self.sides, 2 * (self.centre[2] - self.bounds[0, 2])

    def squarely(self, turn: Turn) -> "Bulk":
        return Bulk(np.sort(turn.of(self.bounds), axis=0), turn.of(self.centre))


def _has_a_sole(triangles: np.ndarray) -> bool:
    """Whether any lies flat on the bed. The last facets of a ball are too steep to count."""
    heights = triangles[..., 2]
    return bool((heights.max(axis=1) < heights.min() + NEAR / 20).any())


def upright(triangles: np.ndarray, bulk: Bulk, usual: Bulk) -> tuple[Turn, str]:
    """As it was drawn, unless another way up is plainly that of the usual part. And what was done to it."""
    unlike = {up: math.dist(bulk.squarely(turn).form, usual.form) for up, turn in UPS.items()}
    if unlike["z"] < SAME_SIZE:
        return Turn(), ""
    standing = [up for up, turn in UPS.items() if _has_a_sole(turn.of(triangles))]
    best = min(standing, key=unlike.__getitem__, default="z")
    if best == "z" or ("z" in standing and unlike[best] >= unlike["z"] / 2):
        return Turn(), ""
    return UPS[best], f"stood up, as it was drawn with {best} up"


class _Way(NamedTuple):
    overhang: float  # mm2
    sole: float
    down: tuple[float, ...]


def _flat_sides(points: np.ndarray) -> np.ndarray:
    """The directions of the largest sides that it could lie on."""
    hull = ConvexHull(points, qhull_options="QJ")
    first, second, third = points[hull.simplices].transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(second - first, third - first), axis=1)
    _, sides = np.unique(hull.equations[:, :3].round(2) + 0.0, axis=0, return_inverse=True)
    largest = np.argsort(-np.bincount(sides, areas), kind="stable")[:MOST_WAYS]
    return np.array([hull.equations[np.where(sides == side, areas, 0).argmax(), :3] for side in largest])


def with_least_support(triangles: np.ndarray) -> tuple[Turn, str]:
    """And what was done to it."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2
    areas = np.linalg.norm(normals, axis=1)

    def way(down: np.ndarray) -> _Way:
        shadows, depths = normals @ down, triangles @ down
        facing_down, low = shadows > STEEP_ENOUGH * areas, depths.min(axis=1) > depths.max() - ON_THE_BED
        sole = shadows[facing_down & low].sum()
        wobble = max(0.0, FIRM_SOLE * areas.sum() - sole)
        return _Way(round(shadows[facing_down & ~low].sum() + wobble), round(sole), tuple(down.round(6) + 0.0))

    ways = map(way, _flat_sides(np.unique(triangles.reshape(-1, 3), axis=0)))
    best = min(ways, key=lambda each: (each.overhang, -each.sole))
    if best.overhang > CLEARLY_BETTER[0] * way(DOWN).overhang - CLEARLY_BETTER[1]:
        return Turn(), ""
    axis = np.cross(best.down, DOWN)
    degrees = math.degrees(math.atan2(np.linalg.norm(axis), DOWN @ best.down))
    turn = Turn(tuple(axis), degrees) if np.linalg.norm(axis) > 1e-6 else Turn(degrees=degrees)
    return turn, "turned the way up that needs the least support"


def _feet(triangles: np.ndarray) -> list[shapely.Polygon]:
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)
    sides = trimesh.intersections.mesh_plane(mesh, -DOWN, mesh.bounds[0] - FOOT * DOWN)[..., :2]
    cut = shapely.build_area(shapely.union_all(shapely.linestrings(sides), grid_size=NEAR / 20))
    return [foot for foot in shapely.get_parts(cut) if foot.area]


def offset(triangles: np.ndarray, bulk: Bulk, usual: Bulk | None, *, is_round: bool) -> np.ndarray:
    """Along the bed, from where it belongs. A round part belongs with the middle of its foot on the z axis."""
    if is_round and (feet := _feet(triangles)):
        rings = shapely.get_rings(max(feet, key=lambda foot: foot.area))
        middles = shapely.get_coordinates(shapely.centroid(shapely.polygons(rings)))
        in_place = len(feet) > 1 or (np.linalg.norm(middles, axis=1) < NEAR).any()
        if len(feet) == 1 or np.linalg.norm(bulk.middle) < SAME_SIZE:
            return np.zeros(2) if in_place else middles[0]
    if usual is None:
        return bulk.middle
    shift, growth = bulk.middle - usual.middle, np.abs(bulk.sides - usual.sides)[:2]
    return np.zeros(2) if (np.abs(shift) <= growth / 2 + NEAR).all() else shift
