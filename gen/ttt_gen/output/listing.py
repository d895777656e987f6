"""Pictures and a description, ready to paste into a model-sharing site."""

import math
from dataclasses import replace

from ttt_gen.cad.modeller import Checked
from ttt_gen.output import pages
from ttt_gen.output.totals import seconds_by_speed, totals
from ttt_gen.pictures import encoded, render
from ttt_gen.plates import arrange, threemf
from ttt_models.description import remix
from ttt_models.description.design import Design
from ttt_models.description.guide import Guide, View
from ttt_models.description.scene import Piece, Pieces, moved
from ttt_models.geometry.pose import at
from ttt_models.settings.own import OWN, Shape
from ttt_models.settings.schema import PLAYERS

COVER, OTHERS = (1600, 1200), (1200, 900)
APART = 6.0  # mm
MOST_PICTURES = 3  # beyond the cover


def _every_piece(checked: Checked) -> bytes:
    """The plates side by side, as a site's one preview. A slicer arranges them again."""
    design, plates = checked.design, arrange.arrange(checked.design, checked.load)
    across, bed = math.ceil(math.sqrt(len(plates))), design.printer.bed
    spots = (at(index % across * bed.width, index // across * bed.depth) for index in range(len(plates)))
    pieces = tuple(piece for plate, spot in zip(plates, spots, strict=True) for piece in moved(plate.pieces, spot))
    return threemf.write(replace(plates[0], pieces=pieces), design, checked.load, design.name)


def _added(checked: Checked) -> Pieces:
    """One of each part that its maker has added, in a row."""
    pieces, x = [], 0.0
    for part in (part for part in checked.design.parts if part.accessory):
        (left, _, _), (right, _, _) = checked.load(part.name).bounds
        pieces.append(Piece(part.name, next(iter(part.copies)), at(x - left)))
        x += right - left + APART
    return tuple(pieces)


def _change(design: Design, shape: Shape) -> str:
    """A shape that several teams or players have is one change."""
    if added := [part for part in design.parts if part.accessory and part.name == shape.part]:
        return f"added {added[0].title.lower()}"
    part = remix.targets(design, shape)[0]
    name = part.also_called[-1].replace("-", " ") if part.variant_of else part.title.lower()
    owners = {each.role for each in design.settings[OWN] if (each.part, each.data) == (shape.part, shape.data)}
    is_everyones = not shape.player or owners >= set(PLAYERS.values()).intersection(design.roles)
    return f"redrew the {name}" if is_everyones else f"redrew player {shape.player}'s {name}"


def files(guide: Guide, checked: Checked) -> dict[str, bytes]:
    made = {}
    views = {"cover": (guide.preview, COVER)}
    for number, view in enumerate(guide.views[:MOST_PICTURES], 2):
        views[f"{number}-{view.id}"] = (view, OTHERS)
    if added := _added(checked):
        views[f"{len(views) + 1}-added"] = (View("", added), OTHERS)
    views[f"{len(views) + 1}-how-to-play"] = (guide.card.figures[0], OTHERS)
    for name, (view, size) in views.items():
        made[f"{name}.jpg"] = encoded.jpeg(render.of_set(view, checked.design, checked.load, size, guide.backdrop))
    changes = list(dict.fromkeys(_change(checked.design, shape) for shape in checked.design.settings[OWN]))
    figures = {"grams": totals(checked).grams, "seconds": seconds_by_speed(checked), "changes": changes}
    words = pages.render("listing.txt", guide=guide, design=checked.design, report=checked.report, **figures)
    return (
        made | {"description.md": words} | ({"every-piece.3mf": _every_piece(checked)} if threemf.available() else {})
    )
