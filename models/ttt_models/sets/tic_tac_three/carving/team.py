"""What a team's file exports, as `TEAM`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.paint import Spots, whatever_is_sunk
from ttt_models.sets.tic_tac_three.carving.sketch import Drawing


@dataclass(frozen=True, kw_only=True)
class Team:
    build: Callable[[Any], Any]  # the solid outside of one cone, from its blank
    faces: Callable[[Blank], Iterator[Drawing]] | None = None  # ever plainer ones, if it has a front and a back
    raised: bool = False  # its face stands out, where others' are sunk
    painted: Callable[[Blank, Spots], np.ndarray] = whatever_is_sunk  # which triangles take the second colour
