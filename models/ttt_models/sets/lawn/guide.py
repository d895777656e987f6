"""The pictures and words of the lawn set's guide, card and customiser."""

from dataclasses import replace

from ttt_models.description.design import Card, Guide
from ttt_models.description.scene import Cord, Section, View, moved, upright
from ttt_models.geometry.pose import at
from ttt_models.sets.lawn import corded, joint, printed, tokens
from ttt_models.sets.lawn.description import Dimensions, dimensions
from ttt_models.settings.chosen import Settings

BLURB = "Classic noughts and crosses for the garden, with a grid that pegs down and pieces to place or toss."
ADVICE = (
    "ASA lasts best outdoors, and PETG does well. PLA suits the odd afternoon, but softens in hot sun or a closed car.",
    "Print every part as it lies in its file, with supports off and no brim. Nothing needs glue.",
    "It will not survive a foot across a hollow, a mower, or pieces thrown high onto paving.",
)
MOWN = 22.0  # mm of grass
FOOT = 304.8


def _game(size: Dimensions, title: str, rows: tuple[str, str, str] = ("", "", "")) -> View:
    """Tokens on the grid, from three rows such as "x.o", the far one first."""
    kinds, pitch = {"x": tokens.X, "o": tokens.RING}, size.grid.pitch
    played = (
        kinds[mark]._replace(pose=at((column - 1) * pitch, (1 - row) * pitch))
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark in kinds
    )
    return View(title, (*size.grid.pieces, *played), cords=size.cords, elevation=42)


def _card(size: Dimensions) -> Card:
    reach, feet = 1.3 * size.grid.pitch, 3 * size.grid.pitch / FOOT
    won = _game(size, "Three in a line wins", ("xo.", "ox.", "..x"))
    line = ((-reach, reach, 10.0), (reach, -reach, 10.0))
    won = replace(won, caption="A row, a column or a diagonal.", azimuth=0, elevation=62, lines=(line,))
    drawn = _game(size, "A cat's game", ("xox", "xoo", "oxx"))
    drawn = replace(drawn, caption="No line and no room: nobody scores.", azimuth=0, elevation=62)
    return Card(
        tagline="The classic game, big enough to walk round.",
        glance=(("Players", "2, or 2 teams"), ("Set-up", "2 minutes"), ("Space", f"{feet:.2g} x {feet:.2g} ft")),
        sections=(
            ("What you need", ("The grid, 5 Xs, 5 rings, and a level patch of ground.",)),
            (
                "Set up",
                (
                    "Lay out the grid on short grass, and peg down its ends.",
                    "Toss a coin for who has the Xs. The other side has the rings.",
                ),
            ),
            (
                "How to play",
                (
                    "X starts the first round. Take turns to put one piece in an empty cell.",
                    "Three of yours in a row, column or diagonal win the round.",
                    "A full grid with no line is a draw, known as a cat's game.",
                ),
            ),
            (
                "Scoring a match",
                (
                    "Agree a target. Each round won is one point, and the first side to the target takes the match.",
                    "Going first is an advantage, so swap who starts after every round.",
                ),
            ),
            (
                "The toss version",
                (
                    "Mark a line 4 to 6 ft (1.2 to 1.8 m) from the grid, or nearer for small children.",
                    "Throw from behind it. If your piece lands in an open cell, that cell is yours.",
                ),
            ),
        ),
        figures=(won, drawn),
        folds=(2, 2),
        stowage="Keep it with the pieces.",
    )


