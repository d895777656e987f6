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
def _assembly(requirement: Assembly, meshes: Meshes) -> Iterator[Result]:
    scene = meshes.spec.scenes[requirement.scene]
    parts = (part for part in meshes.spec.parts if not part.accessory)
    listed = {part.name: sum(part.copies.get(color, 0) for color in requirement.colors) for part in parts}
    wanted, present = Counter(listed | dict(requirement.counts)), Counter(piece.part for piece in scene)
    wrong = (wanted - present) + (present - wanted)
    what = "missing or extra in the {}"
    yield at_most(requirement, wrong.total(), 0, measure=what, unit="pieces", note=", ".join(wrong), pieces=scene)
    if wrong or not scene:
        return

    placed = [meshes.placed(piece) for piece in scene]
    bounds = np.array([piece.bounds for piece in placed])
    low, high = bounds[:, 0], bounds[:, 1]
    near = np.asarray((low[:, None] <= high).all(axis=2))
    what = "overlap in the {}"
    yield at_most(requirement, 0.0, pairs.TOUCHING, measure=what, unit="mm3")
    for a, b in combinations(range(len(scene)), 2):
        if near[a, b] and near[b, a] and (clash := pairs.overlap(placed[b], placed[a])).volume() > pairs.TOUCHING / 100:
            details = {"note": f"{scene[a].part} and {scene[b].part}", "pieces": (scene[a], scene[b])}
            yield at_most(
                requirement, clash.volume(), pairs.TOUCHING, measure=what, unit="mm3", where=middle(clash), **details
            )
    for index, piece in enumerate(scene):
        fall = _fall(index, placed, bounds)
        details = {"note": piece.part if fall > RESTING else "", "pieces": scene}
        what, where = "air under a piece in the {}", tuple(bounds[index].mean(axis=0))
        yield at_most(requirement, fall, RESTING, measure=what, where=where, **details)
    if any(piece.part in requirement.shell for piece in scene):
        beyond = _outside(bounds, bounds[[piece.part in requirement.shell for piece in scene]])
        yield at_most(requirement, beyond, RESTING, measure="sticking out of the {}", pieces=scene)


@measure.register
def _stowed(requirement: Stowed, meshes: Meshes) -> Iterator[Result]:
    item, placed = box(requirement.box), [meshes.placed(piece) for piece in requirement.among]
    beyond = _outside(np.reshape(item.bounding_box(), (1, 2, 3)), np.array([piece.bounds for piece in placed]))
    blocked = item.volume() if beyond else sum((piece.solid ^ item).volume() for piece in placed)
    details = {"measure": "in the way of the {}", "unit": "mm3", "pieces": requirement.among}
    yield at_most(requirement, blocked, pairs.TOUCHING, where=requirement.box.pose.origin, **details)


@measure.register
def _weight(requirement: Weight, meshes: Meshes) -> Iterator[Result]:
    what = "estimated weight of the {}"
    yield at_most(requirement, meshes.grams(requirement.weighed), requirement.most, measure=what, unit="g")


@measure.register
def _balance(requirement: Balance, meshes: Meshes) -> Iterator[Result]:
    light, heavy = sorted(meshes.grams((piece,)) for piece in requirement.pair)
    what = "difference in the estimated {}"
    yield at_most(requirement, 100 * (heavy / light - 1), requirement.most, measure=what, unit="%")
