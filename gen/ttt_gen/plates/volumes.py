"""A piece as a slicer takes it: a mesh for each slot that it prints from, with any seam and paint on its triangles."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ttt_gen.measure.body import Body, Load, arrays
from ttt_gen.measure.surface import painted
from ttt_gen.plates import filaments
from ttt_gen.plates.account import GROUND, RELIEF, Second
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece

SEAM_WIDTH = math.radians(12)  # each way from the middle of a blank side


class Volume(NamedTuple):
    name: str
    slot: int
    vertices: np.ndarray
    faces: np.ndarray
    seam: np.ndarray | bool = False  # for each triangle, whether the seam belongs on it
    paint: np.ndarray | int = 0  # and the slot that it is painted with, if any


def _whole(piece: Piece, design: Design, body: Body, slots: Mapping[str, int]) -> Volume:
    volume = Volume(piece.part, slots[piece.color], body.vertices, body.faces)
    if any(part.blank_side for part in design.parts if part.name == piece.part):
        x, y, _ = body.triangles.mean(axis=1).T
        outward = body.normals[:, 0] > 0.1
        volume = volume._replace(seam=outward & (np.abs(np.arctan2(y, x)) < SEAM_WIDTH))
    if paint := design.paints.get(piece.part):
        volume = volume._replace(paint=np.where(painted(body, paint), slots[paint.role], 0))
    return volume


def of(piece: Piece, design: Design, load: Load, slots: Mapping[str, int]) -> list[Volume]:
    """In the part's own frame. `slots` are by role."""
    roles, second = filaments.colors(piece, design)
    if second is not Second.RELIEF:
        return [_whole(each, design, load(each.part), slots) for each in filaments.and_inlays(piece, design)]
    halves = zip((GROUND, RELIEF), roles, filaments.halves(piece.part, design, load), strict=True)
    return [Volume(name, slots[role], *arrays(half)) for name, role, half in halves if not half.is_empty()]
