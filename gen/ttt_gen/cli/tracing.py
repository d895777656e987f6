"""The command that reads a picture in several ways."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import OutOption, at_home
from ttt_gen.system import terminal
from ttt_models.errors import BadValue, UserError
from ttt_models.pictures import frames
from ttt_models.reading import keys


def trace(
    picture: Annotated[
        Path,
        typer.Argument(callback=at_home, help="A photograph or scan of a drawing, or artwork.", show_default=False),
    ],
    crop: Annotated[
        str, typer.Option(metavar="L,T,R,B", help="The part to keep, in percent from the top left.")
    ] = "0,0,100,100",
    turn: Annotated[Literal["0", "90", "180", "270", "-90"], typer.Option(help="Degrees clockwise, after that.")] = "0",
    out: OutOption = Path("out/trace"),
) -> None:
    """Read a picture in several ways, and write each as an SVG to choose from."""
    from ttt_gen.jobs import trace as tracing

    try:
        frame = frames.Frame(frames.crop(crop), int(turn))
    except BadValue as error:
        raise UserError(f"--crop: {error}.") from None
    found = tracing.trace(picture, frame, out)
    print(f"Written to {out}, in place of any earlier readings there:")
    summary.table(list(found.titles.items()))
    if found.why_not_usual:
        print(f"There is no usual.svg: {found.why_not_usual}.")
    print(f"Open {terminal.command([out / tracing.SHEET])}, which shows each as it will print.")
    print(f"Choose one, and put its name in this command: {found.command}")
    mark = next(key for key, field in keys.every_field().items() if field.kind == "emblem" and field.gallery)
    print(f"For a mark on a player's cones, give it as {mark}. You can edit it first, in Inkscape.")
