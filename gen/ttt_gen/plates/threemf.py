"""Pieces as a 3MF file: one named, coloured object for each, with its slot for every slicer that reads one.

CadQuery's own 3MF has open edges and trimesh's fails the strict reader, so lib3mf writes the model.
"""

import io
import math
import uuid
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import accumulate
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ttt_gen.measure.body import Body, transformed
from ttt_gen.measure.surface import painted
from ttt_gen.pictures import thumbnail
from ttt_gen.plates import colour_changes
from ttt_gen.plates.arrange import Plate
from ttt_gen.system import about, archive, licence
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece, Pieces, moved
from ttt_models.geometry.pose import Point, Pose, at
from ttt_models.settings.own import AUTHOR
from ttt_models.settings.printer import Bed

MISSING = "There are no 3MF plates, because lib3mf has no build for this machine. Print from the STL files."
BAMBU_OBJECTS = "Metadata/model_settings.config"
MODEL = "3D/3dmodel.model"
_OUR_TYPES = b"".join(
    b'<Default Extension="%s" ContentType="application/octet-stream"/>' % each for each in (b"config", b"xml")
)
_PRUSA_NAMES = b'<model xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06" '
SEAM_WIDTH = math.radians(12)  # each way from the middle of a blank side


class Volume(NamedTuple):
    id: int
    name: str
    role: str
    triangles: int


@dataclass(frozen=True)
class Item:
    """One physical piece: a volume, and any that are inlaid in it."""

    id: int
    volumes: tuple[Volume, ...]


def available() -> bool:
    return find_spec("lib3mf") is not None


