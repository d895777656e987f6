"""Cones nest, stand in their seats, and can be seen and held."""

import math
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, pairwise, product

from ttt_models.description.requirements import (
    FACETING,
    AnyTurn,
    Assembly,
    Drop,
    Face,
    Gap,
    Grip,
    InSight,
    Path,
    PushedHome,
    Requirement,
    Rim,
    Round,
    Slim,
    Space,
    Texture,
    Travel,
)
from ttt_models.description.scene import Piece, Pieces, band
from ttt_models.geometry.pose import SIDEWAYS, UP
from ttt_models.sets.tic_tac_three.carving.blank import Blank, blank
from ttt_models.sets.tic_tac_three.carving.sketch import features
from ttt_models.sets.tic_tac_three.layout import BOARD, Table
from ttt_models.sets.tic_tac_three.players import Player
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.cones import GRIPPED, LEAST_GAP, LEAST_GRIP, LEAST_RIM, TAPER, TIP_RADIUS
from ttt_models.sets.tic_tac_three.teams import FLUTED, PLAIN
from ttt_models.settings.own import OWN

LEAST_FLANK_GAP = 0.15
# Fat walls close the gap at the flanks, but also stop the tip sooner at the roof, which opens it again in part.
WEDGING = math.cos(cones.FLANK) - math.sin(cones.FLANK) / math.tan(cones.ROOF)
LEAST_STAND_OFF = 1.0  # of a cone from the floor, over one that it must not cover
LEAST_FLUTE = 0.15  # a fingertip feels far less, but a printer's own ripples come near this
MOST_RISE = 3.0  # of anything in the closed case
MOST_WANDER = 3.0  # of a cone from its cell's centre, so that a larger one dropped on the cell covers it
LEAST_ROOM = 0.5  # round the largest cone, between the ribs
# A smaller cone only has to drop into its terrace, which takes a sliding gap: 0.1 mm, and both walls 0.1 mm fat.
# The largest is steered between ribs on every side, by a hand that cannot see them.
LEAST_SEAT_ROOM = 0.3
MOST_HIDDEN = 100 / 3  # per cent of the smallest cone, by the wall
HAIR = 0.05  # above a face that pieces rest on, so that resting is not taken for rubbing
FIRST_LAYER = 0.2

TITLES = {
    "nest": "Cones cover smaller cones",
    "nest-order": "Cones cover no larger cone",
    "no-jam": "Cones cannot wedge",
    "captive": "Nothing comes loose in the case",
    "grip": "Fingers can hold the cones",
    "face": "Faces can be read",
    "touch": "Owners can be felt",
    "board": "Cones fit the board",
    "seat": "Cones stand in the middle of a cell",
    "space": "How far your cones leave the usual space",
    "sight": "The wall hides little",
}


def nesting(table: Table, small: Piece, large: Piece) -> Gap:
    least = max(LEAST_GAP, cones.gap(table.size.settings) - FACETING)
    subject = f"{large.part} over {small.part}"
    return Gap("nest", subject, moving=(large,), fixed=(small,), least=least, joint="nest")


def _stacking(table: Table, kinds: list[list[Piece]]) -> Iterator[Requirement]:
    # A cone clears a nested stack exactly when it clears each cone of it, as they all share one floor.
    for small, large in (pair for sizes in combinations(kinds, 2) for pair in product(*sizes)):
        yield (gap := nesting(table, small, large))
        subject = f"{gap.subject}, turned any way"
        yield AnyTurn("nest", subject, moving=(large,), fixed=(small,), least=LEAST_GAP)
        yield Path("path", gap.subject, moving=(large,), fixed=(small,), direction=UP)
    for small, large in (pair for sizes in combinations_with_replacement(kinds, 2) for pair in product(*sizes)):
        subject = f"{small.part} stays off the floor over {large.part}"
        yield Drop("nest-order", subject, moving=(small,), fixed=(large,), least=LEAST_STAND_OFF)
    for small, large in (pair for sizes in pairwise(kinds) for pair in product(*sizes)):
        inner, outer = (small,), (large,)
        subject = f"flanks of {small.part} pushed into {large.part}"
        yield PushedHome(
            "no-jam",
            subject,
            moving=inner,
            fixed=outer,
            least=LEAST_FLANK_GAP,
            tip=TIP_RADIUS,
            joint="nest",
            closes=WEDGING,
        )
        subject = f"rise of {small.part} in {large.part}"
        yield Travel("captive", subject, moving=inner, fixed=outer, directions=(UP,), most=MOST_RISE)


