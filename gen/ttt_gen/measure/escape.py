"""How far a roof must lift before a loose piece can get off its post.

The piece moves in one upright plane, where a place is a slide and a tilt. In each place the floor holds it up to some
height, at which it pokes some way into the roof. A way out is a path from place to place, and costs as much as its
worst place does. Whatever stops a section stops the whole piece, so the cheapest way is never overstated.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

STEP = 0.5  # mm, between the points of an outline and of a floor or roof, and from one slide to the next
TILTS = np.radians(np.arange(-75, 76, 3))  # at either end, it has fallen over
HALVINGS = 11


def _poking(outline: np.ndarray, floor: np.ndarray, roof: np.ndarray, slides: np.ndarray) -> np.ndarray:
    """By tilt and slide."""
    points = np.outer(np.exp(1j * TILTS), outline @ (1, 1j))
    columns = np.rint(points.real / STEP).astype(int) + len(floor) // 2
    resting, reaching = (np.full((len(TILTS), len(slides)), -np.inf) for _ in range(2))
    under, over = (sliding_window_view(np.pad(each, slides[-1], "edge"), len(slides)) for each in (floor, roof))
    for column, height in zip(columns.T.clip(0, len(floor) - 1), points.imag.T[..., None], strict=True):
        np.maximum(resting, under[column] - height, out=resting)
        np.maximum(reaching, height - over[column], out=reaching)
    return resting + reaching


def lift(outline: np.ndarray, floor: np.ndarray, roof: np.ndarray) -> float:
    """`outline` is points round the piece, which stands on the origin. The heights are centred there too."""
    off_its_post = round(2 * np.abs(outline[:, 0]).max() / STEP)
    poking = _poking(outline, floor, roof, np.arange(-off_its_post, off_its_post + 1))
    free = np.pad(np.zeros(np.subtract(poking.shape, 2), dtype=bool), 1, constant_values=True)

    def gets_out(lifted: float) -> bool:
        ways, _ = ndimage.label(poking <= lifted, np.ones((3, 3)))
        home = ways[len(TILTS) // 2, off_its_post]
        return bool(home and (ways[free] == home).any())

    too_little, enough = 0.0, float(np.ptp(outline[:, 1]))
    for _ in range(HALVINGS):
        middle = (too_little + enough) / 2
        too_little, enough = (too_little, middle) if gets_out(middle) else (middle, enough)
    return too_little
