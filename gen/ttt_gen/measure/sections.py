"""Plane sections of a mesh, and what beam theory asks of them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold


class Moments(NamedTuple):
    area: float
    middle: tuple[float, float]
    width: float  # along x
    bending: float  # the second moment against a push along x, allowing for a section that is not symmetrical
    upright: float  # and against one along y


def across_y(solid: Manifold) -> Manifold:
    """Turned so that its slice at a height of y is its section there, with z up the page."""
    return solid.transform(np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0]]))


def shape_of(section: CrossSection) -> shapely.Geometry:
    rings = [shapely.Polygon(ring) for ring in section.to_polygons()]
    shape = shapely.Polygon()
    for ring in sorted(rings, key=lambda ring: -ring.area):  # an island comes after the hole that it lies in
        shape = (shape.union if ring.exterior.is_ccw else shape.difference)(shapely.make_valid(ring))
    return shape


def moments(section: CrossSection) -> Moments:
    """Summed over the triangle that each side makes with the origin. Sections are too small for numpy to pay."""
    area = x = y = xx = xy = yy = 0.0
    for ring in section.to_polygons():
        corners = ring.tolist()
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
            triangle = (ax * by - bx * ay) / 2
            area += triangle
            x += triangle * (ax + bx) / 3
            y += triangle * (ay + by) / 3
            xx += triangle * (ax * ax + ax * bx + bx * bx) / 6
            yy += triangle * (ay * ay + ay * by + by * by) / 6
            xy += triangle * (ax * ay + bx * by + (ax + bx) * (ay + by)) / 12
    xx, xy, yy = xx - x * x / area, xy - x * y / area, yy - y * y / area  # about its middle
    left, _, right, _ = section.bounds()
    return Moments(area, (x / area, y / area), right - left, xx - xy**2 / yy, yy - xy**2 / xx)
