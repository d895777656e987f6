"""The pictures and words of the lawn set's guide, card and customiser."""

import math
from dataclasses import replace

from ttt_models.description.guide import Card, Guide, Section, View
from ttt_models.description.scene import Cord, Piece, moved, upright
from ttt_models.geometry.pose import at
from ttt_models.languages import phrase
from ttt_models.sets.lawn.checks import PEG, joint_gap
from ttt_models.sets.lawn.rules import RULES
from ttt_models.sets.lawn.sizes import corded, joint, printed, tokens
from ttt_models.sets.lawn.sizes.joint import BARB, HEIGHT, Joint
from ttt_models.sets.lawn.sizes.whole import Sizes, sized
from ttt_models.settings.chosen import Settings

BLURB = phrase("Classic noughts and crosses for the garden, with a grid that pegs down and pieces to place or toss.")
AS_IT_LIES = phrase("Print each part as it lies in its file, with supports off and no brim.")
FRAGILE = phrase(
    "It will not survive a foot across a hollow, a kick at a pegged arm, a mower, or pieces thrown high onto paving."
)
IN_PLA = phrase("PLA softens in hot sun or a closed car.")
LONG_CORDS = phrase("Long cords can strangle. Do not leave small children alone with them.")
MOWN = 22.0  # mm of grass
FOOT = 304.8


def _game(size: Sizes, title: str, rows: tuple[str, str, str] = ("", "", "")) -> View:
    """Tokens on the grid, from three rows such as "x.o", the far one first."""
    kinds, pitch = {"x": tokens.X, "o": tokens.RING}, size.grid.pitch
    played = (
        kinds[mark]._replace(pose=at((column - 1) * pitch, (1 - row) * pitch))
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark in kinds
    )
    return View(title, (*size.grid.pieces, *played), cords=size.cords, elevation=42)


def _card(size: Sizes) -> Card:
    side, reach = 3 * size.grid.pitch, 1.3 * size.grid.pitch
    line = ((-reach, reach, 10.0), (reach, -reach, 10.0))
    won = _game(size, phrase("Three in a line wins"), ("xo.", "ox.", "..x"))
    drawn = _game(size, phrase("A cat's game"), ("xox", "xoo", "oxx"))
    return Card(
        title=phrase("Giant tic-tac-toe"),
        tagline=phrase("The classic game, big enough to walk round."),
        players=phrase("2, or 2 teams"),
        youngest=4,
        minutes=10,  # for a match of three rounds
        set_up=phrase("2 minutes"),
        space=phrase("{feet:.2g} x {feet:.2g} ft", feet=side / FOOT, metres=side / 1000),
        sections=RULES,
        figures=(
            replace(
                won, caption=phrase("Across, down or from corner to corner."), azimuth=0, elevation=62, lines=(line,)
            ),
            replace(drawn, caption=phrase("No line and no room: nobody scores."), azimuth=0, elevation=62),
            *_carrying(size),
        ),
        warning=LONG_CORDS if size.cords else "",
    )


def _sections(joint: Joint, tongue: Piece, socket: Piece) -> tuple[Section, ...]:
    gap, width = joint_gap(joint, tongue, socket), 2 * joint.knuckle + 8
    return (
        Section(
            id="joint-from-above",
            title=phrase("The joint, from above"),
            caption=phrase(
                "The T cannot be pulled out along the ground. A finger at each side springs out as it goes down."
            ),
            pieces=(tongue, socket),
            frame=at(x=joint.root / 4, z=HEIGHT / 2),
            size=(1.48 * width, width),
            gaps=(gap,),
        ),
        Section(
            id="joint-end-on",
            title=phrase("The joint, end on"),
            caption=phrase("Each barb clicks into a notch, and holds up and down alike. A firm push parts them."),
            pieces=(tongue, socket),
            frame=at(BARB, turn=90) @ upright(0, 0, HEIGHT / 2),
            size=(width, width / 1.48),
            gaps=(gap,),
        ),
    )


def _printed(grid: printed.Grid) -> tuple[tuple[View, ...], tuple[Section, ...]]:
    spread = tuple(moved([piece], at(0.2 * piece.pose.x[3], 0.2 * piece.pose.y[3]))[0] for piece in grid.pieces)
    labels = tuple((piece.pose.origin, piece.part.removeprefix("grid-")[0].upper()) for piece in spread)
    where = phrase("The four crosses (C) meet directly, long arms outward.")
    if grid.inner:
        where = phrase(
            "Four crosses (C), each with its T toward the next. Bars (B): {inner} between each pair, and {outer} "
            "on each outer arm. Then an end (E) on each arm.",
            inner=grid.inner,
            outer=grid.outer,
        )
    (tongue, socket), hover = grid.joints[-1], 2.5 * joint.HEIGHT
    crosses = [piece for piece in grid.pieces if piece.part == printed.CROSS]
    reach = max(arm.length for arm in grid.segments[printed.CROSS].arms) + 2 * joint.REACH
    near = tuple(
        each._replace(pose=at(*(math.copysign(reach, row[3]) - row[3] for row in each.pose[:2])) @ each.pose)
        for each in crosses
    )
    steps = (
        View(
            phrase("Turn the crosses like this"),
            near,
            caption=phrase("Going round the middle cell, each has its T toward the next one's socket."),
            azimuth=0,
            elevation=89,
        ),
        View(phrase("Lay out the segments"), spread, caption=where, azimuth=0, elevation=89, labels=labels),
        View(
            phrase("Join them from above"),
            (socket, *moved([tongue], at(z=hover))),
            caption=phrase(
                "Press each T into a socket until it clicks, either way up. Peg the grid down through its holes."
            ),
            elevation=40,
            arrows=(((0, 0, 2.8 * hover), (0, 0, 1.6 * hover)),),
        ),
    )
    return steps, _sections(grid.joint, tongue, socket)


