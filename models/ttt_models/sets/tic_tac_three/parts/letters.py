"""The lid's text. Wherever it goes, it prints against the bed."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.geometry.lettering import Label
from ttt_models.geometry.solids import extruded, upside_down
from ttt_models.sets.tic_tac_three.sizes.text import DEPTH


def face_up(labels: tuple[Label, ...], top: float) -> cq.Workplane:
    return extruded((glyph for label in labels for glyph in label.glyphs()), top - DEPTH, top)


def face_down(labels: tuple[Label, ...]) -> cq.Workplane:
    """As they lie on the bed. Alone, they are case-text."""
    return upside_down(face_up(labels, DEPTH), top=DEPTH)
