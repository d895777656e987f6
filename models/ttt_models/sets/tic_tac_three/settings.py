"""The settings that belong to Tic Tac Three."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ttt_models.errors import Message, said
from ttt_models.languages import phrase
from ttt_models.sets.tic_tac_three import teams
from ttt_models.settings.schema import (
    NO_FOURTH,
    PLAYER_COLORS,
    PLAYERS,
    Setting,
    Symptoms,
    choice,
    color,
    length,
    switch,
)

SYMBOLS = (("\u2665", "heart"), ("\u2605", "star"))

PLAYER_COUNT = Setting(
    key="players",
    kind="integer",
    default=2,
    label="Players",
    help="Three have two cones of each size, and may move them. They use the same board and cover.",
    low=2,
    high=len(PLAYERS),
    step=1,
    choices=("2", "3"),
    otherwise=NO_FOURTH,
    personal=True,
)
WITH_THREE = (PLAYER_COUNT.key, 3)
PLACING, MOVING = "placing", "moving"
RULES = choice(
    "card.rules",
    choices=(PLACING, MOVING),
    label="Rules",
    help="The card's main game. A played cone stays put in placing, and not in moving, which is the default for three.",
)
SCALE = Setting(
    key="scale",
    kind="number",
    default=1.0,
    label="Scale",
    help="Multiplies the cone diameters. Walls and gaps keep their size.",
    low=0.25,
    high=5,
)
DIAMETERS = Setting[tuple[float, ...]](
    key="cones.diameters",
    kind="numbers",
    default=(20.0, 26.0, 32.0),
    label="Cone diameters",
    help="Each cone's diameter at the base, smallest first. The board, case and holders follow.",
    low=8,
    high=200,
    step=0.5,
    unit="mm",
    count=(2, 4),
)
COUNTS = Setting[tuple[int, ...]](
    key="cones.counts",
    kind="integers",
    default=(3, 3, 2),
    label="Cone counts",
    help="Cones of each size per player. For three players the default is two of each.",
    low=1,
    high=3,
    step=1,
    count=(2, 4),
    otherwise="A player has at most three stacks, as a holder has three posts",
)
TEAMS = tuple(
    Setting(
        key=f"teams.player{number}",
        personal=True,
        kind="emblem",
        default=teams.PLAIN,
        label=f"Player {number}'s team",
        help="The form of this player's cones, or a mark of their own to carve on them.",
        choices=teams.NAMES,
        gallery=tuple(teams.COLORS.items()),
        spellings=(*((f"{name}s", name) for name in teams.NAMES), *SYMBOLS),
        only_with=WITH_THREE if number == 3 else None,
    )
    for number in PLAYERS
)
COLORS = (*PLAYER_COLORS[:2], replace(PLAYER_COLORS[2], only_with=WITH_THREE))
TACTILE = switch(
    "cones.tactile",
    label="Tactile cones",
    help="In place of plain cones, gives player 2 fluted ones and player 3 swirls, so that owners can be felt.",
    personal=True,
)
COVER = switch(
    "case.cover",
    default=True,
    label="Carrying case",
    help="Makes the cover, the X and the holders. Without them the set is a plain board and the cones.",
)
INLAY = switch(
    "lid.inlay",
    label="Inlaid letters",
    help="Also makes the letters a body in player 1's colour, for a multi-material printer.",
    personal=True,
)
TEXT = Setting(
    key="lid.text",
    personal=True,
    kind="text",
    default="",
    label="Lid text",
    help=said(
        "Engraved on the cover, or under the board if there is none. ",
        Message.either("`\\n`", on_page="Enter"),
        " starts a second line, and emoji work.",
    ),
    count=(1, 2),
    high=80,
)
EMBLEM = Setting(
    key="lid.emblem",
    personal=True,
    kind="emblem",
    default="x",
    label="Emblem",
    help="The picture in the middle of the cover. The part is still called case-x.",
    choices=("x", "o", "heart", "star"),
    spellings=(("0", "o"), *SYMBOLS),
)
TURN = choice(
    "lid.turn",
    personal=True,
    label="Turn the emblem",
    help="Degrees clockwise, for a picture that lies on its side.",
    choices=("0", "90", "180", "270"),
    spellings=(("-90", "270"), ("360", "0")),
    adjusts=EMBLEM.key,
)
CASE_COLOR = color("case", default="#ebe6da", label="The case")
GROUND = color(
    "ground",
    label="The emblem's ground",
    help="A second colour for what is sunk in the emblem. It takes one change of filament, on any printer.",
)
FACES = color(
    "faces",
    label="Faces",
    help="A second colour for the teams' faces and marks. It takes a printer that changes filament itself.",
)
NEST_FIT = length(
    "fits.nest",
    default=0.0,
    label="Cone over cone",
    help="Added to the gap between cones. Changes cone2 and up.",
    within=(-0.4, 0.6),
    symptoms=Symptoms(
        flag="cones",
        moves="nest_gap",
        in_words="the gap between its hollow and the next smaller cone",
        too_tight=phrase("Cones catch on each other"),
        too_loose=phrase("Stacked cones feel sloppy"),
        step=0.1,
    ),
)
HOLDER_FIT = length(
    "fits.holder",
    default=0.0,
    label="Holder",
    help="Added round the holder and its posts. Changes cone-case.",
    within=(-0.3, 0.3),
    symptoms=Symptoms(
        flag="holder",
        moves="holder_gap",
        in_words="the gap round it and round its posts",
        too_tight=phrase("A holder or its posts bind"),
        too_loose=phrase("The holders rattle"),
    ),
)
LID_FIT = length(
    "fits.lid",
    default=0.0,
    label="Cover on board",
    help="Added to the gap round the board's wall. Changes case-top.",
    within=(-0.3, 0.5),
    symptoms=Symptoms(
        flag="lid",
        moves="lid_gap",
        in_words="the gap round the board's wall",
        too_tight=phrase("The cover binds on the board"),
        too_loose=phrase("The cover wobbles"),
    ),
)
LATCH_FIT = length(
    "fits.latch",
    default=0.0,
    label="Latch",
    help="Taken off the latch's hooks. Changes case-top.",
    within=(-0.3, 0.5),
    symptoms=Symptoms(
        flag="latch",
        moves="latch_hook",
        in_words="how far its lips reach under the barbs",
        words=("stiff", "weak"),
        spares=("softer", "firmer"),
        too_tight=phrase("The case is hard to open"),
        too_loose=phrase("A button opens at a touch"),
        step=0.2,  # a fifth of the force: any less is hard to feel
    ),
)
X_FIT = length(
    "fits.x",
    default=0.0,
    label="X in window",
    help="Added round the X and taken off what its hooks hold. Changes case-x.",
    within=(-0.3, 0.3),
    symptoms=Symptoms(
        flag="x",
        moves="x_hook",
        in_words="how far its fingers reach past the hooks",
        step=0.1,
        too_tight=phrase("The X is too hard to press in"),
        too_loose=phrase("The X rattles, or slips off a hook"),
    ),
)
SETTINGS = (
    PLAYER_COUNT,
    SCALE,
    DIAMETERS,
    COUNTS,
    TACTILE,
    *TEAMS,
    COVER,
    TEXT,
    EMBLEM,
    TURN,
    INLAY,
    CASE_COLOR,
    *COLORS,
    FACES,
    GROUND,
    RULES,
    NEST_FIT,
    HOLDER_FIT,
    LID_FIT,
    LATCH_FIT,
    X_FIT,
)
YOURS = (PLAYER_COUNT, *TEAMS, TEXT, EMBLEM, TURN, CASE_COLOR, *COLORS, FACES, GROUND, INLAY, TACTILE, RULES)
SIZES = (SCALE, DIAMETERS)  # what makes the whole set larger or smaller


def implied(given: Mapping[str, Any]) -> dict[str, Any]:
    """However many sizes there are, each of two players has two of the largest and three of each other."""
    sizes = len(given.get(DIAMETERS.key, DIAMETERS.default))
    if given.get(PLAYER_COUNT.key) == 3:
        return {COUNTS.key: (2,) * sizes, RULES.key: MOVING}
    return {COUNTS.key: (3,) * (sizes - 1) + (2,), RULES.key: PLACING}
