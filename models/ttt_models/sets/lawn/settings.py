"""The settings that belong to the lawn set."""

from ttt_models.settings.schema import PLAYER_COLORS, choice, color, length

SIZE = length(
    "lawn.size",
    default=914.0,
    label="Grid size",
    help="The grid's side. It may be given as 3 ft, or 36 in.",
    within=(300, 1500),
    step=1,
)
GRID = choice(
    "lawn.grid",
    choices=("printed", "cord"),
    label="Grid",
    help="Printed bars that snap together, or printed hubs and ends on four bought cords, which roll up.",
)
CORD = length(
    "lawn.cord", default=6.0, label="Cord", help="The diameter of the cord, for a cord grid.", within=(3, 10), step=0.5
)
SETTINGS = (SIZE, GRID, CORD, color("grid", default="#f2f0e9", label="The grid"), *PLAYER_COLORS[:2])
