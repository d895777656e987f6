"""Why a picture cannot survive in two levels, and what would."""

from ttt_models.errors import BadValue, Message, in_terminal
from ttt_models.geometry import drawing


class Unreadable(BadValue):
    """The file is sound, and another reading of it, or a crop, may do."""


TRACE = "`ttt-models trace`, which shows other ways to read it, and can crop it"
LEFT_OUT = f": some of the picture is left out, as too fine, too faint or only its ground. Give it to {TRACE}."
BLANK = "it is blank, or its marks are too faint. Go over them in a dark pen, or photograph it in more light"
FEATURELESS = "its colours shade into each other, and would print as a blank shape. Use a picture with clear edges"
TOO_FINE = "its lettering or detail is too small to read at this size. Crop it to one bold shape, or a few letters"
NOT_A_DRAWING = (
    "what it shows runs off its sides, so it looks like a person or a scene, which two levels cannot show. "
    "If it is a drawing, photograph all of it, from close by"
)


def other_readings(emblem: str) -> Message:
    """The end of a refusal, if it is of a picture."""
    return in_terminal(f". Or give the picture to {TRACE}" if drawing.is_outline(emblem) else "")
