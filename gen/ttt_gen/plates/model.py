"""What a plate and a project have in common: a 3MF model with one named object for each piece.

CadQuery's own 3MF has open edges and trimesh's fails the strict reader, so lib3mf writes it. It has no colour groups,
as those make Bambu Studio paint over the faces.
"""

import io
import uuid
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ttt_gen.measure.body import transformed
from ttt_gen.plates.volumes import Volume
from ttt_gen.system import about, licence
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.geometry.pose import Pose
from ttt_models.settings.own import AUTHOR

MODEL = "3D/3dmodel.model"
_OUR_TYPES = b"".join(
    b'<Default Extension="%s" ContentType="application/octet-stream"/>' % each for each in (b"config", b"xml")
)


class Format(NamedTuple):
    """The names that one family of slicers looks for, letter for letter. lib3mf cannot be made to write them."""

    application: str
    prefix: str
    namespace: str  # that the prefix stands for
    version: str  # of the format, which is 1
    seam: str  # an attribute of a triangle, as is the next
    paint: str

    def marks(self, volume: Volume) -> list[bytes]:
        """What each triangle has beyond its corners."""
        marks = np.full(len(volume.faces), b"", dtype=object)
        marks[volume.seam] += f'{self.seam}="4" '.encode()
        for slot in set(np.unique(volume.paint).tolist()) - {0}:
            # Two bits say that the triangle is not split. The next two hold its slot, or say that four more do.
            code = f"{4 * slot:X}" if slot < 3 else f"{slot - 3:X}C"
            marks[volume.paint == slot] += f'{self.paint}="{code}" '.encode()
        return marks.tolist()


class Item(NamedTuple):
    """One physical piece."""

    id: int
    name: str
    volumes: Sequence[Volume]
    mesh_ids: Sequence[int]


class Model:
    def __init__(self, design: Design, name: str, metadata: Mapping[str, str], format: Format) -> None:
        import lib3mf

        self._lib, self._wrapper, self._name, self._format = lib3mf, lib3mf.get_wrapper(), name, format
        self._model, self._copies, self._marks = self._wrapper.CreateModel(), Counter[str](), list[bytes]()
        self._model.SetUnit(lib3mf.ModelUnit.MilliMeter)
        self._model.SetBuildUUID(self._identity())
        credits = {
            "Title": design.name,
            "Designer": design.settings[AUTHOR],
            "Copyright": f"{design.credit} {licence.SHORT}".strip(),
        }
        given = {key: value for key, value in credits.items() if value} | dict(metadata)
        # The application comes last, as Bambu Studio takes a file for PrusaSlicer's if any later text has that word.
        for key, value in (given | {"Application": format.application}).items():
            self._model.GetMetaDataGroup().AddMetaData("", key, value, "xs:string", False)

    def _identity(self, *names: object) -> str:
        """lib3mf would draw random ones."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, repr((self._name, *names))))

    def _named(self, piece: Piece) -> str:
        self._copies[piece.part] += 1
        return f"{piece.part} {self._copies[piece.part]}"

    def _mesh(self, name: str, volumes: Sequence[Volume], pose: Pose) -> Any:
        """With a range of triangles for each volume."""
        # Its turn is in its vertices, because slicers take the box of a turned mesh to be that of its turned box.
        turn = Pose(*((*row[:3], 0.0) for row in pose))
        vertices = transformed(np.vstack([volume.vertices for volume in volumes]), turn).astype(np.float32)
        firsts = accumulate((len(volume.vertices) for volume in volumes), initial=0)
        faces = np.vstack([volume.faces + first for volume, first in zip(volumes, firsts, strict=False)])
        mesh = self._model.AddMeshObject()
        mesh.SetName(name)
        mesh.SetUUID(self._identity(mesh.GetModelResourceID(), about.digest(vertices.tobytes())))
        mesh.SetGeometry(
            (self._lib.Position * len(vertices)).from_buffer_copy(vertices.tobytes()),
            (self._lib.Triangle * len(faces)).from_buffer_copy(faces.astype(np.uint32).tobytes()),
        )
        self._marks += (mark for volume in volumes for mark in self._format.marks(volume))
        return mesh

    def _place(self, whole: Any, piece: Piece, volumes: Sequence[Volume], meshes: Sequence[Any]) -> Item:
        transform = self._wrapper.GetIdentityTransform()
        for axis, row in enumerate(piece.pose):
            transform.Fields[3][axis] = row[3]
        self._model.AddBuildItem(whole, transform).SetUUID(self._identity(whole.GetName(), "item"))
        return Item(whole.GetModelResourceID(), whole.GetName(), volumes, [m.GetModelResourceID() for m in meshes])

    def add(self, piece: Piece, volumes: Sequence[Volume]) -> Item:
        """As one mesh, because PrusaSlicer would arrange two apart."""
        mesh = self._mesh(self._named(piece), volumes, piece.pose)
        return self._place(mesh, piece, volumes, [mesh])

    def add_in_parts(self, piece: Piece, volumes: Sequence[Volume]) -> Item:
        """With a mesh for each volume, as a project of Bambu Studio or OrcaSlicer has them."""
        if len(volumes) == 1:
            return self.add(piece, volumes)
        meshes = [self._mesh(volume.name, [volume], piece.pose) for volume in volumes]
        whole, same = self._model.AddComponentsObject(), self._wrapper.GetIdentityTransform()
        whole.SetName(self._named(piece))
        whole.SetUUID(self._identity(whole.GetName(), "whole"))
        for mesh in meshes:
            whole.AddComponent(mesh, same).SetUUID(self._identity(mesh.GetModelResourceID(), "component"))
        return self._place(whole, piece, volumes, meshes)

    def files(self, picture: bytes) -> dict[str, bytes]:
        self._model.CreatePackageThumbnailAttachment().ReadFromBuffer(picture)
        packed = bytes(self._model.QueryWriter("3mf").WriteToBuffer())  # on a full disk, it would abort the process
        with zipfile.ZipFile(io.BytesIO(packed)) as written:  # packed again, because lib3mf stamps the time on each
            files = {name: written.read(name) for name in written.namelist()}
        declared = f'<model xmlns:{self._format.prefix}="{self._format.namespace}" '
        version = f'<metadata name="{self._format.version}">1</metadata><resources>'
        start, *triangles = files[MODEL].split(b"<triangle ")
        start = start.replace(b"<model ", declared.encode(), 1).replace(b"<resources>", version.encode(), 1)
        files[MODEL] = b"<triangle ".join([start, *map(b"".join, zip(self._marks, triangles, strict=True))])
        types = files["[Content_Types].xml"].replace(b"</Types>", _OUR_TYPES + b"</Types>")
        return files | {"[Content_Types].xml": types}


def describe(element: Element, values: Mapping[str, object], **attributes: str) -> Element:
    for key, value in values.items():
        SubElement(element, "metadata", attributes, key=key, value=str(value))
    return element


def xml(root: Element) -> bytes:
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True)
