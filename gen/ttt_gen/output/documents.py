"""What people read: the preview, the guide and the card. `--only stl` never imports this."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PIL import Image

from ttt_gen.cad.modeller import Checked
from ttt_gen.measure.body import Body
from ttt_gen.output import card, guide_page
from ttt_gen.output.guide_page import Pictures
from ttt_gen.output.plate_files import PlateFiles
from ttt_gen.pictures import flat, render
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import Job
from ttt_models import tuning
from ttt_models.description.design import Design
from ttt_models.description.guide import Guide, View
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


def draw(guide: Guide, checked: Checked, progress: Progress) -> Pictures:
    def arguments(view: View, size: Size, backdrop: str) -> tuple[object, ...]:
        return view, checked.design, {piece.part: checked.load(piece.part) for piece in view.pieces}, size, backdrop

    views = [(guide.preview, PREVIEW, guide.backdrop), *((step, STEP, guide.backdrop) for step in guide.steps)]
    views += [(figure, card.FIGURE, card.GROUND) for figure in guide.card.figures]
    jobs = [Job("drawing pictures", _picture, partial(arguments, *view)) for view in views]
    drawn = checked.helpers.run(jobs, progress)
    for (view, _, _), error in zip(views, drawn, strict=True):
        if isinstance(error, str):
            progress.warn(f"The picture '{view.title}' could not be drawn ({error}), and is left out.")
    preview, *others = (None if isinstance(each, str) else each for each in drawn)
    return Pictures(preview, others[: len(guide.steps)], others[len(guide.steps) :])


def write(
    resolved: Resolved,
    checked: Checked,
    manifest: Mapping[str, Any],
    plates: PlateFiles,
    drawn: Pictures,
    progress: Progress,
    spares: str,
) -> dict[str, bytes]:
    """The files by name."""
    guide = resolved.guide()
    progress("writing the guide and card")
    images = {
        "preview.png": drawn.preview,
        "emblem.png": guide.relief and flat.relief(guide.relief, checked.design.settings.colors),
    }
    return {name: render.png(image) for name, image in images.items() if image} | {
        "guide.html": guide_page.write(resolved, checked, manifest, plates, drawn, spares=spares),
        "rules-card.pdf": card.write(checked.design, guide, drawn.figures, bool(checked.report.small_parts)),
    }
