"""The one step after a first print: from a printed set and a wish, to the new set and what to print.

Every list that the command line, the customiser or the spares show comes from `plan`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.jobs import build, other_printer
from ttt_gen.jobs.older_pieces import Merger
from ttt_gen.measure.body import Load
from ttt_gen.output import wording
from ttt_gen.output.print_lists import EARLIER, NOW, PrintList
from ttt_gen.plates.order import Order, with_inlays
from ttt_gen.stored import steps
from ttt_gen.stored.manifest import CARD
from ttt_gen.stored.printed import PrintedSet, described, lines
from ttt_gen.stored.steps import Kind, Step
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design, Part
from ttt_models.description.requirements import Assembly
from ttt_models.description.scene import Piece
from ttt_models.description.specification import one_set
from ttt_models.errors import UserError
from ttt_models.languages import listed, phrase
from ttt_models.reading import refusals
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import LANGUAGE


@dataclass(frozen=True)
class Wish:
    resolved: Resolved  # the settings that the set is to have, with any cure or change
    asked: str = ""  # all of this but the pieces, in a line
    pieces: str = ""  # named as for --parts
    upgrade: bool = False
    printed: bool = False  # all that has been listed so far
    elsewhere: Resolved | None = None  # the same settings on another printer, which is to print the lists
    cautions: tuple[str, ...] = ()  # for whoever can still change it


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
    cautions: Sequence[str]  # about pieces from another printer

    @property
    def remarks(self) -> list[str]:
        return [*_remarks(self), *_left_over(self), *_new_card(self), *self.cautions]

    @property
    def lists_anything(self) -> bool:
        return bool(self.steps[-1].pieces)


def _remade(old: PrintedSet, wish: Wish, modeller: Modeller, progress: Progress) -> NewSet:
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


def _new_set(old: PrintedSet, wish: Wish, modeller: Modeller, progress: Progress) -> NewSet:
    same = (wish.resolved.settings, wish.resolved.project) == (old.resolved.settings, old.resolved.project)
    if same and old.files and not wish.upgrade:
        return NewSet(design=described(old), load=old.load)
    return _remade(old, wish, modeller, progress)


def shortfalls(old: PrintedSet, settings: Settings, modeller: Modeller, progress: Progress) -> Sequence[str]:
    """What an upgrade would gain: those of today's checks that the set, with these settings, would miss."""
    if not old.has_old_pieces:
        return ()
    if refusals.faults(old.resolved.game, settings):
        return ("Today's design allows its settings",)
    return _remade(old, Wish(replace(old.resolved, settings=settings)), modeller, progress).design.shortfalls


def _pieces(kinds: Counter[Kind], new: NewSet) -> Counter[Piece]:
    """Under the new set's names. Letters and the cover that they lie in print together."""
    names = {(line.sha256, line.color): line.part for line in lines(one_set(new.design), new.load)}
    return with_inlays(Counter({Piece(names[kind], kind[1]): count for kind, count in kinds.items()}), new.design)


def _step(old: PrintedSet, wish: Wish, new: NewSet, needed: Counter[Kind]) -> Step:
    """It lists the pieces that are named, and those that the new set lacks and the old one did not."""
    had = old.pieces if wish.printed or not old.steps else ()
    in_hand = steps.in_hand(old.steps) | steps.count(had)
    lacked = steps.count(old.pieces) - in_hand
    lacks = needed - in_hand
    named = Order.of(new.design, 1, wish.pieces).pieces(new.design) if wish.pieces else Counter[Piece]()
    in_the_old_set = Counter({piece: named[piece] for piece in one_set(old.spec) if named[piece]})
    titles = {part.name: part.title for part in new.design.parts}
    again = (f"{count} {titles[piece.part]} again" for piece, count in named.items())
    return Step(
        asked=", ".join(filter(None, (*again, wish.asked))),
        set=old.identity,
        pieces=lines(_pieces(lacks - lacked, new) | named, new.load),
        lost=tuple(dict.fromkeys((*lines(named, new.load), *lines(in_the_old_set, old.load)))),
        had=had,
        printer=wording.printer(wish.elsewhere.settings) if wish.elsewhere else "",
    )


def _elsewhere(wish: Wish, own: PrintList, modeller: Modeller) -> tuple[PrintList, list[str]]:
    """That list for the other printer, and what to expect of it."""
    assert wish.elsewhere
    there = replace(own.design, settings=wish.elsewhere.settings, printer=wish.elsewhere.settings.printer)
    names = {piece.part for piece in own.pieces}
    load, cautions = other_printer.adapted(wish.resolved, own.design, own.load, names, there.printer, modeller)
    return replace(own, design=there, load=load, project=wish.elsewhere.project), cautions


