"""What every part must satisfy by itself, whatever set it belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.report import SMALL_PARTS
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import choking, surface
from ttt_gen.measure.body import Body, Defect
from ttt_models.description.requirements import CHORD_ERROR, Requirement, Rim, Round, Slim
from ttt_models.description.scene import Piece
from ttt_models.description.specification import Printed
from ttt_models.geometry.polygons import Polygon
from ttt_models.settings.printer import Bed, Printer

LONGEST_BRIDGE = 10.0
CHOKING_DOUBT = 0.5  # mm: a piece this near to fitting the cylinder may fit once printed
UNSUPPORTED = 0.1  # mm2: less than one dot of a nozzle


@dataclass(frozen=True, kw_only=True)
class OfPart(Requirement):
    """The checker's own. No manifest holds one, so none can change it."""

    piece: Piece


def footprint(body: Body) -> Polygon:
    return [(x, y) for x, y in shapely.multipoints(body.vertices[:, :2]).convex_hull.exterior.coords[:-1]]


def _soundness(part: Printed, body: Body) -> Result:
    # Letters are many bodies, and so is an ornament with a sealed hollow. Slicers mind neither.
    excused = {Defect.APART, Defect.SLIVERS} if part.accessory else {Defect.APART} if part.inlaid_in else set()
    defects = [said for defect, said in body.defects.items() if defect not in excused]
    requirement = OfPart("mesh", part.name, piece=part.piece)
    return at_most(requirement, len(defects), 0, unit="defects", note="; ".join(defects))


def on_the_bed(part: Printed, body: Body, bed: Bed) -> Iterator[Result]:
    on_bed = OfPart("bed", part.name, piece=part.piece)
    yield at_least(on_bed, bed.place(footprint(body))[0], 0, measure="room round {}")
    yield at_most(on_bed, body.bounds[1, 2], bed.height, measure="height of {}")


def _printing(part: Printed, body: Body, printer: Printer) -> Iterator[Result]:
    name, piece = part.name, part.piece
    wall = OfPart("wall", name, piece=piece)
    thinnest = surface.thickness(body, part.lettering)
    yield at_least(wall, thinnest.value, 2 * printer.nozzle, measure="thinnest wall of {}", where=thinnest.where)
    hanging = OfPart("overhang", name, piece=piece)
    loose, bridge = surface.overhang(body, LONGEST_BRIDGE)
    yield at_most(hanging, loose.value, UNSUPPORTED, measure="unsupported area of {}", unit="mm2", where=loose.where)
    yield at_most(hanging, bridge.value, LONGEST_BRIDGE, measure="longest bridge of {}", where=bridge.where)


def by_itself(part: Printed) -> OfPart:
    return OfPart("mesh", part.name, piece=part.piece)


@measure.register
def _part(requirement: OfPart, meshes: Meshes) -> Iterator[Result]:
    part = next(part for part in meshes.spec.parts if part.name == requirement.piece.part)
    body = meshes.load(part.name)
    yield _soundness(part, body)
    if body.solid.is_empty() or part.inlaid_in:
        return
    yield from on_the_bed(part, body, meshes.spec.printer.bed)
    # An added part has no joint to spoil, so its fine detail and overhangs are built.
    yield from (replace(found, advice=part.accessory) for found in _printing(part, body, meshes.spec.printer))
    excess = choking.excess(body)
    note = "fits the choking-test cylinder, or nearly" if excess < CHOKING_DOUBT else ""
    yield at_least(OfPart(SMALL_PARTS, part.name, piece=part.piece), excess, CHOKING_DOUBT, note=note, advice=True)


@measure.register
def _round(requirement: Round, meshes: Meshes) -> Iterator[Result]:
    error = surface.chord_error(
        meshes.body(requirement.piece.part), requirement.centre, requirement.z, requirement.reach
    )
    yield at_most(requirement, error, CHORD_ERROR, where=(*requirement.centre, requirement.z))


@measure.register
def _rim(requirement: Rim, meshes: Meshes) -> Iterator[Result]:
    yield at_least(requirement, surface.rim_width(meshes.body(requirement.piece.part)), requirement.least)


@measure.register
def _slim(requirement: Slim, meshes: Meshes) -> Iterator[Result]:
    corners = meshes.body(requirement.piece.part).vertices
    reaches = np.linalg.norm(corners[:, :2], axis=1)
    yield at_most(requirement, reaches.max(), requirement.most, where=tuple(corners[reaches.argmax()]))
