"""Requirements between moving and fixed pieces."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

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


def free_travel(need: Between, meshes: Meshes, direction: Vector) -> float:
    return min(pairs.travel(moving, fixed, direction) for moving, fixed in meshes.pairs(need))


def _struck(placed: Iterable[tuple[Placed, Placed]], direction: Vector) -> Manifold:
    return _union([pairs.sweep(moving, fixed, direction) for moving, fixed in placed])


@lru_cache(maxsize=2)
def _caught(placed: tuple[tuple[Placed, Placed], ...], direction: Vector, zones: tuple[Zone, ...]) -> list[np.ndarray]:
    struck = _struck(placed, direction)
    caught = [(struck ^ box(zone)).transform(np.array(zone.pose.inverse())) for zone in zones]
    return [np.reshape(part.bounding_box(), (2, 3)) if part.volume() > _FILM else np.zeros((2, 3)) for part in caught]


def catches(need: Between, meshes: Meshes, direction: Vector, zones: tuple[Zone, ...]) -> list[np.ndarray]:
    """The bounds of what is in the way in each zone, in that zone's frame; all zero where nothing is."""
    return _caught(tuple(meshes.pairs(need)), direction, zones)


@measure.register
def _gap(need: Gap, meshes: Meshes) -> Iterator[Result]:
    placed = meshes.pairs(need)
    found = min(pairs.gap(moving, fixed, need.least, need.within, need.without) for moving, fixed in placed)
    # Two facing walls each move by a printer's error, so a gap or hook changes by twice it.
    fat = (found - printing.swell(meshes.spec.printer.clearance)) / 2
    if found > 0:  # infinite: a part does not even reach the place where the joint should be
        yield at_least(need, found if math.isfinite(found) else math.nan, need.least, joint=need.joint, fat=fat)
        return
    clash = pairs.cropped(_union([pairs.overlap(*pair) for pair in placed]), need.within, need.without)
    note = f"they overlap by {clash.volume():.1f} mm3"
    yield at_least(need, 0.0, need.least, joint=need.joint, fat=fat, note=note, where=middle(clash))


@measure.register
def _travel(need: Travel, meshes: Meshes) -> Iterator[Result]:
    found = [free_travel(need, meshes, direction) for direction in need.directions]
    yield at_most(need, max(found), need.most, note="nothing stops it" if math.inf in found else "")
    if need.least is not None:
        yield at_least(need, min(found), need.least, subject=f"room for {need.subject}")


@measure.register
def _play(need: Play, meshes: Meshes) -> Iterator[Result]:
    modelled = max(free_travel(need, meshes, direction) for direction in need.directions)
    printed = max(0.0, modelled - printing.swell(meshes.spec.printer.clearance))  # a spring takes up the rest
    yield at_most(need, printed, need.most, note="nothing stops it" if math.isinf(printed) else "")


@measure.register
def _drop(need: Drop, meshes: Meshes) -> Iterator[Result]:
    start = max(fixed.bounds[1, 2] - moving.bounds[0, 2] for moving, fixed in meshes.pairs(need)) + 1
    raised = replace(need, moving=moved(need.moving, at(z=start)))
    yield at_least(need, max(0.0, start - free_travel(raised, meshes, DOWN)), need.least)


@measure.register
def _pushed_home(need: PushedHome, meshes: Meshes) -> Iterator[Result]:
    moving, fixed = meshes.pairs(need)[0]
    rise = pairs.travel(moving, fixed, UP)
    if math.isinf(rise):
        yield at_least(need, 0.0, need.least, note="nothing stops it")
        return
    lift = at(z=rise)
    home = Placed(moving.body, lift @ moving.pose)
    flanks = Zone((1e4, 1e4, 1e4), at(z=home.bounds[1, 2] - need.tip - 5e3))
    found = pairs.gap(home, fixed, 2.5 * need.least, flanks)
    yield at_least(need, found, need.least, pieces=moved(need.moving, lift) + need.fixed)


@measure.register
def _path(need: Path, meshes: Meshes) -> Iterator[Result]:
    struck = pairs.cropped(_struck(meshes.pairs(need), need.direction), None, need.hooks)
    subject = f"in the way of {need.subject}"
    yield at_most(need, struck.volume(), pairs.TOUCHING, unit="mm3", subject=subject, where=middle(struck))


@measure.register
def _hooks(need: Hooks, meshes: Meshes) -> Iterator[Result]:
    depths = [np.ptp(bounds[:, 0]) for bounds in catches(need, meshes, need.direction, need.zones)]
    spots = dict(zip(depths, (zone.pose.moved((0, 0, 0)) for zone in need.zones), strict=True))
    least, most = min(depths), max(depths)
    if need.least is not None:
        printed = least and least + printing.swell(meshes.spec.printer.clearance)  # fat walls do not make a hook
        details = {"joint": need.joint, "thin": (printing.HOLDING_HOOK - printed) / 2, "where": spots[least]}
        yield at_least(need, least, need.least, subject=f"shallowest {need.subject}", **details)
    if need.most is not None:
        yield at_most(need, most, need.most, subject=f"deepest {need.subject}", where=spots[most])


@measure.register
def _flush(need: Flush, meshes: Meshes) -> Iterator[Result]:
    step = max(abs(moving.bounds[1, 2] - fixed.bounds[1, 2]) for moving, fixed in meshes.pairs(need))
    yield at_most(need, step, need.most)
