"""A maker's STL, 3MF or OBJ as one sound solid. This module loads trimesh."""

import io

import numpy as np
import trimesh
from manifold3d import Manifold, ManifoldError, Mesh64, OpType
from scipy.spatial import KDTree

from ttt_models.errors import BadValue, Holed
from ttt_models.files import MOST_TRIANGLES, TOO_MANY, binary_stl_length

MOST_BODIES = 1000  # that are joined
SAME_CORNER = 5  # decimal places of a mm
CRACK = 0.01  # mm wide: its sides are drawn together
CRUMB = 1e-3  # mm3: a body that is no more is dropped
MOST_OPEN_EDGES = 1000  # round all its pinholes
PINHOLE = 0.5  # mm2, in all: it is filled


def read(data: bytes, kind: str) -> tuple[trimesh.Trimesh, str]:
    """In millimetres if the file has a unit, and that unit. No file that it names is opened."""
    is_text = kind == "obj" or (kind == "stl" and b"\0" not in data)
    if kind == "stl" and not is_text:
        data = data[: binary_stl_length(data)]
    file = io.BytesIO(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "ignore").read().encode() if is_text else data)
    try:
        scene = trimesh.load_scene(file, kind, process=False, skip_materials=True)
        placed = [(scene.geometry[name], pose) for pose, name in map(scene.graph.get, scene.graph.nodes_geometry)]
        bodies = [(body, pose) for body, pose in placed if isinstance(body, trimesh.Trimesh)]
        if sum(len(body.faces) for body, _ in bodies) > MOST_TRIANGLES:
            raise BadValue(TOO_MANY)
        unit = bodies[0][0].units or ""
        each = [
            trimesh.Trimesh(body.vertices, body.faces, process=False).apply_transform(pose) for body, pose in bodies
        ]
        corners = np.concatenate([body.triangles for body in each])
        corners *= trimesh.units.unit_conversion(unit, "mm") if unit else 1
        usable = corners[np.isfinite(corners).all(axis=(1, 2))]
        return trimesh.Trimesh(**trimesh.triangles.to_kwargs(usable), process=False), unit
    except BadValue:
        raise
    except Exception:  # each of trimesh's readers fails in its own ways
        raise BadValue(f"cannot be read as {kind.upper()}. Export it again") from None


def _open_edges(mesh: trimesh.Trimesh) -> np.ndarray:
    return mesh.edges_unique[np.bincount(mesh.edges_unique_inverse) % 2 == 1]


def _without_doubles(mesh: trimesh.Trimesh) -> bool:
    """Whether it had any. A triangle that two touching bodies share is no fault."""
    _, first, counts = np.unique(np.sort(mesh.faces), axis=0, return_index=True, return_counts=True)
    is_doubled = (counts > 1).any() and ((counts > 1).all() or len(_open_edges(mesh)) > 0)
    if is_doubled:
        mesh.update_faces(np.sort(first))
    return bool(is_doubled)


def _weld(mesh: trimesh.Trimesh, pairs: np.ndarray) -> None:
    """Each pair of corners becomes one, and a triangle that had both is gone."""
    groups = trimesh.graph.connected_component_labels(pairs, len(mesh.vertices))
    faces = np.unique(groups, return_index=True)[1][groups][mesh.faces]
    mesh.faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _without_strays(mesh: trimesh.Trimesh) -> None:
    """Triangles that are joined to nothing, unless they are all there is."""
    is_alone = np.bincount(mesh.edges_unique_inverse)[mesh.faces_unique_edges] == 1
    if not is_alone.all():
        mesh.update_faces(~is_alone.all(axis=1))


def _holed(triangles: np.ndarray, *, rim: np.ndarray) -> Holed:
    points = rim.reshape(-1, 3)
    x, y, z = points.mean(axis=0).round(1) + 0.0
    error = Holed(
        f"has a hole {np.ptp(points, axis=0).max():.1f} mm wide, round x {x}, y {y}, z {z} mm from its origin, "
        "so it has no inside. Close it where you drew it, or with your slicer's repair, and export it again."
    )
    error.triangles, error.rim = np.array(triangles), rim
    return error


def _closed(mesh: trimesh.Trimesh) -> bool:
    """Whether it had cracks. It refuses a hole."""
    if not len(loose := np.unique(_open_edges(mesh))):
        return False
    _weld(mesh, loose[KDTree(mesh.vertices[loose]).query_pairs(CRACK, output_type="ndarray")])
    _without_strays(mesh)
    if not len(edges := _open_edges(mesh)):
        return True
    holed, area = mesh.triangles, mesh.area
    rims = trimesh.graph.connected_component_labels(edges, len(mesh.vertices))[edges[:, 0]]
    lengths = np.linalg.norm(np.diff(mesh.vertices[edges], axis=1), axis=2)[:, 0]
    if len(edges) < MOST_OPEN_EDGES:
        trimesh.repair.fill_holes(mesh, use_fan=True)
    if len(_open_edges(mesh)) or mesh.area - area > PINHOLE:
        raise _holed(holed, rim=np.array(mesh.vertices[edges[rims == np.bincount(rims, lengths).argmax()]]))
    return True


def manifold(vertices: np.ndarray, faces: np.ndarray) -> Manifold:
    return Manifold(Mesh64(np.array(vertices, dtype=np.float64, order="C"), np.array(faces, np.uint64, order="C")))


def triangles(whole: Manifold) -> np.ndarray:
    mesh = whole.to_mesh64()
    return mesh.vert_properties[mesh.tri_verts, :3]


def _joined(mesh: trimesh.Trimesh) -> tuple[Manifold, bool]:
    """Its bodies as one, and whether any faced inward. One that does so inside another is a sealed hollow."""
    is_mixed = not mesh.is_winding_consistent
    trimesh.repair.fix_winding(mesh)
    try:
        shells = manifold(mesh.vertices, mesh.faces).decompose()
    except ManifoldError:
        raise BadValue(
            "has walls inside it that meet its skin. Repair it in your slicer, and export it from there"
        ) from None
    if len(shells) > MOST_BODIES:
        raise BadValue(f"is {len(shells):,} bodies. Join them, or export just the one that you mean")
    whole, flipped = Manifold.batch_boolean([each for each in shells if each.volume() > 0], OpType.Add), is_mixed
    for inward in (each.to_mesh64() for each in sorted(shells, key=Manifold.volume) if each.volume() < 0):
        body = manifold(inward.vert_properties[:, :3], inward.tri_verts[:, ::-1])
        is_a_hollow = not flipped and (body - whole).is_empty()
        whole, flipped = whole - body if is_a_hollow else whole + body, flipped or not is_a_hollow
    return whole, flipped


def bodies(whole: Manifold) -> list[Manifold]:
    """A sealed hollow stays in its body, if there is but one."""
    shells = whole.decompose()
    found = [each for each in shells if each.volume() > CRUMB]
    if len(found) != 1 or all(each.volume() > -CRUMB for each in shells):
        return found
    return [whole if all(abs(each.volume()) > CRUMB for each in shells) else whole ^ found[0]]


def mended(mesh: trimesh.Trimesh) -> tuple[Manifold, list[str]]:
    """And the faults that it had, of those which a slicer would mend too."""
    mesh.merge_vertices(digits_vertex=SAME_CORNER)
    _weld(mesh, np.empty((0, 2), int))
    faults = {"doubled triangles": _without_doubles(mesh), "cracks": _closed(mesh)}
    whole, faults["flipped triangles"] = _joined(mesh)
    return whole, [name for name, had in faults.items() if had]
