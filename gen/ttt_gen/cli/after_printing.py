"""Commands for someone who has printed a set, or its coupon."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import at_home, gathering, warn, with_flags
from ttt_gen.output import wording
from ttt_gen.stored import finding
from ttt_gen.system import terminal
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Part
from ttt_models.errors import UserError, shown
from ttt_models.geometry.drawing import is_outline
from ttt_models.reading import keys
from ttt_models.reading.node import plain
from ttt_models.settings.schema import Symptoms

if TYPE_CHECKING:
    from ttt_gen.jobs.reprint import Reprint
    from ttt_gen.jobs.request import Request

PRINTER_FILE = "my-printer.yaml"
USUAL_SET = Path("out/default")
Complaints = Mapping[str, str]  # the owner's word, by the key of the setting that cures it
Slides = Annotated[str | None, typer.Option(metavar="MM", help="The coupon's smallest number at which the peg slides.")]


def _flag(symptoms: Symptoms) -> Any:
    meaning = f"{symptoms.too_tight}, or {symptoms.too_loose[0].lower()}{symptoms.too_loose[1:]}."
    return Annotated[str | None, typer.Option(metavar="|".join(symptoms.words), help=meaning)]


def _complaints(**said: str | None) -> Complaints:
    return {key: word for key, symptoms in keys.joint_symptoms().items() if (word := said[symptoms.flag]) is not None}


with_complaints = gathering(
    "complaints", {symptoms.flag: _flag(symptoms) for symptoms in keys.joint_symptoms().values()}, _complaints
)


def _with_reading(flags: "Request", slides: str | None) -> "Request":
    from ttt_gen.jobs.calibrate import clearance

    if slides is not None and flags.clearance is not None:
        raise UserError("--slides and --clearance set the same number. Give one of them.")
    return flags if slides is None else replace(flags, clearance=str(clearance(slides)))


def _ask_slides() -> str:
    from ttt_gen.jobs.calibrate import clearance

    if not sys.stdin.isatty():
        raise UserError("Give the coupon's result with --slides MM, or a complaint: --help lists them.")
    while True:
        try:
            return str(clearance(typer.prompt("Smallest number at which the peg slides", err=True)))
        except UserError as error:
            print(error, file=sys.stderr)


def _print_changes(changes: Mapping[str, tuple[Any, Any]]) -> None:
    def brief(value: Any) -> str:
        return "a picture" if is_outline(str(value)) else shown(plain(value))

    rows = (
        (key, brief(new), "" if old in (new, None) else f"(was {brief(old)})") for key, (old, new) in changes.items()
    )
    summary.table(list(rows))


@contextmanager
def _working_on(
    path: Path, flags: "Request", complaints: Complaints, *, lost: str = "", upgrade: bool = False
) -> Iterator["Reprint"]:
    from ttt_gen.cad.modeller import Modeller

    with summary.stopping_on_failure(), Progress() as progress, Modeller() as modeller:
        from ttt_gen.jobs.reprint import Reprint
        from ttt_gen.plates.order import BadOrder

        try:
            yield Reprint(path, flags, complaints, lost, upgrade, modeller, progress)
        except BadOrder as error:
            raise UserError(f"{path}: {error.cause}") from None


def _command(job: "Reprint", path: Path) -> str:
    """The reprint that does this job on that set."""
    flags = {f"--{keys.joint_symptoms()[key].flag}": word for key, word in job.complaints.items()}
    flags |= {"--printer": job.request.printer or "", "--profile": job.request.profile or ""}
    pairs = [
        *flags.items(),
        *(("--set", each) for each in job.request.assignments),
        ("--slides", job.request.clearance),
    ]
    words = (word for pair in pairs if pair[1] for word in pair)
    return terminal.command(
        ["ttt-models", "reprint", path, *filter(None, [job.lost]), *words, *["--upgrade"] * job.upgrade]
    )


def _print_remarks(job: "Reprint", path: Path) -> None:
    renewal = job.renewal
    if renewal.knock_on:
        names = ", ".join(part.name for part in renewal.knock_on)
        print(f"The design has changed since this set was built. These would not go with the new parts: {names}.")
    if renewal.shortfalls:
        print(f"You keep some pieces of an earlier design. {wording.gains(renewal.shortfalls)}")
        print(f"To see what it takes: {terminal.command(['ttt-models', 'calibrate', path])}")


def _print_pieces(parts: list[Part], job: "Reprint") -> None:
    colors = job.wish.resolved.settings.color_names
    summary.table([(part.name, part.title, wording.copies(part.copies, colors)) for part in parts])


def _describe(job: "Reprint") -> None:
    design, reprint = job.owned.design, terminal.command(["ttt-models", "reprint", job.path])
    print(f"{job.path} is a {design.name} set, with these pieces:\n")
    _print_pieces(list(design.parts), job)
    piece, asked = design.parts[-1].piece, job.wish.resolved
    cures = (
        f"--{symptoms.flag} {symptoms.words[0]}" for symptoms in tuning.joints(asked.game, asked.settings).values()
    )
    print("\nNothing was asked for, so nothing was written. For example:\n")
    summary.table(
        [
            ("A lost piece", f"{reprint} {piece.part}:1:{piece.color}"),
            ("A bad fit", f"{reprint} {next(cures, '--slides 0.25')}"),
            ("A change", f"{reprint} --set KEY=VALUE"),
            *[("Today's design", f"{reprint} --upgrade")] * finding.may_be_older(job.owned.record),
        ]
    )


@with_flags
@with_complaints
def reprint(
    path: Annotated[
        Path,
        typer.Argument(metavar="SET", callback=at_home, help="The folder or zip that you last printed from."),
    ] = USUAL_SET,
    pieces: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PIECES",
            help="Lost pieces, each as NAME or NAME:COUNT:COLOUR. With none, they are listed.",
            show_default=False,
        ),
    ] = None,
    upgrade: Annotated[
        bool, typer.Option("--upgrade", help="Take today's design, with as little printing as it allows.")
    ] = False,
    slides: Slides = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            callback=at_home,
            help="Where the set lives from now on.  [default: SET, or out/<name> for a zip]",
        ),
    ] = None,
    *,
    complaints: Complaints,
    flags: "Request",
) -> None:
    """Replace a lost piece, cure a bad fit or change a printed set. It writes only what to print in reprint/."""

    if not finding.is_package(path):
        raise UserError(
            f"{path} is not a built folder or a zip. Name your set first, as in: ttt-models reprint {USUAL_SET} PIECE"
        )
    flags, lost = _with_reading(flags, slides), ",".join(pieces or ())
    with _working_on(path, flags, complaints, lost=lost, upgrade=upgrade) as job:
        if not (lost or upgrade or flags != type(flags)() or job.wish.resolved.settings != job.owned.resolved.settings):
            _describe(job)
            return
        if job.redraws:
            raise UserError(f"{' '.join(job.redraws)} Do that in the set's own/ folder, and run this again.")
        home = out or job.home
        if job.has_moved_on(home):
            moved_on = f"{path} is an earlier state of the set in {home}, which has been cured or changed since."
            if not out:
                raise UserError(
                    f"{moved_on} To carry on from there, run: {_command(job, home)}. Or give another --out."
                )
            warn([f"{moved_on} That is now undone."])
        kept = job.write(home)
    warn(job.wish.resolved.warnings)
    _print_changes(job.changes)
    if parts := job.renewal.print_list:
        print(f"Print only these, from {home / 'reprint'}:")
        _print_pieces(parts, job)
    else:
        print("No piece changes its shape, so there is nothing to print.")
    _print_remarks(job, home)
    print(f"Your whole set is in {home}, which is the folder to give to the next reprint.")
    summary.kept(kept)
    if job.options.draft and job.renewal.new is not job.owned and not job.today.report.passed:
        warn(["This is still an unchecked draft."])
        raise typer.Exit(1)


def _advise(path: Path, flags: "Request", complaints: Complaints, *, upgrade: bool, out: Path | None) -> None:
    from ttt_gen.jobs.calibrate import save_tuning

    with _working_on(path, flags, complaints, upgrade=upgrade) as job:
        parts = [] if job.redraws else job.renewal.print_list
    warn(job.wish.resolved.warnings)
    if out:
        save_tuning(out, job.wish.resolved.settings)
        print(f"Saved {out}")
    _print_changes(job.changes)
    if upgrade:
        print("This set is of an earlier version. With no complaint, this is what it takes to have today's.")
    for line in job.redraws:
        print(f"{line} Do that first, in the set's own/ folder.")
    if not job.redraws:
        print(f"Reprint only: {', '.join(part.name for part in parts)}" if parts else "No part changes.")
        _print_remarks(job, path)
    print(f"Next: {_command(job, path)}")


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
    flags: "Request",
) -> None:
    """Save the coupon's result, or see what a cure or an upgrade of a printed set would take."""
    from ttt_gen.jobs import calibrate as calibrating
    from ttt_gen.jobs.request import package

    folder, file = package(config), out or Path(PRINTER_FILE)
    another_printer = flags.printer and (folder or file.exists())
    silent = slides is None and not (complaints or flags.clearance or flags.assignments or another_printer)
    upgrade = bool(silent and folder and finding.may_be_older(finding.record_of(folder)))
    flags = _with_reading(replace(flags, config=config), _ask_slides() if silent and not upgrade else slides)
    if folder:
        _advise(folder, flags, complaints, upgrade=upgrade, out=out)
        return
    done = calibrating.calibrate(file, flags, complaints)
    warn(done.warnings)
    print(f"Saved {file}")
    _print_changes(done.changes)
    if complaints or (done.reprint and flags.clearance is None):
        print(f"Reprint only: {', '.join(done.reprint)}", *done.redraws, sep="\n")
    if complaints and config is None:
        print(
            "That is for the default set. To cure a set that you have built, give its folder to `ttt-models reprint`."
        )
    print(f"Next: {terminal.command(['ttt-models', 'build', *filter(None, [config]), '--printer', str(file)])}")
