"""A catch's forces and strain, from its springs and hooks as the meshes have them.

Each figure is a bound. What a hand must give, and strain, come from the stiffest reading: ends that are quite fixed,
solid plastic and a stiff brand. Hold comes from the softest: ends that flex, infill and a soft brand.
"""

import math
import threading
from collections.abc import Hashable
from dataclasses import dataclass, fields, replace

import numpy as np
from cachetools import LRUCache, cached
from manifold3d import CrossSection, Manifold

from ttt_gen.checks.joints import overlaps
from ttt_gen.checks.meshes import Meshes
from ttt_gen.measure import beams, pairs
from ttt_gen.measure.body import Placed
from ttt_gen.measure.rays import crossings
from ttt_gen.measure.sections import across_y
from ttt_models.description.requirements import Beam, Click, Sprung
from ttt_models.description.scene import Piece, Zone, upright
from ttt_models.geometry.pose import at
from ttt_models.physics import printing, springs
from ttt_models.settings.printer import Printer

SLOPE_DEPTH = 0.15  # mm behind a crest, over which its two slopes are taken
CREST_DEPTH = 0.02
OPEN_AIR = 10.0  # mm: room behind a spring is not sought further
RIM_STEP = 1.5  # mm. A rim flexes little, so it is measured roughly
PROBES = 9  # of that room, along the spring
NEAR_END = 0.45  # of a spring's length, from its middle
SHORT_OF_TIP = 0.35  # likewise, of a cantilever, whose tip is cut to a slope
LAID_DOWN = upright(0, 0, 0)  # takes z to -y, which is where a cantilever is fixed


@dataclass(frozen=True, kw_only=True)
class MeasuredSpring:
    """One spring, and what it catches on. Compliances are at the hooks; stresses are for one newton."""

    engagement: float  # as printed
    lead: float  # the angle of the way in
    release: float  # and of the way out
    thickness: float
    stiff_compliance: float
    soft_compliance: float
    places: tuple[float, ...]  # of its hooks, along it
    rim_compliance: tuple[float, float] = (0.0, 0.0)  # of the other piece: the least and the most
    rim_wall: float = math.inf
    button_compliance: float  # under a press at the spring's middle
    button_travel: float  # for each millimetre at the hooks
    stress: float  # for each millimetre at the hooks, over the modulus: a strain
    post_stress: float
    room: float  # behind it, as printed

    def fattened(self, error: float) -> "MeasuredSpring":
        """With every wall printed `error` further out: a deeper hook, on a thicker spring."""
        growth = max(0.01, 1 + 2 * error / self.thickness)
        rim_growth = max(0.01, 1 + 2 * error / self.rim_wall)  # a folded wall's stiffness goes with its thickness
        return replace(
            self,
            rim_compliance=(self.rim_compliance[0] / rim_growth, self.rim_compliance[1] / rim_growth),
            engagement=max(0.0, self.engagement + 2 * error),
            stiff_compliance=self.stiff_compliance / growth**3,
            soft_compliance=self.soft_compliance / growth**3,
            button_compliance=self.button_compliance / growth**3,
            stress=self.stress * growth,
            room=self.room - 2 * error,
        )

    def most_push(self, printer: Printer, shift: float = 0.0) -> float:
        return printer.material.stiff * (self.engagement + shift) / (self.stiff_compliance + self.rim_compliance[0])

    def least_push(self, printer: Printer) -> float:
        own = self.soft_compliance / springs.solid_share(self.thickness, printer.nozzle)
        return printer.material.soft * self.engagement / (own + self.rim_compliance[1])

    def press(self, printer: Printer, shift: float) -> float:
        return printer.material.stiff * max(0.0, self.engagement + shift) / self.button_compliance


