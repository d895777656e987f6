"""What a lawn asks of a part: to hold on a cord, to bridge a hollow and to be dropped."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import CrossSection

from ttt_gen.checks.meshes import Meshes, measure, result
from ttt_gen.checks.result import Result
from ttt_gen.measure import cords, pairs
from ttt_gen.measure.body import Placed, box
from ttt_gen.measure.rays import crossings
from ttt_gen.measure.sections import across_y, moments
from ttt_models.description.requirements import Landing, Peg, Span, Threaded
from ttt_models.description.scene import Cord
from ttt_models.geometry.pose import SIDEWAYS, at
from ttt_models.physics import printing, springs

SNUG = 1.0  # mm round a cord: a wider hole lets it run slantwise, and does not bend it
STATIONS = 60
STORED = 0.2  # of the energy that a band would hold if bent to breaking all along: most of it bends far less


def _passes(cord: Cord, hub: Placed) -> int:
    """How often a cord goes straight through a snug hole in the hub."""
    middles = (np.mean([start, end], axis=0).tolist() for start, end in pairwise(cord.points) if start[:2] == end[:2])
    solid = hub.solid
    return sum(all(crossings(solid, middle, way, cord.diameter / 2 + SNUG) for way in SIDEWAYS) for middle in middles)


@measure.register
def _threaded(need: Threaded, meshes: Meshes) -> Iterator[Result]:
    pieces = [meshes.placed(piece).solid for piece in meshes.spec.scenes[need.scene]]
    blocked = sum((cords.solid(cord) ^ piece).volume() for cord in need.cords for piece in pieces)
    yield result(need, blocked, pairs.TOUCHING, False, subject=f"in the way of the {need.subject}", unit="mm3")
    for hub in need.hubs:
        # Each pass is two right-angle bends, and friction multiplies a pull round them as round a capstan.
        second = sorted([0, *(_passes(cord, meshes.placed(hub)) for cord in need.cords)])[-2]
        grip = math.exp(springs.FRICTION * math.pi * second)
        yield result(need, grip, need.least, True, subject=f"estimated grip of {hub.part} on its cords", unit="times")


def _printed(section: CrossSection, meshes: Meshes) -> tuple[float, float]:
    """Its second moments, sideways and upright, with a core of infill."""
    whole, core = moments(section), section.offset(-printing.shell(meshes.spec.printer.nozzle))
    if core.area() < 1:
        return whole.bending, whole.upright
    lost, hollow = moments(core), 1 - printing.INFILL
    return whole.bending - hollow * lost.bending, whole.upright - hollow * lost.upright


@measure.register
def _span(need: Span, meshes: Meshes) -> Iterator[Result]:
    bar, moduli = across_y(Placed(meshes.body(need.piece.part), at(turn=90)).solid), []
    for x in np.linspace(*need.between, STATIONS):
        section = bar.slice(x)
        _, low, _, high = section.bounds()
        moduli.append(_printed(section, meshes)[1] / ((high - low) / 2) if section.area() > 0.01 else 0.0)
    load = 4 * meshes.spec.printer.material.strength * min(moduli) / need.span
    yield result(need, load, need.least, True, subject=f"estimated load that breaks {need.subject}", unit="N")


@measure.register
def _landing(need: Landing, meshes: Meshes) -> Iterator[Result]:
    solid, material = meshes.body(need.piece.part).solid, meshes.spec.printer.material
    band = (solid ^ box(need.section)).transform(np.array(need.section.pose.inverse()))
    section, height = across_y(band).slice(0), 0.0
    if section.area() > 0.01:
        extents = np.ptp(np.reshape(section.bounds(), (2, 2)), axis=0)
        working = min(
            moment / (extent / 2) ** 2 for moment, extent in zip(_printed(section, meshes), extents, strict=True)
        )
        energy = material.strength**2 / (2 * material.stiff) * working * STORED * need.length
        height = energy / (meshes.grams((need.piece,)) * springs.GRAVITY) / 1000
    yield result(
        need, height, need.least, True, subject=f"estimated fall onto stone that {need.subject} survives", unit="m"
    )


@measure.register
def _peg(need: Peg, meshes: Meshes) -> Iterator[Result]:
    body = meshes.body(need.piece.part)
    holes = [shapely.Polygon(ring) for ring in body.solid.project().to_polygons()]
    centre = shapely.Point(need.centre)
    fits = (2 * hole.exterior.distance(centre) for hole in holes if not hole.exterior.is_ccw and hole.contains(centre))
    printed = max(fits, default=0.0) - printing.swell(meshes.spec.printer.clearance)
    yield result(need, printed, need.diameter, True, subject=f"width of the peg's {need.subject}")
    if need.height:
        yield result(need, body.bounds[1, 2], need.height, True, subject=f"height of {need.piece.part}")
