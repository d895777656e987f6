"""A catch's forces from finite elements. Nothing here shares the estimates' arithmetic, but for the ramps' friction."""

from dataclasses import dataclass

import numpy as np
from tools.solves import finite_elements, strengths

from ttt_gen.checks import joints
from ttt_gen.checks.meshes import Meshes
from ttt_models.description.requirements import Catch
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.sizes.latch import CREST, WING


@dataclass
class Solved:
    """For one spring, with a modulus of 1."""

    engagement: float
    own_compliance: float
    mate_compliance: float
    button_compliance: float | None

    @property
    def push(self):
        return self.engagement / (self.own_compliance + self.mate_compliance)


def _loads(requirement, piece, hooks):
    """A newton on each spring, shared between its hooks: at a barb's crest, or the edge that the crest must pass."""
    sprung, share = piece == requirement.sprung, len(requirement.beams) / len(requirement.hooks)
    for zone, engagement in zip(requirement.hooks, hooks, strict=True):
        frame = piece.pose.inverse() @ zone.pose
        yield (
            np.array(frame.moved((engagement[int(sprung), 0], 0, 0))),
            np.array(frame.rotated((-share if sprung else share, 0, 0))),
        )


def _quarter(loads):
    """Those in the quarter that is solved. One that lies on a mirror is shared with the other side."""
    inside = ((point, force) for point, force in loads if min(point[:2]) > -1e-6)
    return [(point, force / 2 if min(point[:2]) < 1e-6 else force) for point, force in inside]


def _at(solution, loads):
    return float(np.mean([solution.along(point, force / np.linalg.norm(force)) for point, force in loads]))


def solved(requirement, good, modeller):
    hooks = joints.overlaps(requirement, Meshes(good.design, good.load), requirement.direction, requirement.hooks)
    engagement = np.ptp(hooks[0][:, 0]) + printing.overextrusion(good.design.printer.clearance)
    compliances, button_compliance = [], None
    for piece in sorted((*requirement.moving, *requirement.fixed), key=lambda piece: piece != requirement.sprung):
        loads, step = list(_loads(requirement, piece, hooks)), strengths.part(piece.part, good, modeller)[1]
        if isinstance(requirement, Catch):
            middle = np.mean([point for point, _ in loads], axis=0)
            far = {"clamped": lambda nodes, middle=middle: np.linalg.norm(nodes - middle, axis=1) > 45}
            compliances.append(_at(finite_elements.solve(step, [loads], **far)[0], loads))
            continue
        loads, cases = _quarter(loads), []
        if piece == requirement.sprung and requirement.rims:
            (point, force), front = loads[0], good.load(piece.part).bounds[1, 1]
            cases = [[((0, front, point[2]), force)]]
        solution, *pressed = finite_elements.solve(step, [loads, *cases], mirrors=(0, 1))
        compliances.append(_at(solution, loads))
        if pressed:  # the barb is clear only when the far edge of its crest is
            button_compliance = _at(
                pressed[0], [(point + np.array([np.ptp(hooks[0][:, 1]) / 2 - WING + CREST, 0, 0]), force)]
            )
    return Solved(engagement, *compliances, button_compliance)
