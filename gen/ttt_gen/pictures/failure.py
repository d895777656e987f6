"""A picture of where a check failed."""

import math
import tempfile
import textwrap
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import ImageDraw
from scipy.spatial import KDTree

from ttt_gen.checks.report import Report
from ttt_gen.checks.result import Result
from ttt_gen.measure.body import Load, transformed
from ttt_gen.measure.surface import samples
from ttt_gen.pictures import encoded, render
from ttt_models.description.guide import View
from ttt_models.description.scene import Piece
from ttt_models.geometry.pose import Vector, at


def _points(piece: Piece, load: Load) -> np.ndarray:
    body = load(piece.part)
    counts = 1 + (body.areas * 20_000 / body.areas.sum()).astype(int)
    return transformed(samples(body.triangles, counts)[0], piece.pose)


def _spot(failure: Result, load: Load) -> Vector | None:
    """Where the check says, or else where its first and last pieces come closest."""
    if failure.where or len(failure.pieces) < 2:
        return failure.where
    first, last = _points(failure.pieces[0], load), _points(failure.pieces[-1], load)
    return tuple(first[KDTree(last).query(first)[0].argmin()])


def save(report: Report, load: Load, colors: Mapping[str, str]) -> Path | None:
    """Cut through the first failure, and ring it. The file goes among the temporary ones, not in the user's output."""
    failure = next((found for found in report.failures if found.pieces), None)
    if failure is None:
        return None
    spot = _spot(failure, load)
    # A cut along the line from the middle of the first piece crosses a wall or a round part squarely.
    x, y, _ = failure.pieces[0].pose.origin
    turn = math.degrees(math.atan2(spot[1] - y, spot[0] - x)) if spot else 0.0
    cut = at(*spot, turn=turn) @ at(y=-0.01) if spot else None
    view = View("", failure.pieces, azimuth=turn + 12, elevation=16, cut=cut)
    image = render.render(view, load, colors, (1400, 900), spot=spot)
    caption = "\n".join(textwrap.wrap(failure.failure(), 125))
    ImageDraw.Draw(image).multiline_text((20, 12), caption, render.INK, render.font(22))
    with tempfile.NamedTemporaryFile(prefix="ttt-models-failed-", suffix=".png", delete=False) as file:
        file.write(encoded.png(image))
    return Path(file.name)
