"""project.3mf: every plate in one file, for Bambu Studio and OrcaSlicer.

They show plates only in a file that also holds a whole project's settings, and a sparse set can crash them or ruin a
print. So the settings are the user's own, copied whole. This follows their source, and has not been opened in them.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import SubElement

from ttt_gen.measure.body import Body
from ttt_gen.pictures import thumbnail
from ttt_gen.plates import colour_changes, project_settings, threemf, tower
from ttt_gen.plates.arrange import Plate
from ttt_gen.printers import beds, orca, profile
from ttt_gen.stored.manifest import PROJECT, PROJECT_SETTINGS
from ttt_gen.system import about, archive
from ttt_models.description.design import Design
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.languages import phrase

TOWER_WIDTH = 35
MOST_PLATES = 36  # that those slicers hold
APPLICATION = "BambuStudio-02.00.00.00"  # the one version that both accept
STRIDE = 1.2  # from one plate to the next, in beds
_ROOT = b"<resources>"


def _rooms(
    plates: Sequence[Plate], design: Design, load: Callable[[str], Body], theirs: Mapping[str, Any]
) -> dict[int, tower.Room | None]:
    """For each plate that will get a prime tower, by its index."""
    width = profile.first_number(theirs.get("prime_tower_width", TOWER_WIDTH), "prime_tower_width", PROJECT)
    towered = (index for index, plate in enumerate(plates) if plate.tower or project_settings.towers(theirs))
    return {index: tower.room(plates[index], design.printer.bed, width, load) for index in towered}


def _with_towers(
    plates: Sequence[Plate], rooms: Mapping[int, tower.Room | None]
) -> tuple[list[Plate], dict[str, Any], list[str]]:
    """The plates, and the settings that put each tower beside them. A project is not centred, so pieces may move."""
    placed, corners, notes = list(plates), {}, []
    for index, room in rooms.items():
        plate = plates[index]
        if room:
            placed[index], corners[index] = replace(plate, pieces=moved(plate.pieces, at(*room.slide))), room.corner
        elif plate.tower:
            notes.append(
                phrase(
                    "Plate {name} has no room for the prime tower. Narrow it or turn it off.",
                    name=plate.name,
                )
            )
    if not corners:
        return placed, {}, notes
    each = [corners.get(index, next(iter(corners.values()))) for index in range(len(plates))]
    places = {"wipe_tower_x": [f"{x:g}" for x, _ in each], "wipe_tower_y": [f"{y:g}" for _, y in each]}
    return placed, places, [*notes, phrase("project.3mf moves the prime tower clear of the pieces.")]


def write(
    plates: Sequence[Plate], design: Design, load: Callable[[str], Body], theirs: Mapping[str, Any]
) -> tuple[bytes | None, list[str]]:
    """The file, if there can be one, and what its owner should know."""
    bed, own = design.printer.bed, orca.from_settings(dict(theirs), PROJECT)
    if len(plates) > MOST_PLATES:
        return None, [
            phrase(
                "There is no project.3mf: it would have {count} plates, and slicers hold {most}.",
                count=len(plates),
                most=MOST_PLATES,
            )
        ]
    if own.outline and math.dist(beds.extent(own.outline), (bed.width, bed.depth)) > 1:
        return None, [phrase("There is no project.3mf: the plates are for another bed than your project's.")]
    rooms = _rooms(plates, design, load, theirs)
    settings, changed = project_settings.cleaned(theirs, design.printer, tower_room=all(rooms.values()))
    if not project_settings.towers(settings):
        rooms = {index: room for index, room in rooms.items() if plates[index].tower}
    slots, filaments = project_settings.slots(design, theirs)
    plates, places, towers = _with_towers(plates, rooms)
    notes = [*project_settings.disagreements(design.settings, own), *filaments, *changed, *towers]
    return _file(plates, design, load, settings | places, slots), notes


def _file(
    plates: Sequence[Plate],
    design: Design,
    load: Callable[[str], Body],
    settings: Mapping[str, Any],
    slots: Mapping[str, int],
) -> bytes:
    model = threemf.Model(
        design, load, PROJECT, {"Title": design.title, "Application": APPLICATION, "Designer": about.generator()}, slots
    )
    columns, bed, items = math.ceil(math.sqrt(len(plates))), design.printer.bed, []
    for index, plate in enumerate(plates):
        origin = at(STRIDE * bed.width * (index % columns), -STRIDE * bed.depth * (index // columns))
        items.append([model.add_in_parts(piece) for piece in moved(plate.pieces, origin)])

    objects = threemf.bambu_objects((item for on_plate in items for item in on_plate), slots)
    for number, (plate, on_plate) in enumerate(zip(plates, items, strict=True), 1):
        named = {"plater_id": number, "plater_name": plate.name, "locked": "false"}
        element = threemf.describe(SubElement(objects, "plate"), named)
        for item in on_plate:
            threemf.describe(SubElement(element, "model_instance"), {"object_id": item.id, "instance_id": 0})

    files = model.files(thumbnail.png(plates[0].pieces, design, load))
    # They look for this name by its exact prefix, and lib3mf would choose another.
    version = b'<metadata name="BambuStudio:3mfVersion">1</metadata>' + _ROOT
    declared = b'<model xmlns:BambuStudio="http://schemas.bambulab.com/package/2021" '
    files[threemf.MODEL] = files[threemf.MODEL].replace(b"<model ", declared, 1).replace(_ROOT, version, 1)
    files[PROJECT_SETTINGS] = json.dumps(settings, indent=4).encode()
    if any(changes := [colour_changes.by_hand(plate, design) for plate in plates]):
        files[colour_changes.BAMBU_FILE] = threemf.xml(colour_changes.for_bambu(changes))
    return archive.pack(files | {threemf.BAMBU_OBJECTS: threemf.xml(objects)})
