"""From a slicer's outline of a bed to ours, which is a rectangle or a circle less some areas."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ttt_models.errors import UserError
from ttt_models.geometry.polygons import Polygon, area, bounds
from ttt_models.geometry.pose import Point
from ttt_models.reading.values import MOST_CORNERS
from ttt_models.settings import schema


def box(left: float, front: float, right: float, back: float) -> list[Point]:
    return [(left, front), (right, front), (right, back), (left, back)]


def extent(outline: Polygon) -> Point:
    left, front, right, back = bounds(outline)
    return right - left, back - front


def out_of_reach(outline: Polygon, reaches: list[list[Point]]) -> list[list[Point]]:
    """The strips of a bed that any of its nozzles cannot reach. A slicer centres a plate, so all must reach it."""
    left, front, right, back = bounds(outline)
    lefts, fronts, rights, backs = zip(bounds(outline), *(bounds(reach) for reach in reaches if reach), strict=True)
    sides = (box(left, front, max(lefts), back), box(min(rights), front, right, back))
    return [*sides, box(left, front, right, max(fronts)), box(left, min(backs), right, back)]


def _corners_off(outline: Polygon) -> Iterator[list[Point]]:
    """What an outline leaves out of its bounding box: an area for each stretch that leaves the box's edge."""
    left, front, right, back = bounds(outline)
    corners, ring = box(left, front, right, back), list(outline if area(outline) > 0 else outline[::-1])

    def way_round(point: Point) -> float | None:
        """From 0 to 4, anticlockwise along the box's edge."""
        across, up = (point[0] - left) / (right - left), (point[1] - front) / (back - front)
        sides = ((up == 0, across), (across == 1, 1 + up), (up == 1, 3 - across), (across == 0, 4 - up))
        return next((place for on_it, place in sides if on_it), None)

    touching = [(index, place) for index, point in enumerate(ring) if (place := way_round(point)) is not None]
    for (start, here), (end, there) in pairwise([*touching, (touching[0][0] + len(ring), touching[0][1])]):
        stretch = (ring + ring)[start : end + 1]
        stretch = [*stretch[: -1 : len(stretch) // (MOST_CORNERS - 6) + 1], stretch[-1]]
        passed = range(math.floor(here) + 1, math.ceil(here + (there - here) % 4))
        yield [*stretch, *(corners[corner % 4] for corner in reversed(passed))]


def settings(outline: list[Point], height: float, exclude: list[list[Point]], source: str) -> dict[str, Any]:
    if len(outline) < 3 or abs(area(outline)) < 1:
        raise UserError(f"{source}: the bed's outline has no area. Set the bed in the slicer and export it again.")
    left, front, right, back = bounds(outline)
    outline = [(min(x, left + schema.BED.high), min(y, front + schema.BED.high)) for x, y in outline]  # a belt
    left, front, right, back = bounds(outline)
    centre = ((left + right) / 2, (front + back) / 2)
    radii = [math.dist(point, centre) for point in outline]
    # A rectangle with small round corners also has many points at one distance, but is far narrower than that.
    if is_round := len(radii) >= 16 and min(radii) > 0.99 * max(radii) and min(extent(outline)) > 1.9 * max(radii):
        radius = round(sum(radii) / len(radii), 1)
        left, front, right, back = centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius
    off = [*exclude, *([] if is_round else _corners_off(outline))]
    return {
        schema.BED.key: [round(right - left, 3), round(back - front, 3), min(height, schema.BED.high)],
        schema.BED_SHAPE.key: "round" if is_round else "rect",
        schema.ORIGIN.key: [round(left, 3), round(front, 3)],
        schema.EXCLUDE.key: [zone for zone in off if len(zone) >= 3 and abs(area(zone)) > 1e-6],
    }
