"""guide.html: one page that needs no network."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import shapely
from PIL import Image

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.ornaments import needs_supports
from ttt_gen.measure.body import Placed
from ttt_gen.output import colour_advice, pages, wording
from ttt_gen.output.origin import WITH_TEAMS, Origin, on_github
from ttt_gen.output.plate_files import PlateFiles
from ttt_gen.pictures import drawings
from ttt_gen.pictures.encoded import data_address, jpeg
from ttt_gen.plates import arrange, filaments
from ttt_gen.stored.manifest import COUPON_FOLDER, PROJECT, has_step_files
from ttt_gen.system import terminal
from ttt_models import spare_parts, tuning
from ttt_models.coupon.description import STEPS_OF_THE_TEST
from ttt_models.description.design import Part, Stage
from ttt_models.languages import phrase
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import PRINTER_NAME

COUPON_GRAMS, SNAP_TEST_GRAMS = 6.0, 12.0  # about. Modelling them for every guide would take seconds


class Pictures(NamedTuple):
    """None for any that could not be drawn."""

    preview: Image.Image | None
    steps: list[Image.Image | None]
    figures: list[Image.Image | None]
    plates: Mapping[str, Image.Image | None] = {}  # by file, each that has two colours


def _inline(image: Image.Image) -> str:
    return data_address(jpeg(image), "jpeg")


def _outline(shape: shapely.Geometry) -> str:
    return drawings.path((ring.coords for ring in shapely.get_rings(shapely.get_parts(shape.simplify(0.1)))), 1)


def _plates(
    plates: PlateFiles, manifest: Mapping[str, Any], checked: Checked, pictures: Mapping[str, str]
) -> list[dict[str, Any]]:
    design, load = checked.design, checked.load
    by_file = {plate.file: plate for plate in plates.plates}
    found = [
        {
            **record,
            "times": times,
            "name": by_file[record["file"]].name,
            "colours": colour_advice.of(record, design, project=PROJECT if PROJECT in plates.files else ""),
            "picture": pictures.get(record["file"], ""),
            "stage": arrange.stage(by_file[record["file"]], design),
            "twins": [each["file"] for each in manifest["plates"] if each.get("same_as") == record["file"]],
            "contents": [(count, part.title) for part in design.parts if (count := record["pieces"].count(part.name))],
            "shapes": [drawings.shadow(Placed(load(each.part), each.pose)) for each in by_file[record["file"]].pieces],
        }
        for record, times in wording.plates(manifest["plates"])
    ]
    one_set = [plate for plate in found if "first_set" in plate] or found
    for_the_game = [plate for plate in one_set if plate["stage"] < Stage.EXTRA]
    if for_the_game and len(for_the_game) < len(one_set) and not manifest["order"]["parts"]:
        for_the_game[-1]["completes_a_game"] = True
    return found


def _ornaments(checked: Checked) -> Iterator[tuple[Part, str]]:
    """What each of a maker's added parts needs."""
    for part in (part for part in checked.design.parts if part.accessory):
        beyond = {found.id for found in checked.report.results if part.piece in found.pieces and not found.within_limit}
        if needs_supports(checked.load(part.name)):
            yield part, phrase("It needs supports, so it has a plate of its own.")
        elif "overhang" in beyond:
            yield part, phrase("It needs no supports, but its small overhangs may print rough.")
        if "wall" in beyond:
            yield part, phrase("Its finest detail is under two lines wide. Turn on your slicer's thin walls.")


def _painted(checked: Checked) -> dict[str, tuple[str, float]]:
    """By part: its second colour, and the grams of that in one."""
    design = checked.design
    parts = ((part, design.paints[part.name].role) for part in design.parts if part.name in design.paints)
    return {part.name: (role, filaments.grams(part.piece, design, checked.load)[role]) for part, role in parts}


def _test_prints(resolved: Resolved, manifest: Mapping[str, Any]) -> dict[str, float | None]:
    """The seconds that each takes, at the pace of this set."""
    pace = manifest["estimated_seconds"] / sum(manifest["estimated_grams"].values())
    has_snaps = resolved.game.has_snap_test(resolved.settings)
    return {"coupon": pace * COUPON_GRAMS, "snaps": pace * SNAP_TEST_GRAMS if has_snaps else None}


def _coupon(manifest: Mapping[str, Any]) -> list[str]:
    """Its plates, or its STLs where there are none."""
    files = [name for name in manifest["files"] if name.startswith(f"{COUPON_FOLDER}/")]
    return [name for name in files if name.endswith(".3mf")] or [name for name in files if name.endswith(".stl")]


def _rebuilding(manifest: Mapping[str, Any]) -> str:
    """The command that builds this very folder for another clearance."""
    parts = ["--parts", manifest["order"]["parts"]] if manifest["order"]["parts"] else []
    step = ["--step"] if has_step_files(manifest) else []
    return terminal.command(["ttt-models", "build", ".", "--out", ".", *parts, *step, "--clearance", "0.25"])


def write(
    resolved: Resolved,
    checked: Checked,
    manifest: Mapping[str, Any],
    plates: PlateFiles,
    pictures: Pictures,
    origin: Origin,
    *,
    address: Callable[[Image.Image], str] = _inline,
) -> bytes:
    """`address` gives that of a picture, which is otherwise in the page itself."""

    def shown(image: Image.Image | None) -> str:
        return address(image) if image else ""

    design, guide = checked.design, resolved.guide()
    older = [part for part in design.parts if part.older]
    drawn = {part.name for part in design.parts if not part.older}
    sections = (each for each in guide.sections if {piece.part for piece in each.pieces} <= drawn)
    return pages.render(
        "guide.html",
        design.settings.language,
        design=design,
        guide=guide,
        manifest=manifest,
        settings=design.settings,
        report=checked.report,
        printer=design.settings[PRINTER_NAME],
        cures=tuning.cures(resolved.game, resolved.settings),
        older=older,
        titles={part.name: part.title for part in design.parts},
        origin=origin,
        links=on_github(),
        with_teams=WITH_TEAMS,
        spares=spare_parts.spares(resolved.game, resolved.settings) if origin.has_spares else [],
        coupon=_coupon(manifest),
        coupon_steps=STEPS_OF_THE_TEST,
        rebuilding=_rebuilding(manifest),
        has_project=PROJECT in plates.files,
        project_notes=plates.notes,
        preview=shown(pictures.preview),
        steps=list(zip(guide.steps, map(shown, pictures.steps), strict=True)),
        bed=_outline(design.settings.bed.usable),
        plates=_plates(plates, manifest, checked, {file: shown(each) for file, each in pictures.plates.items()}),
        painted=_painted(checked),
        for_every_plate=colour_advice.for_every_plate(design),
        ornaments=list(_ornaments(checked)),
        test_prints=_test_prints(resolved, manifest),
        sections=[drawings.section(section, checked.load) for section in sections],
    )
