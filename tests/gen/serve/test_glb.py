import io

import numpy as np
import pytest
import trimesh

from support import resolved
from ttt_gen.serve import glb


@pytest.mark.parametrize("preset", ["default", "lawn"])
def test_each_view_has_every_piece_and_fits_the_camera(checked, preset):
    found = checked(preset)
    for view in resolved(preset).story().views:
        scene = trimesh.load(io.BytesIO(glb.export(view, found.design, found.load)), file_type="glb")
        whole = sum(len(found.load(piece.part).faces) for piece in view.pieces)
        radius = np.linalg.norm(scene.extents) / 2
        if view.cut:
            assert len(scene.triangles) != whole and 0.5 < radius < 1
        else:
            assert (len(scene.triangles), radius) == (whole, pytest.approx(1, abs=1e-3))
