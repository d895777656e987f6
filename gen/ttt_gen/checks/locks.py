"""What a square catch holds. The load is followed from where it is put to each hook, and the weakest place decides.

In a hook's zone, x is the way that its spring pushes, and the load is along z.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.checks import spring_forces
from ttt_gen.checks.joints import overlaps
from ttt_gen.checks.limits import holding
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, unmeasured
from ttt_gen.checks.spring_forces import LAID_DOWN, MeasuredSpring
from ttt_gen.measure import stress
from ttt_gen.measure.bearing import Bearing, bearings
from ttt_gen.measure.body import transformed
from ttt_gen.measure.stress import Cuts, Load
from ttt_models.description.requirements import Beam, Lock, Sprung
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry.pose import UP, Pose, Vector, at
from ttt_models.physics import fitted, springs
from ttt_models.physics.materials import peel

SLIP = math.atan(springs.FRICTION)  # a catch that leans more than this from square is a ramp
LEAST_DEPTH = 0.28  # mm. On any less, a catch 1.3 wide is crushed at 35 MPa by its quarter of a 50 N pull
FINGERTIP = 1.5  # mm: a push is centred no nearer than this to the edge of the face
BUCKLING = 4.013  # Prandtl's load for a deep cantilever is this times sqrt(E I G J) over its length squared


class Contact(NamedTuple):
    """Where one hook bears."""

    point: Vector
    force: Vector  # for each newton that this hook takes
    lean: float  # from square, in radians
    lost: float  # of the hook's depth: the spring is pushed back this far before the square faces meet
    depth: float  # of the hook, over which the load is spread

    def load(self, share: float) -> Load:
        return self.point, (share * self.force[0], share * self.force[1], share * self.force[2])


class Link(NamedTuple):
    """One place on the load's way."""

    name: str
    where: Vector
    bears: Callable[[float], float]  # newtons of the whole load, at each wall error


class Broken(Exception):
    """The load has no way to a hook."""


def facing(requirement: Sprung, hook: Zone, caught: np.ndarray, meshes: Meshes) -> list[Bearing]:
    """Where the two pieces would meet at one hook, if they were pulled apart."""
    rising = hook.pose.inverse().rotated(requirement.direction)[2] > 0
    moving, fixed = (meshes.inside(piece, hook) for piece in (*requirement.moving, *requirement.fixed))
    return bearings(moving, fixed, caught) if rising else bearings(fixed, moving, caught)


def _contact(requirement: Lock, hook: Zone, caught: np.ndarray, meshes: Meshes) -> Contact:
    if not (found := facing(requirement, hook, caught, meshes)):
        raise Broken
    first = min(found, key=lambda each: each.gap)
    square = [each for each in found if math.atan(each.lean) < SLIP] or found
    nearest = min(each.gap for each in square)
    bearing = [each for each in square if each.gap < nearest + 0.02]
    point, force = (
        np.mean(column, axis=0) for column in zip(*((each.point, each.force) for each in bearing), strict=True)
    )
    lost = (nearest - first.gap) / max(first.lean, springs.FRICTION)
    lean = math.atan(max(each.lean for each in bearing))
    return Contact(hook.pose.moved(point), hook.pose.rotated(force), lean, lost, float(np.ptp(caught[:, 0])))


def _cuts(
    solid: Manifold, places: np.ndarray, meshes: Meshes, *, level: bool = False, pick: stress.Pick = stress.largest
) -> Cuts:
    if (found := stress.cuts(solid, places, meshes.spec.printer, level=level, pick=pick)) is None:
        raise Broken
    return found


def _link(
    name: str,
    cuts: Cuts,
    frame: Pose,
    loads: list[Load],
    lever: np.ndarray | None = None,
    *,
    carried: np.ndarray | float = 1.0,
) -> Link:
    """Under whichever of the loads is worst. `carried` is the share of it that lies beyond each section."""
    local = [(frame.inverse().moved(point), frame.inverse().rotated(force)) for point, force in loads]

    def each(error: float) -> np.ndarray:
        return cuts.fattened(error).breaking(local, lever) / carried

    worst = each(0.0).argmin()
    (x, z), y = cuts.middle[worst], cuts.y[worst]
    return Link(name, frame.moved((x, y, z)), lambda error: float(each(error).min()))


