"""A z-buffer. VTK's offscreen rendering crashes on machines without EGL, and matplotlib sorts faces wrongly."""

import numpy as np

from ttt_gen.measure.ragged import owners, places

_ID_BITS = 24
_PIXELS_AT_ONCE = 200_000


def planes(corners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each triangle, the (a, b, c) with which a x + b y + c gives `values` at its corners."""
    (x, y), origin = (corners[:, 1:, :2] - corners[:, :1, :2]).transpose(2, 1, 0), corners[:, 0]
    area, rise = x[0] * y[1] - x[1] * y[0], (values[:, 1:] - values[:, :1]).T
    a, b = (rise[0] * y[1] - rise[1] * y[0]) / area, (rise[1] * x[0] - rise[0] * x[1]) / area
    return np.array([a, b, values[:, 0] - a * origin[:, 0] - b * origin[:, 1]])


def facing_viewer(corners: np.ndarray) -> np.ndarray:
    u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    return u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0] < -1e-3  # the picture's y runs down


def rasterise(corners: np.ndarray, width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    """The nearest triangle at each pixel, or -1, and its z. Corners are in pixels, with z toward the viewer."""
    top, mid, low = np.take_along_axis(corners, corners[:, :, 1].argsort(axis=1)[:, :, None], 1).transpose(1, 2, 0)
    first, last = (np.clip(np.ceil(end[1]), 0, height).astype(int) for end in (top, low))
    face, row = owners(last - first), places(last - first)
    row += first[face]

    def crossing(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        slope = (end[0] - start[0]) / np.maximum(end[1] - start[1], 1e-9)
        return start[0, face] + (row - start[1, face]) * slope[face]

    long, short = crossing(top, low), np.where(row < mid[1, face], crossing(top, mid), crossing(mid, low))
    left, right = (np.clip(np.ceil(end(long, short)), 0, width).astype(int) for end in (np.minimum, np.maximum))
    a, b, c = planes(corners, corners[:, :, 2])[:, face]

    # Depth and triangle share one integer, so that one maximum settles both.
    nearest, counts = np.full(width * height, -1, dtype=np.int64), right - left
    floor, grain = corners[:, :, 2].min(initial=0) - 1, 1024
    start = (np.round((a * left + b * row + c - floor) * grain).astype(np.int64) << _ID_BITS) + face
    stride, pixel = np.round(a * grain).astype(np.int64) << _ID_BITS, row * width + left
    for spans in np.array_split(np.arange(len(face)), counts.sum() // _PIXELS_AT_ONCE + 1):
        runs = counts[spans]
        step = places(runs)
        values = np.repeat(start[spans], runs) + step * np.repeat(stride[spans], runs)
        np.maximum.at(nearest, np.repeat(pixel[spans], runs) + step, values)
    faces = nearest.astype(np.int32) & ((1 << _ID_BITS) - 1)
    faces[nearest < 0] = -1
    nearest >>= _ID_BITS
    depth = nearest.astype(np.float32) / grain + np.float32(floor)
    return faces.reshape(height, width), depth.reshape(height, width)