class Model:
    def __init__(
        self,
        design: Design,
        load: Callable[[str], Body],
        name: str,
        metadata: Mapping[str, str],
        slots: Mapping[str, int],
    ) -> None:
        import lib3mf

        self._lib, self._wrapper = lib3mf, lib3mf.get_wrapper()
        self._design, self._load, self._name = design, load, name
        self._model, self._copies = self._wrapper.CreateModel(), Counter[str]()
        self._slots, self._painting = slots, list[bytes]()  # what each triangle has beyond its corners
        self._groups: dict[str, tuple[int, int]] = {}
        self._model.SetUnit(lib3mf.ModelUnit.MilliMeter)
        self._model.SetBuildUUID(self._identity())
        credits = {
            "Title": design.name,
            "Designer": design.settings[AUTHOR],
            "Copyright": f"{design.credit} {licence.SHORT}".strip(),
        }
        for key, value in ({key: value for key, value in credits.items() if value} | dict(metadata)).items():
            self._model.GetMetaDataGroup().AddMetaData("", key, value, "xs:string", False)

    def _identity(self, *names: object) -> str:
        """lib3mf would draw random ones."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, repr((self._name, *names))))

    def _color(self, role: str) -> tuple[int, int]:
        """As a colour group, which is the form that Orca and Bambu Studio read."""
        if role not in self._groups:
            group, channels = self._model.AddColorGroup(), bytes.fromhex(self._design.settings.colors[role][1:])
            self._groups[role] = group.GetUniqueResourceID(), group.AddColor(self._wrapper.RGBAToColor(*channels, 255))
        return self._groups[role]

    def _painted(self, name: str) -> list[bytes]:
        """Its seam and its second colour, in PrusaSlicer's words and in those of Bambu Studio and OrcaSlicer."""
        body, paint = self._load(name), self._design.paints.get(name)
        words = np.full(len(body.faces), b"", dtype=object)
        if any(part.blank_side for part in self._design.parts if part.name == name):
            x, y, _ = body.triangles.mean(axis=1).T
            outward = body.normals[:, 0] > 0.1
            words[outward & (np.abs(np.arctan2(y, x)) < SEAM_WIDTH)] += b'slic3rpe:custom_seam="4" paint_seam="4" '
        if paint and paint.covers:
            slot = self._slots[paint.role]
            code = b"%X" % (4 * slot) if slot < 3 else b"%XC" % (slot - 3)
            words[painted(body, paint)] += b'slic3rpe:mmu_segmentation="%s" paint_color="%s" ' % (code, code)
        return words.tolist()

    def _mesh(self, pieces: Pieces) -> tuple[Any, tuple[Volume, ...]]:
        """One mesh, with a range of triangles for each piece. A mesh of several is already in its place."""
        mesh, bodies = self._model.AddMeshObject(), [self._load(piece.part) for piece in pieces]
        self._copies.update(piece.part for piece in pieces)
        self._painting += (each for piece in pieces for each in self._painted(piece.part))
        volumes = tuple(
            Volume(mesh.GetModelResourceID(), f"{piece.part} {self._copies[piece.part]}", piece.color, len(body.faces))
            for piece, body in zip(pieces, bodies, strict=True)
        )
        mesh.SetName(volumes[0].name)
        mesh.SetUUID(self._identity(volumes[0].name, bodies[0].digest))
        # Its turn is in its vertices, because slicers take the box of a turned mesh to be that of its turned box.
        turn = Pose(*((*row[:3], 0.0) for row in pieces[0].pose))
        pose = pieces[0].pose if len(pieces) > 1 else turn
        vertices = transformed(np.vstack([body.vertices for body in bodies]), pose).astype(np.float32)
        firsts = accumulate((len(body.vertices) for body in bodies), initial=0)
        faces = np.vstack([body.faces + first for body, first in zip(bodies, firsts, strict=False)]).astype(np.uint32)
        mesh.SetGeometry(
            (self._lib.Position * len(vertices)).from_buffer_copy(vertices.tobytes()),
            (self._lib.Triangle * len(faces)).from_buffer_copy(faces.tobytes()),
        )
        return mesh, volumes

    def _with_inlays(self, piece: Piece) -> Pieces:
        inlays = (part.piece._replace(pose=piece.pose) for part in self._design.parts if part.inlaid_in == piece.part)
        return (piece, *inlays)

    def _place(self, whole: Any, piece: Piece, volumes: tuple[Volume, ...]) -> Item:
        transform = self._wrapper.GetIdentityTransform()
        for axis, row in enumerate(piece.pose):
            transform.Fields[3][axis] = row[3]
        self._model.AddBuildItem(whole, transform).SetUUID(self._identity(volumes[0].name, "item"))
        return Item(whole.GetModelResourceID(), volumes)

    def add(self, piece: Piece) -> Item:
        """In colour, and as one mesh with its inlays, because PrusaSlicer would arrange two apart."""
        mesh, volumes = self._mesh(self._with_inlays(piece))
        mesh.SetObjectLevelProperty(*self._color(piece.color))
        if len(volumes) > 1:
            colors = [(*self._color(volume.role), volume.triangles) for volume in volumes]
            rows = np.vstack([np.tile([group, color, color, color], (count, 1)) for group, color, count in colors])
            properties = self._lib.TriangleProperties * len(rows)
            mesh.SetAllTriangleProperties(properties.from_buffer_copy(rows.astype(np.uint32).tobytes()))
            piece = piece._replace(pose=at())  # PrusaSlicer would move only the first volume
        return self._place(mesh, piece, volumes)

    def add_in_parts(self, piece: Piece) -> Item:
        """With a mesh for each inlay, as a project of Bambu Studio or OrcaSlicer has them."""
        meshes = [self._mesh((each,)) for each in self._with_inlays(piece)]
        whole, volumes = meshes[0][0], tuple(volume for _, (volume,) in meshes)
        if len(meshes) > 1:
            whole, same = self._model.AddComponentsObject(), self._wrapper.GetIdentityTransform()
            whole.SetName(volumes[0].name)
            whole.SetUUID(self._identity(volumes[0].name, "whole"))
            for mesh, (volume,) in meshes:
                whole.AddComponent(mesh, same).SetUUID(self._identity(volume.name, "component"))
        return self._place(whole, piece, volumes)

    def files(self, picture: bytes) -> dict[str, bytes]:
        self._model.CreatePackageThumbnailAttachment().ReadFromBuffer(picture)
        packed = bytes(self._model.QueryWriter("3mf").WriteToBuffer())  # on a full disk, it would abort the process
        with zipfile.ZipFile(io.BytesIO(packed)) as written:  # packed again, because lib3mf stamps the time on each
            files = {name: written.read(name) for name in written.namelist()}
        if any(self._painting):  # lib3mf writes none of this
            start, *triangles = files[MODEL].replace(b"<model ", _PRUSA_NAMES, 1).split(b"<triangle ")
            files[MODEL] = b"<triangle ".join([start, *map(b"".join, zip(self._painting, triangles, strict=True))])
        types = files["[Content_Types].xml"].replace(b"</Types>", _OUR_TYPES + b"</Types>")
        return files | {"[Content_Types].xml": types}


