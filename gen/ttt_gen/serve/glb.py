"""A view as a glTF file, for the browser's 3D scene."""

from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
import trimesh
from trimesh.visual.material import PBRMaterial

from ttt_gen.cad.modeller import Load
from ttt_gen.measure.body import Placed, box
from ttt_gen.pictures.model import Surface, cut_open, linear, surfaces
from ttt_models.description.design import Design
from ttt_models.description.guide import Guide, Section, View
from ttt_models.description.scene import Zone, upright
from ttt_models.geometry.pose import Pose, at

JOINT_COLORS = ("#f2b45c", "#7fa6dc", "#e6e2d8", "#8cc79a")  # a joint's parts are often of one filament


@dataclass(frozen=True, kw_only=True)
class Model:
    data: bytes
    title: str
    titles: list[str]  # of every view that there is
    caption: str
    azimuth: float
    elevation: float
    backdrop: str


def _mesh(surface: Surface) -> trimesh.Trimesh:
    vertices, normals = surface.triangles.reshape(-1, 3), surface.normals.reshape(-1, 3)
    material = PBRMaterial(baseColorFactor=[*(0.97 * surface.color + 0.03), 1], metallicFactor=0, roughnessFactor=0.55)
    faces, visual = np.arange(len(vertices)).reshape(-1, 3), trimesh.visual.TextureVisuals(material=material)
    return trimesh.Trimesh(vertices, faces, vertex_normals=normals, visual=visual, process=False)


def _whole(view: View, design: Design, load: Load) -> trimesh.Scene:
    scene, order = trimesh.Scene(), design.in_making_order
    nodes: list[tuple[str, Pose]] = []
    # Whole pieces of one part and colour share a mesh. Each is prepared while the kernel is on the next part.
    for piece in sorted(view.pieces, key=lambda piece: order.index(piece.part)):
        shape = piece if view.cut else piece._replace(pose=Pose())
        if f"{shape} 0" not in scene.geometry:
            for number, surface in enumerate(
                surfaces(replace(view, pieces=(shape,), cords=()), load, design.settings.colors)
            ):
                if len(surface.triangles):
                    scene.geometry[f"{shape} {number}"] = _mesh(surface)
        pose = Pose() if view.cut else piece.pose
        nodes += [(name, pose) for name in scene.geometry if name.startswith(str(shape))]

    for number, (name, pose) in enumerate(nodes):
        scene.graph.update(f"piece {number}", matrix=pose.matrix(), geometry=name)
    for cord in surfaces(replace(view, pieces=()), load, design.settings.colors):
        scene.add_geometry(_mesh(cord))
    return scene


def _close(section: Section, load: Load) -> trimesh.Scene:
    """What lies just behind a section's plane, stood up to face the front."""
    scene, (width, height) = trimesh.Scene(), section.size
    window = box(Zone((width, height, height), at(z=-height / 2)))
    for piece, color in zip(section.pieces, cycle(JOINT_COLORS)):
        near = Placed(load(piece.part), section.frame.inverse() @ piece.pose).solid ^ window
        for surface in cut_open(near.transform(np.array(upright(0, 0, 0))), at(), linear(color)):
            if len(surface.triangles):
                scene.add_geometry(_mesh(surface))
    return scene


def model(guide: Guide, title: str, design: Design, load: Load) -> Model:
    """Of the view or the joint with this title, or else of the first view."""
    every: list[View | Section] = [*guide.views, *guide.sections]
    shown = next((each for each in every if each.title == title), guide.views[0])
    scene = _whole(shown, design, load) if isinstance(shown, View) else _close(shown, load)
    return Model(
        data=trimesh.exchange.gltf.export_glb(scene, include_normals=True),
        title=shown.title,
        titles=[each.title for each in every],
        caption=shown.caption,
        azimuth=shown.azimuth if isinstance(shown, View) else 14,
        elevation=shown.elevation if isinstance(shown, View) else 10,
        backdrop=guide.backdrop,
    )
