"""Pictures and a description, ready to paste into a model-sharing site."""

import math
from dataclasses import replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.output import pages
from ttt_gen.output.totals import seconds_by_speed, totals
from ttt_gen.pictures import encoded, render
from ttt_gen.plates import arrange, threemf
from ttt_models.description.guide import Guide
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at

COVER, OTHERS = (1600, 1200), (1200, 900)
MOST_PICTURES = 3  # beyond the cover


def _every_piece(checked: Checked) -> bytes:
    """The plates side by side, as a site's one preview. A slicer arranges them again."""
    design, plates = checked.design, arrange.arrange(checked.design, checked.load)
    across, bed = math.ceil(math.sqrt(len(plates))), design.printer.bed
    spots = (at(index % across * bed.width, index // across * bed.depth) for index in range(len(plates)))
    pieces = tuple(piece for plate, spot in zip(plates, spots, strict=True) for piece in moved(plate.pieces, spot))
    return threemf.write(replace(plates[0], pieces=pieces), design, checked.load, design.name)


def files(guide: Guide, checked: Checked) -> dict[str, bytes]:
    made = {}
    views = {"cover": (guide.preview, COVER)}
    for number, view in enumerate(guide.views[:MOST_PICTURES], 2):
        views[f"{number}-{view.id}"] = (view, OTHERS)
    views[f"{len(views) + 1}-how-to-play"] = (guide.card.figures[0], OTHERS)
    for name, (view, size) in views.items():
        made[f"{name}.jpg"] = encoded.jpeg(render.of_set(view, checked.design, checked.load, size, guide.backdrop))
    figures = {"grams": totals(checked).grams, "seconds": seconds_by_speed(checked)}
    words = pages.render("listing.txt", guide=guide, design=checked.design, report=checked.report, **figures)
    return (
        made | {"description.md": words} | ({"every-piece.3mf": _every_piece(checked)} if threemf.available() else {})
    )
