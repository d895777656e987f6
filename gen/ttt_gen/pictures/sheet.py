"""One picture of several reliefs side by side, to choose from."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from ttt_gen.pictures import flat
from ttt_models.description.guide import Relief
from ttt_models.geometry import fonts

TILE, GAP, LINE, LETTERS = 400, 24, 30, 20  # pixels
ACROSS = 3
RAISED, SUNK, AROUND, INK = "#1f4296", "white", "#e4e1d9", "#2b2e35"


def draw(reliefs: Mapping[str, Relief], words: Sequence[str]) -> Image.Image:
    """Each has its name under it, and the words go below them all."""
    font = ImageFont.truetype(str(fonts.letters_file()), LETTERS)
    across, down = TILE + GAP, TILE + LINE + GAP
    foot = GAP + down * -(-len(reliefs) // ACROSS)
    width = max(across * min(ACROSS, len(reliefs)), *(GAP + round(font.getlength(line)) for line in words))
    sheet = Image.new("RGB", (GAP + width, foot + LINE * len(words) + GAP), "white")
    pen = ImageDraw.Draw(sheet)
    for index, (name, relief) in enumerate(reliefs.items()):
        left, top = GAP + across * (index % ACROSS), GAP + down * (index // ACROSS)
        colors = {relief.color: RAISED, relief.ground: SUNK, relief.around: AROUND}
        sheet.paste(flat.relief(relief, colors, TILE), (left, top))
        pen.text((left, top + TILE + LINE), name, INK, font, anchor="ld")
    for index, line in enumerate(words):
        pen.text((GAP, foot + LINE * index), line, INK, font)
    return sheet
