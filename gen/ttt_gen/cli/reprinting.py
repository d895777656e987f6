"""The command for someone who has printed a set."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.complaints import Complaints, Slides, with_complaints, with_reading
from ttt_gen.cli.options import at_home, warn, with_flags
from ttt_gen.output import wording
from ttt_gen.stored import finding, manifest
from ttt_gen.system import swapping, terminal
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Part
from ttt_models.errors import UserError, shown
from ttt_models.reading import keys
from ttt_models.settings.chosen import Settings

if TYPE_CHECKING:
    from ttt_gen.cad.modeller import Modeller
    from ttt_gen.jobs.planner import Plan, Wish
    from ttt_gen.jobs.request import Request
    from ttt_gen.jobs.wishing import Asked
    from ttt_gen.stored.printed import PrintedSet

USUAL_SET = Path("out/default")


@contextmanager
def working(path: Path) -> Iterator[tuple["Modeller", Progress]]:
    from ttt_gen.cad.modeller import Modeller
    from ttt_gen.plates.order import BadOrder

    with summary.stopping_on_failure(), Progress() as progress, Modeller() as modeller:
        try:
            yield modeller, progress
        except BadOrder as error:
            raise UserError(f"{path}: {error.cause}") from None


def _reprint(path: Path, *words: str) -> str:
    return terminal.command(["ttt-models", "reprint", path, *words])


def command(asked: "Asked", *more: str) -> str:
    """The reprint that does what is asked."""
    words = [asked.pieces] if asked.pieces else []
    flags = [(f"--{keys.joint_symptoms()[key].flag}", word) for key, word in asked.complaints.items()]
    flags += [("--set", each) for each in asked.flags.assignments]
    given = {"--printer": asked.flags.printer, "--profile": asked.flags.profile, "--slides": asked.flags.clearance}
    for flag, value in (*flags, *given.items()):
        if value:
            words += [flag, value]
    words += [flag for flag, wanted in {"--upgrade": asked.upgrade, "--printed": asked.printed}.items() if wanted]
    return _reprint(asked.path, *words, *more)


def refuse_to_cut_back(old: "PrintedSet", wish: "Wish", asked: "Asked") -> None:
    before = old.resolved.settings
    if left := tuning.cut_back(wish.resolved.game, before, wish.resolved.settings):
        lost = (f"{key} would be cut back from {before.values[key]:g} to {value:g}" for key, value in left.items())
        agreed = (word for key, value in left.items() for word in ("--set", f"{key}={value:g}"))
        raise UserError(
            f"That would undo some of an earlier cure: {', and '.join(lost)}. Any further, and that joint would not "
            f"work beside the new fit. Nothing has been written. To go ahead, run: {command(asked, *agreed)}"
        )


def _print_pieces(parts: list[Part], settings: Settings) -> None:
    summary.table([(part.name, part.title, wording.copies(part.copies, settings.color_names)) for part in parts])


def print_remarks(plan: "Plan", path: Path) -> None:
    settings = plan.wish.resolved.settings
    for remark in plan.remarks:
        print(remark)
    if settings.clearance != plan.old.resolved.settings.clearance and (cures := tuning.cures_in(settings)):
        added = ", ".join(f"{key}={value:g}" for key, value in cures.items())
        drop = _reprint(path, *(word for key in cures for word in ("--set", f"{key}=0")))
        print(f"These cures are still added to the new clearance: {added}. If that alone was wrong, drop them: {drop}")
    if shortfalls := plan.new.design.shortfalls:
        print(f"You keep some pieces of an earlier design. {wording.gains(shortfalls)}")
        print(f"To see what it takes: {terminal.command(['ttt-models', 'calibrate', path])}")


def _print_lists(plan: "Plan", home: Path) -> None:
    settings, folder = plan.wish.resolved.settings, home / manifest.REPRINT
    if plan.lists_anything:
        print(f"Print these, from {folder}:")
    elif plan.now.pieces:
        print(f"There is no new piece. These are still listed, in {folder}:")
    else:
        print("There is nothing to print.")
    _print_pieces(plan.now.parts, settings)
    if plan.earlier.pieces:
        print(f"And these from before, unless you have printed them. They are in {folder / 'earlier'}:")
        _print_pieces(plan.earlier.parts, settings)
    if any(piece.part in plan.new.design.paints for piece in plan.now.pieces + plan.earlier.pieces):
        print(f"Some have a second colour. {folder / 'README.txt'} says what to load.")


def _kept_sets(path: Path) -> dict[str, Path]:
    """By identity."""
    from ttt_gen.stored import printed

    found = {}
    for folder in (path / manifest.KEPT / str(number) for number in finding.kept_numbers(path)):
        with suppress(UserError):
            if kept := printed.opened(folder):
                found[kept.identity] = folder
    return found


def _print_steps(plan: "Plan", path: Path) -> None:
    kept, rows = _kept_sets(path), []
    for number, (step, following) in enumerate(pairwise(plan.steps), 1):
        before = kept.get(step.set, "") if following.set != step.set else ""
        rows.append((number, shown(step.asked, 80), wording.lines(step.pieces), before))
    print()
    summary.table([("Step", "Asked", "Listed", "The set before it"), *rows])


def _describe(plan: "Plan", path: Path) -> None:
    old, design, settings = plan.old, plan.new.design, plan.old.resolved.settings
    print(f"{path} is a {design.name} set, with these pieces:\n")
    _print_pieces(list(design.parts), settings)
    if old.steps:
        _print_steps(plan, path)
        print()
        _print_lists(plan, path)
    piece, joint = design.parts[-1].piece, next(iter(tuning.joints(old.resolved.game, settings).values()), None)
    examples = {
        "A lost piece": _reprint(path, f"{piece.part}:1:{piece.color}"),
        "A bad fit": _reprint(path, *((f"--{joint.flag}", joint.words[0]) if joint else ("--slides", "0.25"))),
        "A change": _reprint(path, "--set", "KEY=VALUE"),
    }
    if plan.now.pieces:
        examples["All is printed"] = _reprint(path, "--printed")
    if finding.may_be_older(old.record):
        examples["Today's design"] = _reprint(path, "--upgrade")
    print("\nNothing was asked for, so nothing was written. For example:\n")
    summary.table(list(examples.items()))


def _latest(old: "PrintedSet", asked: "Asked", home: Path, *, chosen: bool) -> "PrintedSet":
    """If the set has been through more steps in its home, writing there must not undo them, unless so `chosen`."""
    from ttt_gen.jobs import reprint as reprinting

    if not (later := home.is_dir() and not home.samefile(asked.path) and reprinting.later(old, home)):
        return old
    if later.identity == old.identity:
        return replace(old, steps=later.steps)
    moved_on = f"{asked.path} is an earlier state of the set in {home}, which has been cured or changed since."
    if not chosen:
        there = command(replace(asked, path=home))
        raise UserError(f"{moved_on} To carry on from there, run: {there}. Or give another --out.")
    warn([f"{moved_on} That is now undone."])
    return old


def _restore(path: Path, home: Path) -> None:
    from ttt_gen.jobs import keeping
    from ttt_gen.jobs import reprint as reprinting
    from ttt_gen.output.folder import OutputFolder, kept_warnings

    with working(path) as (modeller, _):
        files, restored = reprinting.restored(path, modeller)
    folder = OutputFolder(home)
    in_place = home.is_dir() and home.samefile(path)
    warn(kept_warnings(folder.commit(files) if in_place else keeping.put(folder, files)))
    print(f"Put back in {home}: {', '.join(restored)}" if restored else f"Every mesh in {home} is as it was made.")


def _step(asked: "Asked", home: Path, *, chosen: bool) -> None:
    from ttt_gen.jobs import build, keeping, planner, wishing
    from ttt_gen.jobs import reprint as reprinting
    from ttt_gen.output.folder import OutputFolder

    with working(asked.path) as (modeller, progress):
        old = reprinting.opened(asked.path, modeller, progress)
        wish = wishing.wish(old, asked)
        if not wish.asked and asked.flags == type(asked.flags)():
            _describe(planner.plan(old, wish, modeller, progress), asked.path)
            return
        old = _latest(old, asked, home, chosen=chosen)
        refuse_to_cut_back(old, wish, asked)
        if redraws := wishing.redraws(old, wish.resolved):
            raise UserError(f"{' '.join(redraws)} Do that in the set's own/ folder, and run this again.")
        plan = planner.plan(old, wish, modeller, progress)
        files = reprinting.files(plan, reprinting.options_of(old.record), modeller, progress)
        kept = keeping.put(OutputFolder(home), files, printed=True)
    warn(dict.fromkeys((*wish.resolved.warnings, *(wish.elsewhere.warnings if wish.elsewhere else ()))))
    summary.settings(wishing.changes(old.resolved.settings, wish.resolved.settings))
    if wish.elsewhere:
        print(f"The plates are for {wording.printer(wish.elsewhere.settings)}. Your set keeps its own printer.")
    _print_lists(plan, home)
    print_remarks(plan, home)
    if plan.now.pieces:
        print(f"When all that is printed: {_reprint(home, '--printed')}")
    print(f"Your whole set is in {home}, which is the folder to give to the next reprint.")
    summary.kept(kept)
    if build.DRAFT_NOTICE in files:
        warn([f"This is an unchecked draft. {home / build.DRAFT_NOTICE} lists what failed."])
        raise typer.Exit(1)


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
            help="Pieces to print again, each as NAME or NAME:COUNT:COLOUR. Any printer given is just for them.",
            show_default=False,
        ),
    ] = None,
    upgrade: Annotated[
        bool, typer.Option("--upgrade", help="Take today's design, with as little printing as it allows.")
    ] = False,
    printed: Annotated[
        bool, typer.Option("--printed", help="You have printed all that has been listed so far.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Only put back any of the set's STL files that is edited or missing.")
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
    from ttt_gen.jobs import reprint as reprinting
    from ttt_gen.jobs.wishing import Asked

    path = finding.folder_of(path)
    if not finding.is_package(path):
        raise UserError(
            f"{path} is not a built folder or a zip. Name your set first, as in: ttt-models reprint {USUAL_SET} PIECE"
        )
    asked = Asked(
        path=path,
        flags=with_reading(flags, slides),
        complaints=complaints,
        pieces=",".join(pieces or ()),
        upgrade=upgrade,
        printed=printed,
    )
    if restore and asked != Asked(path=path, flags=type(flags)()):
        raise UserError(f"--restore goes by itself. Run {_reprint(path, '--restore')}, and then ask for the rest.")
    home = out or reprinting.home(path)
    with swapping.locked(home):  # a second reprint waits, and then starts from this one's set
        if restore:
            _restore(path, home)
        else:
            _step(asked, home, chosen=bool(out))
