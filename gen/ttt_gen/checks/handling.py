"""What fingers and eyes need of a part."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Body, Placed, facets
from ttt_gen.measure.rays import crossings
from ttt_models.description.requirements import Exposed, Grip, InSight, Reach, Texture

UPRIGHT = math.sin(math.radians(1))  # a face that leans in by less counts as vertical
BETWEEN_BANDS = 0.8  # mm: steps nearer than this feel like one band
_RAYS = 12  # each way across a zone


@measure.register
def _grip(requirement: Grip, meshes: Meshes) -> Iterator[Result]:
    body = meshes.body(requirement.piece.part)
    triangles, normals = facets(body.solid.trim_by_plane((0, 0, 1), (1 - requirement.upper) * body.bounds[1, 2]))
    areas, outward = np.linalg.norm(normals, axis=1), (normals[:, :2] * triangles.mean(axis=1)[:, :2]).sum(axis=1)
    outside = (outward > 1e-9) | (normals[:, 2] > 0.99 * areas)
    gripping = outside & (normals[:, 2] <= UPRIGHT * areas)
    share = 100 * areas[gripping].sum() / max(areas[outside].sum(), 1e-9)
    yield at_least(requirement, share, requirement.least, measure="share of {} that fingers can grip", unit="%")

    if not requirement.bands:
        return
    whole = body.triangles[(np.abs(body.normals[:, 2]) < UPRIGHT) & (body.areas > 1e-3), :, 2]
    bands, top = 0, -math.inf
    for low, high in sorted(zip(whole.min(axis=1).tolist(), whole.max(axis=1).tolist(), strict=True)):
        bands, top = bands + (low > top + BETWEEN_BANDS), max(top, high)
    what = "missing or extra bands on {}"
    yield at_most(requirement, abs(bands - requirement.bands), 0, measure=what, unit="pieces")


def _groove(body: Body, z: float) -> float:
    rings = [shapely.LinearRing(ring) for ring in body.solid.slice(z).to_polygons()]
    outer = max(rings, key=lambda ring: ring.length, default=None)
    return (
        float(np.linalg.norm(outer.coords, axis=1).max() - outer.distance(shapely.Point(0, 0))) if outer else math.nan
    )


@measure.register
def _texture(requirement: Texture, meshes: Meshes) -> Iterator[Result]:
    grooved, smooth = (
        _groove(meshes.body(piece.part), requirement.z) for piece in (requirement.grooved, requirement.smooth)
    )
    yield at_least(requirement, grooved - smooth, requirement.least)


@measure.register
def _in_sight(requirement: InSight, meshes: Meshes) -> Iterator[Result]:
    low, high = meshes.placed(requirement.piece).bounds[:, 2]
    top = pairs.cropped(meshes.placed(requirement.screen).solid, None, requirement.without).bounding_box()[5]
    yield at_most(requirement, 100 * (top - low) / (high - low), requirement.most, unit="%")


@measure.register
def _exposed(requirement: Exposed, meshes: Meshes) -> Iterator[Result]:
    for zone in requirement.zones:
        target, *others = (
            Placed(meshes.body(p.part), zone.pose.inverse() @ p.pose).solid
            for p in (requirement.piece, *requirement.among)
        )
        (depth, width, height), spread = zone.size, (np.arange(_RAYS) + 0.5) / _RAYS - 0.5
        reached = 0
        for y, z in product((spread * width).tolist(), (spread * height).tolist()):
            own, *rest = (
                crossings(solid, (depth / 2 + 10, y, z), (-1.0, 0.0, 0.0), depth + 10)[:1]
                for solid in (target, *others)
            )
            reached += bool(own) and not any(hit and hit < own for hit in rest)
        area = reached * width * height / _RAYS**2
        yield at_least(
            requirement,
            area,
            requirement.least,
            measure="reach to {}",
            unit="mm2",
            where=zone.pose.origin,
        )


@measure.register
def _reach(requirement: Reach, meshes: Meshes) -> Iterator[Result]:
    """Both zones have the same x, so how far out each thing comes can be compared."""
    touched = meshes.inside(requirement.piece, requirement.touched)
    in_the_way = (meshes.inside(piece, requirement.pad) for piece in requirement.among)
    stop = max(
        (each.bounding_box()[3] for each in in_the_way if not each.is_empty()), default=-requirement.pad.size[0] / 2
    )
    depth = 0.0 if touched.is_empty() else touched.bounding_box()[3] - stop
    where = requirement.pad.pose.origin
    yield at_least(requirement, depth, requirement.least, measure="a fingertip's reach {}", where=where)
