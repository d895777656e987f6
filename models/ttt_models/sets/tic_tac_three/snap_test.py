"""The snap test: one side of the real latch and one of the real X, each with its mate at three fits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt_models.coupon.description import BUILD_AGAIN
from ttt_models.description.design import Design, Outcome, Part, Stepper
from ttt_models.description.recipe import Recipe
from ttt_models.description.requirements import DEPTH_TOLERANCE, Hooks, Path, Play, Requirement, Weight
from ttt_models.description.scene import Piece, Zone
from ttt_models.errors import UserError
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.pose import DOWN, UP, Vector, at
from ttt_models.languages import phrase
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.checks import latch, roof
from ttt_models.sets.tic_tac_three.layout import ShutCase
from ttt_models.sets.tic_tac_three.parts import samples
from ttt_models.sets.tic_tac_three.settings import LATCH_FIT, TEXT, X_FIT
from ttt_models.sets.tic_tac_three.sizes.board import THREE_LINES
from ttt_models.sets.tic_tac_three.sizes.latch import REACH
from ttt_models.sets.tic_tac_three.sizes.samples import Sample
from ttt_models.sets.tic_tac_three.sizes.whole import sized
from ttt_models.settings.chosen import Settings

MARKS = {1: -1, 2: 0, 3: 1}  # ribs on a piece, and which way its fit moves
MOST_GRAMS = 15.0  # up to this nozzle and this cell:
USUAL_NOZZLE, USUAL_PITCH = 0.5, 36.0
STOP_GAP = 0.02
COLOR = "case"


@dataclass(frozen=True)
class _Step:
    """One piece to try."""

    part: Part
    required: tuple[Requirement, ...]


def _shut(settings: Settings) -> ShutCase:
    size = sized(settings)
    if size.case is None:
        raise UserError("This set has no cover, so it has no snaps to test. Print the coupon for its cones.")
    return ShutCase(size, size.case)


def _sample(shut: ShutCase, marks: int = 0) -> Sample:
    settings = shut.size.settings
    line, gap = printing.whole_lines(THREE_LINES, settings.nozzle), max(0.0, printing.overextrusion(settings.clearance))
    return Sample(cover=shut.case.cover, x=shut.case.x, line=line, stop_gap=gap + STOP_GAP, marks=marks)


def _part(name: str, title: str, recipe: Recipe) -> Part:
    return Part(name=name, title=title, recipe=recipe, copies={COLOR: 1})


def _clicked(
    moving: Piece, fixed: Piece, way: Vector, zones: tuple[Zone, ...], engagement: float
) -> Iterator[Requirement]:
    subject, one, other = f"{moving.part} on {fixed.part}", (moving,), (fixed,)
    yield Path("path", subject, moving=one, fixed=other, direction=way, hooks=zones)
    yield Play("step", f"free lift of {subject}", moving=one, fixed=other, directions=(way,), most=latch.MOST_LIFT)
    least, most = engagement - DEPTH_TOLERANCE, engagement + DEPTH_TOLERANCE
    yield Hooks(
        "step", f"hook of {subject}", moving=one, fixed=other, direction=way, zones=zones, least=least, most=most
    )


def _rim(shut: ShutCase, marks: int) -> _Step:
    sample = _sample(shut, marks)
    part = _part(f"rim-{marks}", f"The cover's rim, fit {marks}", Recipe(samples.clip, sample))
    clipped = Piece(part.name, COLOR, at(z=sample.clip_top, flip=True))
    zones = latch.barbs(sample.cover, shut.latches[:1])
    return _Step(part, tuple(_clicked(clipped, Piece("latch", COLOR), UP, zones, REACH - sample.cover.lip)))


def _arm(shut: ShutCase, marks: int) -> _Step:
    part = _part(f"arm-{marks}", f"A side of the X, fit {marks}", Recipe(samples.arm, _sample(shut, marks)))
    pressed, window = Piece(part.name, COLOR, shut.x.pose), Piece("window", COLOR, shut.cover.pose)
    return _Step(part, tuple(_clicked(pressed, window, DOWN, roof.hooks(shut.case.cover)[:2], shut.case.x.engagement)))


CLIPPING = phrase("Clip each rim over the long wall's button. Press the button, and lift the rim off.")
PRESSING = phrase("Press each arm, flat side up, into the piece with two hooks. The X has four such arms.")
JOINTS = ((LATCH_FIT, "rim", _rim, CLIPPING), (X_FIT, "arm", _arm, PRESSING))
ROUTES = (
    "",
    phrase("Then give your set the best of each:"),
    phrase("- In the customiser, choose it under “Your printer”, in “Snap test result”."),
    phrase("- If you have yet to build the set, add its flag to the command that does."),
    phrase("- If you have built it, add its flag to this, in its folder: {command}", command=BUILD_AGAIN),
    phrase("- If you have printed any of it, add its flag to this instead: {command}", command="ttt-models reprint ."),
)


def _flag(key: str, way: int, fit: float | None) -> str:
    if fit is None:
        return phrase("left out, as this joint can go no further")
    return f"--set {key}={fit:g}" if way else phrase("no flag, as it is right as it is")


def snap_test(settings: Settings, stepped: Stepper) -> Design:
    settings = settings.changed({TEXT.key: ""})
    shut, steps, outcomes = _shut(settings), list[_Step](), list[Outcome]()
    lines = [phrase("1. Print every piece as it lies, with the profile and filament that you will use for the set.")]
    for number, (setting, piece, make, trying) in enumerate(JOINTS, 2):
        lines.append(phrase("{number}. {step}", number=number, step=trying))
        lines.append(phrase("   Note which feels best:"))
        for marks, way in MARKS.items():
            ribs = phrase("{count} ribs", count=marks) if marks > 1 else phrase("1 rib")
            fit = stepped(setting.key, way) if way else settings[setting]
            lines.append(phrase("     {ribs}: {flag}", ribs=ribs, flag=_flag(setting.key, way, fit)))
            if fit is not None:
                steps.append(make(_shut(settings.changed({setting.key: fit})), marks))
                outcomes.append(Outcome(setting.key, way, fit, f"The {piece} with {ribs} is best"))
    length = 2 * shut.size.board.straight + 4 * shut.case.cover.latch.slit
    wall = _part("latch", "The board's wall", Recipe(samples.wall, _sample(shut)))
    parts = (
        replace(wall, footprint=rectangle(length, shut.case.cover.hood_width / 2, 0).points()),
        _part("window", "Two hooks of the roof", Recipe(samples.window, _sample(shut))),
        *(step.part for step in steps),
    )
    required = [requirement for step in steps for requirement in step.required]
    if settings.nozzle <= USUAL_NOZZLE and shut.size.board.pitch <= USUAL_PITCH:
        required.append(Weight("weight", "snap test", weighed=tuple(part.piece for part in parts), most=MOST_GRAMS))
    return Design(
        title=phrase("Snap test"),
        prefix="snap-test",
        settings=settings,
        printer=settings.printer,
        parts=parts,
        scenes={},
        requirements=tuple(required),
        overall="set",
        sizes={"set": (2 * shut.size.board.outside, 2 * shut.size.board.outside, shut.case.cover.top)},
        outcomes=tuple(outcomes),
        instructions=(*lines, *ROUTES),
    )
