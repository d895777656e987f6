"""A catch's forces and strain, from its springs and hooks as the meshes have them.

Each figure is a bound. What a hand must give, and strain, come from the stiffest reading: ends that are quite fixed,
solid plastic and a stiff brand. Hold comes from the softest: ends that give, infill and a soft brand.
"""

import math
import threading
from collections.abc import Hashable
from dataclasses import dataclass, fields, replace

import numpy as np
from cachetools import LRUCache, cached
from manifold3d import CrossSection, Manifold

from ttt_gen.checks.joints import catches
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
RIM_STEP = 1.5  # mm. A rim gives little, so it is measured roughly
SOUNDINGS = 9  # of that room, along the spring
NEAR_END = 0.45  # of a spring's length, from its middle
LAID_DOWN = upright(0, 0, 0)  # takes z to -y, which is where a cantilever is fixed


@dataclass(frozen=True, kw_only=True)
class MeasuredSpring:
    """One spring, and what it catches on. Gives are at the hooks; stresses are for one newton."""

    hook: float  # as printed
    lead: float  # the angle of the way in
    catch: float  # and of the way out
    thickness: float
    stiff_give: float
    soft_give: float
    places: tuple[float, ...]  # of its hooks, along it
    rim_give: tuple[float, float] = (0.0, 0.0)  # of the other piece: the least and the most
    rim_wall: float = math.inf
    button_give: float  # under a press at the spring's middle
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
            rim_give=(self.rim_give[0] / rim_growth, self.rim_give[1] / rim_growth),
            hook=max(0.0, self.hook + 2 * error),
            stiff_give=self.stiff_give / growth**3,
            soft_give=self.soft_give / growth**3,
            button_give=self.button_give / growth**3,
            stress=self.stress * growth,
            room=self.room - 2 * error,
        )

    def most_push(self, printer: Printer, shift: float = 0.0) -> float:
        return printer.material.stiff * (self.hook + shift) / (self.stiff_give + self.rim_give[0])

    def least_push(self, printer: Printer) -> float:
        own = self.soft_give / springs.solid_share(self.thickness, printer.nozzle)
        return printer.material.soft * self.hook / (own + self.rim_give[1])

    def press(self, printer: Printer, shift: float) -> float:
        return printer.material.stiff * max(0.0, self.hook + shift) / self.button_give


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
        return len(self.each) * min(each.least_push(self.printer) * springs.ramp(each.catch) for each in self.each)

    def pull(self) -> float:
        return sum(spring.most_push(self.printer) * springs.ramp(spring.catch) for spring in self.each)

    def firmest_press(self) -> float:
        return max(spring.press(self.printer, self.play) for spring in self.each)

    def lightest_press(self) -> float:
        return min(spring.press(self.printer, -self.play) for spring in self.each)

    def spare_travel(self) -> float:
        return min(spring.room - (spring.hook + self.play) * spring.button_travel for spring in self.each)

    def strain_along(self) -> float:
        return 100 * max((spring.hook + self.play) * spring.stress for spring in self.each)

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


def _ramps(need: Sprung, hook: Zone, meshes: Meshes) -> tuple[float, float]:
    """The angles of the way in and the way out."""
    facing = hook if need.barbed == need.sprung else hook._replace(pose=hook.pose @ at(turn=180))
    below, above = _slopes(meshes.inside(need.barbed, facing))
    # Going out, a barb on the moving piece leads with the face that looks that way, and a fixed one with the other.
    upward = (need.barbed in need.moving) == (hook.pose.inverse().turned(need.direction)[2] > 0)
    return (below, above) if upward else (above, below)


def _crest(need: Sprung, hook: Zone, meshes: Meshes) -> np.ndarray:
    """From where to where, along the zone's y, a barb stands out furthest."""
    barb, way = meshes.inside(need.barbed, hook), 1 if need.barbed == need.sprung else -1
    tip = max(way * x for x in barb.bounding_box()[::3])
    return np.array(barb.trim_by_plane((way, 0, 0), tip - CREST_DEPTH).bounding_box()[1::3])


def _room(need: Sprung, beam: Beam, own: Manifold, meshes: Meshes) -> float:
    """Behind the middle half of a spring, near its underside, where a floor would be. None of it counts unless the
    spring is free right to its ends."""
    whole = Placed(meshes.body(need.sprung.part), beam.zone.pose.inverse() @ need.sprung.pose).solid
    back, _, bottom, _, _, top = own.bounding_box()
    start = back + SLOPE_DEPTH
    height = (bottom + top) / 2 if beam.one_end else bottom + printing.FOOT_RELIEF + SLOPE_DEPTH

    def behind(share: float) -> float:
        faces = [*crossings(whole, (start, share * beam.zone.size[1], height), (-1.0, 0.0, 0.0), OPEN_AIR), OPEN_AIR]
        return faces[1] - faces[0] if len(faces) > 1 and faces[0] < 2 * SLOPE_DEPTH else 0.0

    free = all(map(behind, np.linspace(-NEAR_END, NEAR_END - 0.1 * beam.one_end, SOUNDINGS)))
    return min(map(behind, np.linspace(-0.25, 0.25, SOUNDINGS))) if free else 0.0


