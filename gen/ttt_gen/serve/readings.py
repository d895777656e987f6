"""A picture that has been opened: the box that crops it, and its readings as tiles."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from nicegui import ui
from PIL import Image

from ttt_gen.pictures import encoded, flat
from ttt_gen.serve.actions import reporting
from ttt_models.pictures import frames
from ttt_models.pictures.frames import WHOLE, Frame

Reframe = Callable[[Frame], Frame]

TILE, THUMBNAIL = 160, 640  # pixels
LEFT_OUT = "The first of these leaves out some of your picture. Look at the others, or crop it."


@dataclass(frozen=True)
class Opened:
    """It is kept in memory while the tab is open, and never saved."""

    file: bytes
    frame: Frame
    thumbnail: str  # of all of it, turned
    outlines: dict[str, str]  # by the reading's title
    usual: str  # that one's outline, unless it is refused
    advice: str

    @property
    def distinct(self) -> dict[str, str]:
        """The first title of each outline, as a plain drawing reads alike in several ways."""
        found: dict[str, str] = {}
        for title, outline in self.outlines.items():
            found.setdefault(outline, title)
        return found


def opened(file: bytes, frame: Frame = WHOLE) -> Opened:
    from ttt_models.pictures import files
    from ttt_models.pictures.reading import READINGS, USUAL, Picture

    small = replace(WHOLE, turn=frame.turn).of(files.pixels(file))
    small.thumbnail((THUMBNAIL, THUMBNAIL))
    found, why_not_usual = Picture(file, frame).readings()
    if USUAL in found:
        advice = LEFT_OUT if found[USUAL].loses_much else ""
    else:
        advice = f"Nothing is chosen for you: {why_not_usual}. Or take one of these."
    return Opened(
        file=file,
        frame=frame,
        thumbnail=address(small),
        outlines={READINGS[name]: each.outline for name, each in found.items()},
        usual=found[USUAL].outline if USUAL in found else "",
        advice=advice,
    )


def address(image: Image.Image) -> str:
    return encoded.data_address(encoded.png(image))


def picture(source: str, described: str = "") -> None:
    ui.element("img").props.update({"src": source, "alt": described})


class _Cropper(ui.element, component="cropper.js"):
    pass


class Readings:
    def __init__(
        self, label: str, choose: Callable[[str], None], reframe: Callable[[Reframe], Awaitable[None]]
    ) -> None:
        self._choose, self._reframe, self._times = choose, reframe, count()
        self._shown: Opened | None = None
        self._tiles: dict[str, ui.element] = {}
        with ui.column().classes("w-full gap-2").props("role=group") as self._whole:
            self._cropper = _Cropper().on("crop", lambda event: self._crop(str(event.args)))
            with ui.row(wrap=False, align_items="center").classes("w-full gap-2"):
                self._box = ui.input("Drag a box to crop, or type it").props("dense outlined hide-bottom-space")
                self._box.classes("grow").on("change", lambda: self._crop(self._box.value), [])
                for title, change in (("Turn", Frame.turned), ("Whole", lambda frame: replace(frame, crop=WHOLE.crop))):
                    ui.button(title, on_click=reporting(partial(reframe, change))).props("no-caps outline")
            self._advice = ui.label().classes("advice w-full text-sm empty:hidden").props("aria-live=polite")
            self._holder = ui.element().classes("tiles readings")
        self._whole.props["aria-label"] = f"Ways to read the picture for {label}"
        self._cropper.props.update(shown={"source": "", "box": WHOLE.crop}, smallest=frames.SMALLEST)

    async def _crop(self, typed: str) -> None:
        await reporting(partial(self._reframe, lambda frame: frame.cropped_as_seen(frames.crop(typed))))()

    def _draw(self, now: Opened) -> None:
        self._cropper.props["shown"] = {"source": now.thumbnail, "box": now.frame.as_seen, "times": next(self._times)}
        self._box.value = ",".join(f"{each:g}" for each in now.frame.as_seen)
        self._advice.set_text(now.advice)
        self._tiles = {}
        with self._holder.clear():
            for outline, title in now.distinct.items():
                with ui.element("button").classes("tile").on("click", partial(self._choose, outline)) as tile:
                    picture(address(flat.sketch(outline, TILE)))
                    ui.label(title)
                self._tiles[outline] = tile

    def show(self, now: Opened | None, value: str) -> None:
        self._whole.set_visibility(bool(now))
        if now and now is not self._shown:
            self._draw(now)
        self._shown = now
        for outline, tile in self._tiles.items():
            tile.props["aria-pressed"] = str(outline == value).lower()
