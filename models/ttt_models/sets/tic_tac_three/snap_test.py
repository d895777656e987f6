"""The snap test: the real latch and one arm of the X, with their mates, cut from the real parts at three fits."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ttt_models.description.design import Design, Part, Recipe
from ttt_models.description.requirements import HOOK_TOLERANCE, Hooks, Path, Requirement, Travel, Weight
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.pose import UP, at
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.description import faults
from ttt_models.sets.tic_tac_three.dimensions import Board, Cover, Dimensions, dimensions
from ttt_models.sets.tic_tac_three.fields import LATCH_FIT, TEXT, X_FIT
from ttt_models.sets.tic_tac_three.mechanisms import latch, x_snap
from ttt_models.sets.tic_tac_three.mechanisms.x_snap import XLid
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import Setting

STEPS_APART = 2  # of `calibrate`: one is hard to feel
MARKS = {1: -1, 2: 0, 3: 1}  # ribs on a piece, and which way its fit moves
MOST_GRAMS = 15.0  # with a nozzle up to USUAL_NOZZLE, and a latch that is lifted
USUAL_NOZZLE = 0.5
COLOR = "case"


@dataclass(frozen=True, kw_only=True)
class Sample:
    """What a piece is cut from."""

    of: Board | Cover | XLid
    start: float  # where it is cut, along its wall or arm
    line: float  # the width of a mark
    marks: int = 0


def strip(size: Board | Cover) -> float:
    """From the centre to the strip that is kept of each latched wall. The two strips are then closed up."""
    return size.neck.post - 4.0


def skirt(cover: Cover) -> float:
    """How much of the cover is kept, from its rim."""
    return cover.neck.top - cover.neck.shoulder + 3.0


def _stepped(settings: Settings, field: Setting[float], way: int) -> float:
    """As far that way as still gives a set that works."""
    assert field.mend
    for hundredths in range(round(100 * STEPS_APART * field.mend.step), 0, -1):
        value = round(settings[field] + way * hundredths / 100, 3) + 0.0
        if field.low <= value <= field.high and not faults(settings.changed({field.key: value})):
            return value
    return settings[field]


def _part(name: str, title: str, builder: str, sample: Sample, size: Dimensions) -> Part:
    reach = size.neck.face - size.finger.root + 12
    return Part(
        name=name,
        title=title,
        recipe=Recipe(f"{__package__}.parts.samples:{builder}", sample),
        copies={COLOR: 1},
        footprint=rectangle(reach, 2 * (size.neck.face - strip(size.board)) + 8, 1).points(),
        height=size.neck.top + 3,
    )


def _snapped(subject: str, moving: Piece, fixed: Piece, zones: tuple[Zone, ...], hook: float) -> Iterator[Requirement]:
    yield Path("path", subject, moving=(moving,), fixed=(fixed,), direction=UP, hooks=zones)
    yield Travel(
        "step", f"free lift of {subject}", moving=(moving,), fixed=(fixed,), directions=(UP,), most=latch.MOST_LIFT
    )
    yield Hooks(
        "step",
        f"hook of {subject}",
        moving=(moving,),
        fixed=(fixed,),
        direction=UP,
        zones=zones,
        least=hook - HOOK_TOLERANCE,
        most=hook + HOOK_TOLERANCE,
    )


def snap_test(settings: Settings) -> Design:
    settings = settings.changed({TEXT.key: ""})
    size, line = dimensions(settings), printing.whole_lines(1.28, settings.nozzle)
    arm_start = size.x.root - max(2.2, printing.thinnest(settings.nozzle))
    parts = [
        _part(
            "latch", "The board's end", "board_end", Sample(of=size.board, start=size.finger.root - 5, line=line), size
        ),
        _part("window", "A window", "window", Sample(of=size.cover, start=arm_start, line=line), size),
    ]
    end, window = Piece("latch", COLOR), Piece("window", COLOR, at(z=size.height, flip=True))
    barbs = [zone for zone in latch.barbs(size.neck, size.finger) if zone.pose.x[3] > 0]
    closed_up = tuple(
        zone._replace(pose=at(y=-math.copysign(strip(size.board), zone.pose.y[3])) @ zone.pose) for zone in barbs
    )
    needs, latch_flags, x_flags = list[Requirement](), list[str](), list[str]()
    outcomes = {}
    for marks, way in MARKS.items():
        fits = {field.key: _stepped(settings, field, way) for field in (LATCH_FIT, X_FIT)}
        trial = dimensions(settings.changed(fits))
        rim = Sample(of=trial.cover, start=size.finger.barb - 7, line=line, marks=marks)
        arm = Sample(of=trial.x, start=arm_start, line=line, marks=marks)
        parts += [
            _part(f"rim-{marks}", f"The cover's rim, fit {marks}", "rim", rim, size),
            _part(f"arm-{marks}", f"An arm of the X, fit {marks}", "arm", arm, size),
        ]
        shut = Piece(f"rim-{marks}", COLOR, at(z=size.neck.shoulder + skirt(size.cover), turn=180, flip=True))
        pressed = Piece(f"arm-{marks}", COLOR, at(z=size.height - trial.x.sink, flip=True))
        needs += _snapped(f"{shut.part} on latch", shut, end, closed_up, trial.cover.ridge.hook)
        zones = x_snap.barbs(trial.x, size.height, arms=(180,))
        needs += _snapped(f"{pressed.part} in window", pressed, window, zones, trial.x.hook)
        ribs = f"{marks} rib{'s' if marks > 1 else ''}"
        for flags, field, piece in ((latch_flags, LATCH_FIT, "rim"), (x_flags, X_FIT, "arm")):
            outcomes[f"The {piece} with {ribs} is best"] = {field.key: fits[field.key]}
            flag = f"--set {field.key}={fits[field.key]:g}" if way else "nothing: it is right as it is"
            flags.append(f"     {ribs}: {flag}")
    if settings.nozzle <= USUAL_NOZZLE and size.finger.opens == "lift":
        needs.append(Weight("weight", "snap test", weighed=tuple(part.piece for part in parts), most=MOST_GRAMS))
    return Design(
        title="Snap test",
        prefix="snap-test",
        settings=settings,
        printer=settings.printer,
        parts=tuple(parts),
        scenes={},
        requirements=tuple(needs),
        overall="set",
        sizes={"set": (size.width, size.width, size.height)},
        outcomes=dict(sorted(outcomes.items())),
        instructions=(
            "1. Print all eight pieces as they lie, with the profile and filament that you will use for the set.",
            "2. Press each U-shaped rim onto the board's end, and pull it off. It has two of the case's four fingers,",
            "   so the case will feel twice as firm. For the rim that you like best, give `ttt-models calibrate`:",
            *latch_flags,
            "3. Lay each arm face down, and press the window over it, flat side down. The X is four times as firm.",
            "   For the arm that clicks in cleanly and does not rattle, give `ttt-models calibrate`:",
            *x_flags,
        ),
    )
