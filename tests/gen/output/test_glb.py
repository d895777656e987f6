import io

import pytest
import trimesh

from support import resolved
from ttt_gen.pictures import glb
from ttt_gen.pictures.glb import Shown

pytestmark = pytest.mark.extended


@pytest.mark.parametrize("preset", ["default", "lawn"])
def test_each_view_has_every_piece_and_each_joint_tells_its_parts_apart(checked, preset):
    found, guide = checked(preset), resolved(preset).guide()

    def scene(shown):
        return trimesh.load(
            io.BytesIO(glb.model(guide, shown, found.design, lambda name: Shown(found.load(name))).data),
            file_type="glb",
        )

    for view in guide.views:
        whole = sum(len(found.load(piece.part).faces) for piece in view.pieces)
        assert (len(scene(view.id).triangles) == whole) == (view.cut is None)
    for section in guide.sections:
        close = scene(section.id)
        assert close.extents[0] <= section.size[0] + 0.01 and section.caption
        assert len({tuple(mesh.visual.material.baseColorFactor) for mesh in close.geometry.values()}) >= 4
