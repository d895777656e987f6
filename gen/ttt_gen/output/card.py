"""The rules card: one page, with marks where it folds."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from xml.sax.saxutils import escape

from PIL import Image
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from ttt_gen.output.wording import WARNING
from ttt_gen.pictures import flat
from ttt_gen.pictures.encoded import data_address, jpeg, png
from ttt_gen.system import licence
from ttt_models.description.design import PAPER_SIZES, Design
from ttt_models.description.guide import Card, Guide, View
from ttt_models.files import MARK
from ttt_models.geometry.fonts import BOLD, REGULAR, font_file
from ttt_models.geometry.lettering import Label, missing, runs
from ttt_models.languages import language, phrase
from ttt_models.settings.own import AUTHOR, TITLE
from ttt_models.settings.schema import LANGUAGE, PAPER, PLAYERS

FIGURES = (640, 1400)  # pixels: the width of each, and the height that they share
GROUND = "#ffffff"  # under the figures, so that the players stand out in black and white
WIDTH, HEIGHT = 176 * mm, 246 * mm  # of the content, which fits both A4 and Letter
COLUMN = 102 * mm
FACT_MARGIN = 5 * mm
FACT_SIZES = (7.5, 11)  # of the type of a fact's name, and of the fact
Say = Callable[[str], str]
TYPE_SIZES = (12, 11.3, 10.7, 10.2, 9.7, 9.2, 8.7, 8.2)  # of the rules: the largest that fits is used
FOOT = 7 * mm
SYMBOL_PIXELS = 100  # for the size of the type
INK, QUIET, TINT, ALARM = "#22252b", "#62666e", "#f3f0ea", "#b3261e"


def figure_size(card: Card) -> tuple[int, int]:
    return FIGURES[0], FIGURES[1] // len(card.figures)


@cache
def _register_fonts() -> None:
    for name, weight in (("Regular", REGULAR), ("Bold", BOLD)):
        font = TTFont(name, io.BytesIO(font_file(weight)))
        font.face.name = f"Roboto-{name}".encode()  # or reportlab takes the second weight for the first
        pdfmetrics.registerFont(font)


def _drawn(symbols: str, size: float, color: str) -> str:
    """The font has no heart, star or emoji, so those go into the line as a picture."""
    label = Label(symbols, SYMBOL_PIXELS, 0, 0)
    width, height = round(label.width) + 8, round(1.2 * SYMBOL_PIXELS)
    side, picture = max(width, height), Image.new("RGB", (width, height), "white")
    picture.paste(
        color, ((width - side) // 2, (height - side) // 2), flat.mask(label.glyphs(), half=side / 2, side=side)
    )
    source, scale = data_address(png(picture)), size / SYMBOL_PIXELS
    return f'<img src="{source}" width="{scale * width}" height="{scale * height}" valign="{-size / 4}"/>'


class _Page:
    """Writes down the page from a top edge, in points from the content's top left."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def text(
        self, words: str, x: float, y: float, width: float, size: float, font: str = "Regular", color: str = INK
    ) -> float:
        """Returns the y below the text."""
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.3 * size, textColor=color)
        markup = (_drawn(run, size, color) if pictured else escape(run) for pictured, run in runs(words))
        paragraph = Paragraph("".join(markup), style)
        height = paragraph.wrap(width, HEIGHT)[1]
        paragraph.drawOn(self.canvas, x, -y - height)
        return y + height

    def panel(self, x: float, y: float, width: float, height: float, color: str, radius: float = 2 * mm) -> None:
        self.canvas.setFillColor(color)
        self.canvas.roundRect(x, -y - height, width, height, radius, stroke=0, fill=1)


def _fold_marks(canvas: Canvas, page: tuple[float, float], folds: tuple[int, int]) -> None:
    (width, height), (across, down), near, far = page, folds, 5 * mm, 11 * mm
    canvas.setStrokeColor(QUIET)
    canvas.setLineWidth(0.6)
    canvas.setDash(2, 1.5)
    for x in (width * step / across for step in range(1, across)):
        canvas.lines([(x, near, x, far), (x, height - near, x, height - far)])
    for y in (height * step / down for step in range(1, down)):
        canvas.lines([(near, y, far, y), (width - near, y, width - far, y)])
    canvas.setDash()


def _one_line(words: str, largest: float) -> float:
    """The size at which they take no more."""
    return min(largest, 0.9 * WIDTH / max(Label(words, 1, 0, 0).width, 1))


def _credit(design: Design) -> str:
    """Without a name that the fonts lack a letter of. Its owner has been told."""
    lacking = {each.key: "" for each in (TITLE, AUTHOR) if missing(design.settings[each])}
    return replace(design, settings=design.settings.changed(lacking)).credit


