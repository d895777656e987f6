"""case-top: the cover. It is drawn where it sits on the board, and then turned over to print roof down."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import shapely

from ttt_models.description.requirements import FACETING
from ttt_models.geometry import cq, flat
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.pose import Point
from ttt_models.geometry.solids import (
    around,
    block,
    extruded,
    lofted,
    mirrored,
    prism,
    rail,
    rotated,
    together,
    under_slope,
    upside_down,
)
from ttt_models.sets.tic_tac_three.parts import emblem, letters
from ttt_models.sets.tic_tac_three.sizes import x_lid
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER
from ttt_models.sets.tic_tac_three.sizes.cover import (
    CROWN,
    MITRE,
    OFF_THE_TABLE,
    OVERHANG,
    RING_ROOM,
    SHELLS,
    SHOULDER,
    Cover,
)
from ttt_models.sets.tic_tac_three.sizes.latch import CREST, WING

LEAD_IN = 0.35  # the chamfer that finds the board's wall
HOOD_CORNER = 3.0
HOOD_BROW = 2.0  # upright, above the lip
HOOD_LEAN, HOOD_NARROWING = 0.78, 0.2  # above that: back, and in at each side, for each millimetre up
ARCH_CORNER = 1.5
SHORT_OF_FLANK = 0.1  # a ring that met it would take twice as long to join
BESIDE_BARB = 0.05  # more than the cover's play, so that no barb lands on a catch


def _outside(cover: Cover) -> list[Point]:
    """(height, offset), from the table up."""
    crown = cover.top - CROWN[0]
    skirt = [(OFF_THE_TABLE, cover.skirt), (cover.shoulder - SHOULDER / OVERHANG, cover.skirt)]
    flank = [(cover.shoulder, cover.flank(cover.shoulder)), *cover.bands, (crown, cover.flank(crown))]
    return [*skirt, *flank, (cover.top, cover.flank(cover.top) - CROWN[1])]


def _inside(cover: Cover) -> list[Point]:
    """Likewise: room for the wall and for a risen holder, then the ledge, then one shell inside the flank."""
    board, drop = cover.board, MITRE * cover.shell

    def within(z: float) -> Point:
        return z - drop, cover.flank(z) - cover.shell

    wall = [(OFF_THE_TABLE, cover.gap + LEAD_IN), (OFF_THE_TABLE + LEAD_IN, cover.gap), (board.height, cover.gap)]
    if cover.skirt_height > board.height:
        wall += [(board.height, -board.wall), (cover.skirt_height, -board.wall)]
    ledge = [(cover.skirt_height, -cover.ledge), within(cover.ledge_top)]
    bands = [(z - drop, offset - cover.shell) for z, offset in cover.bands]
    return [*wall, *ledge, *bands, within(cover.ceiling + drop)]


def _shell(cover: Cover) -> cq.Workplane:
    """One profile, swept round the outline: from the ceiling down the inside, and back up the outside."""
    return lofted((z, cover.plan(z, offset)) for z, offset in (*reversed(_inside(cover)), *_outside(cover)))


def _arch(cover: Cover, *, height: float, start: float) -> cq.Workplane:
    """Round the button, from this offset outward. Its sides keep the cover in its place along the wall."""
    opening = rectangle(cover.latch.button + 2 * cover.guide, 2 * height, ARCH_CORNER)
    outside = cover.board.outside
    return prism(opening, outside + start, outside + cover.hood + 1).rotate((0, 0, 0), (1, 0, 0), -90)


def _hood_slopes(cover: Cover) -> cq.Workplane:
    """A wedge with the lean of the hood's upper part. A loft would do too, but takes four times as long to join."""
    brow, front, half = cover.hood_lip + HOOD_BROW, cover.board.outside + cover.hood, cover.hood_width / 2
    rise = (cover.hood - cover.flank(brow) + cover.shell) / (HOOD_LEAN - TAPER)  # until it has sunk into the flank
    top = brow + rise
    side = [(0, 0), (front + HOOD_LEAN * brow, 0), (front - HOOD_LEAN * rise, top), (0, top)]
    wide, narrow = half + HOOD_NARROWING * brow, half - HOOD_NARROWING * rise
    from_the_front = [(-wide, 0), (wide, 0), (narrow, top), (-narrow, top)]
    wedge = rail(side, width=4 * wide).intersect(rotated(rail(from_the_front, width=4 * front), 90), clean=False)
    return wedge.faces(">Y").edges("not #Z").fillet(HOOD_CORNER)


def _hood(cover: Cover) -> cq.Workplane:
    """It hides the pockets, guards the button, and is what a finger lifts."""
    outside = cover.board.outside
    upright = prism(rectangle(cover.hood_width, 2 * (outside + cover.hood), HOOD_CORNER), OFF_THE_TABLE, cover.top)
    # Its back ends half a shell inside the cover's outer face.
    back = [(outside + offset - cover.shell / 2, z) for z, offset in _outside(cover)]
    behind = rail([(-outside, 0), (back[0][0], 0), *back[1:], (-outside, cover.top)], width=2 * cover.hood_width)
    unwanted = together([behind, _arch(cover, height=cover.hood_lip, start=-outside / 2)])
    return _hood_slopes(cover).intersect(upright, clean=False).cut(unwanted, clean=False)


