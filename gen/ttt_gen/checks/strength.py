"""What breaks a part: a load over a hollow, a twist of its joint, a fall, or a push on its handle."""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure.body import Placed, box
from ttt_gen.measure.sections import across_y, moments
from ttt_models.description.requirements import Dovetail, Handle, Landing, Span
from ttt_models.geometry.pose import at
from ttt_models.physics import printing, springs

STATIONS = 60
STORED = 0.2  # of the energy that a band would hold if bent to breaking all along: most of it bends far less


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
    yield at_least(need, load, need.least, subject=f"estimated load that breaks {need.subject}", unit="N")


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
    yield at_least(
        need, height, need.least, subject=f"estimated fall onto stone that {need.subject} survives", unit="m"
    )


@measure.register
def _handle(need: Handle, meshes: Meshes) -> Iterator[Result]:
    solid, height, loads = meshes.inside(need.piece, need.zone), need.zone.size[2], []
    for lever in np.linspace(height, 0, STATIONS, endpoint=False):
        section = solid.slice(height / 2 - lever + 1e-3)
        widest = np.ptp(np.reshape(section.bounds(), (2, 2)), axis=0).max()
        modulus = min(_printed(section, meshes)) / (widest / 2) if section.area() > 0.01 else 0.0
        loads.append(meshes.spec.printer.material.adhesion * modulus / lever)
    yield at_least(need, min(loads), need.least, subject=f"estimated push that breaks {need.subject}", unit="N")


def _pull_that_breaks(section: CrossSection, off_centre: float, meshes: Meshes) -> float:
    """Along a strut, but acting at x = `off_centre` of its section, so that it is bent as well as stretched."""
    printer, whole = meshes.spec.printer, moments(section)
    area = whole.area - (1 - printing.INFILL) * section.offset(-printing.shell(printer.nozzle)).area()
    bending = abs(off_centre - whole.middle[0]) * whole.width / 2 / _printed(section, meshes)[0]
    return printer.material.strength / (1 / area + bending)


@measure.register
def _dovetail(need: Dovetail, meshes: Meshes) -> Iterator[Result]:
    """Bent either way, the T pulls on the socket's lugs while the two ends press together at the far edge."""
    tongue, socket = (
        across_y(Placed(meshes.body(piece.part), at(turn=90) @ piece.pose).solid)
        for piece in (*need.moving, *need.fixed)
    )

    def middle_piece(section: CrossSection) -> CrossSection:
        return min(section.decompose(), key=lambda piece: abs(moments(piece).middle[0]), default=section)

    stem, head = (middle_piece(tongue.slice(x)) for x in (need.stem, need.cheeks))
    cheek = socket.slice(need.cheeks) ^ CrossSection.square((1e3, 1e3))
    flat = sideways = 0.0
    if min(stem.area(), head.area(), cheek.area()) > 0.01:
        lug = (stem.bounds()[2] + head.bounds()[2]) / 2  # where the T bears, from the middle line
        edge, height = (
            middle_piece(tongue.slice(-printing.FOOT_RELIEF)).bounds()[2],
            stem.bounds()[3] - stem.bounds()[1],
        )
        cheek_pull = _pull_that_breaks(cheek, lug, meshes)
        # Sideways one lug takes it all. Over a hollow both do, with a pull that grows from nothing at the top edge.
        sideways = min(cheek_pull, _pull_that_breaks(stem, lug, meshes)) * (lug + edge) / need.span
        moment = min(cheek_pull, _pull_that_breaks(stem, 0.0, meshes) / 2) * 2 / 3 * height
        flat = 4 * moment / need.span
    for load, least, way in (
        (flat, need.least[0], f"across a {need.span:g} mm hollow"),
        (sideways, need.least[1], f"sideways, at the end of a {need.span:g} mm arm"),
    ):
        yield at_least(need, load, least, subject=f"estimated load that breaks {need.subject} {way}", unit="N")
