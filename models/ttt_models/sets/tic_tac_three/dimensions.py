"""Every size of the set: the mechanisms, in the order in which each follows from the last."""

import math
from dataclasses import dataclass, replace

from ttt_models.geometry.lettering import Label
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.fields import COUNTS
from ttt_models.sets.tic_tac_three.mechanisms import board, cones, holders, inscription, latch, x_snap
from ttt_models.sets.tic_tac_three.mechanisms.board import Field, Neck
from ttt_models.sets.tic_tac_three.mechanisms.cones import Cone
from ttt_models.sets.tic_tac_three.mechanisms.holders import Holder
from ttt_models.sets.tic_tac_three.mechanisms.inscription import Strip
from ttt_models.sets.tic_tac_three.mechanisms.latch import Finger, Ridge
from ttt_models.sets.tic_tac_three.mechanisms.x_snap import Window, XLid
from ttt_models.settings.chosen import Settings

ROOF = 1.21  # under an engraving it still has two lines
HEADROOM = 1.6  # above the packed tips; the rules card takes up most of it
HEADROOM_UNDER_X = 2.95  # in a case so small that the X's arms reach over the corner stacks
WALL = 3.3  # the board's, near enough to size the X by
LOWEST_TIPS = 29.8  # above the holder's plate: tiny cones are raised, to leave room for a grip and the card
CROWN = math.radians(38)  # the slopes between the crown's steps, from the vertical
CROWN_STEPS = 3
THIN_WALL = 1.28


@dataclass(frozen=True, kw_only=True)
class Board:
    field: Field
    neck: Neck
    finger: Finger
    side_wall: float  # its thickness where there is no latch, which leaves a bay for the rules card
    line: float  # the width of a grip rib

    @property
    def foot(self) -> float:
        """How far the feet reach beyond the neck: to the outside of an untuned cover."""
        return printing.FREE_GAP * 2 + printing.SLIDE + self.finger.wall

    @property
    def bay(self) -> float:
        """Half the length of the bay. Beyond it the wall is thick, so that the cover's ridges can pass outside it."""
        return self.finger.barb - latch.RIDGE_LENGTH / 2 - latch.TIP_GAP - self.side_wall


@dataclass(frozen=True, kw_only=True)
class Cover:
    """Printed roof down: z runs from the outside of the roof to the rim."""

    neck: Neck
    height: float
    wall: float
    gap: float
    roof: float
    step: float  # the height of each slope of the crown, and of the riser after it
    arch_top: float  # above the table
    ridge: Ridge
    window: Window
    labels: tuple[Label, ...]


@dataclass(frozen=True, kw_only=True)
class Dimensions:
    settings: Settings
    cones: tuple[Cone, ...]
    stacks: tuple[tuple[int, ...], ...]
    nest_gap: float
    board: Board
    holder: Holder
    cover: Cover
    x: XLid
    strip: Strip
    hanging: float  # grams that the latch carries, on the heavy side

    @property
    def field(self) -> Field:
        return self.board.field

    @property
    def neck(self) -> Neck:
        return self.board.neck

    @property
    def finger(self) -> Finger:
        return self.board.finger

    @property
    def height(self) -> float:
        return self.neck.shoulder + self.cover.height

    @property
    def width(self) -> float:
        return 2 * (self.neck.face + max(self.cover.gap + self.cover.wall, self.board.foot))


def _hanging_grams(settings: Settings, sizes: tuple[Cone, ...], field: Field, layer_height: float) -> float:
    """A coarse bound from above, by which the latch is drawn. The check weighs the meshes."""
    flat, side = 2 * printing.SOLID_LAYERS * layer_height, 2 * printing.shell(settings.nozzle)
    area = (2 * field.half + 8) ** 2
    board = printing.plastic(
        area * (field.level + 1.5), area * min(flat, field.level) + 10 * field.half * field.sight_line * side
    )
    trays = 0.75 * area * holders.plate(settings, field) / 1000
    counted = list(zip(sizes, settings[COUNTS], strict=True))
    shells = sum(
        2 * count * math.pi * cone.radius * cone.height * min(cone.radius - cone.mouth, side + 0.3)
        for cone, count in counted
    )
    tips = sum(2 * count * math.pi / 3 * ((cone.height - cone.apex) * cones.TAPER + 3) ** 3 for cone, count in counted)
    stands = sum(
        2 * math.tau * sizes[stack[-1]].radius * (sizes[-1].height - sizes[stack[-1]].height + 4) * side
        for stack in holders.stacks(settings)
    )
    return settings.material.density * (board + trays + (shells + tips + stands) / 1000)


def dimensions(settings: Settings) -> Dimensions:
    sizes, nozzle = cones.sized(settings), settings.nozzle
    field = board.field(settings, sizes)
    untuned = cones.sized(settings.untuned())
    # The layer height changes no part, so the latch is drawn for half the nozzle.
    nominal = _hanging_grams(settings, untuned, field, max(0.2, nozzle / 2))
    hanging = _hanging_grams(settings, sizes, field, settings.layer_height)

    tips, roof = max(sizes[-1].height, LOWEST_TIPS), max(ROOF, 2 * nozzle + inscription.DEPTH + 0.01)
    window = x_snap.window(settings, case=2 * (field.half + WALL), roof=roof)
    crowded = window.length / 2 + window.flare + cones.TIP_RADIUS > math.sqrt(2) * (field.pitch - holders.INSET)
    top = field.deck + holders.plate(settings, field) + tips + (HEADROOM_UNDER_X if crowded else HEADROOM) + roof
    neck, finger = latch.sized(settings, field, hanging=nominal, cover=top - latch.FOOT)
    step = min(0.04 * top, (neck.corner - 1) / (CROWN_STEPS * math.tan(CROWN)))

    x = x_snap.sized(settings, window)
    if crowded:  # a deep barb loses the start of its ramp, and the window's chamfer leads it in
        x = replace(x, height=min(x.height, roof + HEADROOM_UNDER_X - x.sink - 0.05))

    flat = neck.face + finger.wall - CROWN_STEPS * step * math.tan(CROWN)
    near = max(y for _, y in window.outline(longer=window.flare, wider=0.5).points()) + 1.5
    strip = Strip(width=2 * (flat - max(4.0, 0.1 * flat)), depth=flat - 2 - near, middle=(near + flat - 2) / 2)
    return Dimensions(
        settings=settings,
        cones=sizes,
        stacks=holders.stacks(settings),
        nest_gap=cones.gap(settings),
        board=Board(
            field=field,
            neck=neck,
            finger=finger,
            side_wall=printing.whole_lines(THIN_WALL, nozzle),
            line=printing.whole_lines(1.7, nozzle),
        ),
        holder=holders.sized(settings, sizes, field, neck, tips=tips),
        cover=Cover(
            neck=neck,
            height=top - neck.shoulder,
            wall=finger.wall,
            gap=latch.gap(settings),
            roof=roof,
            step=step,
            arch_top=max(field.sight_line + 2.5, neck.shoulder + 7),
            ridge=latch.ridge(settings, finger, hanging),
            window=window,
            labels=inscription.labels(settings, strip),
        ),
        x=x,
        strip=strip,
        hanging=hanging,
    )
