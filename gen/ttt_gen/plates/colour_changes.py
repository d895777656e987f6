"""The changes of filament on a plate: one at a height, made by hand, or one in every painted layer."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from ttt_gen.measure.body import Body
from ttt_gen.measure.surface import painted
from ttt_gen.plates.arrange import Plate
from ttt_models.description.design import Design

PRUSA_FILE, BAMBU_FILE = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml", "Metadata/custom_gcode_per_layer.xml"


class Change(NamedTuple):
    """The plate starts in the colour of `start`, and goes on in its own from this layer."""

    start: str
    layer: int  # counted from 1
    z: float  # its top


def by_hand(plate: Plate, design: Design) -> Change | None:
    paint, height = design.paints.get(plate.pieces[0].part), design.printer.layer_height
    if not paint or paint.covers:
        return None
    layer = math.floor(paint.up_to / height + 0.5) + 1  # a slicer cuts each layer at its middle
    return Change(paint.role, layer, round(layer * height, 4))


def automatic(plate: Plate, design: Design, load: Callable[[str], Body]) -> int:
    """One for each layer that has any paint: a slicer begins each layer with the filament that the last ended in."""
    layers = set[int]()
    for part, paint in design.paints.items():
        if paint.covers and any(piece.part == part for piece in plate.pieces):
            heights = load(part).triangles[painted(load(part), paint), :, 2] / design.printer.layer_height
            spans = np.unique(np.rint([heights.min(axis=1), heights.max(axis=1)]).astype(int), axis=1)
            layers.update(*(range(low, high) for low, high in spans.T))
    return len(layers)


def for_prusa(change: Change, color: str) -> Element:
    root = Element("custom_gcodes_per_print_z")
    SubElement(root, "code", print_z=f"{change.z:g}", type="0", extruder="1", color=color, extra="", gcode="M600")
    SubElement(root, "mode", value="SingleExtruder")
    return root


def for_bambu(changes: Iterable[Change | None]) -> Element:
    """A pause, for each plate that has a change. Their profiles with one nozzle have no command for a change."""
    root = Element("custom_gcodes_per_layer")
    for number, change in enumerate(changes, 1):
        if change:
            plate = SubElement(root, "plate")
            SubElement(plate, "plate_info", id=str(number))
            SubElement(plate, "layer", top_z=f"{change.z:g}", type="1", extruder="1", color="", extra="", gcode="")
            SubElement(plate, "mode", value="SingleExtruder")
    return root
