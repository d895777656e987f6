"""The printed grid: four crosses, bars of one length, and eight ends. If a quarter fits the bed, it is one piece."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.outline import Corner, Outline, rectangle
from ttt_models.geometry.pose import Point, Pose, at, rotated_point, tidy
from ttt_models.sets.lawn.settings import SIZE
from ttt_models.sets.lawn.sizes import joint
from ttt_models.sets.lawn.sizes.joint import HALF_BAR, Joint
from ttt_models.settings.chosen import Settings
from ttt_models.settings.printer import SKIRT_ROOM

CROSS, BAR, END = "grid-cross", "grid-bar", "grid-end"
PEG_HOLE = 8.0
CROTCH = 1.5  # its radius, between the arms of a cross
MOST_BARS = 14  # between two crosses


class Arm(NamedTuple):
    end: Literal["tongue", "socket", "stop"]
    length: float  # from the segment's centre to its joint's middle, or to its finished tip


@dataclass(frozen=True, kw_only=True)
class Segment:
    joint: Joint
    arms: tuple[Arm, ...]  # along +x, then evenly anticlockwise

    def frames(self, end: str) -> list[Pose]:
        """At each end of one kind, looking out along its arm."""
        rotated = ((360 * index / len(self.arms), arm) for index, arm in enumerate(self.arms))
        return [at(turn=turn) @ at(arm.length) for turn, arm in rotated if arm.end == end]

    @property
    def pegs(self) -> list[Point]:
        tips = (frame.moved((-HALF_BAR, 0, 0))[:2] for frame in self.frames("stop"))
        return [*tips, *([(0.0, 0.0)] if len(self.arms) == 4 else [])]

    @property
    def outline(self) -> Outline:
        half, corners = HALF_BAR, list[Corner]()
        ends: dict[str, list[Corner]] = {
            "tongue": self.joint.tongue(),
            "socket": self.joint.socket(),
            "stop": [(0, -half, half - 1), (0, half, half - 1)],
        }
        for index, arm in enumerate(self.arms):
            crotch = ((half, half, CROTCH),) if len(self.arms) == 4 else ()
            side = (*((x + arm.length, y, radius) for x, y, radius in ends[arm.end]), *crotch)
            corners += Outline(side).rotated(360 * index / len(self.arms)).corners
        return Outline(tuple(corners))

    @property
    def footprint(self) -> tuple[Point, ...]:
        reach, side = {"tongue": joint.BARB + joint.OVERHANG, "socket": 0.0, "stop": 0.0}, self.joint.knuckle
        tips = ((arm.length + reach[arm.end], 360 * index / len(self.arms)) for index, arm in enumerate(self.arms))
        return tuple(rotated_point((length, y), turn) for length, turn in tips for y in (-side, side))


@dataclass(frozen=True, kw_only=True)
class Grid:
    pitch: float
    joint: Joint
    segments: dict[str, Segment]
    inner: int = 0  # bars between two crosses
    outer: int = 0  # and between a cross and an end

    @property
    def pieces(self) -> Pieces:
        """Four equal quarters: a cross, its two outer runs, and the run to the next cross."""
        arms, pieces = self.segments[CROSS].arms, []
        bar = 2 * self.segments[BAR].arms[0].length if BAR in self.segments else 0.0
        for quarter in range(4):
            hub = at(turn=90 * quarter) @ at(self.pitch / 2, self.pitch / 2)
            pieces.append(Piece(CROSS, "grid", hub))
            pieces += (
                Piece(BAR, "grid", hub @ at(turn=180) @ at(arms[2].length + (n + 0.5) * bar)) for n in range(self.inner)
            )
            for run in (hub @ at(turn=turn) @ at(arms[0].length) for turn in (0, 90) if END in self.segments):
                pieces += (Piece(BAR, "grid", run @ at((n + 0.5) * bar, turn=180)) for n in range(self.outer))
                pieces.append(
                    Piece(END, "grid", run @ at(self.outer * bar + self.segments[END].arms[0].length, turn=180))
                )
        return tuple(pieces)

    @property
    def joints(self) -> list[tuple[Piece, Piece]]:
        """Every different way in which a tongue meets a socket, seen from the joint's middle."""

        def ends(kind: str) -> list[tuple[Piece, Pose]]:
            return [
                (piece, piece.pose @ frame) for piece in self.pieces for frame in self.segments[piece.part].frames(kind)
            ]

        found = {}
        for (tongue, here), (socket, there) in product(ends("tongue"), ends("socket")):
            if math.hypot(here.x[3] - there.x[3], here.y[3] - there.y[3]) < 0.01:
                first, second = (piece._replace(pose=here.inverse() @ piece.pose) for piece in (tongue, socket))
                found[first.part, second.part, *(tidy(v, 4) for row in second.pose for v in row)] = (first, second)
        return list(found.values())


def sized(settings: Settings) -> Grid:
    pitch, bed, snap = settings[SIZE] / 3, settings.bed, joint.sized(settings)

    def segment(*arms: Arm) -> Segment:
        return Segment(joint=snap, arms=arms)

    quarter = segment(Arm("stop", pitch), Arm("stop", pitch), Arm("tongue", pitch / 2), Arm("socket", pitch / 2))
    if bed.suits(quarter.footprint, SKIRT_ROOM):
        return Grid(pitch=pitch, joint=snap, segments={CROSS: quarter})

    # A cross's tongue is as long as the shortest end, so that one length of bar serves inner and outer runs.
    finger_tips = snap.half + joint.WIDEST_GAP + snap.finger + joint.BARB + joint.OVERHANG  # of two arms must not meet
    socket = Arm("socket", max(HALF_BAR + CROTCH + snap.socket_length, finger_tips) + 0.5)
    tongue = Arm("tongue", snap.tongue_length + HALF_BAR + PEG_HOLE / 2)
    cross, run = segment(socket, socket, tongue, socket), pitch - socket.length - tongue.length
    counts = range(1, max(1, min(MOST_BARS, math.floor(run / (snap.tongue_length + snap.socket_length + 1)))) + 1)

    def grid(bars: int, *, long_end: bool) -> Grid:
        bar, end = run / bars, tongue.length + (run / bars if long_end else 0.0)
        segments = {
            CROSS: cross,
            BAR: segment(Arm("tongue", bar / 2), Arm("socket", bar / 2)),
            END: segment(Arm("tongue", end / 2), Arm("stop", end / 2)),
        }
        return Grid(pitch=pitch, joint=snap, segments=segments, inner=bars, outer=bars - long_end)

    def suits(trial: Grid, margin: float) -> bool:
        longest = max(2 * trial.segments[name].arms[0].length for name in (BAR, END)) + joint.BARB + joint.OVERHANG
        return bed.suits(rectangle(longest, 4 * snap.knuckle, 1).points(), margin)  # or a round bed takes one at a time

    trials = [grid(bars, long_end=long_end) for bars in counts for long_end in (True, False)]
    return next((trial for margin in (SKIRT_ROOM, 0.5) for trial in trials if suits(trial, margin)), trials[-1])
