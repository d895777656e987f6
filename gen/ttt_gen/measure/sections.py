"""Plane sections of a mesh, and what beam theory asks of them."""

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
    """Summed over the triangle that each side makes with the origin."""
    rings = section.to_polygons()
    starts, ends = np.concatenate(rings), np.concatenate([part for ring in rings for part in (ring[1:], ring[:1])])
    areas = (starts[:, 0] * ends[:, 1] - ends[:, 0] * starts[:, 1]) / 2
    corners, area = np.array([starts, ends, starts + ends]), float(areas.sum())
    middle = areas @ corners[2] / (3 * area)
    about_origin = np.einsum("t,cti,ctj->ij", areas, corners, corners) / 12
    (xx, xy), (_, yy) = (about_origin - area * middle * middle[:, None]).tolist()
    left, _, right, _ = section.bounds()
    return Moments(area, tuple(middle.tolist()), right - left, xx - xy**2 / yy, yy - xy**2 / xx)
