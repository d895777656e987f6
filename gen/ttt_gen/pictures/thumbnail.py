"""A plate from above, for a file browser or a slicer's list."""

import numpy as np
from PIL import Image, ImageDraw

from ttt_gen.measure.body import Load, Placed
from ttt_gen.pictures import encoded
from ttt_models.description.design import Design
from ttt_models.description.guide import BACKDROP
from ttt_models.description.scene import Pieces
from ttt_models.geometry.polygons import area

SIDE = 256  # pixels
OVERSAMPLE = 2
FILL = 0.88


def png(pieces: Pieces, design: Design, load: Load) -> bytes:
    placed = [Placed(load(piece.part), piece.pose) for piece in pieces]
    bounds = np.array([each.bounds[:, :2] for each in placed])
    low, high, side = bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0), SIDE * OVERSAMPLE
    image = Image.new("RGB", (side, side), BACKDROP)
    for piece, each in zip(pieces, placed, strict=True):
        for ring in sorted(each.solid.project().to_polygons(), key=lambda ring: -area(ring.tolist())):
            points = side / 2 + (ring - (low + high) / 2) * (1, -1) * FILL * side / (high - low).max()
            fill = design.settings.colors[piece.color] if area(ring.tolist()) > 0 else BACKDROP
            ImageDraw.Draw(image).polygon(points.ravel().tolist(), fill=fill, outline="#22252b")
    return encoded.png(image.reduce(OVERSAMPLE))