def _corded(grid: corded.Grid) -> tuple[tuple[View, ...], tuple[Section, ...]]:
    hub, reach = grid.hubs[-1], grid.fitting.hub_holes[-1] + grid.fitting.width
    middle = grid.pitch / 2

    def near_hub(cord: Cord) -> Cord:
        """Just the part of it that this hub holds, with a tail each side, in a colour that shows against it."""
        inside = [point for point in cord.points if max(abs(point[0] - middle), abs(point[1] - middle)) < reach]
        tails = [(middle + 2 * (x - middle), middle + 2 * (y - middle), z) for x, y, z in inside[:1] + inside[-1:]]
        return cord._replace(points=(*tails[:1], *inside, *tails[1:]), color="player1")

    end = max(grid.pieces, key=lambda piece: piece.pose.origin)

    def near_end(cord: Cord) -> Cord:
        tip, side, _ = end.pose.origin
        inside = [(x, y, z) for x, y, z in cord.points if x > tip - grid.pitch / 2 and abs(y - side) < 1]
        return cord._replace(points=(*((x - reach, y, z) for x, y, z in inside[:1]), *inside), color="player1")

    woven = tuple(cord for cord in map(near_hub, grid.cords) if cord.points)
    across = tuple(cord for cord in woven if abs(cord.points[0][0] - cord.points[-1][0]) > reach)
    steps = (
        View(
            phrase("Thread one cord"),
            (hub,),
            caption=phrase(
                "Cut four lengths of {cord} mm cord, {length:.0f} mm each, and seal their ends. "
                "Take one through a row of four holes in turn, as this hub is cut open to show.",
                cord=grid.cord,
                length=grid.cut_length,
            ),
            cords=across,
            cut=at(y=middle),
            azimuth=0,
            elevation=12,
        ),
        View(
            phrase("Weave the hubs"),
            (hub,),
            caption=phrase("Each cord goes through two hubs. One passes over a hub's middle, and the other under it."),
            cords=woven,
            elevation=40,
        ),
        View(
            phrase("Weave on the ends"),
            (end,),
            caption=phrase(
                "Take each tail through an end's holes in turn, and knot it. The large hole is for the peg. "
                "Its tip goes {pitch:.0f} mm from its hub's centre.",
                pitch=grid.pitch,
            ),
            cords=tuple(cord for cord in map(near_end, grid.cords) if cord.points),
            azimuth=0,
            elevation=32,
        ),
        View(
            phrase("Space them, and peg it out"),
            grid.pieces,
            caption=phrase(
                "Feed the cord through until the hubs are {pitch:.0f} mm apart, centre to centre. Peg it out taut.",
                pitch=grid.pitch,
            ),
            cords=grid.cords,
            azimuth=0,
            elevation=60,
        ),
    )
    return steps, ()


def _to_buy(size: Sizes) -> tuple[str, ...]:
    pegs = phrase("8 tent pegs, up to {thickness} mm thick.", thickness=PEG)
    if not isinstance(size.grid, corded.Grid):
        return (pegs,)
    metres = math.ceil(4 * size.grid.cut_length / 500) / 2
    return (phrase("{metres} m of {thickness} mm cord.", metres=metres, thickness=size.grid.cord), pegs)


def _carrying(size: Sizes) -> tuple[View, ...]:
    if size.carrier is None:
        return ()
    hanging = moved((tokens.CARRIER, *tokens.carried(size.token, size.carrier)), upright(0, 0, 0))
    caption = phrase("All ten hang on the hook, each X by its hole.")
    return (View(phrase("Carry the pieces"), hanging, caption=caption, azimuth=48, elevation=14),)


def guide(settings: Settings) -> Guide:
    size = sized(settings)
    steps, sections = _corded(size.grid) if isinstance(size.grid, corded.Grid) else _printed(size.grid)
    game = _game(size, "In play", ("x.o", ".xo", "o.x"))
    loop = phrase("To carry the pieces, tie a loop of cord through the rings and the hole in each X.")
    trial = phrase("Try two of the first segments together before you print the rest of the grid.")
    lasting = (
        phrase("ASA lasts best outdoors, and PETG does well. These files suit either.")
        if size.cords
        else phrase(
            "ASA lasts best outdoors, and PETG does well. Each needs files that are made for it: its springs differ."
        )
    )
    advice, care = [AS_IT_LIES], [FRAGILE]
    if size.cords:
        care.insert(0, LONG_CORDS)
    else:
        advice.append(trial)
    if settings.material.name == "PLA":
        advice += (IN_PLA, lasting)
    if not size.carrier:
        care.append(loop)
    return Guide(
        blurb=BLURB,
        preview=replace(game, id="set", title="The set", azimuth=14, elevation=40, turf=MOWN),
        views=(
            replace(game, id="in-play"),
            replace(_game(size, "Assembled"), id="assembled"),
            replace(steps[1], id="exploded", title="Exploded", caption="", labels=(), elevation=42),
        ),
        steps=(*steps, *_carrying(size)),
        sections=sections,
        advice=tuple(advice),
        care=tuple(care),
        to_buy=_to_buy(size),
        summary=BLURB,
        tags=("lawngame", "tictactoe", "outdoor", "garden", "kids", "supportless"),
        category="Outdoor Toys",
        roles={"grid": phrase("The grid"), "player1": phrase("Player 1"), "player2": phrase("Player 2")},
        card=_card(size),
        backdrop="#7fa85f",
    )
