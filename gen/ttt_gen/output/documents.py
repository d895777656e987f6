"""What people read: the preview, the guide and the card. `--only stl` never imports this."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PIL import Image

from ttt_gen.cad.modeller import Checked
from ttt_gen.measure.body import Body
from ttt_gen.output import card, guide_page
from ttt_gen.output.guide_page import Pictures
from ttt_gen.output.origin import Origin
from ttt_gen.output.plate_files import PlateFiles
from ttt_gen.pictures import encoded, flat, render
from ttt_gen.plates import filaments
from ttt_gen.plates.account import Second
from ttt_gen.plates.arrange import Plate
from ttt_gen.stored.manifest import CARD
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import Job
from ttt_models import tuning
from ttt_models.description.design import Design
from ttt_models.description.guide import BACKDROP, Guide, View
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.reading.resolve import Resolved

PREVIEW = (1500, 900)
STEP = (640, 460)

Size = tuple[int, int]


def prepare(resolved: Resolved) -> None:
    """Work out, and remember, what the guide needs that takes no mesh."""
    tuning.cures(resolved.game, resolved.settings)


def _picture(view: View, design: Design, bodies: Mapping[str, Body], size: Size, backdrop: str) -> Image.Image | str:
    """Or the name of the error: a picture must never take a checked set down."""
    try:
        return render.of_set(view, design, bodies.__getitem__, size, backdrop)
    except Exception as error:
        return type(error).__name__


def _drawn(views: Sequence[tuple[View, Size, str]], checked: Checked, progress: Progress) -> list[Image.Image | None]:
    """Each view has a size and a backdrop."""

    def arguments(view: View, size: Size, backdrop: str) -> tuple[object, ...]:
        return view, checked.design, {piece.part: checked.load(piece.part) for piece in view.pieces}, size, backdrop

    jobs = [Job("drawing pictures", _picture, partial(arguments, *view)) for view in views]
    drawn = checked.helpers.run(jobs, progress)
    for (view, _, _), error in zip(views, drawn, strict=True):
        if isinstance(error, str):
            progress.warn(f"The picture '{view.title}' could not be drawn ({error}), and is left out.")
    return [None if isinstance(each, str) else each for each in drawn]


def draw(guide: Guide, checked: Checked, progress: Progress) -> Pictures:
    views = [(guide.preview, PREVIEW, guide.backdrop), *((step, STEP, guide.backdrop) for step in guide.steps)]
    views += [(figure, card.figure_size(guide.card), card.GROUND) for figure in guide.card.figures]
    preview, *others = _drawn(views, checked, progress)
    return Pictures(preview, others[: len(guide.steps)], others[len(guide.steps) :])


def _plate_view(plate: Plate, second: Second, design: Design) -> View:
    """From where its second colour shows. Faces look left and right, and letters lie on the bed."""
    pieces = tuple(each for piece in plate.pieces for each in filaments.and_inlays(piece, design))
    if second is Second.FACES:
        return View(plate.file, pieces, azimuth=78, elevation=32)
    return View(plate.file, moved(pieces, at(flip=second is Second.LETTERS)), azimuth=0, elevation=62)


def _draw_plates(plates: PlateFiles, checked: Checked, progress: Progress) -> dict[str, Image.Image | None]:
    """Each different one that has two colours."""
    views = [
        _plate_view(plate, Second(record["second"]), checked.design)
        for plate, record in zip(plates.plates, plates.records, strict=True)
        if "second" in record and "same_as" not in record
    ]
    drawn = _drawn([(view, STEP, BACKDROP) for view in views], checked, progress)
    return {view.title: picture for view, picture in zip(views, drawn, strict=True)}


def write(
    resolved: Resolved,
    checked: Checked,
    manifest: Mapping[str, Any],
    plates: PlateFiles,
    drawn: Pictures,
    progress: Progress,
    origin: Origin,
) -> dict[str, bytes]:
    """The files by name."""
    guide, drawn = resolved.guide(), drawn._replace(plates=_draw_plates(plates, checked, progress))
    progress("writing the guide and card")
    images = {
        "preview.png": drawn.preview,
        "emblem.png": guide.relief and flat.relief(guide.relief, checked.design.settings.colors),
    }
    return {name: encoded.png(image) for name, image in images.items() if image} | {
        "guide.html": guide_page.write(resolved, checked, manifest, plates, drawn, origin),
        CARD: card.write(checked.design, guide, drawn.figures, bool(checked.report.small_parts)),
    }
