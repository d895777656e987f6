"""The small-parts cylinder of 16 CFR 1501.4: 31.75 mm across, with a floor sloping from 25.4 to 57.15 deep."""

import math

import numpy as np
from manifold3d import Manifold

from ttt_gen.measure.body import Body, arrays
from ttt_gen.measure.remembering import remembered

DIAMETER = 31.75
DEEP = 57.15  # the floor slopes up from here at 45 degrees
_SPOKES = 12  # directions across the cylinder in which a width is taken


def _spiral(count: int) -> np.ndarray:
    """Directions spread evenly over half a sphere."""
    z, turn = (np.arange(count) + 0.5) / count, np.arange(count) * math.pi * (3 - math.sqrt(5))
    return np.column_stack([np.sqrt(1 - z**2) * np.cos(turn), np.sqrt(1 - z**2) * np.sin(turn), z])


def _excess(points: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """For each way of pointing the cylinder: how far the body sticks out, sideways or at the top."""
    first = np.cross(axes, np.eye(3)[np.abs(axes).argmin(axis=1)])
    first /= np.linalg.norm(first, axis=1, keepdims=True)
    second, height = np.cross(axes, first), (axes @ points.T).astype(np.float32)
    u, v = (first @ points.T).astype(np.float32), (second @ points.T).astype(np.float32)
    top, bottom = height.max(axis=1), height.min(axis=1)
    width, depth = np.zeros(len(axes)), np.full(len(axes), np.inf)
    for angle in np.arange(_SPOKES) * math.pi / _SPOKES:
        across = math.cos(angle) * u + math.sin(angle) * v
        right, left = across.max(axis=1), across.min(axis=1)
        width = np.maximum(width, right - left)
        # Against the deep wall, on either side and either way up: how deep must the floor be there?
        rising, falling = height + across, height - across
        for needed in (
            top + right - rising.min(axis=1),
            top - left - falling.min(axis=1),
            falling.max(axis=1) - bottom + right,
            rising.max(axis=1) - bottom - left,
        ):
            depth = np.minimum(depth, needed)
    return np.maximum(width - DIAMETER, depth - DEEP)


@remembered(16)
def excess(body: Body) -> float:
    """How far the body sticks out of the cylinder at best, in mm; zero or less if it fits.

    Widths stand in for the round wall, which errs toward saying that a piece fits.
    """
    longest = float(np.ptp(body.bounds, axis=0).max())
    if longest > math.hypot(DIAMETER, DEEP):
        return longest - math.hypot(DIAMETER, DEEP)
    points = arrays(Manifold.hull_points(body.vertices))[0]
    axes, spread = np.vstack([np.eye(3), _spiral(150)]), 0.2
    scatter = np.vstack([np.zeros(3), _spiral(8), -_spiral(8)])
    for _ in range(4):  # close in on the best few directions
        found = _excess(points, axes)
        if found.min() <= 0:
            break
        axes = (axes[np.argsort(found, kind="stable")[:3], None] + spread * scatter).reshape(-1, 3)
        axes, spread = axes / np.linalg.norm(axes, axis=1, keepdims=True), spread / 3
    return float(found.min())
