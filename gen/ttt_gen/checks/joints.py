"""Requirements between moving and fixed pieces."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from manifold3d import Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure, middle
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Placed, box
from ttt_models.description.requirements import Between, Drop, Flush, Gap, Hooks, Path, Play, PushedHome, Travel
from ttt_models.description.scene import Zone, moved
from ttt_models.geometry.pose import DOWN, UP, Vector, at
from ttt_models.physics import printing

_FILM = 1e-4  # mm3: less than this in a zone is two faces touching, not a hook


def _union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean([solid for solid in solids if not solid.is_empty()], OpType.Add)


def free_travel(requirement: Between, meshes: Meshes, direction: Vector) -> float:
    return min(pairs.travel(moving, fixed, direction) for moving, fixed in meshes.pairs(requirement))


def _struck(placed: Iterable[tuple[Placed, Placed]], direction: Vector) -> Manifold:
    return _union([pairs.sweep(moving, fixed, direction) for moving, fixed in placed])


def overlaps(requirement: Between, meshes: Meshes, direction: Vector, zones: tuple[Zone, ...]) -> list[np.ndarray]:
    """The bounds of what is in the way in each zone, in that zone's frame; all zero where nothing is."""
    struck = _struck(meshes.pairs(requirement), direction)
    caught = [(struck ^ box(zone)).transform(np.array(zone.pose.inverse())) for zone in zones]
    return [np.reshape(part.bounding_box(), (2, 3)) if part.volume() > _FILM else np.zeros((2, 3)) for part in caught]


@measure.register
def _gap(requirement: Gap, meshes: Meshes) -> Iterator[Result]:
    placed = meshes.pairs(requirement)
    found = min(
        pairs.gap(moving, fixed, requirement.least, requirement.within, requirement.without) for moving, fixed in placed
    )
    # Two facing walls each move by a printer's error, so a gap or hook changes by twice it.
    fat = (found - meshes.overextrusion) / 2
    if found > 0:  # infinite: a part does not even reach the place where the joint should be
        yield at_least(requirement, found if math.isfinite(found) else math.nan, requirement.least, fat=fat)
        return
    clash = pairs.cropped(_union([pairs.overlap(*pair) for pair in placed]), requirement.within, requirement.without)
    note = f"they overlap by {clash.volume():.1f} mm3"
    yield at_least(requirement, 0.0, requirement.least, fat=fat, note=note, where=middle(clash))


@measure.register
def _travel(requirement: Travel, meshes: Meshes) -> Iterator[Result]:
    found = [free_travel(requirement, meshes, direction) for direction in requirement.directions]
    yield at_most(requirement, max(found), requirement.most, note="nothing stops it" if math.inf in found else "")
    if requirement.least is not None:
        yield at_least(requirement, min(found), requirement.least, measure="room for {}")


@measure.register
def _play(requirement: Play, meshes: Meshes) -> Iterator[Result]:
    modelled = max(free_travel(requirement, meshes, direction) for direction in requirement.directions)
    printed = modelled - meshes.overextrusion  # a spring takes up any less than none
    note = "nothing stops it" if math.isinf(printed) else ""
    thin = (printed - requirement.most) / 2 if requirement.joint else -math.inf
    yield at_most(requirement, max(0.0, printed), requirement.most, note=note, thin=thin)


@measure.register
def _drop(requirement: Drop, meshes: Meshes) -> Iterator[Result]:
    start = max(fixed.bounds[1, 2] - moving.bounds[0, 2] for moving, fixed in meshes.pairs(requirement)) + 1
    raised = replace(requirement, moving=moved(requirement.moving, at(z=start)))
    yield at_least(requirement, max(0.0, start - free_travel(raised, meshes, DOWN)), requirement.least)


@measure.register
def _pushed_home(requirement: PushedHome, meshes: Meshes) -> Iterator[Result]:
    moving, fixed = meshes.pairs(requirement)[0]
    rise = pairs.travel(moving, fixed, UP)
    if math.isinf(rise):
        yield at_least(requirement, 0.0, requirement.least, note="nothing stops it")
        return
    lift = at(z=rise)
    home = Placed(moving.body, lift @ moving.pose)
    flanks = Zone((1e4, 1e4, 1e4), at(z=home.bounds[1, 2] - requirement.tip - 5e3))
    found = pairs.gap(home, fixed, 2.5 * requirement.least, flanks)
    fat = (found / requirement.closes - meshes.overextrusion) / 2
    pieces = moved(requirement.moving, lift) + requirement.fixed
    yield at_least(requirement, found, requirement.least, pieces=pieces, fat=fat if requirement.joint else math.inf)


@measure.register
def _path(requirement: Path, meshes: Meshes) -> Iterator[Result]:
    struck = pairs.cropped(_struck(meshes.pairs(requirement), requirement.direction), None, requirement.hooks)
    what = "in the way of {}"
    yield at_most(requirement, struck.volume(), pairs.TOUCHING, unit="mm3", measure=what, where=middle(struck))


@measure.register
def _hooks(requirement: Hooks, meshes: Meshes) -> Iterator[Result]:
    depths = [
        np.ptp(bounds[:, 0]) for bounds in overlaps(requirement, meshes, requirement.direction, requirement.zones)
    ]
    spots = dict(zip(depths, (zone.pose.origin for zone in requirement.zones), strict=True))
    least, most = min(depths), max(depths)
    if requirement.least is not None:
        printed = least and least + meshes.overextrusion  # fat walls do not make a hook
        thin = (printing.HOLDING_DEPTH - printed) / 2
        yield at_least(requirement, least, requirement.least, measure="shallowest {}", thin=thin, where=spots[least])
    if requirement.most is not None:
        yield at_most(requirement, most, requirement.most, measure="deepest {}", where=spots[most])


@measure.register
def _flush(requirement: Flush, meshes: Meshes) -> Iterator[Result]:
    step = max(abs(moving.bounds[1, 2] - fixed.bounds[1, 2]) for moving, fixed in meshes.pairs(requirement))
    yield at_most(requirement, step, requirement.most)
