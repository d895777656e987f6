"""An emblem as a part."""

import pytest
import shapely

from support import ROOT, mixed, resolved
from ttt_models.sets.tic_tac_three.sizes import emblem
from ttt_models.sets.tic_tac_three.sizes.emblem import Window

FRAME_AND_HAIR = "M0 0 3000 0 3000 3000 0 3000ZM700 700 2300 700 2300 2300 700 2300ZM3500 0 3530 0 3530 4000 3500 4000Z"


def shape(value, window=21, nozzle=0.4):
    chosen = resolved(None, f"lid.emblem={value}").settings.values["lid.emblem"]
    return emblem.sized(Window(emblem=chosen, half=window, nozzle=nozzle))


def window(found):
    """The largest hole in the cover's roof."""
    rings = found.load("case-top").solid.slice(0.9).to_polygons()
    return sorted(map(shapely.Polygon, rings), key=shapely.area)[-2]


@pytest.mark.parametrize("name", ["o", "heart", "star", "🦄"])
@pytest.mark.extended
def test_an_emblem_passes_every_check(checked, name):
    found = checked(*mixed(f"lid.emblem={name}"))
    assert found.report.passed and (window(found) ^ window(checked())).area > 0.2 * window(found).area


def test_a_line_drawing_has_one_plain_window_and_keeps_its_lines_for_a_wide_nozzle():
    for nozzle in (0.4, 0.8):
        fish = shape(ROOT / "tests/pictures/drawing-on-paper.jpg", nozzle=nozzle)
        assert shapely.get_num_geometries(fish.window) == 1 and not shapely.get_parts(fish.window)[0].interiors
        assert fish.face(0.32).buffer(0.3).intersection(fish.drawn).area > 0.97 * fish.drawn.area


def test_a_clean_icon_keeps_its_corners():
    face = shape(ROOT / "tests/pictures/clip-frame.svg").face(0.32)
    left, _, _, top = face.bounds
    assert face.distance(shapely.Point(left, top)) < 0.14  # a round pen would miss it by 0.2


def test_an_outline_from_0_3_0_is_not_widened():
    assert shapely.get_num_geometries(shape(FRAME_AND_HAIR).face(0.32)) == 1
    assert (
        shapely.get_num_geometries(shape(f"traced {FRAME_AND_HAIR.replace('3530', '3610')}", window=12).face(0.32)) == 2
    )
