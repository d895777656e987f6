"""What breaks a part: a load over a hollow, a knock on its joint, or a fall."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure import stress
from ttt_gen.measure.body import Placed, box
from ttt_gen.measure.stress import Cuts
from ttt_models.description.requirements import Dovetail, Landing, Span
from ttt_models.description.scene import Piece, spanning
from ttt_models.geometry.pose import Point, at
from ttt_models.physics import printing, springs

STATIONS = 60
JOINT_STATIONS = 7
BESIDE = 0.01  # mm: a lug is cut this far out from what it grows from
FAR = 1000.0
# The share that a band stores of the energy that it would if bent to breaking all along. A ring that is squeezed across
# is bent by M = (1 - pi/2 sin a) of its most, at an angle a from the load, and this is the mean of M squared.
# The arms of an X store more: a third.
STORED = math.pi**2 / 8 - 1


def _along_y(piece: Piece, meshes: Meshes) -> Manifold:
    """With the scene's x along y, which is the way that sections are taken."""
    return Placed(meshes.body(piece.part), at(turn=90) @ piece.pose).solid


@measure.register
def _span(requirement: Span, meshes: Meshes) -> Iterator[Result]:
    printer, places = meshes.spec.printer, np.linspace(*requirement.between, STATIONS)
    cuts = stress.cuts(_along_y(requirement.piece, meshes), places, printer, pick=stress.together)
    upright = cuts.modulus[:, 1] if cuts else np.zeros(1)
    load = printer.material.strength * upright.min() / (requirement.span / 4)  # a beam that is loaded in its middle
    where = (places[upright.argmin()], 0.0, 0.0)
    yield at_least(requirement, load, requirement.least, measure="estimated load that breaks {}", unit="N", where=where)


@measure.register
def _landing(requirement: Landing, meshes: Meshes) -> Iterator[Result]:
    """The whole band stores the fall's energy, until its weakest section breaks."""
    printer, material, height = meshes.spec.printer, meshes.spec.printer.material, 0.0
    zones, shares = zip((requirement.section, 1.0), *requirement.others, strict=True)
    each = (stress.cuts(meshes.inside(requirement.piece, zone), [0], printer, pick=stress.together) for zone in zones)
    if len(cuts := list(filter(None, each))) == len(zones):
        moment = material.strength * np.min(
            [cut.modulus / share for cut, share in zip(cuts, shares, strict=True)], axis=0
        )
        energy = STORED * requirement.length * (moment**2 / (2 * material.stiff * cuts[0].second)).min()
        height = energy / (meshes.grams((requirement.piece,)) * springs.GRAVITY) / 1000
    what = "estimated fall onto stone that {} survives"
    yield at_least(requirement, height, requirement.least, measure=what, unit="m")


class _Joint(NamedTuple):
    """A T in its socket, with y along the pull and x across it."""

    tongue: Manifold
    socket: Manifold
    neck: Point  # from where to where along y: the T's stem, and the socket's lugs beside it
    head: Point  # likewise: the T's head, and the socket's cheeks beside that
    inner: float  # half the width of the stem
    outer: float  # and of the head
    edge: float  # and of the bar
    height: float

    @property
    def lug(self) -> float:
        """Where the T bears, from the middle line."""
        return (self.inner + self.outer) / 2


def _joint(requirement: Dovetail, meshes: Meshes) -> _Joint | None:
    tongue, socket = (_along_y(piece, meshes) for piece in (*requirement.moving, *requirement.fixed))
    places = (requirement.stem, requirement.cheeks, -printing.FOOT_RELIEF)
    if not (cuts := stress.cuts(tongue, places, meshes.spec.printer, pick=stress.nearest_axis)):
        return None
    inner, outer, edge = cuts.middle[:, 0] + cuts.reach[:, 0]
    neck = 2 * requirement.stem
    return _Joint(
        tongue, socket, (0.0, neck), (neck, 2 * requirement.cheeks - neck), inner, outer, edge, 2 * cuts.reach[0, 1]
    )


def _pull(cuts: Cuts | None, *, x: float) -> float:
    """That breaks a strut. It acts at that x, so the strut is bent as well as stretched."""
    return cuts.breaking([((x, 0.0, cuts.middle[0, 1]), (0.0, 1.0, 0.0))]).min() if cuts else 0.0


def _stem_breaks(joint: _Joint, meshes: Meshes, *, x: float) -> float:
    places = np.linspace(*joint.neck, JOINT_STATIONS + 2)[1:-1]
    return _pull(stress.cuts(joint.tongue, places, meshes.spec.printer, pick=stress.nearest_axis), x=x)


def _cheek_breaks(joint: _Joint, side: int, meshes: Meshes) -> float:
    cheek, places = joint.socket.trim_by_plane((side, 0, 0), 0), np.linspace(*joint.head, JOINT_STATIONS + 2)[1:-1]
    return _pull(stress.cuts(cheek, places, meshes.spec.printer, pick=stress.together), x=side * joint.lug)


def _lug_breaks_off(solid: Manifold, *, root: float, along: Point, joint: _Joint, meshes: Meshes) -> float:
    """A socket's lug, or one side of a T's head, which stands out from x = `root`."""
    near = spanning(x=(-FAR, FAR), y=along, z=(-FAR, FAR))
    across = (solid ^ box(near)).rotate((0, 0, 90))  # so that x becomes y
    if not (cuts := stress.cuts(across, [root], meshes.spec.printer, pick=stress.together)):
        return 0.0
    x, z = cuts.middle[0]
    return cuts.breaking([((x, math.copysign(joint.lug, root), z), (1.0, 0.0, 0.0))]).min()


def _dovetail_loads(requirement: Dovetail, meshes: Meshes) -> tuple[float, float]:
    """Bent either way, the T pulls on the socket's lugs while the two ends press together at the far edge."""
    if not (joint := _joint(requirement, meshes)):
        return 0.0, 0.0
    on_one_lug, breaks_off = math.inf, partial(_lug_breaks_off, joint=joint, meshes=meshes)
    for side in (1, -1):
        head = breaks_off(joint.tongue, root=side * (joint.inner + BESIDE), along=joint.head)
        lug = breaks_off(joint.socket, root=side * (joint.outer - BESIDE), along=joint.neck)
        on_one_lug = min(on_one_lug, _cheek_breaks(joint, side, meshes), head, lug)
    # Over a hollow both lugs pull, by a triangle of stress whose middle lies two thirds of the way down.
    upright = min(on_one_lug, _stem_breaks(joint, meshes, x=0.0) / 2) * 2 / 3 * joint.height
    sideways = min(on_one_lug, _stem_breaks(joint, meshes, x=joint.lug)) * (joint.lug + joint.edge)
    return upright / (requirement.span / 4), sideways / requirement.span


@measure.register
def _dovetail(requirement: Dovetail, meshes: Meshes) -> Iterator[Result]:
    span = f"{requirement.span:g} mm"
    ways = (f"across a {span} hollow", f"sideways, at the end of a {span} arm")
    for load, least, way in zip(_dovetail_loads(requirement, meshes), requirement.least, ways, strict=True):
        yield at_least(requirement, load, least, measure=f"estimated load that breaks {{}} {way}", unit="N")
