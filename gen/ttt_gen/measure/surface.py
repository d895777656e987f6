"""Measurements of one body as it prints: thickness, weight, overhang and roundness."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from ttt_gen.measure.body import Body, transformed
from ttt_gen.measure.ragged import owners, places
from ttt_gen.measure.rays import REACH, crossings
from ttt_gen.measure.remembering import remembered
from ttt_models.description.design import Paint
from ttt_models.description.requirements import FACETING
from ttt_models.description.scene import Zone
from ttt_models.geometry.pose import Point, Vector
from ttt_models.physics import printing

OPPOSITE = math.cos(math.radians(35))  # two faces make a wall if this near to parallel; else they make an edge
STEEP_ENOUGH = math.sin(math.radians(45.5))
NO_FACET = math.sin(math.radians(50))  # of a 45 degree slope leans as far as this
LEVEL = math.cos(math.radians(0.5))
ON_THE_BED = 0.01
NEEDLE = 0.003  # mm wide. A carved mesh's corners may each be a micron out, so a narrower facet may look any way
_NEAR = 2.5  # mm
_SAMPLES = 4000  # spread by area, beyond one at the centre of every face


class Worst(NamedTuple):
    value: float
    where: Vector | None = None


def samples(triangles: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`counts` points spread over each triangle, the first at its centre, and the triangle of each."""
    owner, rank = owners(counts), places(counts)
    uv = (1 / 3 + rank[:, None] * np.array([0.7548776662, 0.5698402910])) % 1  # an even, repeatable scatter
    uv[uv.sum(axis=1) > 1] = 1 - uv[uv.sum(axis=1) > 1]
    a, b, c = triangles[owner].transpose(1, 0, 2)
    return a + uv[:, :1] * (b - a) + uv[:, 1:] * (c - a), owner


@remembered(16)
def _depths(body: Body, reach: float) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Rays straight in from the surface: their starts, faces, lengths up to `reach`, and how squarely each leaves."""
    counts = np.where(body.areas > 1e-5, 1 + (body.areas * _SAMPLES / body.areas.sum()).astype(int), 0)
    points, faces = samples(body.triangles, counts)
    inward, cast = -body.normals[faces], body.solid.ray_cast
    starts = points + 1e-3 * inward
    hits = map(cast, starts.tolist(), (starts + reach * inward).tolist())
    exits = np.reshape([(found[0].distance, *found[0].normal) if found else (1, 0, 0, 0) for found in hits], (-1, 4))
    return points, faces, exits[:, 0] * reach + 1e-3, (exits[:, 1:] * inward).sum(axis=1)


def thickness(body: Body, lettering: Zone | None = None) -> Worst:
    """The thinnest wall, leaving out the sides of any letters. NaN if no two faces make a wall."""
    longest_sides = np.linalg.norm(body.triangles - np.roll(body.triangles, 1, axis=1), axis=2).max(axis=1)
    is_needle = 2 * body.areas < NEEDLE * longest_sides
    for reach in (_NEAR, REACH):  # short rays are far cheaper, and find every wall that is thinner than they are long
        points, faces, depths, squareness = _depths(body, reach)
        walls = (squareness > OPPOSITE) & ~is_needle[faces]
        if lettering:
            inside = (np.abs(transformed(points, lettering.pose.inverse())) <= np.array(lettering.size) / 2).all(axis=1)
            walls &= ~(inside & (np.abs(body.normals[faces, 2]) < 0.5))
        if walls.any():
            thinnest = np.where(walls, depths, np.inf).argmin()
            return Worst(float(depths[thinnest]), tuple(points[thinnest]))
    return Worst(math.nan)


class Skin(NamedTuple):
    """The solid plastic under a body's faces, as deep as the slicer makes it, at points spread over them."""

    z: np.ndarray
    faces: np.ndarray  # the triangle that each is on
    volume: np.ndarray
    in_walls: np.ndarray  # the share of that volume which is perimeters, and not top or bottom layers


