"""The command that saves a printer's tuning, and says what a reprint would take."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ttt_gen.cli import reprinting, summary
from ttt_gen.cli.complaints import Complaints, Slides, with_complaints, with_reading
from ttt_gen.cli.options import at_home, warn, with_flags
from ttt_gen.jobs import calibrate as calibrating
from ttt_gen.jobs.calibrate import clearance, save_tuning
from ttt_gen.jobs.request import Request, package
from ttt_gen.stored import config as stored_config
from ttt_gen.stored import finding
from ttt_gen.system import terminal
from ttt_models.errors import UserError
from ttt_models.reading.resolve import settle

if TYPE_CHECKING:
    from ttt_gen.jobs.wishing import Asked

PRINTER_FILE = "my-printer.yaml"


def _ask_slides() -> str:
    if not sys.stdin.isatty():
        raise UserError("Give the coupon's result with --slides MM, or a complaint: --help lists them.")
    while True:
        try:
            return str(clearance(typer.prompt("Smallest number at which the peg slides", err=True)))
        except UserError as error:
            print(error, file=sys.stderr)


def _save_a_reading(file: Path, flags: Request, complaints: Complaints) -> None:
    done = calibrating.calibrate(file, flags, complaints)
    warn(done.warnings)
    print(f"Saved {file}")
    summary.settings(done.changes)
    if complaints or (done.reprint and flags.clearance is None):
        print(f"Reprint only: {', '.join(done.reprint)}", *done.redraws, sep="\n")
    if complaints and flags.config is None:
        print(
            "That is for the default set. To cure a set that you have built, give its folder to `ttt-models reprint`."
        )
    print(f"Next: {terminal.command(['ttt-models', 'build', *filter(None, [flags.config]), '--printer', file])}")


def _save_a_set_s_tuning(folder: Path, file: Path) -> None:
    saved = save_tuning(file, settle(stored_config.entries(folder, as_built=True), buildable=False).settings)
    print(f"Saved the tuning of {folder} in {file}")
    summary.settings(saved)
    print(f"Next, for a new set: {terminal.command(['ttt-models', 'build', '--printer', file])}")


def _advise(asked: "Asked", file: Path | None) -> None:
    """What `reprint` would list. Only a printer file is written, if one is named."""
    from ttt_gen.jobs import planner, reprint, wishing

    with reprinting.working(asked.path) as (modeller, progress):
        old = reprint.opened(asked.path, modeller, progress)
        wish = wishing.wish(old, asked)
        old = reprinting.latest(old, asked, reprint.home(asked.path))
        reprinting.refuse_to_cut_back(old, wish, asked)
        redraws = wishing.redraws(old, wish.resolved)
        plan = None if redraws else planner.plan(old, wish, modeller, progress)
    warn(wish.resolved.warnings)
    if file:
        save_tuning(file, wish.resolved.settings)
        print(f"Saved {file}")
    summary.settings(old.resolved.settings.changes(wish.resolved.settings))
    if asked.upgrade:
        print("This set is of an earlier version. With no complaint, this is what it takes to have today's.")
    for line in redraws:
        print(f"{line} Do that first, in the set's own/ folder.")
    if plan:
        names = ", ".join(part.name for part in plan.now.parts)
        print(f"Reprint only: {names}" if plan.lists_anything else "No part changes.")
        reprinting.print_remarks(plan, asked.path)
    print(f"Next: {reprinting.command(asked)}")


@with_flags
@with_complaints
def calibrate(
    config: Annotated[
        str | None,
        typer.Argument(
            metavar="SET|CONFIG",
            help="The folder or zip that you printed from, a YAML file or a preset.",
            show_default=False,
        ),
    ] = None,
    slides: Slides = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            callback=at_home,
            help=f"The printer file to write or update.  [default: {PRINTER_FILE}, or none with a SET]",
        ),
    ] = None,
    *,
    complaints: Complaints,
    flags: Request,
) -> None:
    """Save the coupon's result or a set's tuning, or see what a cure or an upgrade of a printed set would take."""
    folder, flags = package(config), with_reading(flags, slides)
    says_nothing = not (complaints or flags.clearance or flags.assignments)
    if not folder:
        file = out or Path(PRINTER_FILE)
        if says_nothing and not (flags.printer and file.exists()):
            flags = with_reading(flags, _ask_slides())
        _save_a_reading(file, replace(flags, config=config), complaints)
        return
    from ttt_gen.jobs.wishing import Asked

    if not says_nothing or flags.printer:
        _advise(Asked(path=folder, flags=flags, complaints=complaints), out)
    elif out:
        _save_a_set_s_tuning(folder, out)
    elif finding.may_be_older(finding.record_of(folder)):
        _advise(Asked(path=folder, flags=flags, upgrade=True), None)
    else:
        _advise(Asked(path=folder, flags=with_reading(flags, _ask_slides())), None)