def _face(player: Player, size: int, cone: Blank) -> Iterator[Face]:
    if (drawn := player.face(cone)) is not None:
        piece, top = player.cone(size), cone.height / 2 if player.carving.raised else cone.stripes[0]
        profile = (cone.at(cone.foot + HAIR, cone.depth / 2), cone.at(top - HAIR, cone.depth / 2))
        yield Face(
            "face", piece.part, piece=piece, profile=profile, features=features(drawn), raised=player.carving.raised
        )


def _each_cone(table: Table) -> Iterator[Requirement]:
    for (size, cone), player in product(enumerate(table.size.cones), table.distinct):
        each = player.cone(size)
        yield Rim("wall", f"rim of {each.part}", piece=each, least=LEAST_RIM)
        if table.size.settings[OWN]:
            outside = (cone.at(0), cone.at(cone.tip_centre), (TIP_RADIUS / 2, cone.height))
            hollow = ((cone.mouth, 0), (cone.mouth - cone.knee * TAPER, cone.knee), (0, cone.apex))
            yield Space("space", each.part, piece=each, outside=outside, hollow=hollow)
        subject = f"chord error of {each.part}"
        yield Round("mesh", subject, piece=each, centre=(0, 0), z=FIRST_LAYER, reach=2 * cone.radius)
        bands = cone.bands if player.banded else 0
        yield Grip("grip", each.part, piece=each, upper=GRIPPED, least=LEAST_GRIP, bands=bands)
        yield from _face(player, size, blank(cone, table.size.settings))
        for other in (other for other in table.distinct if (player.team, other.team) == (FLUTED, PLAIN)):
            subject, z = f"flutes of {each.part}", cone.steps[0] / 2
            yield Texture("touch", subject, grooved=each, smooth=other.cone(size), z=z, least=LEAST_FLUTE)


def full_boards(table: Table) -> dict[str, Pieces]:
    """Nine of the largest cone, by the name of the scene."""
    names = ("board", "second-board", "third-board")
    return {name: (BOARD, *table.full_board(player)) for name, player in zip(names, table.distinct, strict=False)}


def _on_the_board(table: Table) -> Iterator[Requirement]:
    board, sizes = table.size.board, range(len(table.size.cones))
    for scene, (_, largest, *_) in full_boards(table).items():
        yield Assembly("board", "full board", scene=scene, counts=((BOARD.part, 1), (largest.part, 9)))
    for player, size in product(table.distinct, sizes):
        middle, corner = (table.played(player, size=size, column=place, row=place) for place in (0, 1))
        name, above = middle.part, band(board.seat(size) + HAIR, board.height + 1)
        seated, room = (table.full_board(player), LEAST_ROOM) if size == sizes[-1] else ((middle,), LEAST_SEAT_ROOM)
        yield Gap("board", f"room round {name} in its seat", moving=seated, fixed=(BOARD,), least=room, within=above)
        yield Slim("board", f"reach of {name} toward the next cell", piece=player.cone(size), most=board.pitch / 2)
        for cone, directions in ((corner, SIDEWAYS[::2]), (middle, SIDEWAYS[1::2])):
            subject = f"wander of {name} from its cell's centre"
            yield Travel("seat", subject, moving=(cone,), fixed=(BOARD,), directions=directions, most=MOST_WANDER)
        yield InSight("sight", f"share of {name} that the wall hides", piece=middle, screen=BOARD, most=MOST_HIDDEN)


def requirements(table: Table) -> Iterator[Requirement]:
    kinds = [[player.cone(size) for player in table.distinct] for size in range(len(table.size.cones))]
    yield from _stacking(table, kinds)
    yield from _each_cone(table)
    yield from _on_the_board(table)
