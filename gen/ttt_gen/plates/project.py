"""project.3mf: every plate in one file, for Bambu Studio and OrcaSlicer.

They show plates only in a file that also holds a whole project's settings, and a sparse set can crash them or ruin a
print. So the settings are the user's own, copied whole. This follows their source, and has not been opened in them.
"""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import SubElement

from ttt_gen.measure.body import Body
from ttt_gen.pictures import thumbnail
from ttt_gen.plates import threemf
from ttt_gen.plates.arrange import Plate
from ttt_gen.system import about, archive
from ttt_models.description.design import Design
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at

NAME = "project.3mf"
MOST_PLATES = 36  # that those slicers hold
APPLICATION = "BambuStudio-02.00.00.00"  # the one version that both accept
STRIDE = 1.2  # from one plate to the next, in beds
_PRIVATE = re.compile(
    r"(?i)print_?host|webui|api_?key|access_?code|passw|token|secret|serial_n|(^|_)(dev_id|ip|ip_address|hostname|url)$"
)
_MODEL, _ROOT = "3D/3dmodel.model", b"<resources>"


def _slots(design: Design, settings: Mapping[str, Any]) -> dict[str, int]:
    """A slot is never added, as many of the settings must match their number. Colours past the last go round again."""
    colors = settings.get("filament_colour")
    count = len(colors) if isinstance(colors, list) and colors else 1
    return {role: (slot - 1) % count + 1 for role, slot in threemf.slots(design).items()}


def write(plates: Sequence[Plate], design: Design, load: Callable[[str], Body], settings: Mapping[str, Any]) -> bytes:
    model = threemf.Model(
        design, load, NAME, {"Title": design.title, "Application": APPLICATION, "Designer": about.generator()}
    )
    columns, bed, items = math.ceil(math.sqrt(len(plates))), design.printer.bed, []
    for index, plate in enumerate(plates):
        origin = at(STRIDE * bed.width * (index % columns), -STRIDE * bed.depth * (index // columns))
        items.append([model.add(piece, colored=False) for piece in moved(plate.pieces, origin)])

    objects = threemf.bambu_objects((item for on_plate in items for item in on_plate), _slots(design, settings))
    for number, (plate, on_plate) in enumerate(zip(plates, items, strict=True), 1):
        named = {"plater_id": number, "plater_name": f"{plate.color}-{plate.number}", "locked": "false"}
        element = threemf.describe(SubElement(objects, "plate"), named)
        for item in on_plate:
            threemf.describe(SubElement(element, "model_instance"), {"object_id": item.id, "instance_id": 0})

    files = model.files(thumbnail.png(plates[0].pieces, design, load))
    # They look for this name by its exact prefix, and lib3mf would choose another.
    version = b'<metadata name="BambuStudio:3mfVersion">1</metadata>' + _ROOT
    declared = b'<model xmlns:BambuStudio="http://schemas.bambulab.com/package/2021" '
    files[_MODEL] = files[_MODEL].replace(b"<model ", declared, 1).replace(_ROOT, version, 1)
    public = {key: value for key, value in settings.items() if not _PRIVATE.search(key)}
    files["Metadata/project_settings.config"] = json.dumps(public, indent=4).encode()
    return archive.pack(files | {threemf.BAMBU_OBJECTS: threemf.xml(objects)})
