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
from ttt_gen.jobs.request import Request
from ttt_gen.output import keeping, wording
from ttt_gen.output.folder import OutputFolder, kept_warnings
from ttt_gen.plates.order import BadOrder
from ttt_gen.stored import finding, manifest
from ttt_gen.system import swapping, terminal
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Part
from ttt_models.errors import UserError, keys_of, shown
from ttt_models.reading import keys
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

if TYPE_CHECKING:
    from ttt_gen.cad.modeller import Modeller
    from ttt_gen.jobs.planner import Plan, Wish
    from ttt_gen.jobs.wishing import Asked
    from ttt_gen.output.print_lists import PrintList
    from ttt_gen.stored.printed import PrintedSet

USUAL_SET = Path("out/default")


@contextmanager
def working(path: Path) -> Iterator[tuple["Modeller", Progress]]:
    with summary.working() as (modeller, progress):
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
    given["--out"] = str(asked.out or "")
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

    def pieces(listed: "PrintList") -> None:
        _print_pieces(listed.parts, settings)
        if listed.pieces and plan.wish.elsewhere:
            print(f"  for {wording.printer(listed.design.settings)}")

    if plan.lists_anything:
        print(f"Print these, from {folder}:")
    elif plan.now.pieces:
        print(f"There is no new piece. These are still listed, in {folder}:")
    else:
        print("There is nothing to print.")
    pieces(plan.now)
    if plan.earlier.pieces:
        print(f"And these from before, unless you have printed them. They are in {folder / 'earlier'}:")
        pieces(plan.earlier)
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
        rows.append((number, shown(step.asked, 80) or "the lists again", wording.lines(step.pieces), before))
    print()
    summary.table([("Step", "Asked", "Listed", "The set before it"), *rows])


def _describe(plan: "Plan", path: Path) -> None:
    old, design, settings = plan.old, plan.new.design, plan.old.resolved.settings
    print(
        f"{path} is a {design.name} set{f', made {old.copies} times' if old.copies > 1 else ''}, with these pieces:\n"
    )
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


def latest(old: "PrintedSet", asked: "Asked", home: Path) -> "PrintedSet":
    """If the set has been through more steps in its home, those are not undone, unless --out named that folder."""
    from ttt_gen.jobs import reprint as reprinting

    if not (later := home.is_dir() and not home.samefile(asked.path) and reprinting.later(old, home)):
        return old
    if later.identity == old.identity:
        return replace(old, steps=later.steps) if later.steps[: len(old.steps)] == old.steps else old
    moved_on = f"{asked.path} is an earlier state of the set in {home}, which has been cured or changed since."
    if not asked.out:
        there = command(replace(asked, path=home))
        raise UserError(f"{moved_on} To carry on from there, run: {there}. Or give another --out.")
    warn([f"{moved_on} That is now undone."])
    return old


def _restore(asked: "Asked", home: Path) -> None:
    from ttt_gen.jobs import reprint as reprinting

    with working(asked.path) as (modeller, _):
        whole, meshes = reprinting.restored(asked.path, modeller)
    if not meshes:
        print(f"Every mesh in {asked.path} is as it was made.")
        return
    if finding.kept_from(asked.path) and not asked.out:
        home = asked.path
    in_place = not asked.out and home.resolve().is_relative_to(asked.path.resolve())
    if not in_place and (home / manifest.NAME).exists():
        raise UserError(f"{home} holds a set already. Give another --out.")
    warn(kept_warnings(OutputFolder(home).commit(meshes if in_place else whole | meshes)))
    print(f"Put back in {home}: {', '.join(meshes)}")


def _is_about_a_picture(warning: str) -> bool:
    return any(keys.every_field()[key].kind == "emblem" for key in keys_of(warning))


def _report(plan: "Plan", home: Path) -> None:
    wish, changes = plan.wish, plan.old.resolved.settings.changes(plan.wish.resolved.settings)
    warnings = dict.fromkeys((*wish.resolved.warnings, *(wish.elsewhere.warnings if wish.elsewhere else ())))
    is_a_cure = not wish.elsewhere and changes.keys() <= {CLEARANCE.key, *keys.joint_symptoms()}
    warn(each for each in warnings if not (is_a_cure and _is_about_a_picture(each)))  # its build has said that
    summary.settings(changes)
    _print_lists(plan, home)
    if wish.elsewhere:
        print("Your set keeps its own printer.")
    if not plan.lists_anything and any(key.startswith("colors.") for key in changes):
        print("A new colour lists no piece by itself. Name any that you want in it.")
    print_remarks(plan, home)
    if plan.now.pieces:
        print(f"When all that is printed: {_reprint(home, '--printed')}")
    print(f"Your whole set is in {home}, which is the folder to give to the next reprint.")


def _step(asked: "Asked", home: Path) -> None:
    from ttt_gen.jobs import planner, wishing
    from ttt_gen.jobs import reprint as reprinting
    from ttt_gen.output import print_lists

    with working(asked.path) as (modeller, progress):
        old = reprinting.opened(asked.path, modeller, progress)
        wish = wishing.wish(old, asked)
        if not (wish.asked or wish.pieces) and asked.flags == Request():
            plan = planner.plan(old, wish, modeller, progress)
            if not plan.now.pieces or print_lists.NOTE in old.files:  # or else the lists are written again
                _describe(plan, asked.path)
                return
        old = latest(old, asked, home)
        refuse_to_cut_back(old, wish, asked)
        if redraws := wishing.redraws(old, wish.resolved):
            raise UserError(f"{' '.join(redraws)} Do that in the set's own/ folder, and run this again.")
        plan, folder = planner.plan(old, wish, modeller, progress), OutputFolder(home)
        files = reprinting.files(plan, reprinting.options_of(old.record), modeller, progress)
        saved = folder.saved_in_reprint
        kept = keeping.put(folder, files, printed=True)
    _report(plan, home)
    summary.kept(kept)
    if saved and kept:
        warn([f"These have moved there too: {shown(', '.join(saved), 300)}"])
    if reprinting.is_draft(files):
        warn([f"This is an unchecked draft. {terminal.command(['ttt-models', 'check', home])} says what fails."])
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
    flags: Request,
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
        out=out,
    )
    if restore and asked != Asked(path=path, flags=Request(), out=out):
        raise UserError(f"--restore goes by itself. Run {_reprint(path, '--restore')}, and then ask for the rest.")
    home = out or reprinting.home(path)
    with swapping.locked(home):  # a second reprint waits, and then starts from this one's set
        if restore:
            _restore(asked, home)
        else:
            _step(asked, home)
