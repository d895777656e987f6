"""What people read: the preview, the guide and the card. `--only stl` never imports this."""

from collections.abc import Mapping
from typing import Any

from PIL import Image

from ttt_gen.cad.modeller import Checked
from ttt_gen.output import card, guide_page
from ttt_gen.output.guide_page import Pictures
from ttt_gen.output.plate_files import PlateFiles
from ttt_gen.pictures import flat, render
from ttt_gen.system.progress import Progress
from ttt_models.description.guide import Guide, View
from ttt_models.reading.resolve import Resolved

PREVIEW = (1500, 900)
STEP = (640, 460)


def draw(guide: Guide, checked: Checked, progress: Progress) -> Pictures:
    def picture(view: View, size: tuple[int, int], backdrop: str) -> Image.Image | None:
        try:
            return render.of_set(view, checked.design, checked.load, size, backdrop)
        except Exception as error:  # a picture must never take a checked set down
            progress.warn(f"The picture '{view.title}' could not be drawn ({type(error).__name__}), and is left out.")
            return None

    progress("drawing pictures")
    views = [(guide.preview, PREVIEW, guide.backdrop), *((step, STEP, guide.backdrop) for step in guide.steps)]
    views += [(figure, card.FIGURE, card.GROUND) for figure in guide.card.figures]
    preview, *others = (picture(*view) for view in views)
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
