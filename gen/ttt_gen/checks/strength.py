"""What breaks a part: a load over a hollow, a twist of its joint, or a fall."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure.body import Placed
from ttt_gen.measure.sections import across_y, moments
from ttt_gen.measure.stress import NOTHING, as_printed
from ttt_models.description.requirements import Dovetail, Landing, Span
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry.pose import Point, at
from ttt_models.physics import printing, springs
from ttt_models.settings.printer import Printer

STATIONS = 60
JOINT_STATIONS = 9
SLIVER = 0.02  # mm
STORED = 0.2  # of the energy that a band would hold if bent to breaking all along: most of it bends far less


class _Printed(NamedTuple):
    """A section with its core of infill. Pairs are for bending sideways, and upright."""

    area: float
    middle: float
    second: np.ndarray
    modulus: np.ndarray


def _printed(section: CrossSection, printer: Printer) -> _Printed:
    if section.area() < NOTHING:
        return _Printed(0.0, 0.0, np.zeros(2), np.zeros(2))
    whole = moments(section)
    area, *second = as_printed(section, whole, printing.shell(printer.nozzle))
    reach = np.ptp(np.reshape(section.bounds(), (2, 2)), axis=0) / 2
    return _Printed(area, whole.middle[0], np.array(second), second / reach)


def _along_x(piece: Piece, meshes: Meshes) -> Manifold:
    """Turned so that its slices cross the scene's x axis."""
    return across_y(Placed(meshes.body(piece.part), at(turn=90) @ piece.pose).solid)


@measure.register
def _span(need: Span, meshes: Meshes) -> Iterator[Result]:
    bar, printer = _along_x(need.piece, meshes), meshes.spec.printer
    places = np.linspace(*need.between, STATIONS)
    moduli = [_printed(bar.slice(x), printer).modulus[1] for x in places]
    load, where = 4 * printer.material.strength * min(moduli) / need.span, (places[np.argmin(moduli)], 0.0, 0.0)
    yield at_least(need, load, need.least, subject=f"estimated load that breaks {need.subject}", unit="N", where=where)


@measure.register
def _landing(need: Landing, meshes: Meshes) -> Iterator[Result]:
    """The whole band stores the fall's energy, until its weakest section breaks."""
    printer, material = meshes.spec.printer, meshes.spec.printer.material

    def cut(zone: Zone) -> _Printed:
        return _printed(across_y(meshes.inside(need.piece, zone)).slice(0), printer)

    usual = cut(need.section)
    weakest = np.min([usual.modulus, *(cut(zone).modulus / share for zone, share in need.others)], axis=0)
    working = min(weakest**2 / usual.second) if usual.area else 0.0
    energy = material.strength**2 / (2 * material.stiff) * working * STORED * need.length
    height = energy / (meshes.grams((need.piece,)) * springs.GRAVITY) / 1000
    subject = f"estimated fall onto stone that {need.subject} survives"
    yield at_least(need, height, need.least, subject=subject, unit="m")


def _pull_that_breaks(sections: list[CrossSection], off_centre: float, printer: Printer) -> float:
    """Along a strut, but acting at x = `off_centre` of its sections, so that it is bent as well as stretched."""
    each = (_printed(section, printer) for section in sections)
    stresses = (1 / cut.area + abs(off_centre - cut.middle) / cut.modulus[0] if cut.area else math.inf for cut in each)
    return printer.material.strength / max(stresses)


def _pull_that_shears(plan: CrossSection, *, x: Point, y: Point, height: float, printer: Printer) -> float:
    """A lug, or one side of a T's head, which stands out from y[0] to y[1] and is pulled in the middle of that."""
    root = plan ^ CrossSection.square((x[1] - x[0], SLIVER)).translate((x[0], y[0] - SLIVER / 2))
    cut = _printed(CrossSection.square((root.area() / SLIVER, height)), printer)
    if not cut.area:
        return 0.0
    return printer.material.strength / math.hypot(abs(y[1] - y[0]) / 2 / cut.modulus[0], math.sqrt(3) / cut.area)


def _middle_piece(section: CrossSection) -> CrossSection:
    return min(section.decompose(), key=lambda piece: abs(moments(piece).middle[0]), default=section)


def _dovetail_loads(need: Dovetail, meshes: Meshes) -> tuple[float, float]:
    """Bent either way, the T pulls on the socket's lugs while the two ends press together at the far edge."""
    printer, pieces = meshes.spec.printer, (*need.moving, *need.fixed)
    tongue, socket = (_along_x(piece, meshes) for piece in pieces)
    neck, end = (0.0, 2 * need.stem), (2 * need.stem, 2 * (need.cheeks - need.stem))
    stem, head = (_middle_piece(tongue.slice(x)) for x in (need.stem, need.cheeks))
    if stem.is_empty() or head.is_empty():
        return 0.0, 0.0
    _, low, inner, high = stem.bounds()
    outer, height = head.bounds()[2], high - low
    lug = (inner + outer) / 2  # where the T bears, from the middle line
    edge = _middle_piece(tongue.slice(-printing.FOOT_RELIEF)).bounds()[2]

    stems = [_middle_piece(tongue.slice(x)) for x in np.linspace(*neck, JOINT_STATIONS)[1:-1]]
    sides = [CrossSection.square((1e3, 1e3)).translate((start, 0)) for start in (0, -1e3)]
    cheeks = [socket.slice(x) for x in np.linspace(*end, JOINT_STATIONS)[1:-1]]
    pulls = [
        _pull_that_breaks([cheek ^ side for cheek in cheeks], way * lug, printer)
        for side, way in zip(sides, (1, -1), strict=True)
    ]
    tongue_plan, socket_plan = (meshes.placed(piece).solid.slice((low + high) / 2) for piece in pieces)
    for way in (1, -1):
        pulls.append(
            _pull_that_shears(tongue_plan, x=end, y=(way * inner, way * outer), height=height, printer=printer)
        )
        pulls.append(
            _pull_that_shears(socket_plan, x=neck, y=(way * outer, way * inner), height=height, printer=printer)
        )

    # Sideways one lug takes it all. Over a hollow both do, with a pull that grows from nothing at the top edge.
    sideways = min(*pulls, _pull_that_breaks(stems, lug, printer)) * (lug + edge) / need.span
    moment = min(*pulls, _pull_that_breaks(stems, 0.0, printer) / 2) * 2 / 3 * height
    return 4 * moment / need.span, sideways


@measure.register
def _dovetail(need: Dovetail, meshes: Meshes) -> Iterator[Result]:
    ways = (f"across a {need.span:g} mm hollow", f"sideways, at the end of a {need.span:g} mm arm")
    for load, least, way in zip(_dovetail_loads(need, meshes), need.least, ways, strict=True):
        yield at_least(need, load, least, subject=f"estimated load that breaks {need.subject} {way}", unit="N")
