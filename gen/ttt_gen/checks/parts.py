"""What every part must satisfy by itself, whatever set it belongs to."""

from collections.abc import Iterator

import shapely

from ttt_gen.checks.meshes import Meshes, measure, result
from ttt_gen.checks.result import Result
from ttt_gen.measure import choking, surface
from ttt_gen.measure.body import Body
from ttt_models.description.requirements import CHORD_ERROR, Rim, Round
from ttt_models.description.specification import Printed
from ttt_models.geometry.polygons import Polygon

LONGEST_BRIDGE = 10.0
CHOKING_DOUBT = 0.5  # mm: a piece this near to fitting the cylinder may fit once printed
UNSUPPORTED = 0.1  # mm2: less than one dot of a nozzle


def footprint(body: Body) -> Polygon:
    return [(x, y) for x, y in shapely.multipoints(body.vertices[:, :2]).convex_hull.exterior.coords[:-1]]


def check_part(part: Printed, meshes: Meshes) -> Iterator[Result]:
    name, printer, defects = part.name, meshes.spec.printer, meshes.load(part.name).defects
    if part.inlaid_in:  # letters are many bodies, and the part round them is their wall and their bed
        defects = [defect for defect in defects if not defect.endswith("separate bodies")]
    pieces = (part.piece,)
    again = "make it one sound solid that stands on z = 0" if part.own else "build the set again, or repair the file"
    steeper = "keep its overhangs within 45 degrees, and its bridges short" if part.own else again
    thicker = "thicken it there" if part.own else "build for your printer.nozzle"
    yield Result("mesh", name, len(defects), 0, False, "defects", again, "; ".join(defects), pieces=pieces)
    if meshes.load(name).solid.is_empty() or part.inlaid_in:
        return
    body, bed, smaller = meshes.body(name), printer.bed, "make the set smaller, or correct printer.bed"
    yield Result("bed", f"room round {name}", bed.place(footprint(body))[0], 0, True, fix=smaller, pieces=pieces)
    yield Result("bed", f"height of {name}", float(body.bounds[1, 2]), bed.height, False, fix=smaller, pieces=pieces)

    thinnest, (loose, bridge) = surface.thickness(body, part.lettering), surface.overhang(body, LONGEST_BRIDGE)
    for check, subject, (value, where), limit, unit, fix in (
        ("wall", f"thinnest wall of {name}", thinnest, 2 * printer.nozzle, "mm", thicker),
        ("overhang", f"unsupported area of {name}", loose, UNSUPPORTED, "mm2", steeper),
        ("overhang", f"longest bridge of {name}", bridge, LONGEST_BRIDGE, "mm", steeper),
    ):
        yield Result(check, subject, value, limit, check == "wall", unit, fix, pieces=pieces, where=where)

    excess = choking.excess(body)
    note = "fits the choking-test cylinder, or nearly" if excess < CHOKING_DOUBT else ""
    yield Result("small-parts", name, excess, CHOKING_DOUBT, True, note=note, advice=True)


@measure.register
def _round(need: Round, meshes: Meshes) -> Iterator[Result]:
    error = surface.chord_error(meshes.body(need.piece.part), need.centre, need.z, need.reach)
    yield result(need, error, CHORD_ERROR, False, where=(*need.centre, need.z))


@measure.register
def _rim(need: Rim, meshes: Meshes) -> Iterator[Result]:
    yield result(need, surface.rim_width(meshes.body(need.piece.part)), need.least, True)
