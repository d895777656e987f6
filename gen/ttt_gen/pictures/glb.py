"""A view as a glTF file, for the browser's 3D scene."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import cycle
from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import CrossSection
from trimesh.visual.material import PBRMaterial

from ttt_gen.measure.body import Body, Placed, arrays, box, transformed
from ttt_gen.pictures.model import Surface, cut_open, linear, surfaces
from ttt_models.description.design import Design
from ttt_models.description.guide import Decal, Guide, Section, View
from ttt_models.description.scene import Zone, upright
from ttt_models.geometry.pose import Pose, Vector, at


class Shown(NamedTuple):
    body: Body
    scale: Vector | None = None  # of a stand-in


Find = Callable[[str], Shown | None]

THIN = 0.02
JOINT_COLORS = ("#f2b45c", "#7fa6dc", "#e6e2d8", "#8cc79a")  # a joint's parts are often of one filament


@dataclass(frozen=True, kw_only=True)
class Model:
    data: bytes
    stand_in: bool
    view: str  # its id
    titles: dict[str, str]  # of every view that there is, by id
    caption: str
    azimuth: float
    elevation: float
    backdrop: str


def _mesh(surface: Surface) -> trimesh.Trimesh:
    vertices, normals = surface.triangles.reshape(-1, 3), surface.normals.reshape(-1, 3)
    material = PBRMaterial(baseColorFactor=[*(0.97 * surface.color + 0.03), 1], metallicFactor=0, roughnessFactor=0.55)
    faces, visual = np.arange(len(vertices)).reshape(-1, 3), trimesh.visual.TextureVisuals(material=material)
    return trimesh.Trimesh(vertices, faces, vertex_normals=normals, visual=visual, process=False)


def _flat(decal: Decal) -> trimesh.Trimesh | None:
    section = CrossSection.even_odd([ring for region in decal.regions for ring in region])
    vertices, faces = arrays(section.extrude(THIN))
    triangles = transformed(vertices[faces], decal.pose)
    normals = np.broadcast_to(decal.pose.rotated((0, 0, 1)), triangles.shape)
    return _mesh(Surface(triangles, normals, linear(decal.color))) if len(faces) else None


def _whole(view: View, guide: Guide, design: Design, find: Find) -> trimesh.Scene:
    scene, order, colors = trimesh.Scene(), design.in_making_order, design.settings.colors
    decals, nodes = [] if view.cut else list(guide.decals()), list[tuple[str, np.ndarray]]()
    paints = design.hollows | design.paints
    # Whole pieces of one part and colour share a mesh. Each is prepared while the kernel is on the next part.
    for piece in sorted(view.pieces, key=lambda piece: order.index(piece.part)):
        if (shown := find(piece.part)) is None:
            continue
        shape, place = (piece, np.eye(4)) if view.cut else (piece._replace(pose=Pose()), np.array(piece.pose.matrix()))
        if f"{shape} 0" not in scene.geometry:
            alone = surfaces(
                replace(view, pieces=(shape,), cords=()),
                {piece.part: shown.body}.__getitem__,
                colors,
                {} if shown.scale else paints,
            )
            scene.geometry |= {f"{shape} {n}": _mesh(each) for n, each in enumerate(alone) if len(each.triangles)}
        stretch = np.diag([*shown.scale, 1]) if shown.scale and not view.cut else np.eye(4)
        nodes += [(name, place @ stretch) for name in scene.geometry if name.startswith(str(shape))]
        for decal in (each for each in decals if (each.part, each.stand_in) == (piece.part, bool(shown.scale))):
            if mesh := _flat(decal):
                scene.geometry[name := f"decal {len(nodes)}"] = mesh
                nodes.append((name, place))

    for number, (name, matrix) in enumerate(nodes):
        scene.graph.update(f"piece {number}", matrix=matrix, geometry=name)
    for cord in surfaces(replace(view, pieces=()), dict[str, Body]().__getitem__, colors, {}):
        scene.add_geometry(_mesh(cord))
    return scene


def _close(section: Section, find: Find) -> trimesh.Scene:
    """What lies just behind a section's plane, stood up to face the front."""
    scene, (width, height) = trimesh.Scene(), section.size
    window = box(Zone((width, height, height), at(z=-height / 2)))
    for piece, color in zip(section.pieces, cycle(JOINT_COLORS)):
        shown = find(piece.part)
        assert shown
        near = Placed(shown.body, section.frame.inverse() @ piece.pose).solid ^ window
        for surface in cut_open(near.transform(np.array(upright(0, 0, 0))), at(), linear(color)):
            if len(surface.triangles):
                scene.add_geometry(_mesh(surface))
    return scene


def model(guide: Guide, view: str, design: Design, find: Find) -> Model | None:
    """Of the view or the joint with this id, or else of the whole set. None if there is nothing to show yet."""
    every: list[View | Section] = [guide.preview, *guide.views, *guide.sections]
    shown = guide.view(view)
    whole = isinstance(shown, View) and not shown.cut

    def rough() -> bool:
        return not all(each and not each.scale for each in (find(piece.part) for piece in shown.pieces))

    if not whole and rough():  # a cut through a stand-in would mislead
        return None
    scene = _whole(shown, guide, design, find) if isinstance(shown, View) else _close(shown, find)
    if not scene.geometry:
        return None
    return Model(
        data=trimesh.exchange.gltf.export_glb(scene, include_normals=True),
        stand_in=rough(),
        view=shown.id,
        titles={each.id: each.title for each in every},
        caption=shown.caption,
        azimuth=shown.azimuth if isinstance(shown, View) else 14,
        elevation=shown.elevation if isinstance(shown, View) else 10,
        backdrop=guide.backdrop,
    )
