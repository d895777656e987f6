"""Faces, as the guide and the site show them."""

import numpy as np
import pytest

from ttt_gen.pictures import render
from ttt_models.description.guide import View

pytestmark = pytest.mark.extended


def large_cone(good):
    part = next(part for part in good.design.parts if part.variant_of == "cone3" and "player1" in part.copies)
    view = View("", (part.piece,), azimuth=0, elevation=10)
    return np.asarray(render.of_set(view, good.design, good.load, (400, 500), "#00ff00"), int)


def test_white_paint_is_white_to_its_edges(checked):
    picture = large_cone(checked("quick", "teams.player1=cat", "colors.player1=red", "colors.faces=white"))
    paint = picture[(np.ptp(picture, axis=2) < 12) & (picture[..., 0] > 60)][:, 0]
    assert len(paint) > 2000 and (paint < 200).mean() < 0.01


def test_a_carved_face_shows_on_dark_blue(checked):
    plain, carved = (
        large_cone(checked("quick", "colors.player1=navy", f"teams.player1={team}")) for team in ("plain", "cat")
    )
    assert ((carved - plain)[250:, :, 0] > 35).sum() > 1000
