"""guide.html: one page that needs no network."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import shapely
from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from ttt_gen.checks.report import Report
from ttt_gen.measure.body import Body, Placed
from ttt_gen.output import arrange, wording
from ttt_gen.output.card import WARNING
from ttt_gen.pictures import drawings
from ttt_gen.pictures.render import jpeg
from ttt_models.design import Design, Story
from ttt_models.physics import printing


def _inline(image: Image.Image | None) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg(image)).decode() if image else ""


def _outline(shape: shapely.Geometry) -> str:
    return drawings.path((ring.coords for ring in shapely.get_rings(shapely.get_parts(shape.simplify(0.1)))), 1)


def _plate(plate: arrange.Plate, load: Callable[[str], Body]) -> dict[str, Any]:
    counts = Counter(piece.part for piece in plate.pieces)
    return {
        "contents": ", ".join(f"{count}\u00a0\u00d7\u00a0{part}" for part, count in counts.items()),
        "shapes": [drawings.shadow(Placed(load(piece.part), piece.pose)) for piece in plate.pieces],
    }


def write(
    design: Design,
    story: Story,
    report: Report,
    manifest: Mapping[str, Any],
    plates: Sequence[arrange.Plate],
    load: Callable[[str], Body],
    pictures: Sequence[Image.Image | None],
) -> bytes:
    """`pictures` are the preview, then one for each step."""
    pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    page = pages.get_template("guide.html").render(
        design=design,
        story=story,
        manifest=manifest,
        settings=design.settings,
        report=report,
        printing=printing,
        wording=wording,
        warning=WARNING,
        preview=_inline(pictures[0]),
        steps=list(zip(story.steps, map(_inline, pictures[1:]), strict=True)),
        bed=_outline(arrange.usable(design.settings.bed)),
        plates=[record | _plate(plate, load) for plate, record in zip(plates, manifest["plates"], strict=True)],
        sections=[drawings.section(section, load) for section in story.sections],
    )
    return page.encode()
