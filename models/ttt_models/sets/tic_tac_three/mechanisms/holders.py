"""The holders: a tray of posts for each player, which the closed case keeps from rising."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ttt_models.description.requirements import FACETING, Gap, Path, Play, Requirement, Round, Travel
from ttt_models.description.scene import Section, band, moved, upright
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.pose import SIDEWAYS, UP, at
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.fields import COUNTS, HOLDER_FIT, SIZES
from ttt_models.sets.tic_tac_three.mechanisms.board import Field, Neck
from ttt_models.sets.tic_tac_three.mechanisms.cones import FLANK, LOOSE, MOST_RISE, TAPER, TIP_RADIUS, Cone
from ttt_models.sets.tic_tac_three.mechanisms.latch import SLOT
from ttt_models.settings.chosen import Fault, Settings

if TYPE_CHECKING:
    from ttt_models.sets.tic_tac_three.layout import Layout

PLATE = 1.2
POST_HEIGHT = 12.0
INSET = 1.0  # of the posts from the cells' centres, which keeps the cones clear of the latch's fingers
TALLEST_GRIP = 40.0

# What a holder must do. These are as printed.
MOST_PLAY = 1.0  # in the board
MOST_POST_PLAY = 2.0  # of the smallest cone on its post


@dataclass(frozen=True, kw_only=True)
class Post:
    x: float
    pedestal: float  # its height above the plate
    pedestal_radius: float
    radius: float  # at the foot
    height: float


@dataclass(frozen=True, kw_only=True)
class Holder:
    """Its origin is the board's centre: the posts stand over the far row of cells, and the grip nearer the middle."""

    half: float  # from the board's centre to its wall
    corner: float  # the radius inside the board's corners
    ear: float  # from the middle, along the far edge, to where an ear reaches into the corner
    row: float  # from the centre to the posts
    near: float  # and to the plate's near edge
    gap: float
    plate: float  # its thickness, and that of a hollow post
    posts: tuple[Post, ...]
    grip_width: float
    grip_height: float
    grip_thickness: float

    @property
    def grip_y(self) -> float:
        return self.row / 4

    @property
    def outline(self) -> Outline:
        edge, far, tab = self.half - self.gap, self.half - SLOT, self.grip_width / 2 + 1.5
        ease = min(4.0, self.near / 4)
        right = (
            (tab, self.gap / 2, ease),
            (tab, self.near, ease),
            (edge, self.near, ease),
            (edge, edge, self.corner - self.gap),
            (self.ear, edge, 0.5),
            (self.ear - 1.0, far, 0.5),
        )
        return Outline((*right, *((-x, y, radius) for x, y, radius in reversed(right))))


def stacks(settings: Settings) -> tuple[tuple[int, ...], ...]:
    """The sizes on each post, innermost first. Of three stacks, the shortest goes in the middle."""
    counts = settings[COUNTS]
    found = [tuple(size for size, count in enumerate(counts) if count > level) for level in range(max(counts))]
    return tuple(found[::2] + found[1::2])


def plate(settings: Settings, field: Field) -> float:
    return max(round(min(max(PLATE, field.half / 60), 2 * PLATE), 1), printing.thinnest(settings.nozzle))


def post_gap(settings: Settings) -> float:
    return settings.clearance + LOOSE + settings[HOLDER_FIT]


def sized(settings: Settings, cones: tuple[Cone, ...], field: Field, neck: Neck, *, tips: float) -> Holder:
    """Every stack stands on a pedestal that brings its tip to `tips` above the plate, so that none can hop off."""
    fit, posts = settings[HOLDER_FIT], []
    places = {1: (0,), 2: (-1, 1), 3: (-1, 0, 1)}[len(stacks(settings))]
    for place, stack in zip(places, stacks(settings), strict=True):
        if stack[0] == 0:
            radius, narrowest = cones[0].mouth - post_gap(settings) / math.cos(FLANK), max(1.5, settings.nozzle + 0.5)
        else:  # the post stands in for the next smaller cone, so `fits.nest` never reaches the holder
            radius, narrowest = cones[stack[0] - 1].radius - fit / math.cos(FLANK), TIP_RADIUS
        outer = cones[stack[-1]]
        posts.append(
            Post(
                x=place * (field.pitch - INSET),
                pedestal=round(tips - outer.height, 6),
                pedestal_radius=outer.radius - 0.6,
                radius=radius,
                height=min(POST_HEIGHT, (radius - narrowest) / TAPER),
            )
        )
    return Holder(
        half=field.half,
        corner=neck.corner - (neck.face - field.half),
        ear=neck.post + 0.5,
        row=field.pitch - INSET,
        near=field.pitch / 2 - INSET,
        gap=settings.clearance + printing.SLIDE + fit,
        plate=plate(settings, field),
        posts=tuple(posts),
        grip_width=min(44.0, 0.8 * field.pitch),
        grip_height=min(TALLEST_GRIP, 0.72 * tips),
        grip_thickness=printing.whole_lines(max(1.7, 1.4 * plate(settings, field)), settings.nozzle),
    )