def describe(element: Element, values: Mapping[str, object], **attributes: str) -> Element:
    for key, value in values.items():
        SubElement(element, "metadata", attributes, key=key, value=str(value))
    return element


def xml(root: Element) -> bytes:
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True)


def bambu_objects(items: Iterable[Item], slots: Mapping[str, int]) -> Element:
    """As Bambu Studio and OrcaSlicer read names and slots."""
    root = Element("config")
    for item in items:
        first = item.volumes[0]
        whole = describe(
            SubElement(root, "object", id=str(item.id)), {"name": first.name, "extruder": slots[first.role]}
        )
        for volume in item.volumes[: len({volume.id for volume in item.volumes})]:  # a part is a whole mesh
            part = SubElement(whole, "part", id=str(volume.id), subtype="normal_part")
            describe(part, {"name": volume.name, "extruder": slots[volume.role]})
    return root


def _prusa_objects(items: Iterable[Item], slots: Mapping[str, int]) -> Element:
    """As PrusaSlicer reads them. An object with no volume would vanish."""
    root = Element("config")
    for item in items:
        whole, first = SubElement(root, "object", id=str(item.id), instances_count="1"), 0
        describe(whole, {"name": item.volumes[0].name, "extruder": slots[item.volumes[0].role]}, type="object")
        for volume in item.volumes:
            own_slot = {"extruder": slots[volume.role]} if len(item.volumes) > 1 else {}
            element = SubElement(whole, "volume", firstid=str(first), lastid=str(first + volume.triangles - 1))
            describe(element, {"name": volume.name, **own_slot}, type="volume")
            first += volume.triangles
    return root


def shift(bed: Bed) -> Point:
    """Cura measures from the bed's front left corner, wherever the printer's origin is. The others centre a plate."""
    return max(0.0, -bed.left), max(0.0, -bed.front)


def write(plate: Plate, design: Design, load: Callable[[str], Body], title: str) -> bytes:
    # Slots count from 1 on every plate: any other would ask a printer with one nozzle for a tool change.
    parts = {piece.part for piece in plate.pieces}
    inlays = (part.piece.color for part in design.parts if part.inlaid_in in parts)
    paints = (paint.role for part, paint in design.paints.items() if part in parts and paint.covers)
    roles = dict.fromkeys([*(piece.color for piece in plate.pieces), *inlays, *paints])
    slots = {role: number for number, role in enumerate(roles, 1)}
    model = Model(design, load, title, {"Title": title, "Application": f"ttt-models {about.version()}"}, slots)
    items = [model.add(piece) for piece in moved(plate.pieces, at(*shift(design.printer.bed)))]
    extras = {
        BAMBU_OBJECTS: bambu_objects(items, slots),
        "Metadata/Slic3r_PE_model.config": _prusa_objects(items, slots),
    }
    if change := colour_changes.by_hand(plate, design):
        extras[colour_changes.PRUSA_FILE] = colour_changes.for_prusa(change, design.settings.colors[plate.color])
        extras[colour_changes.BAMBU_FILE] = colour_changes.for_bambu([change])
    files = model.files(thumbnail.png(plate.pieces, design, load))
    return archive.pack(files | {name: xml(root) for name, root in extras.items()})
