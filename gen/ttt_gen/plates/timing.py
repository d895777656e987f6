"""How long a plate takes to print, with no slicer.

A piece is cut into bands of height. In each, its surface gives the length of every kind of line that it needs.
Each kind has a pace, which differs from its nominal speed because the nozzle turns and travels. The paces were fitted
to PrusaSlicer's times, and the tests try them on other sets.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ttt_gen.measure import surface
from ttt_gen.measure.body import Body, Load
from ttt_gen.measure.remembering import remembered
from ttt_models.physics import printing
from ttt_models.settings import schema
from ttt_models.settings.chosen import Settings

BAND = 2.0  # mm


@dataclass(frozen=True, kw_only=True)
class Speed:
    """Paces are in mm/s."""

    wall: float
    solid: float
    infill: float
    loop: float  # seconds to reach and start each outline of a layer
    flow: float  # mm3/s, the most that the nozzle melts
    shortest_layer: float  # seconds, so that it cools
    slicer: dict[str, object]  # what --slice tells PrusaSlicer, beyond its defaults


def _accelerating(limit: int) -> dict[str, object]:
    """At this many mm/s2."""
    return {
        "gcode-flavor": "marlin2",  # for any other, its estimate ignores the limits below
        "machine-limits-usage": "time_estimate_only",
        **{f"machine-max-acceleration-{kind}": limit for kind in ("x", "y", "extruding", "travel")},
        **{f"machine-max-feedrate-{axis}": 500 for axis in ("x", "y")},
    }


SPEEDS = {
    "standard": Speed(
        wall=31,
        solid=23.7,
        infill=50,
        loop=0.76,
        flow=100,
        shortest_layer=8,
        slicer={  # from PrusaSlicer's profile of a Creality Ender-3
            **dict.fromkeys(("perimeter-speed", "solid-infill-speed"), 40),
            **dict.fromkeys(("external-perimeter-speed", "small-perimeter-speed", "bridge-speed"), 25),
            **dict.fromkeys(("top-solid-infill-speed", "gap-fill-speed"), 30),
            "infill-speed": 50,
            "travel-speed": 150,
            "first-layer-speed": 20,
            "min-print-speed": 15,
            "slowdown-below-layer-time": 20,
            **_accelerating(500),
        },
    ),
    "fast": Speed(
        wall=134,
        solid=95,
        infill=165,
        loop=0.33,
        flow=18,
        shortest_layer=6,
        slicer={
            **dict.fromkeys(("external-perimeter-speed", "top-solid-infill-speed"), 200),
            **dict.fromkeys(("solid-infill-speed", "gap-fill-speed"), 250),
            "perimeter-speed": 300,
            "small-perimeter-speed": "50%",
            "infill-speed": 270,
            "travel-speed": 500,
            "first-layer-speed": 50,
            "max-volumetric-speed": 18,
            "slowdown-below-layer-time": 6,
            **_accelerating(10_000),
        },
    ),
}


@remembered(16)
def lines(body: Body, nozzle: float, layer_height: float) -> np.ndarray:
    """A row for each band: millimetres of wall, solid fill and infill, and the count of outlines."""
    skin, section = surface.skin(body, nozzle, layer_height), printing.LINE * nozzle * layer_height
    top = body.bounds[1, 2]
    edges = np.append(np.arange(0, top - 1e-3, BAND), top + 1e-3)
    cuts = [body.solid.slice(z) for z in (edges[:-1] + edges[1:]) / 2]

    def by_band(values: np.ndarray) -> np.ndarray:
        return np.histogram(np.clip(skin.z, 0, top), edges, weights=values)[0]

    walls = by_band(skin.volume * skin.in_walls) / section
    core, areas = max(0.0, body.solid.volume() - skin.volume.sum()), np.array([cut.area() + 1e-6 for cut in cuts])
    infill = printing.INFILL * core * areas / areas.sum() / section
    loops = np.array([len(cut.to_polygons()) for cut in cuts]) * np.diff(edges) / layer_height
    return np.column_stack([walls, by_band(skin.volume * (1 - skin.in_walls)) / section, infill, loops])


def seconds(parts: Iterable[str], load: Load, settings: Settings) -> int:
    """For one of each of these parts, on one plate."""
    speed, nozzle, layer = SPEEDS[settings[schema.SPEED]], settings.nozzle, settings.layer_height
    melting = speed.flow / (printing.LINE * nozzle * layer)
    paces = np.minimum([speed.wall, speed.solid, speed.infill], melting)
    pieces = [lines(load(part), nozzle, layer) @ np.append(1 / paces, speed.loop) for part in parts]
    bands = np.zeros(max(map(len, pieces), default=0))
    for piece in pieces:
        bands[: len(piece)] += piece
    return round(float(np.maximum(bands, speed.shortest_layer * BAND / layer).sum()))