def faults(holder: Holder) -> Iterator[Fault]:
    if min(post.height for post in holder.posts) < MOST_RISE + 0.6:
        yield Fault((*SIZES, HOLDER_FIT), "the smallest cone has no room for a post that would keep it in place")


def _post_gaps(layout: "Layout") -> Iterator[Gap]:
    size = layout.size
    for stack, sizes in zip(layout.stacks(1), size.stacks, strict=True):
        # A post that stands in for a cone has that cone's gap, which `fits.nest` may have narrowed.
        drawn = size.nest_gap + size.settings[HOLDER_FIT] if sizes[0] else post_gap(size.settings)
        yield Gap(
            "path",
            f"gap round the post of cone-case in {stack[0].part}",
            fix="raise fits.holder",
            moving=stack[:1],
            fixed=(layout.holder(1),),
            least=drawn - FACETING,
            within=band(stack[0].pose.z[3] + 0.05, size.height),
            joint="holder",
        )


def requirements(layout: "Layout") -> Iterator[Requirement]:
    size, roof, looser, tighter = layout.size, (layout.cover, layout.x), "raise fits.holder", "lower fits.holder"
    for player in (0, 1):
        holder, loaded, beside = (
            (layout.holder(player),),
            layout.loaded(player),
            (layout.board, layout.holder(1 - player)),
        )
        yield Gap(
            "path",
            "gap round cone-case in case-bottom",
            fix=looser,
            moving=holder,
            fixed=beside,
            least=size.holder.gap - FACETING,
            within=band(size.field.deck + 0.05, size.neck.top),
            joint="holder",
        )
        others = (layout.board, *layout.loaded(1 - player))
        yield Path("path", "loaded cone-case into case-bottom", fix=looser, moving=loaded, fixed=others, direction=UP)
        yield Travel(
            "captive", "rise of a loaded cone-case", moving=loaded, fixed=roof, directions=(UP,), most=MOST_RISE
        )
        for stack in layout.stacks(player):
            subject = f"rise of {'+'.join(cone.part for cone in stack)}"
            yield Travel("captive", subject, moving=stack, fixed=roof, directions=(UP,), most=MOST_RISE)

    holder, beside = (layout.holder(1),), (layout.board, layout.holder(0))
    yield Play(
        "captive", "play of cone-case", fix=tighter, moving=holder, fixed=beside, directions=SIDEWAYS, most=MOST_PLAY
    )
    yield from _post_gaps(layout)
    for stack, sizes, post in zip(layout.stacks(1), size.stacks, size.holder.posts, strict=True):
        names, rest = "+".join(cone.part for cone in stack), tuple(p for p in layout.loaded(1) if p not in stack)
        yield Path("path", f"{names} onto its post", fix=looser, moving=stack, fixed=rest, direction=UP)
        yield Travel(
            "captive",
            f"slide of risen {names} on its post",
            fix=tighter,
            moving=moved(stack[:1], at(z=MOST_RISE)),
            fixed=holder,
            directions=SIDEWAYS[::2],
            most=size.cones[sizes[0]].radius,
        )
        if sizes[0] == 0:
            subject = f"play of {stack[0].part} on its post"
            yield Play(
                "captive",
                subject,
                fix=tighter,
                moving=stack[:1],
                fixed=holder,
                directions=SIDEWAYS[:1],
                most=MOST_POST_PLAY,
            )
        yield Round(
            "mesh",
            "chord error of cone-case",
            piece=layout.holder(1)._replace(pose=at()),
            centre=(post.x, size.holder.row),
            z=size.holder.plate + post.pedestal + 0.2,
            reach=post.radius + 1,
        )


def section(layout: "Layout") -> Section:
    size = layout.size
    return Section(
        title="A stack on its post",
        caption="In the closed case the roof is too near for a stack to rise off its post.",
        pieces=(layout.board, layout.cover, layout.holder(1), *layout.stacks(1)[0]),
        frame=upright(size.holder.posts[0].x, size.holder.row + 0.01, size.height / 2),
        size=(1.65 * size.height, 1.12 * size.height),
        gaps=(next(_post_gaps(layout)),),
    )
