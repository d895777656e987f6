"""A plate's own file, in PrusaSlicer's format.

Bambu Studio, OrcaSlicer and Creality Print read a file that says so as they would a project of PrusaSlicer's: they keep
its paint, seams and volumes, add any filament that it needs, and leave their owner's presets alone.
"""

from collections.abc import Iterable
from importlib.util import find_spec
from xml.etree.ElementTree import Element, SubElement

from ttt_gen.measure.body import Load
from ttt_gen.pictures import thumbnail
from ttt_gen.plates import filaments, volumes
from ttt_gen.plates.account import Change
from ttt_gen.plates.arrange import Plate
from ttt_gen.plates.model import Format, Item, Model, describe, xml
from ttt_gen.system import about, archive
from ttt_models.description.design import Design
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import Point, at
from ttt_models.settings.printer import Bed

MISSING = "There are no 3MF plates, because lib3mf has no build for this machine. Print from the STL files."
# It has none of Bambu Studio's names for paint as well, since the strict reader refuses any with no prefix.
FORMAT = Format(
    application=f"ttt-models {about.version()}, in PrusaSlicer format",  # after a hyphen, it would read a version
    prefix="slic3rpe",
    namespace="http://schemas.slic3r.org/3mf/2017/06",
    version="slic3rpe:Version3mf",  # without it, only an object's first volume is moved into place
    seam="slic3rpe:custom_seam",
    paint="slic3rpe:mmu_segmentation",
)
OBJECTS = "Metadata/Slic3r_PE_model.config"
CHANGES = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"
# PrusaSlicer keeps a change only from a project, which is a file with settings. With none there, it keeps its presets.
NO_SETTINGS = {"Metadata/Slic3r_PE.config": b"; no settings\n"}
PAST_THE_MIDDLE = 0.01  # mm


def available() -> bool:
    return find_spec("lib3mf") is not None


def shift(bed: Bed) -> Point:
    """Cura measures from the bed's front left corner, wherever the printer's origin is. The others centre a plate."""
    return max(0.0, -bed.left), max(0.0, -bed.front)


def _objects(items: Iterable[Item]) -> Element:
    """An object with no volume would vanish."""
    root = Element("config")
    for item in items:
        whole, first = SubElement(root, "object", id=str(item.id), instances_count="1"), 0
        describe(whole, {"name": item.name, "extruder": item.volumes[0].slot}, type="object")
        for volume in item.volumes:
            own_slot = {"extruder": volume.slot} if len(item.volumes) > 1 else {}
            element = SubElement(whole, "volume", firstid=str(first), lastid=str(first + len(volume.faces) - 1))
            describe(element, {"name": volume.name, **own_slot}, type="volume")
            first += len(volume.faces)
    return root


def _change(change: Change, design: Design, role: str) -> Element:
    """It is made before the first layer whose top reaches this height, which is right whatever the first layer's is.

    A printer that prints two slots ignores it.
    """
    z = min(change.ground + design.settings.layer_height / 2 + PAST_THE_MIDDLE, change.z)
    root, color = Element("custom_gcodes_per_print_z"), design.settings.colors[role]
    SubElement(root, "code", print_z=f"{z:g}", type="0", extruder="1", color=color, extra="", gcode="M600")
    SubElement(root, "mode", value="SingleExtruder")
    return root


def write(plate: Plate, design: Design, load: Load, title: str) -> bytes:
    account = filaments.account(plate.pieces, design, load)
    model = Model(design, title, {"Title": title}, FORMAT)
    pieces = moved(plate.pieces, at(*shift(design.printer.bed)))
    items = [model.add(piece, volumes.of(piece, design, load, account.slots)) for piece in pieces]
    files = model.files(thumbnail.png(plate.pieces, design, load)) | {OBJECTS: xml(_objects(items))}
    if account.change:
        files |= {CHANGES: xml(_change(account.change, design, plate.color))} | NO_SETTINGS
    return archive.pack(files)
