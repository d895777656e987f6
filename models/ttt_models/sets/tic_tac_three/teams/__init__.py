"""One file for each team, named as `teams.player1` names it. docs/extending.md shows how to add one.

A team is carved into the plain cone, and keeps its hollow, rim and tip. So any team plays with any other.
"""

import pkgutil

PLAIN, FLUTED = "plain", "fluted"
NAMES = (PLAIN, *sorted(module.name for module in pkgutil.iter_modules(__path__)))