def _facts(page: _Page, card: Card, say: Say, *, y: float) -> None:
    """Spread evenly along one panel."""
    facts = {
        phrase("Players"): card.players,
        phrase("Ages"): phrase("{years} and up", years=card.youngest),
        phrase("Playing time"): phrase("{minutes} minutes", minutes=card.minutes),
        phrase("Set-up"): card.set_up,
        phrase("Space"): card.space,
    }
    columns = [(say(name).upper(), say(fact)) for name, fact in facts.items()]
    widths = [max(map(pdfmetrics.stringWidth, column, ("Bold", "Bold"), FACT_SIZES)) for column in columns]
    x, gap = FACT_MARGIN, (WIDTH - 2 * FACT_MARGIN - sum(widths)) / (len(columns) - 1)
    page.panel(0, y, WIDTH, 15 * mm, TINT)
    for (name, fact), width in zip(columns, widths, strict=True):
        under_name = page.text(name, x, y + 2.8 * mm, WIDTH, FACT_SIZES[0], "Bold", QUIET)
        page.text(fact, x, under_name, WIDTH, FACT_SIZES[1], "Bold")
        x += width + gap


def _figures(page: _Page, shown: Sequence[tuple[View, Image.Image]], say: Say, *, y: float, scale: float) -> float:
    """Down the right. Gives the y below them."""
    x = COLUMN + 7 * mm
    for view, figure in shown:
        width = scale * (WIDTH - x)
        tall = width * figure.height / figure.width
        y += tall
        if width:
            page.canvas.drawImage(ImageReader(io.BytesIO(jpeg(figure))), (x + WIDTH - width) / 2, -y, width, tall)
        y = page.text(say(view.title), x, y + 0.5 * mm, WIDTH - x, 10.5, "Bold")
        y = page.text(say(view.caption), x, y, WIDTH - x, 9, color=QUIET) + 3 * mm
    return y


def _heading(page: _Page, title: str, guide: Guide, say: Say, small_parts: bool) -> float:
    card = guide.card
    y = page.text(title, 0, 0, WIDTH, _one_line(title, 30), "Bold")
    for line in guide.inscription.splitlines():
        y = page.text(line, 0, y, WIDTH, _one_line(line, 13), "Bold", QUIET)
    y = page.text(say(card.tagline), 0, y, WIDTH, 12, color=QUIET) + 4 * mm
    _facts(page, card, say, y=y)
    y += 17 * mm
    for warning in filter(None, (WARNING if small_parts else "", card.warning)):
        y = page.text(say(warning), 0, y, WIDTH, 10, "Bold", ALARM)
    return y


def _rules(page: _Page, card: Card, say: Say, *, y: float, size: float, accent: str) -> float:
    """Gives the y below them."""
    for title, lines in card.sections.items():
        y = page.text(say(title), 0, y + 3.4 * mm, COLUMN, 13, "Bold") + 0.8 * mm
        for line in lines:
            page.panel(0.4 * mm, y + 0.5 * size, 1.5 * mm, 1.5 * mm, accent, 0.75 * mm)
            y = page.text(say(line), 4 * mm, y, COLUMN - 4 * mm, size) + 0.7 * mm
    return y


def write(design: Design, guide: Guide, figures: Sequence[Image.Image | None], small_parts: bool) -> bytes:
    _register_fonts()
    card, buffer, say = guide.card, io.BytesIO(), language(design.settings[LANGUAGE]).say
    width, height = (side * mm for side in PAPER_SIZES[design.settings[PAPER]])
    canvas = Canvas(buffer, (width, height), invariant=True, initialFontName="Regular", lang=design.settings[LANGUAGE])
    own = design.settings[TITLE]
    title = own if own and not missing(own) else say(card.title)
    canvas.setTitle(own or title)
    canvas.setAuthor(design.settings[AUTHOR])
    canvas.setCreator("ttt-models")
    _fold_marks(canvas, (width, height), card.folds)
    canvas.translate((width - WIDTH) / 2, (height + HEIGHT) / 2)
    page, accent = _Page(canvas), design.settings.colors[PLAYERS[1]]

    top, scrap = _heading(page, title, guide, say, small_parts) + 1.4 * mm, _Page(Canvas(io.BytesIO()))
    fitting = (
        size for size in TYPE_SIZES if _rules(scrap, card, say, y=top, size=size, accent=accent) <= HEIGHT - FOOT
    )
    _rules(page, card, say, y=top, size=next(fitting, TYPE_SIZES[-1]), accent=accent)

    shown = [(view, figure) for view, figure in zip(card.figures, figures, strict=True) if figure]
    words, whole = (_figures(scrap, shown, say, y=top + 2 * mm, scale=scale) for scale in (0.0, 1.0))
    _figures(page, shown, say, y=top + 2 * mm, scale=min(1.0, (HEIGHT - FOOT - words) / max(whole - words, 1)))

    across, down = card.folds
    folding = phrase("Fold at the marks, into {across} across and {down} down.", across=across, down=down)
    y = page.text(f"{say(folding)} {say(card.stowage)}", 0, HEIGHT - 3 * mm, WIDTH, 8.5, color=QUIET)
    page.text(f"{say(_credit(design))} {say(licence.SHORT)}".strip(), 0, y, WIDTH, 7.5, color=QUIET)
    canvas.save()
    head, tail = buffer.getvalue().rsplit(b"startxref", 1)
    return head + f"% {MARK}\nstartxref".encode() + tail  # a comment here moves no object
