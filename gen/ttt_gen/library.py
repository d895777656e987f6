"""The commands as Python functions. This is the public surface, which docs/python.md describes."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ttt_gen.cad.modeller import ChecksFailed, Modeller
from ttt_gen.checks.report import Report
from ttt_gen.jobs import build as building
from ttt_gen.jobs import release as releasing
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output.folder import OutputFolder
from ttt_gen.plates.order import Order
from ttt_gen.system import files
from ttt_gen.system.progress import Progress
from ttt_models.errors import Holed, UserError
from ttt_models.library import Game, game_for, resolved_of

__all__ = ["ChecksFailed", "build", "check", "load", "release"]

Place = str | os.PathLike[str]

_turn = threading.Lock()


@cache
def _modeller() -> Modeller:
    """One for the whole script, so that `build` after `check` models nothing twice."""
    return Modeller()


@contextmanager
def _working() -> Iterator[Modeller]:
    """A script's threads take turns, as each call has every core, and no process outlasts it."""
    with _turn, _modeller() as modeller:
        try:
            yield modeller
        except Holed as error:
            from ttt_gen.pictures.failure import with_its_picture

            raise with_its_picture(error) from None


def _text(place: object, what: str) -> str:
    if not isinstance(place, str | os.PathLike):
        raise UserError(f"{what} is a {type(place).__name__}. Give a name or a path.")
    return os.fspath(place)


def load(config: Place = "default", *, printer: Place | None = None, profile: str | None = None) -> Game:
    """A preset or a YAML file. `printer` and `profile` take what the flags of those names take."""
    machine = None if printer is None else _text(printer, "printer")
    return game_for(resolve(Request(_text(config, "config"), machine, profile)))


def check(game: Game) -> Report:
    """Measure every part and joint, and write nothing. The report has `passed` and `failures`."""
    with _working() as modeller:
        return modeller.measure(resolved_of(game).design(), Progress(quiet=True)).report


def build(
    game: Game,
    out: Place,
    *,
    copies: int = 1,
    parts: str | Iterable[str] = (),
    step: bool = False,
    draft: bool = False,
) -> Path:
    """Write the folder that `ttt-models build` writes, and give its path. Warnings go to standard error.

    If a check fails this raises ChecksFailed and writes nothing; with `draft`, it warns and writes the files anyway.
    """
    resolved, folder = resolved_of(game), files.expanded(_text(out, "out"))
    names = parts if isinstance(parts, str) else ",".join(map(str, parts))
    options = building.Options(step=step, draft=draft, order=Order.of(resolved.design(), copies, names))
    with Progress() as progress, _working() as modeller:
        for warning in resolved.warnings:
            progress.caution(warning)
        try:
            built = building.build(resolved, folder, options, modeller, progress)
        except OSError as error:
            raise files.cannot_write(folder, error) from error
        if built.kept:
            progress.caution(f"The set that was here is kept in {built.kept}")
        for warning in (*built.manifest["warnings"], *built.manifest.get("project_notes", ())):
            progress.caution(warning)
        for complaint in built.failed.report.complaints if built.failed else ():
            progress.caution(f"unchecked draft: {complaint}")
    return folder


def release(game: Game, out: Place) -> Path:
    """Write the zip that `ttt-models release` writes into a folder, and give the zip's path."""
    resolved, folder = resolved_of(game), OutputFolder(files.expanded(_text(out, "out")))
    name, fits = releasing.name(resolved, None), releasing.fits(resolved)
    folder.claim_or_keep([name, releasing.SUMS])  # before the slow work
    with Progress() as progress, _working() as modeller:
        for line in (*resolved.warnings, *fits.left_out.values()):
            progress.caution(line)
        made = releasing.make(fits, name, None, modeller, progress)
        if kept := releasing.write(folder, name, made.data):
            progress.caution(f"A different zip had that name. It is kept as {kept}")
    return folder.path / name