def _pushed_points(requirement: Lock, face: Zone, meshes: Meshes) -> np.ndarray:
    """The corners of what shows, in the scene."""
    solid = meshes.inside(requirement.sprung, face)
    if (top := solid.slice(solid.bounding_box()[5] - 0.1)).is_empty():
        raise Broken
    (corners,) = top.hull().to_polygons()
    return transformed(np.column_stack([corners, np.zeros(len(corners))]), face.pose)


def _worst_share(requirement: Lock, contacts: list[Contact], meshes: Meshes) -> float:
    """The most that one hook takes. The piece tilts on its hooks as on equal springs."""
    if requirement.face is None:
        return 1 / len(contacts)
    hooks = [(1, *contact.point[:2]) for contact in contacts]
    pushes = [(1, *point[:2]) for point in _pushed_points(requirement, requirement.face, meshes)]
    return float((pushes @ np.linalg.pinv(hooks)).max())


def _spring(
    requirement: Lock, beam: Beam, spring: MeasuredSpring, contact: Contact, share: float, meshes: Meshes
) -> Iterator[Link]:
    printer, length = meshes.spec.printer, beam.zone.size[1]
    x, y, _ = beam.zone.pose.inverse().moved(contact.point)
    end = (length / 2 - 0.01) * (1 if y > 0 and not beam.one_end else -1)
    arm = abs(end - y)
    cuts = _cuts(meshes.inside(requirement.sprung, beam.zone), stress.between(y, end, 2.0), meshes)
    # A spring that is fixed at both ends is bent most there, and less than a cantilever would be.
    lever = None if beam.one_end else np.full(len(cuts.y), arm * (1 - arm / length))
    load = contact.load(share) if beam.one_end else (contact.point, (0, 0, share))  # two barbs balance along it
    yield _link("a spring breaks", cuts, beam.zone.pose, [load], lever)

    def slips(error: float) -> float:
        """The load twists the spring, until its catch leans so far that the spring slides back."""
        if contact.lean >= SLIP:
            each = spring.fattened(error).least_push(printer) * len(requirement.beams) / len(requirement.hooks)
            return each * springs.ramp(math.pi / 2 - contact.lean) / share
        twist = (arm + beam.root) * np.mean(np.abs(x - cuts.middle[:, 0]) / cuts.fattened(error).torsion)
        engaged = spring.fattened(error).engagement > contact.lost
        return float((SLIP - contact.lean) * printer.material.soft / max(share * twist, 1e-9)) if engaged else 0.0

    def buckles(error: float) -> float:
        fattened = cuts.fattened(error)
        sideways, torsion = np.median(fattened.second[:, 0]), np.median(fattened.torsion)
        return float(BUCKLING * printer.material.soft * math.sqrt(sideways * torsion) / (arm + beam.root) ** 2 / share)

    yield Link("a catch slips", contact.point, slips)
    if beam.one_end:
        yield Link("a spring buckles", contact.point, buckles)


def _tooth(piece: Piece, hook: Zone, contact: Contact, way: int, share: float, meshes: Meshes) -> Link:
    """The barb or lip itself, from where it bears back toward what it grows from, which lies that `way` along x."""
    frame, (depth, width, height) = hook.pose @ at(*hook.pose.inverse().moved(contact.point), turn=90 * way), hook.size

    def at_the_catch(pieces: list[CrossSection]) -> CrossSection:
        return min(pieces, key=lambda each: max(each.bounds()[1], -each.bounds()[3]))

    solid = meshes.inside(piece, Zone((width, depth, height), frame))
    cuts = _cuts(solid, stress.between(-0.6, 0, 0.3), meshes, pick=at_the_catch)
    carried = np.minimum(1, 0.5 - cuts.y / contact.depth)
    return _link("a catch breaks off", cuts, frame, [contact.load(share)], carried=carried)


def _post(requirement: Lock, post: Zone, contact: Contact, share: float, meshes: Meshes) -> Link:
    solid, half = meshes.inside(requirement.mate, post).transform(np.array(LAID_DOWN)), post.size[2] / 2 - 0.05
    frame = post.pose @ LAID_DOWN.inverse()
    cuts = _cuts(
        solid, stress.between(-half, min(half, frame.inverse().moved(contact.point)[1]), 0.7), meshes, level=True
    )
    return _link("a hook breaks across its layers", cuts, frame, [contact.load(share)])