@dataclass(frozen=True, kw_only=True)
class Forces:
    """Of springs that work together."""

    each: tuple[MeasuredSpring, ...]
    printer: Printer
    play: float  # across the hooks, as printed

    def fattened(self, error: float) -> "Forces":
        play = self.play and max(0.0, self.play - 2 * error)
        return replace(self, each=tuple(spring.fattened(error) for spring in self.each), play=play)

    def closing(self) -> float:
        return sum(spring.most_push(self.printer) * springs.ramp(spring.lead) for spring in self.each)

    def hold(self) -> float:
        """Its weakest spring lets go first, so every spring counts as that one. A pull centres the pieces."""
        return len(self.each) * min(each.least_push(self.printer) * springs.ramp(each.release) for each in self.each)

    def pull(self) -> float:
        return sum(spring.most_push(self.printer) * springs.ramp(spring.release) for spring in self.each)

    def firmest_press(self) -> float:
        return max(spring.press(self.printer, self.play) for spring in self.each)

    def lightest_squeeze(self) -> float:
        """That frees every spring at once. Play is no help to it, as what one hook loses the opposite one gains."""
        return min(spring.press(self.printer, 0.0) for spring in self.each)

    def shallowest_hook(self) -> float:
        return min(spring.engagement for spring in self.each) - self.play

    def spare_travel(self) -> float:
        return min(spring.room - (spring.engagement + self.play) * spring.button_travel for spring in self.each)

    def strain_along(self) -> float:
        return 100 * max((spring.engagement + self.play) * spring.stress for spring in self.each)

    def strain_across(self) -> float:
        stress = max(spring.most_push(self.printer, self.play) * spring.post_stress for spring in self.each)
        return 100 * stress / self.printer.material.stiff


def _slopes(barb: Manifold) -> tuple[float, float]:
    """Below and above the crest of a barb that points along +x, from the vertical."""
    section = across_y(barb).slice(0.0)
    points = np.vstack(section.to_polygons())
    crest = points[points[:, 0] > points[:, 0].max() - 1e-3]
    tip = section ^ CrossSection.square((1.0, 1e3)).translate((crest[0, 0] - SLOPE_DEPTH, -500))
    _, low, _, high = tip.bounds()
    return math.atan2(SLOPE_DEPTH, crest[:, 1].min() - low), math.atan2(SLOPE_DEPTH, high - crest[:, 1].max())


def _ramps(requirement: Sprung, hook: Zone, meshes: Meshes) -> tuple[float, float]:
    """The angles of the way in and the way out."""
    facing = hook if requirement.barbed == requirement.sprung else hook._replace(pose=hook.pose @ at(turn=180))
    below, above = _slopes(meshes.inside(requirement.barbed, facing))
    # Going out, a barb on the moving piece leads with the face that looks that way, and a fixed one with the other.
    upward = (requirement.barbed in requirement.moving) == (hook.pose.inverse().rotated(requirement.direction)[2] > 0)
    return (below, above) if upward else (above, below)


def _crest(requirement: Sprung, hook: Zone, meshes: Meshes) -> np.ndarray:
    """From where to where, along the zone's y, a barb stands out furthest."""
    barb, way = meshes.inside(requirement.barbed, hook), 1 if requirement.barbed == requirement.sprung else -1
    tip = max(way * x for x in barb.bounding_box()[::3])
    return np.array(barb.trim_by_plane((way, 0, 0), tip - CREST_DEPTH).bounding_box()[1::3])


def _room(requirement: Sprung, beam: Beam, own: Manifold, meshes: Meshes) -> float:
    """Behind the middle half of a spring, near its underside, where a floor would be. None of it counts unless the
    spring is free right to its ends."""
    whole = Placed(meshes.body(requirement.sprung.part), beam.zone.pose.inverse() @ requirement.sprung.pose).solid
    back, _, bottom, _, _, top = own.bounding_box()
    start = back + SLOPE_DEPTH
    height = (bottom + top) / 2 if beam.one_end else bottom + printing.FOOT_RELIEF + SLOPE_DEPTH

    def behind(share: float) -> float:
        faces = [*crossings(whole, (start, share * beam.zone.size[1], height), (-1.0, 0.0, 0.0), OPEN_AIR), OPEN_AIR]
        return faces[1] - faces[0] if len(faces) > 1 and faces[0] < 2 * SLOPE_DEPTH else 0.0

    last = SHORT_OF_TIP if beam.one_end else NEAR_END
    is_free_along = all(behind(share) > 0 for share in np.linspace(-NEAR_END, last, PROBES))
    if not is_free_along:
        return 0.0
    return min(map(behind, np.linspace(-0.25, 0.25, PROBES)))


def _post_stress(mate: Piece, post: Zone, meshes: Meshes) -> float:
    """A post is a cantilever that stands along z, and so bends across its layers."""
    height = post.size[2]
    found = beams.sections(meshes.inside(mate, post).transform(np.array(LAID_DOWN)), height)
    return found.stress([height / 2], "one end") if found else math.inf


