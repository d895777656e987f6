"""Arguments that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ttt_gen.config import bundled
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.system import files, terminal
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved

PRESETS = ", ".join(bundled.presets())


def at_home(path: Path | None) -> Path | None:
    return path and files.expanded(path)


Config = Annotated[
    str | None,
    typer.Argument(
        metavar="CONFIG",
        help=f"A YAML file, a built folder or zip, or a preset: {PRESETS}.",
        show_default=False,
    ),
]
_SHARED = {  # by every command that reads settings
    "printers": Annotated[
        list[str] | None,
        typer.Option(
            "--printer",
            metavar="NAME|FILE",
            help="A bundled printer, a bed size, a printer file, or a slicer's project, profile or G-code.",
        ),
    ],
    "profile": Annotated[str | None, typer.Option(metavar="NAME", help="Which printer, in a slicer's bundle.")],
    "clearance": Annotated[
        str | None, typer.Option(metavar="MM", help="The smallest gap at which your printer's faces slide.")
    ],
    "assignments": Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change one setting, such as printer.nozzle=0.6. Repeatable."),
    ],
}
Command = Callable[..., None]
OutOption = Annotated[Path, typer.Option(metavar="DIR", callback=at_home, help="Where to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def gathering(name: str, options: Mapping[str, Any], gather: Callable[..., object]) -> Callable[[Command], Command]:
    """Gives a command these options in place of its parameter `name`, which gets what `gather` makes of them."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**given: object) -> None:
            together = gather(**{option: given.pop(option) for option in options})
            command(**given, **{name: together})

        own = (each for each in signature(command).parameters.values() if each.name != name)
        added = (Parameter(key, Parameter.KEYWORD_ONLY, default=None, annotation=kind) for key, kind in options.items())
        parameters = [*own, *added]
        gathered.__annotations__ = {each.name: each.annotation for each in parameters}
        gathered.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return gathered

    return decorate


def _two_printers(given: Sequence[str]) -> UserError:
    """As a rule, one is her printer file and the other names her printer."""
    saved = [each for each in given if each.lower().endswith((".yaml", ".yml"))]
    named = [each for each in given if each not in saved]
    fix = "Give just one."
    if len(saved) == len(named) == 1:
        both = terminal.command(["ttt-models", "calibrate", "--printer", *named, "--out", *saved])
        fix = f"To have both, put the printer into your file, and then give just that file: {both}"
    return UserError(f"--printer is given more than once, and the last would replace the others. {fix}")


def _request(printers: list[str] | None, assignments: list[str] | None, **flags: str | None) -> Request:
    if len(set(printers := printers or [])) > 1:
        raise _two_printers(printers)
    return Request(printer=next(iter(printers), None), assignments=assignments or (), **flags)


with_flags = gathering("flags", _SHARED, _request)


def resolved(config: str | None, flags: Request, *, buildable: bool = True) -> Resolved:
    found = resolve(replace(flags, config=config), buildable=buildable)
    warn(found.warnings)
    return found


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