def _notch(requirement: Lock, floor: Zone, beam: Beam, share: float, meshes: Meshes) -> Link:
    """The spring twists the floor that it grows from, partly across its layers. No wall error changes a height."""
    printer, material = meshes.spec.printer, meshes.spec.printer.material
    thickness = meshes.inside(requirement.sprung, floor).volume() / (floor.size[0] * floor.size[1])
    height = np.ptp(meshes.inside(requirement.sprung, beam.zone).bounding_box()[2::3])
    if thickness < stress.NOTHING:
        raise Broken
    strength = material.strength * math.sqrt(peel(material)) * springs.solid_share(thickness, printer.nozzle)
    bears = fitted.SLIT_END * strength * math.sqrt(thickness * height) / share
    return Link("the floor tears at the end of a slit", floor.pose.origin, lambda _: bears)


def _face(requirement: Lock, face: Zone, contacts: list[Contact], share: float, meshes: Meshes) -> Iterator[Link]:
    """Each strut bears its hooks, together or one alone. Whatever sticks out of the face bears the whole push."""
    for number, strut in enumerate(requirement.struts):
        count, half = len(contacts) // len(requirement.struts), strut.size[1] / 2 - 0.05
        own = [contact.point for contact in contacts[number * count : (number + 1) * count]]
        loads: list[Load] = [(point, (0, 0, share)) for point in own]
        loads.append((tuple(np.mean(own, axis=0)), (0, 0, share * count)))
        cuts = _cuts(
            meshes.inside(requirement.sprung, strut), stress.between(-half, half, 2.5), meshes, pick=stress.nearest_axis
        )
        yield _link("a strut breaks", cuts, strut.pose, loads)
    whole, pushed = meshes.inside(requirement.sprung, face), _pushed_points(requirement, face, meshes)
    for turn in (at(turn=degrees) for degrees in range(0, 360, 45)):
        frame = face.pose @ turn
        reaches = transformed(pushed, frame.inverse())[:, 1]
        if (reach := reaches.max() - FINGERTIP) > FINGERTIP:
            cuts = _cuts(whole.transform(np.array(turn.inverse())), stress.between(0, reach, 5.0), meshes)
            yield _link("the face breaks", cuts, frame, [(tuple(pushed[reaches > reach].mean(axis=0)), UP)])


def _links(requirement: Lock, each: list[MeasuredSpring], contacts: list[Contact], meshes: Meshes) -> Iterator[Link]:
    share = _worst_share(requirement, contacts, meshes)
    for index, (hook, contact) in enumerate(zip(requirement.hooks, contacts, strict=True)):
        own = index * len(requirement.beams) // len(requirement.hooks)
        yield from _spring(requirement, requirement.beams[own], each[own], contact, share, meshes)
        yield _tooth(requirement.sprung, hook, contact, -1, share, meshes)
        yield _tooth(requirement.mate, hook, contact, 1, share, meshes)
    for post, contact in zip(requirement.posts, contacts, strict=False):
        yield _post(requirement, post, contact, share, meshes)
    for index, floor in enumerate(requirement.notches):
        yield _notch(requirement, floor, requirement.beams[index // 2], share, meshes)
    if requirement.face:
        yield from _face(requirement, requirement.face, contacts, share, meshes)


def chain(requirement: Lock, meshes: Meshes) -> tuple[list[Link], float]:
    """Every link, the weakest first, and how deep the shallowest catch is under load."""
    if (each := spring_forces.springs_of(requirement, meshes)) is None:
        raise Broken
    caught = overlaps(requirement, meshes, requirement.direction, requirement.hooks)
    contacts = [_contact(requirement, *hook, meshes) for hook in zip(requirement.hooks, caught, strict=True)]
    depth = min(spring.engagement for spring in each) - max(contact.lost for contact in contacts)
    return sorted(_links(requirement, each, contacts, meshes), key=lambda link: link.bears(0.0)), depth


@measure.register
def _lock(requirement: Lock, meshes: Meshes) -> Iterator[Result]:
    try:
        links, depth = chain(requirement, meshes)
    except Broken:
        yield unmeasured(requirement, measure="estimated hold of {}", note="the load has no way to a hook")
        return
    weakest = {link.name: link for link in reversed(links)}.values()  # of each kind
    details = {"note": f"past that, {links[0].name}", "where": links[0].where}
    yield from holding(requirement, meshes, lambda error: min(link.bears(error) for link in weakest), **details)

    what = "depth of {}'s catch under load"
    yield at_least(requirement, depth, LEAST_DEPTH, measure=what, thin=(LEAST_DEPTH - depth) / 2)
