"""The settings that belong to Tic Tac Three."""

from collections.abc import Mapping
from typing import Any

from ttt_models.schema import PLAYER_COLORS, Field, color, length

DIAMETERS = Field(
    "cones.diameters",
    "numbers",
    (20.0, 26.0, 32.0),
    "Cone diameters",
    "Each cone's diameter at the base, smallest first. The board, case and holders follow.",
    low=8,
    high=200,
    step=0.5,
    unit="mm",
    count=(2, 4),
)
FIELDS = (
    Field("scale", "number", 1.0, "Scale", "Multiplies the cone diameters. Walls and gaps keep their size.", 0.25, 5),
    DIAMETERS,
    Field("cones.counts", "integers", (3, 3, 2), "Cone counts", "Cones of each size per player.", 1, 3, 1, "", (2, 4)),
    Field("lid.text", "text", "", "Lid text", "One line engraved on the cover, sized to fit.", high=80),
    color("case", "#3b3f46", "The case"),
    *PLAYER_COLORS,
    length("fits.nest", 0.0, "Cone over cone", "Added to the gap between cones. Changes cone2 and up.", -0.4, 0.6),
    length("fits.holder", 0.0, "Holder", "Added round the holder and its posts. Changes cone-case.", -0.3, 0.3),
    length("fits.lid", 0.0, "Cover on board", "Added to the gap round the neck. Changes case-top.", -0.3, 0.5),
    length("fits.latch", 0.0, "Latch", "Taken off the latch's hooks. Changes case-top.", -0.3, 0.5),
    length("fits.x", 0.0, "X in window", "Added round the X and taken off its barbs. Changes case-x.", -0.3, 0.3),
)


def implied(given: Mapping[str, Any]) -> dict[str, Any]:
    """However many sizes there are, a player has two of the largest and three of each other."""
    return {"cones.counts": (3,) * (len(given.get(DIAMETERS.key, DIAMETERS.default)) - 1) + (2,)}
