"""The one step after a first print: from a printed set and a wish, to the new set and what to print.

Every list that the command line, the customiser or the spares show comes from `plan`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, ChecksFailed, Load, Modeller
from ttt_gen.jobs import build, other_printer
from ttt_gen.jobs.older_pieces import Merger
from ttt_gen.output.print_lists import PrintList
from ttt_gen.plates.order import Order, with_inlays
from ttt_gen.stored import steps
from ttt_gen.stored.printed import PrintedSet, described, lines
from ttt_gen.stored.steps import Kind, Line, Step
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError
from ttt_models.languages import listed, phrase
from ttt_models.reading.resolve import Resolved


@dataclass(frozen=True)
class Wish:
    resolved: Resolved  # the settings that the set is to have, with any cure or change
    asked: str = ""  # all of this, in a line
    pieces: str = ""  # named as for --parts
    upgrade: bool = False
    printed: bool = False  # all that has been listed so far
    elsewhere: Resolved | None = None  # the same settings on another printer, which is to print the lists


@dataclass(frozen=True, kw_only=True)
class NewSet:
    design: Design
    load: Load
    today: Checked | None = None  # what a build would make of its settings. None if it is just the old set
    displaced: frozenset[str] = frozenset()  # older parts that would not go with the new ones


@dataclass(frozen=True, kw_only=True)
class Plan:
    old: PrintedSet
    wish: Wish
    new: NewSet
    steps: tuple[Step, ...]
    now: PrintList  # what this step lists or, if that is nothing, what the last one did
    earlier: PrintList  # all else that the set is not known to have
    remarks: list[str]

    @property
    def lists_anything(self) -> bool:
        return bool(self.steps[-1].pieces)


def _new_set(old: PrintedSet, wish: Wish, modeller: Modeller, progress: Progress) -> NewSet:
    same = (wish.resolved.settings, wish.resolved.project) == (old.resolved.settings, old.resolved.project)
    if same and old.files and not wish.upgrade:
        return NewSet(design=described(old), load=old.load)
    design = wish.resolved.design()
    today = modeller.measure(design, progress, build.reusable(design, old.record, old.files.get))
    if not today.report.passed and not old.is_draft:
        raise ChecksFailed(today)
    merger = Merger(old, today)
    if wish.upgrade:
        design, load = merger.upgraded()
        return NewSet(design=design, load=load, today=today)
    design, load = merger.changed()
    displaced = frozenset(name for name, body in merger.older.items() if load(name) != body)
    return NewSet(design=design, load=load, today=today, displaced=displaced)


def _lines(pieces: Counter[Piece], load: Load) -> tuple[Line, ...]:
    return tuple(Line(piece.part, load(piece.part).digest, piece.color, count) for piece, count in pieces.items())


def _pieces(kinds: Counter[Kind], new: NewSet) -> Counter[Piece]:
    """Under the new set's names. Letters and the cover that they lie in print together."""
    names = {(line.sha256, line.color): line.part for line in lines(new.design, new.load, 1)}
    return with_inlays(Counter({Piece(names[kind], kind[1]): count for kind, count in kinds.items()}), new.design)


def _remarks(old: PrintedSet, wish: Wish, new: NewSet, history: tuple[Step, ...]) -> Iterator[str]:
    """Why a piece is listed that was not asked for, or is not listed though it has changed."""
    changed = [
        key for key, value in wish.resolved.settings.values.items() if old.resolved.settings.values[key] != value
    ]
    asked_for, before, first = steps.count(history[-1].pieces), steps.count(old.pieces), steps.count(history[0].had)
    for part in (part for part in new.design.parts if not part.inlaid_in):
        kind = (new.load(part.name).digest, part.piece.color)
        if kind in asked_for and (why := next(filter(None, map(part.because.get, changed)), None)):
            yield phrase("{part}: it changes too. {why}", part=part.title, why=why)
        if kind in before:
            continue
        if kind not in asked_for and kind in first:
            yield phrase("{part}: this is the one that you had at first, so it is not listed.", part=part.title)
        elif kind not in asked_for:
            yield phrase("{part}: you have printed this one before, so it is not listed.", part=part.title)
        elif any(kind in steps.count(step.pieces) for step in history[:-1]):
            yield phrase("{part}: an earlier step listed this very one. Skip it if you printed that.", part=part.title)
    if knock_on := [part.title for part in new.design.parts if part.name in new.displaced and not part.inlaid_in]:
        yield phrase(
            "The design has changed since you printed your set. "
            "These would not go with the new parts, so they are listed too: {parts}.",
            parts=listed(knock_on),
        )


def _as_printed_elsewhere(
    wish: Wish, new: NewSet, lists: list[Counter[Piece]], modeller: Modeller
) -> tuple[list[PrintList], list[str]]:
    """And what to expect of them. An earlier list that does not fit that bed stays on the set's own."""
    assert wish.elsewhere
    there = replace(new.design, settings=wish.elsewhere.settings, printer=wish.elsewhere.settings.printer)
    names = {piece.part for pieces in lists for piece in pieces}
    load, cautions = other_printer.adapted(wish.resolved, new.design, new.load, names, there.printer, modeller)
    now, earlier = (PrintList(there, load, pieces) for pieces in lists)
    if now.too_large:
        raise UserError(f"{now.too_large[0]} is too large for the {there.printer.bed}. Print it on a larger printer.")
    return [now, PrintList(new.design, new.load, earlier.pieces) if earlier.too_large else earlier], cautions


def plan(old: PrintedSet, wish: Wish, modeller: Modeller, progress: Progress) -> Plan:
    """It models only if the set changes, or a piece must be made to fit from another printer."""
    new, is_in_hand = _new_set(old, wish, modeller, progress), wish.printed or not old.steps
    step = Step(asked=wish.asked, set=old.identity, pieces=(), had=old.pieces if is_in_hand else ())
    had, needed = steps.in_hand((*old.steps, step)), steps.count(lines(new.design, new.load, old.copies))
    brought = _pieces((needed - had) - (steps.count(old.pieces) - had), new)
    named = Order.of(new.design, 1, wish.pieces).pieces(new.design) if wish.pieces else Counter[Piece]()
    history = (*old.steps, step.listing(_lines(brought | named, new.load), lost=_lines(named, new.load)))

    latest, both = (_pieces(kinds, new) for kinds in steps.to_print(needed, history))
    lists, cautions = [PrintList(new.design, new.load, pieces) for pieces in (latest, both - latest)], list[str]()
    if wish.elsewhere:
        lists, cautions = _as_printed_elsewhere(wish, new, [each.pieces for each in lists], modeller)
    remarks = [*_remarks(old, wish, new, history), *cautions]
    return Plan(old=old, wish=wish, new=new, steps=history, now=lists[0], earlier=lists[1], remarks=remarks)
