"""project.3mf: every plate in one file, for Bambu Studio and OrcaSlicer.

They show plates only in a file that also holds a whole project's settings, and a sparse set can crash them or ruin a
print. So the settings are the user's own, copied whole. This follows their source, and has not been opened in them.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ttt_gen.measure.body import Load
from ttt_gen.pictures import thumbnail
from ttt_gen.plates import filaments, project_settings, project_slots, tower, volumes
from ttt_gen.plates.account import Account
from ttt_gen.plates.arrange import Plate
from ttt_gen.plates.model import Format, Item, Model, describe, xml
from ttt_gen.printers import beds, orca, profile, slots
from ttt_gen.stored.manifest import PROJECT, PROJECT_SETTINGS
from ttt_gen.system import about, archive
from ttt_models.description.design import Design
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.languages import listed, phrase

TOWER_WIDTH = 35
MOST_PLATES = 36  # that those slicers hold
STRIDE = 1.2  # from one plate to the next, in beds
FORMAT = Format(
    application="BambuStudio-02.00.00.00",  # the one version that both accept
    prefix="BambuStudio",
    namespace="http://schemas.bambulab.com/package/2021",
    version="BambuStudio:3mfVersion",
    seam="paint_seam",
    paint="paint_color",
)
OBJECTS = "Metadata/model_settings.config"
PAUSES = "Metadata/custom_gcode_per_layer.xml"


@dataclass(frozen=True)
class Project:
    notes: list[str]  # what its owner should know
    accounts: Mapping[str, Account] = field(default_factory=dict)  # of each plate that it has, by that plate's file
    file: Callable[[], bytes] = bytes  # writes it, if it has any plates


def _rooms(
    plates: Sequence[Plate], design: Design, load: Load, theirs: Mapping[str, Any]
) -> dict[int, tower.Room | None]:
    """For each plate that will get a prime tower, by its index."""
    width = profile.first_number(theirs.get("prime_tower_width", TOWER_WIDTH), "prime_tower_width", PROJECT)
    towered = (index for index, plate in enumerate(plates) if plate.tower or project_settings.towers(theirs))
    return {index: tower.room(plates[index], design.printer.bed, width, load) for index in towered}


def _with_towers(
    plates: Sequence[Plate], rooms: Mapping[int, tower.Room | None], name: str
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
    return placed, places, [*notes, phrase("{project} moves the prime tower clear of the pieces.", project=name)]


def _objects(plates: Sequence[Plate], items: Sequence[Sequence[Item]]) -> Element:
    """The names and slots of the items on each plate."""
    root = Element("config")
    for item in (item for on_plate in items for item in on_plate):
        whole = SubElement(root, "object", id=str(item.id))
        describe(whole, {"name": item.name, "extruder": item.volumes[0].slot})
        for volume, mesh in zip(item.volumes, item.mesh_ids, strict=True):
            part = SubElement(whole, "part", id=str(mesh), subtype="normal_part")
            describe(part, {"name": volume.name, "extruder": volume.slot})
    for number, (plate, on_plate) in enumerate(zip(plates, items, strict=True), 1):
        named = {"plater_id": number, "plater_name": plate.name, "locked": "false"}
        element = describe(SubElement(root, "plate"), named)
        for item in on_plate:
            describe(SubElement(element, "model_instance"), {"object_id": item.id, "instance_id": 0})
    return root


def _pauses(accounts: Iterable[Account]) -> Element:
    """Not changes of colour, as most profiles with one nozzle have no command for those."""
    root = Element("custom_gcodes_per_layer")
    for number, account in enumerate(accounts, 1):
        if account.change and account.by_hand:
            plate, top = SubElement(root, "plate"), f"{account.change.z:g}"
            SubElement(plate, "plate_info", id=str(number))
            SubElement(plate, "layer", top_z=top, type="1", extruder="1", color="", extra="", gcode="")
            SubElement(plate, "mode", value="SingleExtruder")
    return root


def _file(
    plates: Sequence[Plate],
    accounts: Mapping[str, Account],
    design: Design,
    load: Load,
    settings: Mapping[str, Any],
) -> bytes:
    model = Model(design, PROJECT, {"Title": design.title, "Designer": about.generator()}, FORMAT)
    columns, bed, items = math.ceil(math.sqrt(len(plates))), design.printer.bed, []
    for index, plate in enumerate(plates):
        origin = at(STRIDE * bed.width * (index % columns), -STRIDE * bed.depth * (index // columns))
        pieces, numbers = moved(plate.pieces, origin), accounts[plate.file].slots
        items.append([model.add_in_parts(piece, volumes.of(piece, design, load, numbers)) for piece in pieces])
    files = model.files(thumbnail.png(plates[0].pieces, design, load))
    files |= {PROJECT_SETTINGS: json.dumps(settings, indent=4).encode(), OBJECTS: xml(_objects(plates, items))}
    if len(pauses := _pauses(accounts.values())):
        files[PAUSES] = xml(pauses)
    return archive.pack(files)


def _obstacle(plates: Sequence[Plate], design: Design, own: profile.Profile, name: str) -> str:
    bed = design.printer.bed
    if len(plates) > MOST_PLATES:
        return phrase(
            "There is no {project}: it would have {count} plates, and slicers hold {most}.",
            project=name,
            count=len(plates),
            most=MOST_PLATES,
        )
    if own.outline and math.dist(beds.extent(own.outline), (bed.width, bed.depth)) > 1:
        return phrase("There is no {project}: the plates are for another bed than your project's.", project=name)
    return ""


def _too_few_slots(plates: Iterable[Plate], name: str) -> str:
    return phrase(
        "Your project has only one slot that this set can use, so {project} leaves out {plates}. "
        "A plate's own file adds the second filament that it needs.",
        project=name,
        plates=listed(plate.file for plate in plates),
    )


def plan(
    plates: Sequence[Plate], design: Design, load: Load, theirs: Mapping[str, Any], name: str = PROJECT
) -> Project:
    """Its notes call it by that `name`."""
    own = orca.from_settings(dict(theirs), PROJECT)
    if obstacle := _obstacle(plates, design, own, name):
        return Project([obstacle])
    usable = project_slots.usable(every := slots.read(theirs), design.settings)
    notes = list(project_slots.notes(every, usable, design.settings, name))
    notes += project_settings.disagreements(
        design.settings, replace(own, nozzle=profile.length(usable[0].nozzle)), name
    )
    chosen, accounts = project_slots.chosen(design, usable), {}
    for plate in plates:
        account = filaments.account(plate.pieces, design, load)
        if moved := project_slots.in_project(account, chosen, own, design.settings):
            accounts[plate.file] = moved
    if left_out := [plate for plate in plates if plate.file not in accounts]:
        notes.append(_too_few_slots(left_out, name))
    if not accounts:
        return Project(notes)

    plates = [plate for plate in plates if plate.file in accounts]
    rooms, pauses = _rooms(plates, design, load, theirs), any(account.by_hand for account in accounts.values())
    settings, changed = project_settings.cleaned(
        theirs, design.settings, tower_room=all(rooms.values()), pauses=pauses, name=name
    )
    if not project_settings.towers(settings):
        rooms = {index: room for index, room in rooms.items() if plates[index].tower}
    plates, places, towers = _with_towers(plates, rooms, name)
    file = partial(_file, plates, accounts, design, load, settings | places)
    return Project([*notes, *changed, *towers], accounts, file)
