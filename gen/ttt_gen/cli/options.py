"""Arguments that several commands share."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ttt_gen.system import files

if TYPE_CHECKING:
    from ttt_models.reading.resolve import Resolved


def at_home(path: Path | None) -> Path | None:
    return path and files.expanded(path)


Config = Annotated[
    str | None,
    typer.Argument(
        metavar="CONFIG",
        help="A YAML file, a built folder or zip, or a preset: default, mini, large, quick, lawn-cord or lawn.",
        show_default=False,
    ),
]
PrinterOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="A bundled printer, a bed size, a printer file, or a slicer's project, profile or G-code.",
    ),
]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="Which printer, in a slicer's bundle.")]
Clearance = Annotated[
    str | None, typer.Option(metavar="MM", help="The smallest gap at which your printer's faces slide.")
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one setting, such as scale=1.2. Repeatable."),
]
OutOption = Annotated[Path, typer.Option(metavar="DIR", callback=at_home, help="Where to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def resolved(
    config: str | None,
    printer: str | None,
    profile: str | None,
    assignments: list[str] | None,
    clearance: str | None,
    *,
    buildable: bool = True,
) -> "Resolved":
    from ttt_gen.jobs.request import Request, resolve

    found = resolve(Request(config, printer, profile, assignments or (), clearance), buildable=buildable)
    warn(found.warnings)
    return found


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
