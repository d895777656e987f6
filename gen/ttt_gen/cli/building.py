"""Commands that model or measure."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import (
    Config,
    Json,
    OutOption,
    at_home,
    print_json,
    resolved,
    warn,
    with_flags,
)
from ttt_gen.jobs import request
from ttt_gen.jobs.request import Request
from ttt_gen.output import folder, keeping
from ttt_gen.plates.order import Order
from ttt_gen.stored import finding, manifest
from ttt_gen.system import files, terminal
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.errors import UserError
from ttt_models.reading import keys


class Only(StrEnum):
    stl = "stl"


def _bring_back(kept: Path, out: Path, *, as_json: bool) -> bool:
    if not (done := keeping.bring_back(kept, out)):
        return False
    record, replaced = done
    if as_json:
        print_json(record | {"out": str(out), "changed": None, "up_to_date": False, "kept": replaced and str(replaced)})
    else:
        print(f"The set in {kept} is back in {out}, just as it was.")
    summary.kept(replaced)
    return True


@with_flags
def build(
    config: Config = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", callback=at_home, help="Where to write.  [default: out/<config name>]")
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Write just the STLs and manifest. Every check still runs.")] = None,
    step: Annotated[bool, typer.Option("--step", help="Also write STEP files.")] = False,
    slice_plates: Annotated[bool, typer.Option("--slice", help="Get real grams and times from PrusaSlicer.")] = False,
    copies: Annotated[
        int | None, typer.Option(metavar="N", help="Plates for this many sets.  [default: 1, or a built folder's own]")
    ] = None,
    parts: Annotated[
        str,
        typer.Option(
            metavar="NAMES", help="Plates of just these, each as NAME or NAME:COUNT:COLOUR, with commas between."
        ),
    ] = "",
    draft: Annotated[
        bool, typer.Option("--draft", help="Write the files even if a check fails, marked as unchecked.")
    ] = False,
    *,
    flags: Request,
    as_json: Json = False,
) -> None:
    """Build a set, check it and write it."""
    if only and (slice_plates or step):
        raise UserError("--only stl makes no plates to slice and no STEP files. Drop it, or drop --slice and --step.")
    given = files.expanded(config or "")
    if home := finding.kept_from(given):
        out = out or home
        has_options = only or step or slice_plates or parts or draft or copies is not None
        if flags == Request() and not has_options and _bring_back(given, out, as_json=as_json):
            return
    with summary.working(as_json=as_json, picture=not only) as (modeller, progress):
        modeller.kernel.start()  # CadQuery loads while the settings are read
        settings, program = resolved(config, flags), None
        from ttt_gen.jobs import build as building

        order = Order.of(settings.design(), request.copies(config) if copies is None else copies, parts)
        if slice_plates:
            from ttt_gen.plates import slicer

            program = slicer.find()
        out = out or Path("out", settings.name)
        options = building.Options(only_stl=bool(only), step=step, slicer=program, draft=draft, order=order)
        built = building.build(settings, out, options, modeller, progress)
    warn([*built.manifest.get("warnings", ()), *built.manifest.get("project_notes", ())])
    if as_json:
        done = {"changed": built.changed, "up_to_date": built.up_to_date, "kept": built.kept and str(built.kept)}
        print_json(built.manifest | {"out": str(out)} | done)
    else:
        summary.built(built, out, new_picture=keys.emblem().key in settings.traced)
    summary.kept(built.kept)
    if built.kept and parts:
        mine = terminal.command(["ttt-models", "reprint", built.kept, parts])
        warn([f"These are not that set's pieces. If you have lost one of those, run: {mine}"])
    elif built.kept and (built.kept / manifest.REPRINT / "stl").is_dir():
        again = terminal.command(["ttt-models", "reprint", built.kept])
        warn([f"That set had pieces still to print. If you have printed the rest, give your change to: {again}"])
    if built.failed:
        summary.failures(built.failed.report, built.failed.load, picture=not only)
        warn([f"This is an unchecked draft. {out / building.DRAFT_NOTICE} lists what failed."])
        raise typer.Exit(1)


def check(
    path: Annotated[
        Path, typer.Argument(callback=at_home, help="A built folder or a release zip.", show_default=False)
    ],
    as_json: Json = False,
) -> None:
    """Measure a built folder or a release zip afresh."""
    from ttt_gen.checks import run
    from ttt_gen.stored.opening import open_sets
    from ttt_gen.system.sharing import Helpers

    reports: dict[str, dict[str, Any]] = {}
    for name, stored in open_sets(path).items():
        load = stored.bodies.__getitem__
        with Progress() as progress, Helpers() as helpers:
            report = run.check(stored.spec, load, progress, helpers, altered=stored.altered)
        if not as_json:
            print(f"{stored.title} in {path / name}", flush=True)
            for own in (part.name for part in stored.spec.parts if part.own):
                print(f"{own} is its maker's own shape.")
            for part in stored.moved:
                print(f"{part} has been moved in its file, and is measured where it belongs.")
        reports[name] = report.to_json() | {
            "moved": stored.moved,
            "picture": summary.failures(report, load),
        }
        if not as_json:
            summary.checks(reports[name])
    passed = all(report["passed"] for report in reports.values())
    if as_json:
        checks = [found | {"folder": name} for name, report in reports.items() for found in report["checks"]]
        sets = {name: {key: report[key] for key in report if key != "checks"} for name, report in reports.items()}
        print_json(reports.get("") if list(reports) == [""] else {"passed": passed, "checks": checks, "sets": sets})
    raise typer.Exit(0 if passed else 1)


def _trial(design: Design, out: Path) -> None:
    from ttt_gen.jobs import trials
    from ttt_gen.output.totals import totals

    place = folder.OutputFolder(out)
    with summary.working() as (modeller, progress):
        checked = modeller.check(design, progress)
        files = trials.make(checked, progress)
        trials.write(place, design.prefix, files, progress)
    print(f"{design.title} written to {out}: {', '.join(files)}")
    print(f"Estimated at {sum(totals(checked).grams.values()):.0f} g. Every step was measured on the mesh.\n")
    print("\n".join(design.instructions))


@with_flags
def coupon(out: OutOption = Path("out/coupon"), *, flags: Request) -> None:
    """Write the small test print that finds your printer's clearance."""
    from ttt_gen.jobs import trials

    _trial(trials.coupon(resolved(None, flags, buildable=False)), out)


@with_flags
def snap_test(
    config: Config = None,
    out: OutOption = Path("out/snap-test"),
    *,
    flags: Request,
) -> None:
    """Write the small test print that tries a set's snaps at three fits."""
    from ttt_gen.jobs import trials

    _trial(trials.snap_test(resolved(config, flags)), out)


@with_flags
def serve(
    config: Config = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port on 127.0.0.1; 0 picks one.")
    ] = 8333,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    *,
    flags: Request,
) -> None:
    """Customise a set in your browser, with its fits measured live."""
    settings = resolved(config, flags)
    try:
        from ttt_gen.serve.server import run
    except ModuleNotFoundError as error:
        raise UserError(
            f"The customiser is an optional extra, and {error.name} is not installed. In the project's folder, "
            'run `uv run --extra serve ttt-models serve`, or `pip install ".[serve]"`.'
        ) from error
    run(settings, port, browser=not no_browser)
