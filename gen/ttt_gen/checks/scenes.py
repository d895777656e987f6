"""Requirements on whole scenes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ttt_gen.checks.meshes import Meshes, measure, middle
from ttt_gen.checks.result import Result, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Placed, box
from ttt_models.description.requirements import Assembly, Balance, Stowed, Weight
from ttt_models.geometry.pose import DOWN

RESTING = 0.05  # mm of air under a piece that still counts as standing


def _fall(index: int, placed: list[Placed], bounds: np.ndarray) -> float:
    """How far a piece drops before it meets the table or another piece."""
    fall = abs(bounds[index, 0, 2])
    # Likeliest supports first: those that reach up to the piece from highest.
    below = [other for other in range(len(placed)) if other != index and bounds[other, 0, 2] < bounds[index, 1, 2]]
    for other in sorted(below, key=lambda other: (bounds[other, 0, 2] >= bounds[index, 0, 2], -bounds[other, 0, 2])):
        if fall <= 1e-3:
            break
        fall = min(fall, pairs.travel(placed[index], placed[other], DOWN))
    return float(fall)


def _outside(inner: np.ndarray, outer: np.ndarray) -> float:
    """How far any of the `inner` bounds stick out of all the `outer` ones together."""
    low, high = outer[:, 0].min(axis=0), outer[:, 1].max(axis=0)
    return float(max(0.0, (low - inner[:, 0]).max(), (inner[:, 1] - high).max()))


@measure.register
def _assembly(need: Assembly, meshes: Meshes) -> Iterator[Result]:
    scene = meshes.spec.scenes[need.scene]
    parts = (part for part in meshes.spec.parts if not part.accessory)
    listed = {part.name: sum(part.copies.get(color, 0) for color in need.colors) for part in parts}
    wanted, present = Counter(listed | dict(need.counts)), Counter(piece.part for piece in scene)
    wrong = (wanted - present) + (present - wanted)
    subject = f"missing or extra in the {need.subject}"
    yield at_most(need, wrong.total(), 0, subject=subject, unit="pieces", note=", ".join(wrong), pieces=scene)
    if wrong or not scene:
        return

    placed = [meshes.placed(piece) for piece in scene]
    bounds = np.array([piece.bounds for piece in placed])
    low, high = bounds[:, 0], bounds[:, 1]
    near = np.asarray((low[:, None] <= high).all(axis=2))
    subject = f"overlap in the {need.subject}"
    yield at_most(need, 0.0, pairs.TOUCHING, subject=subject, unit="mm3")
    for a, b in combinations(range(len(scene)), 2):
        if near[a, b] and near[b, a] and (clash := pairs.overlap(placed[b], placed[a])).volume() > pairs.TOUCHING / 100:
            details = {"note": f"{scene[a].part} and {scene[b].part}", "pieces": (scene[a], scene[b])}
            yield at_most(
                need, clash.volume(), pairs.TOUCHING, subject=subject, unit="mm3", where=middle(clash), **details
            )
    for index, piece in enumerate(scene):
        fall = _fall(index, placed, bounds)
        details = {"note": piece.part if fall > RESTING else "", "pieces": scene}
        subject, where = f"air under a piece in the {need.subject}", tuple(bounds[index].mean(axis=0))
        yield at_most(need, fall, RESTING, subject=subject, where=where, **details)
    if any(piece.part in need.shell for piece in scene):
        beyond = _outside(bounds, bounds[[piece.part in need.shell for piece in scene]])
        yield at_most(need, beyond, RESTING, subject=f"sticking out of the {need.subject}", pieces=scene)


@measure.register
def _stowed(need: Stowed, meshes: Meshes) -> Iterator[Result]:
    item, placed = box(need.box), [meshes.placed(piece) for piece in need.among]
    beyond = _outside(np.reshape(item.bounding_box(), (1, 2, 3)), np.array([piece.bounds for piece in placed]))
    blocked = item.volume() if beyond else sum((piece.solid ^ item).volume() for piece in placed)
    details = {"subject": f"in the way of the {need.subject}", "unit": "mm3", "pieces": need.among}
    yield at_most(need, blocked, pairs.TOUCHING, where=need.box.pose.moved((0, 0, 0)), **details)


@measure.register
def _weight(need: Weight, meshes: Meshes) -> Iterator[Result]:
    subject = f"estimated weight of the {need.subject}"
    yield at_most(need, meshes.grams(need.weighed), need.most, subject=subject, unit="g")


@measure.register
def _balance(need: Balance, meshes: Meshes) -> Iterator[Result]:
    light, heavy = sorted(meshes.grams((piece,)) for piece in need.pair)
    subject = f"difference in the estimated {need.subject}"
    yield at_most(need, 100 * (heavy / light - 1), need.most, subject=subject, unit="%")