def _spring(requirement: Sprung, index: int, caught: list[np.ndarray], meshes: Meshes) -> MeasuredSpring | None:
    beam, count = requirement.beams[index], len(requirement.hooks) // len(requirement.beams)
    own = slice(index * count, (index + 1) * count)
    solid, mate = meshes.inside(requirement.sprung, beam.zone), requirement.mate
    stiff, depth = beams.sections(solid, beam.zone.size[1]), min(float(np.ptp(each[:, 0])) for each in caught[own])
    if stiff is None or depth <= 0:
        return None
    held: beams.Held = "one end" if beam.one_end else "fixed"
    soft = stiff.softened().lengthened(beam.root, held)

    # The edge of a crest that is nearer a fixed end is stiffer than its middle, and is the last to clear.
    middles, last = [], []
    for hook, bounds in zip(requirement.hooks[own], caught[own], strict=True):
        frame, edges = beam.zone.pose.inverse() @ hook.pose, _crest(requirement, hook, meshes).clip(*bounds[:, 1])
        along = [frame.moved((0, y, 0))[1] for y in edges]
        middles.append(frame.moved(bounds.mean(axis=0))[1])
        last.append(min(along) if beam.one_end else max(map(abs, along)))
    button = middles if beam.one_end else [0.0]

    lead, release = _ramps(requirement, requirement.hooks[own][0], meshes)
    return MeasuredSpring(
        engagement=depth + meshes.overextrusion,
        lead=lead,
        release=release,
        thickness=stiff.thickness,
        stiff_compliance=stiff.compliance(last, last, held),
        soft_compliance=soft.compliance(middles, middles, held),
        places=tuple(middles),
        button_compliance=stiff.compliance(button, last, held),
        button_travel=stiff.compliance(button, button, held) / stiff.compliance(button, last, held),
        stress=max(stiff.stress(load, held) / stiff.compliance(load, last, held) for load in (button, last)),
        post_stress=max((_post_stress(mate, post, meshes) / count for post in requirement.posts[own]), default=0.0),
        room=_room(requirement, beam, solid, meshes) - meshes.overextrusion,
    )


def _on_rim(spring: MeasuredSpring, side: Beam, mate: Piece, meshes: Meshes) -> MeasuredSpring | None:
    if (rim := beams.sections(meshes.inside(mate, side.zone), side.zone.size[1], RIM_STEP)) is None:
        return None
    rim, places = rim.lengthened(side.root, "fixed"), spring.places
    least, most = rim.compliance(places, places, "fixed"), rim.compliance(places, places, "pinned")
    return replace(spring, rim_compliance=(least, most), rim_wall=rim.wall)  # its corners are between the two


def _same_springs(requirement: Sprung, meshes: Meshes) -> Hashable:
    """A joint's click and its hold ask about the same ones."""
    asked = tuple(getattr(requirement, field.name) for field in fields(Sprung))
    return (
        asked,
        meshes.spec.printer,
        tuple(meshes.body(piece.part).digest for piece in (*requirement.moving, *requirement.fixed)),
    )


@cached(LRUCache(2), key=_same_springs, lock=threading.Lock())
def springs_of(requirement: Sprung, meshes: Meshes) -> list[MeasuredSpring] | None:
    """None unless every spring is whole, and every hook catches."""
    caught = overlaps(requirement, meshes, requirement.direction, requirement.hooks)
    found = [_spring(requirement, index, caught, meshes) for index in range(len(requirement.beams))]
    return list(filter(None, found)) if all(found) else None


def printed_play(requirement: Sprung, guides: tuple[Zone, ...], meshes: Meshes) -> float:
    gap = min(pairs.gap(*pair, within=guide) for guide in guides for pair in meshes.pairs(requirement))
    return min(gap, OPEN_AIR) - meshes.overextrusion


def measured(requirement: Sprung, meshes: Meshes) -> Forces | None:
    if (found := springs_of(requirement, meshes)) is None:
        return None
    if isinstance(requirement, Click) and requirement.rims:
        on_rims = [
            _on_rim(spring, side, requirement.mate, meshes)
            for spring, side in zip(found, requirement.rims, strict=True)
        ]
        if len(found := list(filter(None, on_rims))) < len(on_rims):
            return None
    guides = requirement.guides if isinstance(requirement, Click) else ()
    play = max(1e-6, printed_play(requirement, guides, meshes)) if guides else 0.0
    return Forces(each=tuple(found), printer=meshes.spec.printer, play=play)
