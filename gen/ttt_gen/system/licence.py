"""The terms of what we generate. The code's are in LICENSE."""

from ttt_models.description.design import Design
from ttt_models.languages import phrase

NAME = "LICENSE.txt"
SHORT = phrase("Models and documents: CC BY 4.0, the ttt-models authors.")
TEXT = """\
Copyright (c) 2026 the ttt-models authors

These models and documents are licensed under Creative Commons Attribution 4.0 International (CC BY 4.0):
https://creativecommons.org/licenses/by/4.0/
You may print, share, change and sell them, if you credit "the ttt-models authors" and say what you changed.

The licence covers our geometry and wording. It does not cover the original game's name or files.
Lettering is in Roboto, by the Roboto Project Authors, and any emoji in Noto Emoji, by Google,
both under the SIL Open Font License 1.1.
The program that made these files, ttt-models, is under the MIT licence.
"""


def text(design: Design) -> bytes:
    """With a remix's own credit first."""
    return "\n\n".join(filter(None, (design.credit, TEXT))).encode()
