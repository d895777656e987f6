"""No shape changes by accident. To change one on purpose, say so in the changelog and store its new figures."""

import json

import pytest

from support import ROOT, resolved
from ttt_gen.config import bundled

PINNED = json.loads((ROOT / "tests/stored/shapes.json").read_text(encoding="utf-8"))


def test_every_preset_is_pinned():
    assert set(PINNED) == set(bundled.presets())


@pytest.mark.parametrize("preset", PINNED)
@pytest.mark.extended
def test_each_part_keeps_its_volume_bounds_and_genus(modeller, preset):
    design = resolved(preset).design()
    load = modeller.model(design)
    assert [part.name for part in design.parts] == list(PINNED[preset])
    for part in design.parts:
        solid, pinned = part.recipe.solid(), PINNED[preset][part.name]
        box = solid.BoundingBox()
        bounds = [box.xmin, box.ymin, box.zmin, box.xmax, box.ymax, box.zmax]
        assert solid.Volume() == pytest.approx(pinned["volume"], abs=0.05), part.name
        assert bounds == pytest.approx(pinned["bounds"], abs=0.002), part.name
        assert load(part.name).solid.genus() == pinned["genus"], part.name
