"""Commands that read and write settings, and build nothing."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import (
    PRESETS,
    Config,
    Json,
    at_home,
    print_json,
    resolved,
    with_flags,
)
from ttt_gen.config import bundled, dump
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.system import files, terminal
from ttt_models.errors import UserError
from ttt_models.reading.node import plain


@with_flags
def config(
    config: Config = None,
    *,
    flags: Request,
    as_json: Json = False,
) -> None:
    """Print the resolved settings and derived sizes."""
    found = resolved(config, flags)
    sizes = dump.rounded(found.design().sizes)
    if as_json:
        print_json(dump.nested(found.settings.values) | {"derived": sizes})
        return
    print(dump.to_yaml(found.settings.values, "Resolved settings", commented=False))
    print("\n".join(["# Derived sizes, in mm", *(f"# {name}: {plain(size)}" for name, size in sizes.items())]))


@with_flags
def init(
    preset: Annotated[str, typer.Argument(help=f"The preset to start from: {PRESETS}.")] = "default",
    out: Annotated[Path, typer.Option(metavar="FILE", callback=at_home, help="The config to write.")] = Path(
        "my-set.yaml"
    ),
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    *,
    flags: Request,
) -> None:
    """Write a commented config to edit."""
    found = resolved(preset, flags)
    if os.path.lexists(out) and not force:
        raise UserError(f"{out} already exists. Choose another --out, or replace it with --force.")
    files.write(out, dump.to_yaml(found.settings.values, "A ttt-models config. Every key is optional.").encode())
    print(f"Wrote {out}. Edit it, then run: {terminal.command(['ttt-models', 'build', out])}")


def printers(as_json: Json = False) -> None:
    """List the bundled printers."""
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
