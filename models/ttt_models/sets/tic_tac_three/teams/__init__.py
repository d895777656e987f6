"""One file for each team, named as `teams.player1` names it. Each exports a `TEAM`, as docs/extending.md shows.

A team carves the outside of the plain cone, and keeps its rim and tip. The hollow is cut afterwards.
So any team plays with any other.
"""

import pkgutil
from itertools import cycle

from ttt_models.languages import phrase

PLAIN, FLUTED = "plain", "fluted"
BY_TOUCH = (PLAIN, FLUTED, "swirl")  # for each player, so that fingers can tell whose a cone is
NAMES = (PLAIN, *sorted(module.name for module in pkgutil.iter_modules(__path__)))
_PAINTS = "#e9e4d8 #e89a1c #2fa083 #4f86e8 #e5544c #8f55d6 #a8652f #7d8ca1 #f58fbf #3f9c5b #c07fe8"
COLORS = dict(zip(NAMES, cycle(_PAINTS.split())))  # in a gallery
# As a guide names them. A new team's name stays English until it is added here, and translated.
TITLES = (
    *(phrase("cat"), phrase("dinosaur"), phrase("fluted"), phrase("gnome"), phrase("monster")),
    *(phrase("owl"), phrase("robot"), phrase("swirl"), phrase("tree"), phrase("unicorn")),
)
