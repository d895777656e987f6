"""What to tell a maker whose own shape fails a check. No setting can cure it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
import shapely

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.parts import OfPart
from ttt_gen.checks.result import Result, at_most
from ttt_gen.measure.body import Body
from ttt_gen.measure.sections import shape_of
from ttt_models.description.requirements import Space
from ttt_models.geometry.pose import Vector

NOTHING = 0.1  # mm
FIRST_LAYER = 0.2
LEVELS = 24

Fault = tuple[float, str, Vector]  # by how much, what, and where


def _place(point: Vector) -> str:
    return "x {:.1f}, y {:.1f}, z {:.1f}".format(*(round(each, 1) + 0.0 for each in point))


def _faults(requirement: Space, body: Body) -> Iterator[Fault]:
    """The plainest first."""
    (mouth, _), (_, apex), (_, height) = requirement.hollow[0], requirement.hollow[-1], requirement.outside[-1]
    axis, foot = shapely.Point(0, 0), shape_of(body.solid.slice(FIRST_LAYER))
    if foot.contains(axis):
        yield mouth, f"it is solid, and needs a hollow {2 * mouth:.1f} mm across and {apex:.1f} mm tall", (0, 0, 0)
    rings = [shapely.Polygon(ring).centroid for ring in shapely.get_rings(shapely.get_parts(foot))]
    if len(rings) == 2 and (off := rings[0].distance(rings[1])) > NOTHING:
        yield off, f"its hollow is {off:.2f} mm off centre", (rings[1].x, rings[1].y, 0)
    if abs(taller := body.bounds[1, 2] - height) > 10 * NOTHING:
        yield abs(taller), f"it is {abs(taller):.1f} mm too {'tall' if taller > 0 else 'short'}", (0, 0, height)

    reach = np.linalg.norm(body.vertices[:, :2], axis=1)
    beyond = reach - np.interp(body.vertices[:, 2], *np.transpose(requirement.outside)[::-1])
    beyond[body.vertices[:, 2] > requirement.outside[1][1]] = 0  # the tip is a ball
    where = tuple(body.vertices[beyond.argmax()])
    strays = [(beyond.max(), f"it sticks out {beyond.max():.2f} mm too far at {_place(where)}", where)]
    for z in np.linspace(FIRST_LAYER, apex - 1, LEVELS):
        if not (section := shape_of(body.solid.slice(z))).is_empty:
            narrow = float(np.interp(z, *np.transpose(requirement.hollow)[::-1]) - section.distance(axis))
            where = (*shapely.shortest_line(section, axis).coords[0], z)
            strays.append((narrow, f"its hollow is {narrow:.2f} mm too narrow at {_place(where)}", where))
    yield max(strays)


@measure.register
def _space(requirement: Space, meshes: Meshes) -> Iterator[Result]:
    if any(part.own and part.name == requirement.piece.part for part in meshes.spec.parts):
        amount, said, where = next(_faults(requirement, meshes.body(requirement.piece.part)))
        yield at_most(
            requirement, max(amount, 0), NOTHING, advice=True, note=said if amount > NOTHING else "", where=where
        )


def advised(results: Collection[Result], own: Collection[str]) -> Iterator[Result]:
    """Each failure of a maker's shape says what to redraw."""
    causes = {found.pieces[0].part: found for found in results if found.kind is Space and found.note}
    for found in results:
        redrawn = [piece for piece in found.pieces if piece.part in own]
        if found.passed or not redrawn:
            yield found
            continue
        piece = next((piece for piece in redrawn if piece.part in causes), redrawn[0])
        at = f", at {_place(piece.pose.inverse().moved(found.where))}" if found.where else ""
        if found.kind is OfPart:
            yield replace(found, fix=f"{found.fix}{at}")
        elif cause := causes.get(piece.part):
            where = found.where or piece.pose.moved(cause.where or (0, 0, 0))
            yield replace(found, fix=f"redraw your {piece.part}: {cause.note}", where=where)
        else:
            names = " or ".join(dict.fromkeys(each.part for each in redrawn))
            yield replace(found, fix=f"redraw your {names} to make that up{at}. `build --step` gives the usual part")
