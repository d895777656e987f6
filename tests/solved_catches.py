"""A catch's forces from finite elements. Nothing here shares the estimates' arithmetic, but for the ramps' friction."""

from dataclasses import dataclass

import numpy as np

import finite_elements
from ttt_gen.cad import tasks
from ttt_gen.checks import joints
from ttt_gen.checks.meshes import Meshes
from ttt_models.description.requirements import Catch
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.sizes.latch import CREST, WING


@dataclass
class Solved:
    """For one spring, with a modulus of 1."""

    hook: float
    own_give: float
    mate_give: float
    button_give: float | None

    @property
    def push(self):
        return self.hook / (self.own_give + self.mate_give)


def step_of(piece, good, modeller):
    recipe = next(part.recipe for part in good.design.parts if part.name == piece.part)
    return modeller.kernel.submit(tasks.step, "part", recipe).result()


def _loads(need, piece, hooks):
    """A newton on each spring, shared between its hooks: at a barb's crest, or the edge that the crest must pass."""
    sprung, share = piece == need.sprung, len(need.beams) / len(need.hooks)
    for zone, hook in zip(need.hooks, hooks, strict=True):
        frame = piece.pose.inverse() @ zone.pose
        yield (
            np.array(frame.moved((hook[int(sprung), 0], 0, 0))),
            np.array(frame.turned((-share if sprung else share, 0, 0))),
        )


def _quarter(loads):
    """Those in the quarter that is solved. One that lies on a mirror is shared with the other side."""
    inside = ((point, force) for point, force in loads if min(point[:2]) > -1e-6)
    return [(point, force / 2 if min(point[:2]) < 1e-6 else force) for point, force in inside]


def _at(solution, loads):
    return float(np.mean([solution.along(point, force / np.linalg.norm(force)) for point, force in loads]))


def solved(need, good, modeller):
    hooks = joints.catches(need, Meshes(good.design, good.load), need.direction, need.hooks)
    hook = np.ptp(hooks[0][:, 0]) + printing.swell(good.design.printer.clearance)
    gives, button_give = [], None
    for piece in sorted((*need.moving, *need.fixed), key=lambda piece: piece != need.sprung):
        loads, step = list(_loads(need, piece, hooks)), step_of(piece, good, modeller)
        if isinstance(need, Catch):
            middle = np.mean([point for point, _ in loads], axis=0)
            far = {"clamped": lambda nodes, middle=middle: np.linalg.norm(nodes - middle, axis=1) > 45}
            gives.append(_at(finite_elements.solve(step, [loads], **far)[0], loads))
            continue
        loads, cases = _quarter(loads), []
        if piece == need.sprung and need.rims:
            (point, force), front = loads[0], good.load(piece.part).bounds[1, 1]
            cases = [[((0, front, point[2]), force)]]
        solution, *pressed = finite_elements.solve(step, [loads, *cases], mirrors=(0, 1))
        gives.append(_at(solution, loads))
        if pressed:  # the barb is clear only when the far edge of its crest is
            button_give = _at(
                pressed[0], [(point + np.array([np.ptp(hooks[0][:, 1]) / 2 - WING + CREST, 0, 0]), force)]
            )
    return Solved(hook, *gives, button_give)