def _printed(grid: printed.Grid) -> tuple[tuple[View, ...], tuple[Section, ...]]:
    spread = tuple(moved([piece], at(0.2 * piece.pose.x[3], 0.2 * piece.pose.y[3]))[0] for piece in grid.pieces)
    labels = tuple((piece.pose.moved((0, 0, 0)), piece.part.removeprefix("grid-")[0].upper()) for piece in spread)
    where = "The four crosses (C) meet directly, long arms outward."
    if grid.inner:
        outer = f"{grid.outer} and an end (E)" if grid.outer else "an end (E)"
        where = (
            f"Four crosses (C), each with its T toward the next. {grid.inner} of the bars (B) go between each pair, "
        )
        where += f"and {outer} on each outer arm."
    (tongue, socket), hover = grid.joints[-1], 2.5 * joint.HEIGHT
    steps = (
        View("Lay out the segments", spread, caption=where, azimuth=0, elevation=89, labels=labels),
        View(
            "Join them from above",
            (socket, *moved([tongue], at(z=hover))),
            caption="Press each T into a socket until it clicks, either way up. Peg the grid down through its holes.",
            elevation=40,
            arrows=(((0, 0, 2.8 * hover), (0, 0, 1.6 * hover)),),
        ),
    )
    return steps, joint.sections(grid.joint, tongue, socket)


def _corded(grid: corded.Grid) -> tuple[tuple[View, ...], tuple[Section, ...]]:
    hub, reach = grid.hubs[-1], grid.fitting.hub_holes[-1] + grid.fitting.width
    middle = grid.pitch / 2

    def near_hub(cord: Cord) -> Cord:
        """Just the part of it that this hub holds, with a tail each side."""
        inside = [point for point in cord.points if max(abs(point[0] - middle), abs(point[1] - middle)) < reach]
        tails = [(middle + 2 * (x - middle), middle + 2 * (y - middle), z) for x, y, z in inside[:1] + inside[-1:]]
        return cord._replace(points=(*tails[:1], *inside, *tails[1:]))

    woven = tuple(cord for cord in map(near_hub, grid.cords) if cord.points)
    steps = (
        View(
            "Weave the hubs",
            (hub,),
            caption=f"Cut four lengths of {grid.cord:g} mm cord, {grid.cut_length:.0f} mm each, and seal their ends. "
            "Weave each down and up through two hubs: one cord over a hub's middle, and the other under.",
            cords=woven,
            elevation=40,
        ),
        View(
            "Space them, and add the ends",
            grid.pieces,
            caption=f"Feed the cord through until the hubs are {grid.pitch:.0f} mm apart, centre to centre. Weave on "
            f"each end with its tip {grid.pitch:.0f} mm from its hub's centre, and knot the tail. Peg it out taut.",
            cords=grid.cords,
            azimuth=0,
            elevation=60,
        ),
    )
    through = Section(
        title="A hub",
        caption="A cord goes through these four holes in turn. Its bends grip it when it is taut.",
        pieces=(hub,),
        frame=upright(middle, middle + 0.01, grid.fitting.thickness / 2),
        size=(2 * reach, 2 * reach / 1.48),
        gaps=(),
    )
    return steps, (through,)


def _carrying(size: Dimensions) -> tuple[View, ...]:
    if size.carrier is None:
        return ()
    hanging = moved((tokens.HOOK, *tokens.carried(size.token, size.carrier)), upright(0, 0, 0))
    caption = "All ten hang on the hook, each X by its hole."
    return (View("Carry the pieces", hanging, caption=caption, azimuth=48, elevation=14),)


def guide(settings: Settings) -> Guide:
    size = dimensions(settings)
    steps, sections = _corded(size.grid) if isinstance(size.grid, corded.Grid) else _printed(size.grid)
    game = _game(size, "In play", ("x.o", ".xo", "o.x"))
    loop = (
        () if size.carrier else ("To carry the pieces, tie a loop of cord through the rings and the hole in each X.",)
    )
    trial = () if size.cords else ("Print two segments first and try their joint before you print the rest.",)
    return Guide(
        blurb=BLURB,
        preview=replace(game, title="The set", azimuth=14, elevation=40, turf=MOWN),
        views=(
            game,
            _game(size, "Assembled"),
            replace(steps[0], title="Exploded", caption="", labels=(), elevation=42),
        ),
        steps=(*steps, *_carrying(size)),
        sections=sections,
        advice=(*ADVICE, *trial, *loop),
        card=_card(size),
        backdrop="#7fa85f",
    )