def _post_stress(mate: Piece, post: Zone, meshes: Meshes) -> float:
    """A post is a cantilever that stands along z, and so bends across its layers."""
    height = post.size[2]
    found = beams.sections(meshes.inside(mate, post).transform(np.array(LAID_DOWN)), height)
    return found.stress([height / 2], "one end") if found else math.inf


def _spring(need: Sprung, index: int, caught: list[np.ndarray], meshes: Meshes) -> MeasuredSpring | None:
    beam, count = need.beams[index], len(need.hooks) // len(need.beams)
    own = slice(index * count, (index + 1) * count)
    solid, mate = meshes.inside(need.sprung, beam.zone), need.mate
    stiff, depth = beams.sections(solid, beam.zone.size[1]), min(float(np.ptp(each[:, 0])) for each in caught[own])
    if stiff is None or depth <= 0:
        return None
    held: beams.Held = "one end" if beam.one_end else "fixed"
    soft = stiff.softened().lengthened(beam.root, held)

    # The edge of a crest that is nearer a fixed end is stiffer than its middle, and is the last to clear.
    middles, last = [], []
    for hook, bounds in zip(need.hooks[own], caught[own], strict=True):
        frame, edges = beam.zone.pose.inverse() @ hook.pose, _crest(need, hook, meshes).clip(*bounds[:, 1])
        along = [frame.moved((0, y, 0))[1] for y in edges]
        middles.append(frame.moved(bounds.mean(axis=0))[1])
        last.append(min(along) if beam.one_end else max(map(abs, along)))
    button = middles if beam.one_end else [0.0]

    lead, catch = _ramps(need, need.hooks[own][0], meshes)
    swell = printing.swell(meshes.spec.printer.clearance)
    return MeasuredSpring(
        hook=depth + swell,
        lead=lead,
        catch=catch,
        thickness=stiff.thickness,
        stiff_give=stiff.give(last, last, held),
        soft_give=soft.give(middles, middles, held),
        places=tuple(middles),
        button_give=stiff.give(button, last, held),
        button_travel=stiff.give(button, button, held) / stiff.give(button, last, held),
        stress=max(stiff.stress(load, held) / stiff.give(load, last, held) for load in (button, last)),
        post_stress=max((_post_stress(mate, post, meshes) / count for post in need.posts[own]), default=0.0),
        room=_room(need, beam, solid, meshes) - swell,
    )


def _on_rim(spring: MeasuredSpring, side: Beam, mate: Piece, meshes: Meshes) -> MeasuredSpring | None:
    if (rim := beams.sections(meshes.inside(mate, side.zone), side.zone.size[1], RIM_STEP)) is None:
        return None
    rim, places = rim.lengthened(side.root, "fixed"), spring.places
    gives = rim.give(places, places, "fixed"), rim.give(places, places, "pinned")  # its corners are between the two
    return replace(spring, rim_give=gives, rim_wall=rim.wall)


def _same_springs(need: Sprung, meshes: Meshes) -> Hashable:
    """A joint's click and its hold ask about the same ones."""
    asked = tuple(getattr(need, field.name) for field in fields(Sprung))
    return asked, meshes.spec.printer, tuple(meshes.body(piece.part).digest for piece in (*need.moving, *need.fixed))


@cached(LRUCache(2), key=_same_springs, lock=threading.Lock())
def springs_of(need: Sprung, meshes: Meshes) -> list[MeasuredSpring] | None:
    """None unless every spring is whole, and every hook catches."""
    caught = catches(need, meshes, need.direction, need.hooks)
    found = [_spring(need, index, caught, meshes) for index in range(len(need.beams))]
    return list(filter(None, found)) if all(found) else None


def measured(need: Sprung, meshes: Meshes) -> Forces | None:
    if (found := springs_of(need, meshes)) is None:
        return None
    if isinstance(need, Click) and need.rims:
        on_rims = [_on_rim(spring, side, need.mate, meshes) for spring, side in zip(found, need.rims, strict=True)]
        if len(found := list(filter(None, on_rims))) < len(on_rims):
            return None
    printer, play = meshes.spec.printer, 0.0
    if isinstance(need, Click) and need.guides:
        gap = min(pairs.gap(*pair, within=guide) for guide in need.guides for pair in meshes.pairs(need))
        play = max(1e-6, min(gap, OPEN_AIR) - printing.swell(printer.clearance))
    return Forces(each=tuple(found), printer=printer, play=play)