def _left_over(plan: Plan) -> Iterator[str]:
    """Pieces of which the set now has fewer, whatever their form."""

    def counted(parts: Iterable[Part]) -> Counter[tuple[str, str]]:
        players_own = (part for part in parts if part.variant_of)
        return Counter({(part.variant_of, role): count for part in players_own for role, count in part.copies.items()})

    old, new = described(plan.old), plan.new.design
    fewer, names = counted(old.parts) - counted(new.parts), old.settings.color_names
    pieces = [
        phrase("{count} x {part} in {colour}", count=count * plan.old.copies, part=part.title, colour=names[role])
        for part in old.parts
        for role in part.copies
        if (count := fewer[part.variant_of, role])
    ]
    if pieces and any(isinstance(each, Assembly) and each.shell for each in new.requirements):
        yield phrase(
            "These of yours no longer pack in the case, so keep them as spares: {pieces}.", pieces=listed(pieces)
        )
    elif pieces:
        yield phrase("The game no longer uses these of yours, so keep them as spares: {pieces}.", pieces=listed(pieces))


def _new_card(plan: Plan) -> Iterator[str]:
    old, new = plan.old.resolved, plan.wish.resolved
    has_a_card = CARD in plan.old.files or not plan.old.files
    if plan.new.today and has_a_card and not refusals.shape_faults(old.game, old.settings):
        before, after = ((each.guide().card.sections, each.settings[LANGUAGE]) for each in (old, new))
        if before != after:
            yield phrase("The rules card has changed, so print {card} again.", card=CARD)


def _remarks(plan: Plan) -> Iterator[str]:
    """Why a piece is listed that was not asked for, or is not listed though it has changed."""
    new, (*before, step) = plan.new, plan.steps
    changed = plan.old.resolved.settings.changes(plan.wish.resolved.settings)
    on_a_list = {piece.part for piece in plan.now.pieces + plan.earlier.pieces}
    for part in (part for part in new.design.parts if not part.inlaid_in):
        kinds = {(new.load(part.name).digest, role) for role in part.copies} - steps.count(plan.old.pieces).keys()
        if kinds & steps.count(step.pieces).keys():
            if part.name not in new.displaced and (why := next(filter(None, map(part.because.get, changed)), None)):
                yield phrase("{part}: it changes too. {why}", part=part.title, why=why)
            if any(kinds & steps.count(each.pieces).keys() for each in before):
                yield phrase(
                    "{part}: an earlier step listed this very one. Skip it if you printed that.", part=part.title
                )
        elif kinds and part.name not in on_a_list:
            if kinds <= steps.count(plan.steps[0].had).keys():
                yield phrase("{part}: this is the one that you had at first, so it is not listed.", part=part.title)
            else:
                yield phrase("{part}: you have printed this one before, so it is not listed.", part=part.title)
    if knock_on := [part.title for part in new.design.parts if part.name in new.displaced and not part.inlaid_in]:
        yield phrase(
            "The design has changed since you printed your set. "
            "These would not go with the new parts, so they are listed too: {parts}.",
            parts=listed(knock_on),
        )
    for_another = {line.part for each in steps.unprinted(plan.steps)[:-1] if each.printer for line in each.pieces}
    again = [part.title for part in new.design.parts if part.name in for_another & on_a_list]
    if again and not (step.printer and for_another <= {line.part for line in step.lost}):
        yield phrase(
            "You last asked for these on another printer: {parts}. Name them with it to have that again.",
            parts=listed(again),
        )


def plan(old: PrintedSet, wish: Wish, modeller: Modeller, progress: Progress) -> Plan:
    """It models only if the set changes, or a piece must be made to fit from another printer."""
    new = _new_set(old, wish, modeller, progress)
    needed = steps.count(lines(one_set(new.design), new.load, old.copies))
    history = (*old.steps, _step(old, wish, new, needed))
    latest, both = (_pieces(kinds, new) for kinds in steps.to_print(needed, history))
    now = PrintList(new.design, new.load, latest, wish.resolved.project, folder=NOW)
    earlier = replace(now, pieces=both - latest, folder=EARLIER)
    cautions = list[str]()
    if wish.elsewhere:
        now, cautions = _elsewhere(wish, now, modeller)
        if now.too_large:
            bed = now.design.printer.bed
            raise UserError(f"{now.too_large[0]} is too large for the {bed}. Print it on a larger printer.")
    if wish.elsewhere and not wish.pieces:  # the printer is for both lists, where they fit
        moved, more = _elsewhere(wish, earlier, modeller)
        if not moved.too_large:
            earlier, cautions = moved, cautions + more
    return Plan(old=old, wish=wish, new=new, steps=history, now=now, earlier=earlier, cautions=cautions)
