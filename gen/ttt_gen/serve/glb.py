"""A view as a glTF file, for the browser's 3D scene."""

import numpy as np
import trimesh
from trimesh.visual.material import PBRMaterial

from ttt_gen.pictures.model import surfaces
from ttt_gen.workshop import Load
from ttt_models.scene import View
from ttt_models.settings import Settings


def export(view: View, load: Load, settings: Settings) -> bytes:
    """Centred on the origin and scaled to a radius of 1, so that one camera suits every set."""
    parts = [part for part in surfaces(view, load, settings) if len(part.triangles)]
    points = np.concatenate([part.triangles.reshape(-1, 3) for part in parts]).T.copy()
    low, high = points.min(axis=1), points.max(axis=1)
    scene = trimesh.Scene()
    for triangles, normals, color in parts:
        vertices = (triangles.reshape(-1, 3) - (low + high) / 2) / (np.linalg.norm(high - low) / 2)
        material = PBRMaterial(baseColorFactor=[*(0.97 * color + 0.03), 1.0], metallicFactor=0.0, roughnessFactor=0.55)
        faces, visual = np.arange(len(vertices)).reshape(-1, 3), trimesh.visual.TextureVisuals(material=material)
        scene.add_geometry(trimesh.Trimesh(vertices, faces, None, normals.reshape(-1, 3), visual=visual, process=False))
    return trimesh.exchange.gltf.export_glb(scene, include_normals=True)
