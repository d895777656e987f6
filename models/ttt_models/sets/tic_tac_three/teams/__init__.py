"""One file for each team, named as `teams.player1` names it. docs/extending.md shows how to add one.

A team is carved into the plain cone, and keeps its hollow, rim and tip. So any team plays with any other.
"""

import pkgutil
from itertools import cycle

PLAIN, FLUTED = "plain", "fluted"
NAMES = (PLAIN, *sorted(module.name for module in pkgutil.iter_modules(__path__)))
_PAINTS = ("#e9e4d8", "#4f86e8", "#e5544c", "#a66be0", "#f09a3e", "#9aa7b8", "#fba5cd", "#49ab66")
COLORS = dict(zip(NAMES, cycle(_PAINTS)))  # in a gallery
