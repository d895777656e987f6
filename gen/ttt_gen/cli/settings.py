"""Commands that read and write settings, and build nothing."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import (
    Assignments,
    Clearance,
    Config,
    Json,
    PrinterOption,
    Profile,
    at_home,
    print_json,
    resolved,
    warn,
)
from ttt_gen.system import files, terminal
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.node import plain

if TYPE_CHECKING:
    from ttt_gen.jobs.request import Request

PRINTER_FILE = "my-printer.yaml"


def _with_complaints(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each joint that the sets can mend, in place of its `**` parameter."""
    *parameters, _ = inspect.signature(command).parameters.values()
    for mend in keys.mends().values():
        option = typer.Option(
            metavar="|".join(mend.words), help=f"{mend.too_tight}, or {mend.too_loose[0].lower()}{mend.too_loose[1:]}."
        )
        command.__annotations__[mend.flag] = annotation = Annotated[str | None, option]
        parameters.append(
            inspect.Parameter(mend.flag, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        )
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return command


def config(
    config: Config = None,
    printer: PrinterOption = None,
    profile: Profile = None,
    clearance: Clearance = None,
    assignments: Assignments = None,
    as_json: Json = False,
) -> None:
    """Print the resolved settings and derived sizes."""
    from ttt_gen.config import dump

    found = resolved(config, printer, profile, assignments, clearance)
    sizes = dump.rounded(found.design().sizes)
    if as_json:
        print_json(dump.nested(found.settings.values) | {"derived": sizes})
        return
    print(dump.to_yaml(found.settings.values, "Resolved settings", commented=False))
    print("\n".join(["# Derived sizes, in mm", *(f"# {name}: {plain(size)}" for name, size in sizes.items())]))


def init(
    preset: Annotated[
        str, typer.Argument(help="The preset to start from: default, mini, large, quick, lawn-cord or lawn.")
    ] = "default",
    out: Annotated[Path, typer.Option(metavar="FILE", callback=at_home, help="The config to write.")] = Path(
        "my-set.yaml"
    ),
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    printer: PrinterOption = None,
    profile: Profile = None,
    clearance: Clearance = None,
    assignments: Assignments = None,
) -> None:
    """Write a commented config to edit."""
    from ttt_gen.config import dump

    found = resolved(preset, printer, profile, assignments, clearance)
    if os.path.lexists(out) and not force:
        raise UserError(f"{out} already exists. Choose another --out, or replace it with --force.")
    files.write(out, dump.to_yaml(found.settings.values, "A ttt-models config. Every key is optional.").encode())
    print(f"Wrote {out}. Edit it, then run: {terminal.command(['ttt-models', 'build', out])}")


def printers(as_json: Json = False) -> None:
    """List the bundled printers."""
    from ttt_gen.config import bundled, dump
    from ttt_gen.jobs.request import Request, resolve

    found = [
        (name, bundled.title(path), resolve(Request(printer=name), buildable=False).settings)
        for name, path in bundled.printers().items()
    ]
    if as_json:
        shared = ("bed", "bed_shape", "exclude", "nozzle")
        records = ((name, title, dump.nested(settings.values)["printer"]) for name, title, settings in found)
        print_json(
            [{"name": name, "title": title} | {key: record[key] for key in shared} for name, title, record in records]
        )
        return
    rows = [(name, title, str(s.bed).replace(" bed", ""), f"{s.bed.height:g}", s.nozzle) for name, title, s in found]
    summary.table([("--printer", "Printer", "Bed", "Height", "Nozzle"), *rows])
    print("\nNone comes with a clearance, as nobody has measured one. `ttt-models coupon` finds yours.")


def _ask_slides() -> str:
    from ttt_gen.jobs.calibrate import clearance

    if not sys.stdin.isatty():
        raise UserError("Give the coupon's result with --slides MM, or a complaint: --help lists them.")
    while True:
        try:
            return str(clearance(typer.prompt("Smallest number at which the peg slides", err=True)))
        except UserError as error:
            print(error, file=sys.stderr)


def _changes(changes: Mapping[str, tuple[Any, Any]]) -> None:
    rows = (
        (key, plain(new), "" if old in (new, None) else f"(was {plain(old)})") for key, (old, new) in changes.items()
    )
    summary.table(list(rows))


def _tune_folder(folder: Path, request: "Request", complaints: Mapping[str, str], out: Path | None) -> None:
    from ttt_gen.cad.modeller import Modeller

    with Modeller() as modeller:
        from ttt_gen.jobs import calibrate as calibrating
        from ttt_gen.jobs.retune import retune

        done = retune(folder, request, complaints, modeller)
    warn(done.warnings)
    if out:
        calibrating.save_tuning(out, done.settings)
        print(f"Saved {out}")
    _changes(done.changes)
    print(f"Reprint only: {', '.join(done.reprint)}" if done.reprint else "No part changes.")
    if done.knock_on:
        print(f"The design has changed since this set was built, and your {', '.join(done.knock_on)} would not fit.")
    for line in done.redraws:
        print(f"{line} Do that first, in the folder's own/.")
    own = "give your script these settings and run it again, as only it can make your own shapes"
    print(f"Next: {terminal.command(done.command) if done.command else own}")


@_with_complaints
def calibrate(
    config: Annotated[
        str | None,
        typer.Argument(
            metavar="FOLDER|ZIP|CONFIG",
            help="The folder or zip that you printed from, a YAML file or a preset.",
            show_default=False,
        ),
    ] = None,
    slides: Annotated[
        str | None, typer.Option(metavar="MM", help="The coupon's smallest number at which the peg slides.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            callback=at_home,
            help=f"The printer file to write or update.  [default: {PRINTER_FILE}, or none with a FOLDER or ZIP]",
        ),
    ] = None,
    printer: PrinterOption = None,
    profile: Profile = None,
    clearance: Clearance = None,
    assignments: Assignments = None,
    **said: str | None,
) -> None:
    """Mend one joint of a printed set, or save the coupon's result."""
    from ttt_gen.jobs import calibrate as calibrating
    from ttt_gen.jobs.request import Request, package

    complaints = {key: word for key, mend in keys.mends().items() if (word := said[mend.flag]) is not None}
    folder, file = package(config), out or Path(PRINTER_FILE)
    if slides is not None and clearance is not None:
        raise UserError("--slides and --clearance set the same number. Give one of them.")
    if slides is None and not (complaints or clearance or assignments or (printer and (folder or file.exists()))):
        slides = _ask_slides()
    reading = clearance if slides is None else str(calibrating.clearance(slides))
    request = Request(config, printer, profile, assignments or (), reading)
    if folder:
        _tune_folder(folder, request, complaints, out)
        return
    done = calibrating.calibrate(file, request, complaints)
    warn(done.warnings)
    print(f"Saved {file}")
    _changes(done.changes)
    if complaints or (done.reprint and reading is None):
        print(f"Reprint only: {', '.join(done.reprint)}", *done.redraws, sep="\n")
    if complaints and config is None:
        print("That is for the default set. To mend a set with its own size or text, name the folder that it is in.")
    print(f"Next: {terminal.command(['ttt-models', 'build', *filter(None, [config]), '--printer', str(file)])}")
