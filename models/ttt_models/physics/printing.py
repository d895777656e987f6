"""How a printer turns a model into plastic."""

import math

LINE = 1.07  # from one extruded line to the next, in nozzle widths
SKIN = 0.8  # the least depth of solid plastic, at the sides, top and bottom. Every strength counts on it
INFILL = 0.15

FREE_GAP = 0.1  # printed faces slide freely this far apart
HOLDING_DEPTH = 0.1  # a printed hook holds down to this depth
FOOT_RELIEF = 0.5  # elephant foot spoils the first 0.4 above the bed, so close fits start above this
USUAL_ERROR = 0.1  # of a wall, either way, that the default set is drawn to survive
SLIDE = 0.12  # added to the clearance for a sliding joint: it then survives walls 0.11 too fat


def overextrusion(clearance: float) -> float:
    """How much two facing walls together close a modelled gap, or deepen a modelled hook."""
    return clearance - FREE_GAP


def perimeters(nozzle: float) -> int:
    return max(2, math.ceil(SKIN / nozzle - 1e-6))


def solid_layers(layer_height: float) -> int:
    return max(4, math.ceil(SKIN / layer_height - 1e-6))


def shell(nozzle: float) -> float:
    """The depth of a part's perimeters."""
    return perimeters(nozzle) * LINE * nozzle


def thinnest(nozzle: float) -> float:
    """The least that any wall may be: two lines, and a hair for faceting."""
    return 2 * nozzle + 0.05


def whole_lines(about: float, nozzle: float) -> float:
    """A wall near `about` thick that slices as whole lines, and so leaves no zigzag between them."""
    line = LINE * nozzle
    return round(max(thinnest(nozzle), max(2, round(about / line)) * line), 3)


def plastic(volume: float, skin: float) -> float:
    """The cubic centimetres in a part of which `skin` cubic millimetres are printed solid, and the rest as infill."""
    skin = min(skin, volume)
    return (skin + INFILL * (volume - skin)) / 1000


def sliding_gap(clearance: float) -> float:
    return clearance + SLIDE