def _pockets(cover: Cover) -> cq.Workplane:
    """Each shares its barb's seat, and has a catch under the barb's wing. Below them a groove leaves the lip."""
    latch, outside, seat = cover.latch, cover.board.outside, cover.latch.seat - cover.slack
    crest, top = seat + cover.pocket, cover.board.height
    profile = [
        (outside, 0.0),
        (outside + cover.lip, 0.0),
        (outside + cover.lip, seat + cover.lip),
        (outside + cover.pocket, crest),
        (outside + cover.pocket, crest + CREST),
        (outside + cover.gap, top),
        (outside, top),
    ]
    pocket = rail(profile, width=cover.pocket_width, x=cover.pocket_middle)
    beside = min(cover.gap, cover.guide) + BESIDE_BARB
    depth = (outside + cover.lip, outside + cover.hood)
    catch = under_slope(x=latch.wing + beside, z=cover.wing_catch + beside, y=depth, size=2 * WING)
    return mirrored(pocket.cut(catch))


def _lips(cover: Cover) -> cq.Workplane:
    """A very loose skirt would leave the barbs too little to hook over, so the lips then stand out from it."""
    outside, half = cover.board.outside, cover.pocket_width / 2
    wider = cover.shell if cover.shell > SHELLS[1] else 0.0  # or a catch's end would be under two very wide lines
    across = (cover.pocket_middle - half, cover.pocket_middle + half + wider)
    return mirrored(
        block(x=across, y=(outside + cover.lip, outside + cover.skirt), z=(OFF_THE_TABLE, cover.board.height))
    )


def hooks(cover: Cover) -> cq.Workplane:
    """Two of the eight that hold the X against the roof."""
    frame, end = cover.frame, cover.ceiling - cover.frame.hook_height
    nib, behind, crest = frame.tip + x_lid.NIB, frame.back + frame.post, cover.ceiling - frame.crest
    profile = [
        (frame.back, cover.ceiling),
        (frame.tip, cover.ceiling - (frame.back - frame.tip)),
        (frame.tip, crest),
        (nib, end),
        (nib + frame.post_end, end),
        (behind, crest),
        (behind, cover.ceiling),
    ]
    hook = rail(profile, width=frame.hook_width, x=frame.hook_start + frame.hook_width / 2)
    # The room for the finger's end, whose floor is the catch.
    start, stop, catch = frame.hook_start - 1, frame.finger_tip + x_lid.END_GAP, cover.ceiling - x_lid.CATCH_DEPTH
    room = [
        (start, catch - (frame.finger_tip - start)),
        (stop, catch + x_lid.END_GAP),
        (stop, cover.top),
        (start, cover.top),
    ]
    pocket = cq.Workplane("XZ", origin=(0, frame.back, 0)).polyline(room).close().extrude(frame.post + x_lid.NIB)
    return mirrored(hook.cut(pocket, clean=False))


def _rings(cover: Cover) -> cq.Workplane:
    """Over the eight outer cells, as the holders go in either way round. Each ends short of the flank and the X."""
    ring, frame, pitch = cover.ring, cover.frame, cover.board.pitch
    tips = shapely.MultiPoint([(0, pitch), (pitch, pitch)])
    others = shapely.MultiPoint([(-pitch, pitch), (pitch, 0)])
    reach, side, middle = (each + RING_ROOM for each in (frame.half + x_lid.NOSE, frame.hook_end, frame.back_half))
    x_room = shapely.union_all([shapely.box(-a, -b, a, b) for a, b in ((reach, side), (side, reach), (middle, middle))])
    flat_offset = _inside(cover)[-1][1] - SHORT_OF_FLANK
    ceiling = shapely.Polygon(cover.plan(cover.ceiling, flat_offset).points())
    rings = flat.grown(tips, ring.radius + ring.wall) - flat.grown(tips | others, ring.radius) - x_room
    rounded = flat.opened(rings & ceiling, ring.wall - FACETING)
    return around(extruded(flat.regions(rounded), cover.ceiling - ring.depth, cover.ceiling, curved=True), 4)


@lru_cache(maxsize=3)
def _uncut(cover: Cover) -> cq.Shape:
    lips = [around(_lips(cover), 2)] if cover.lip < cover.gap else []
    added = together([around(_hood(cover), 2), around(hooks(cover), 4), _rings(cover), *lips])
    return _shell(cover).union(added, clean=False).findSolid()


def upright(cover: Cover) -> cq.Workplane:
    """As it sits on the board."""
    assert cover.window
    # Most of the work serves every text, emblem and depth of hook. Cutting and meshing mark a shape, hence the copy.
    plain = replace(cover, window=None, labels=(), lip=min(cover.lip, cover.gap))
    shell = cq.Workplane(obj=_uncut(plain).copy())
    latches = around(together([_arch(cover, height=cover.board.height, start=0), _pockets(cover)]), 2)
    window = emblem.window(cover.window, cover.ceiling, cover.top)
    return shell.cut(together([latches, window, letters.face_up(cover.labels, cover.top)]), clean=False)


def build(cover: Cover) -> cq.Workplane:
    return upside_down(upright(cover), top=cover.top)
