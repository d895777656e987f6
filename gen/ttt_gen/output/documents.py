"""Everything beyond the STLs: plates, pictures, guide and card. `--only stl` never imports this."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from PIL import Image

from ttt_gen.cad.modeller import Checked
from ttt_gen.output import card, guide_page
from ttt_gen.pictures import render
from ttt_gen.plates import arrange, project, slicer, threemf
from ttt_gen.plates.arrange import Plate
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.guide import Guide, View
from ttt_models.reading.resolve import Resolved

PREVIEW = (1500, 900)
STEP = (640, 460)


class Pictures(NamedTuple):
    """None for any that could not be drawn."""

    preview: Image.Image | None
    steps: list[Image.Image | None]
    figures: list[Image.Image | None]


@contextmanager
def drawing(guide: Guide, checked: Checked, progress: Progress) -> Iterator[Callable[[], Pictures]]:
    """Start drawing on another core. The function given finishes the job."""

    def picture(view: View, size: tuple[int, int], backdrop: str) -> Image.Image | None:
        try:
            return render.render(view, checked.load, checked.design.settings.colors, size, backdrop=backdrop)
        except Exception as error:  # a picture must never take a checked set down
            progress.warn(f"The picture '{view.title}' could not be drawn ({type(error).__name__}), and is left out.")
            return None

    def finish() -> Pictures:
        progress("drawing pictures")
        # This thread works from the far end of the queue until the two meet.
        backward = [
            picture(*view) if job.cancel() else job.result() for view, job in zip(views[::-1], jobs[::-1], strict=True)
        ]
        preview, *others = backward[::-1]
        return Pictures(preview, others[: len(guide.steps)], others[len(guide.steps) :])

    views = [(guide.preview, PREVIEW, guide.backdrop), *((step, STEP, guide.backdrop) for step in guide.steps)]
    views += [(figure, card.FIGURE, card.GROUND) for figure in guide.card.figures]
    pool = ThreadPoolExecutor(1)  # numpy and zlib let go of the interpreter as they work
    try:
        jobs = [pool.submit(picture, *view) for view in views]
        yield finish
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _plate_files(
    plates: list[Plate], checked: Checked, title: str, program: str | None, progress: Progress
) -> Iterator[tuple[dict[str, Any], bytes]]:
    """Each plate's record in the manifest, and its file."""
    firsts: dict[object, tuple[dict[str, Any], bytes]] = {}
    for plate in plates:
        if first := firsts.get(plate.pieces):
            yield first[0] | {"file": plate.file, "same_as": first[0]["file"]}, first[1]
            continue
        data = threemf.write(plate, checked.design, checked.load, f"{title} - {plate.color} {plate.number}")
        record: dict[str, Any] = {"file": plate.file, "color": plate.color, "pieces": [p.part for p in plate.pieces]}
        record |= {flag: True for flag in ("tight", "off_centre") if getattr(plate, flag)}
        if program:
            progress(f"slicing {plate.file}")
            record["sliced"] = slicer.totals(slicer.gcode(program, plate.file, data, checked.design.settings))
        yield firsts.setdefault(plate.pieces, (record, data))


def write(
    resolved: Resolved,
    checked: Checked,
    manifest: dict[str, Any],
    pictures: Callable[[], Pictures],
    program: str | None,
    progress: Progress,
) -> dict[str, bytes]:
    """The files by name. The plates are entered in `manifest`, sliced by `program` if one is given."""
    design, guide, files = checked.design, resolved.guide(), {}
    progress("arranging plates")
    plates = arrange.arrange(design, checked.load) if threemf.available() else []
    if not plates:
        progress.warn(threemf.MISSING)
    title = " - ".join(filter(None, (design.title, guide.inscription)))
    for record, data in _plate_files(plates, checked, title, program, progress):
        manifest["plates"].append(record)
        files[record["file"]] = data
    if resolved.project and len(plates) > project.MOST_PLATES:
        progress.warn(
            f"There is no {project.NAME}: a project holds {project.MOST_PLATES} plates, and this has {len(plates)}."
        )
    elif resolved.project and plates:
        files[project.NAME] = project.write(plates, design, checked.load, resolved.project)

    drawn = pictures()
    progress("writing the guide and card")
    if drawn.preview:
        files["preview.png"] = render.png(drawn.preview)
    files["guide.html"] = guide_page.write(
        checked,
        guide,
        manifest,
        plates=plates,
        pictures=[drawn.preview, *drawn.steps],
        remedies=tuning.remedies(resolved.game, resolved.settings),
        has_project=project.NAME in files,
    )
    files["rules-card.pdf"] = card.write(design, guide, drawn.figures, bool(checked.report.small_parts))
    return files