@remembered(16)
def skin(body: Body, nozzle: float, layer_height: float) -> Skin:
    side, flat = printing.shell(nozzle), printing.solid_layers(layer_height) * layer_height
    points, faces, depths, _ = _depths(body, max(_NEAR, 2 * math.hypot(side, flat)))
    level = np.abs(body.normals[faces, 2])
    upright = np.sqrt(np.maximum(0, 1 - level**2))
    depth = side * upright + flat * level
    shares = body.areas[faces] / np.bincount(faces)[faces]
    return Skin(points[:, 2], faces, shares * np.minimum(depth, depths / 2), side * upright / depth)


def plastic(body: Body, nozzle: float, layer_height: float) -> float:
    """Cubic centimetres: its skin, round a core of infill."""
    return printing.plastic(body.solid.volume(), float(skin(body, nozzle, layer_height).volume.sum()))


def _span(body: Body, point: list[float], longest: float) -> float:
    """The shortest straight bridge through a point of a ceiling, between walls just under it."""
    shortest = math.inf
    for angle in (0, 90, 45, 135, 22, 67, 112, 157):
        x, y = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        ends = [crossings(body.solid, point, (side * x, side * y, 0.0), longest)[:1] for side in (1, -1)]
        if all(ends):
            shortest = min(shortest, ends[0][0] + ends[1][0])
    return shortest


@remembered(16)
def overhang(body: Body, longest_bridge: float) -> tuple[Worst, Worst]:
    """The area that is flatter than 45 degrees and is no bridge, and the longest bridge."""
    down = -body.normals[:, 2]
    # The facets of a 45 degree slope lean a little each way, and the more so the smaller they are.
    rise = np.ptp(body.triangles[:, :, 2], axis=1)
    beyond_45 = rise * (down / np.sqrt(np.maximum(1 - down**2, 1e-12)) - 1)
    too_flat = (down > STEEP_ENOUGH) & ((beyond_45 > FACETING) | (down > NO_FACET))
    hanging = too_flat & (body.triangles[:, :, 2].max(axis=1) > body.bounds[0, 2] + ON_THE_BED)
    if not hanging.any():
        return Worst(0.0), Worst(0.0)
    areas = body.areas[hanging]
    counts = 1 + (areas / max(2.0, areas.sum() / _SAMPLES)).astype(int)
    points, faces = samples(body.triangles[hanging], counts)
    spans = np.array(
        [
            _span(body, [x, y, z - 0.02], 3 * longest_bridge) if level else math.inf
            for (x, y, z), level in zip(points.tolist(), down[hanging][faces] > LEVEL, strict=True)
        ]
    )
    loose, bridges = np.isinf(spans) * (areas / counts)[faces], np.where(np.isinf(spans), 0, spans)
    return (
        Worst(float(loose.sum()), tuple(points[loose.argmax()])),
        Worst(float(bridges.max()), tuple(points[bridges.argmax()])),
    )


def chord_error(body: Body, centre: Point, z: float, reach: float) -> float:
    """How far from round the walls about `centre` are at one height; infinite if there are none."""
    errors, middle = [], shapely.Point(centre)
    for ring in body.solid.slice(z).to_polygons():
        furthest = np.linalg.norm(ring - centre, axis=1).max()
        if furthest <= reach:
            errors.append(furthest - shapely.LinearRing(ring).distance(middle))
    return float(max(errors, default=math.inf))


def rim_width(body: Body) -> float:
    """The narrowest part of a ring-shaped first layer; 0 if the body does not stand on one ring."""
    rings = [shapely.LinearRing(ring) for ring in body.solid.slice(body.bounds[0, 2] + 0.001).to_polygons()]
    return float(rings[0].distance(rings[1])) if len(rings) == 2 else 0.0


def painted(body: Body, paint: Paint) -> np.ndarray:
    """Which of its triangles have the second colour."""
    middles = body.triangles.mean(axis=1)
    return paint.covers(middles, body.normals) if paint.covers else middles[:, 2] < paint.up_to + ON_THE_BED
