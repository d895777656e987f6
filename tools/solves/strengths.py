"""What breaks a part, from finite elements on the whole of it. Each gives newtons, of solid plastic."""

from typing import Any

import numpy as np

from tools.solves import finite_elements
from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_models.geometry.pose import rotated_point
from ttt_models.sets.tic_tac_three.sizes import x_lid
from ttt_models.sets.tic_tac_three.sizes.latch import REACH, WING


def part(name: str, good: Checked, modeller: Modeller) -> tuple[Any, bytes]:
    """Its sizes, and its STEP file."""
    recipe = next(part.recipe for part in good.design.parts if part.name == name)
    return recipe.sizes, modeller.kernel.submit(tasks.step, "part", recipe).result()


def knob(good: Checked, modeller: Modeller) -> float:
    """Held at an end post, or pinched at the very end of its plate, and pushed from each side.

    The post is held down to its foot: fingers could not stop it turning, but they can hold the plate under it.
    """
    size, step = part("cone-case", good, modeller)
    post, end = size.posts[-1], good.load("cone-case").bounds[1, 0]
    ball = np.array([0, size.knob_y, size.plate + size.knob.centre])
    ways = (np.array([*rotated_point((1, 0), degrees), 0]) for degrees in (0, 45, 90, 135))
    pushes = [[(ball - size.knob.head * way, way)] for way in ways]

    def by_the_post(nodes: np.ndarray) -> np.ndarray:
        return (np.hypot(nodes[:, 0] - post.x, nodes[:, 1] - size.row) < post.radius) & (nodes[:, 2] > size.plate)

    watched = [(post.x - post.radius, size.row, 0), (end - 10, size.row, 0)]
    return min(
        each.breaking(good.design.printer.material, [push[0][0] for push in pushes])
        for grip in (by_the_post, lambda nodes: nodes[:, 0] > end - 10)
        for each in finite_elements.solve(step, pushes, clamped=grip, watched=watched)
    )


def latch(good: Checked, modeller: Modeller, pull: float) -> tuple[float, float]:
    """The pull that breaks it, and the share of each catch that is left under this `pull`, in a soft brand.

    The board is held by its floor and the cover by its roof, and a quarter of each is solved.
    """
    (cover, cover_step), (board, board_step) = (part(name, good, modeller) for name in ("case-top", "case-bottom"))
    material, hook = good.design.printer.material, REACH - cover.lip
    x, y, z = cover.latch.wing + WING / 2, board.outside + REACH - hook / 2, cover.latch.seat + REACH + WING / 2

    def in_the_middle(nodes: np.ndarray) -> np.ndarray:
        return (nodes[:, 2] < 1e-3) & (nodes[:, :2].max(axis=1) < 0.6 * board.outside)

    breaks, lost, slit_end = [], 0.0, (board.latch.free / 2, board.field, 0)
    # The cover prints upside down, so both are pulled up, and the catch's slope pushes them opposite ways.
    for step, point, outward in ((board_step, (x, y, z), -1), (cover_step, (x, y, cover.top - z), 1)):
        load = [(point, np.array([outward, 0, 1]) / 4)]
        watched = [slit_end] if step is board_step else []
        (solution,) = finite_elements.solve(
            step, [load], mirrors=(0, 1), clamped=in_the_middle, fine=1.4, watched=watched
        )
        breaks.append(solution.breaking(material, [point]))
        lost += solution.along(point, (0, outward, 0)) * pull / material.soft
    return min(breaks), 1 - max(0.0, lost) / hook  # a cover that draws in follows the barb until it meets the wall


def emblem(good: Checked, modeller: Modeller) -> float:
    """It rests on its hooks, and is pushed at the points of its face that reach furthest each way."""
    (x, step), solid = part("case-x", good, modeller), good.load("case-x").solid
    frame, top = x.frame, solid.bounding_box()[5]
    along, out = frame.hook_start + x_lid.CATCH / 2, frame.tip + x.engagement / 2
    z = frame.depth - x_lid.CATCH_DEPTH - x_lid.CATCH / 2
    props = [(*rotated_point((side * along, out), turn), z) for side in (1, -1) for turn in (0, 90, 180, 270)]
    outline = np.vstack(solid.slice(top - 0.1).offset(-1.5).to_polygons())
    points = [(*outline[(outline @ rotated_point((1, 0), degrees)).argmax()], top) for degrees in (0, 45, 90, 270)]
    solutions = finite_elements.solve(step, [[(point, (0, 0, -1))] for point in points], propped=props, fine=1.8)
    return min(each.breaking(good.design.printer.material, [*points, *props]) for each in solutions)
