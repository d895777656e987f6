"""Pieces as a 3MF file: one named, coloured object for each, with its slot for every slicer that reads one.

CadQuery's own 3MF has open edges and trimesh's fails the strict reader, so lib3mf writes the model.
"""

import tempfile
import uuid
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ttt_gen.measure.body import Body, transformed
from ttt_gen.pictures import thumbnail
from ttt_gen.plates.arrange import Plate
from ttt_gen.system import about, archive
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.geometry.pose import Pose

MISSING = "There are no 3MF plates, because lib3mf has no build for this machine. Print from the STL files."
BAMBU_OBJECTS = "Metadata/model_settings.config"
_CONFIG_TYPE = b'<Default Extension="config" ContentType="application/octet-stream"/></Types>'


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
    def __init__(self, design: Design, load: Callable[[str], Body], name: str, metadata: Mapping[str, str]) -> None:
        import lib3mf

        self._lib, self._wrapper = lib3mf, lib3mf.get_wrapper()
        self._design, self._load, self._name = design, load, name
        self._model, self._copies = self._wrapper.CreateModel(), Counter[str]()
        self._groups: dict[str, tuple[int, int]] = {}
        self._model.SetUnit(lib3mf.ModelUnit.MilliMeter)
        self._model.SetBuildUUID(self._identity())
        for key, value in metadata.items():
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

    def _mesh(self, piece: Piece, *, colored: bool) -> tuple[Any, Volume]:
        self._copies[piece.part] += 1
        color = self._color(piece.color) if colored else None
        body, label, mesh = (
            self._load(piece.part),
            f"{piece.part} {self._copies[piece.part]}",
            self._model.AddMeshObject(),
        )
        mesh.SetName(label)
        mesh.SetUUID(self._identity(label, body.digest))
        # Its turn is in its vertices, because slicers take the box of a turned mesh to be that of its turned box.
        vertices = transformed(body.vertices, Pose(*((*row[:3], 0.0) for row in piece.pose))).astype(np.float32)
        mesh.SetGeometry(
            (self._lib.Position * len(vertices)).from_buffer_copy(vertices.tobytes()),
            (self._lib.Triangle * len(body.faces)).from_buffer_copy(body.faces.astype(np.uint32).tobytes()),
        )
        if color:
            mesh.SetObjectLevelProperty(*color)
        return mesh, Volume(mesh.GetModelResourceID(), label, piece.color, len(body.faces))

    def add(self, piece: Piece, *, colored: bool = True) -> Item:
        inlays = (part.piece._replace(pose=piece.pose) for part in self._design.parts if part.inlaid_in == piece.part)
        meshes = [self._mesh(each, colored=colored) for each in (piece, *inlays)]
        (whole, first), transform = meshes[0], self._wrapper.GetIdentityTransform()
        if len(meshes) > 1:
            whole = self._model.AddComponentsObject()
            whole.SetName(first.name)
            whole.SetUUID(self._identity(first.name, "whole"))
            for mesh, volume in meshes:
                whole.AddComponent(mesh, transform).SetUUID(self._identity(volume.name, "component"))
        for axis, row in enumerate(piece.pose):
            transform.Fields[3][axis] = row[3]
        self._model.AddBuildItem(whole, transform).SetUUID(self._identity(first.name, "item"))
        return Item(whole.GetModelResourceID(), tuple(volume for _, volume in meshes))

    def files(self, picture: bytes) -> dict[str, bytes]:
        self._model.CreatePackageThumbnailAttachment().ReadFromBuffer(picture)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "plate.3mf")
            self._model.QueryWriter("3mf").WriteToFile(str(path))
            with zipfile.ZipFile(path) as written:  # packed again, because lib3mf stamps the time on each entry
                files = {name: written.read(name) for name in written.namelist()}
        return files | {"[Content_Types].xml": files["[Content_Types].xml"].replace(b"</Types>", _CONFIG_TYPE)}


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
        for volume in item.volumes:
            part = SubElement(whole, "part", id=str(volume.id), subtype="normal_part")
            describe(part, {"name": volume.name, "extruder": slots[volume.role]})
    return root


def _prusa_objects(items: Iterable[Item], slots: Mapping[str, int]) -> Element:
    """As PrusaSlicer reads them. An object with no volume would vanish."""
    root = Element("config")
    for volume in (volume for item in items for volume in item.volumes):
        whole = SubElement(root, "object", id=str(volume.id), instances_count="1")
        describe(whole, {"name": volume.name, "extruder": slots[volume.role]}, type="object")
        describe(
            SubElement(whole, "volume", firstid="0", lastid=str(volume.triangles - 1)),
            {"name": volume.name},
            type="volume",
        )
    return root


def slots(design: Design) -> dict[str, int]:
    return {role: number for number, role in enumerate(design.roles, 1)}


def write(plate: Plate, design: Design, load: Callable[[str], Body], title: str) -> bytes:
    model = Model(design, load, title, {"Title": title, "Application": f"ttt-models {about.version()}"})
    items = [model.add(piece) for piece in plate.pieces]
    return archive.pack(
        model.files(thumbnail.png(plate.pieces, design, load))
        | {
            BAMBU_OBJECTS: xml(bambu_objects(items, slots(design))),
            "Metadata/Slic3r_PE_model.config": xml(_prusa_objects(items, slots(design))),
        }
    )
