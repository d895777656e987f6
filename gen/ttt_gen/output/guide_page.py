"""guide.html: one page that needs no network."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import shapely
from PIL import Image

from ttt_gen.cad.modeller import Checked, Load
from ttt_gen.measure.body import Placed
from ttt_gen.output import pages, wording
from ttt_gen.output.plate_files import PlateFiles
from ttt_gen.pictures import drawings
from ttt_gen.pictures.render import jpeg
from ttt_gen.plates.arrange import Plate
from ttt_gen.stored.manifest import PROJECT
from ttt_models import tuning
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import PRINTER_NAME


class Pictures(NamedTuple):
    """None for any that could not be drawn."""

    preview: Image.Image | None
    steps: list[Image.Image | None]
    figures: list[Image.Image | None]


def _inline(image: Image.Image | None) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg(image)).decode() if image else ""


def _outline(shape: shapely.Geometry) -> str:
    return drawings.path((ring.coords for ring in shapely.get_rings(shapely.get_parts(shape.simplify(0.1)))), 1)


def _plates(plates: Sequence[Plate], manifest: Mapping[str, Any], load: Load) -> Iterator[dict[str, Any]]:
    by_file = {plate.file: plate for plate in plates}
    titles = {part["name"]: part["title"] for part in manifest["parts"]}
    for record, times in wording.plates(manifest["plates"]):
        counts = Counter(record["pieces"])
        yield {
            **record,
            "times": times,
            "twins": [each["file"] for each in manifest["plates"] if each.get("same_as") == record["file"]],
            "contents": ", ".join(f"{count}\u00a0\u00d7\u00a0{titles[part]}" for part, count in counts.items()),
            "shapes": [
                drawings.shadow(Placed(load(piece.part), piece.pose)) for piece in by_file[record["file"]].pieces
            ],
        }


def write(
    resolved: Resolved,
    checked: Checked,
    manifest: Mapping[str, Any],
    plates: PlateFiles,
    pictures: Pictures,
    *,
    spares: str,
    zip_name: str = "",
) -> bytes:
    """With a `zip_name` it is for the download site, where its files are in that zip."""
    design, guide = checked.design, resolved.guide()
    older = [part for part in design.parts if part.older]
    drawn = {part.name for part in design.parts if not part.older}
    sections = (each for each in guide.sections if {piece.part for piece in each.pieces} <= drawn)
    return pages.render(
        "guide.html",
        design=design,
        guide=guide,
        manifest=manifest,
        settings=design.settings,
        report=checked.report,
        printer=design.settings[PRINTER_NAME],
        cures=tuning.cures(resolved.game, resolved.settings),
        older=older,
        spares=spares,
        zip_name=zip_name,
        has_project=PROJECT in plates.files,
        project_notes=plates.notes,
        preview=_inline(pictures.preview),
        steps=list(zip(guide.steps, map(_inline, pictures.steps), strict=True)),
        bed=_outline(design.settings.bed.usable),
        plates=list(_plates(plates.plates, manifest, checked.load)),
        sections=[drawings.section(section, checked.load) for section in sections],
    )
