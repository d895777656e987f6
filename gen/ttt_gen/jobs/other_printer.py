"""Pieces of a set that another printer is to print: whether its owner's own meshes will do, and what to expect.

A joint's gap is all in one of its parts. So between pieces from two printers, it wants the mean of their clearances.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from ttt_gen.cad.modeller import Modeller
from ttt_gen.checks.mixtures import misfits
from ttt_gen.checks.run import results_of
from ttt_gen.measure import surface
from ttt_gen.measure.body import Body, Load
from ttt_models import tuning
from ttt_models.description.design import Design, Part
from ttt_models.description.requirements import About, Requirement
from ttt_models.languages import phrase
from ttt_models.reading import refusals
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.printer import Printer
from ttt_models.settings.schema import CLEARANCE

WEAKER = 0.95  # of its strength: any more is not worth a word
LOADS = ("N", "m")  # the units of a push that a part bears, and of a fall


class _Misfit(NamedTuple):
    joint: str
    parts: frozenset[str]
    clearance: float  # that it wants


def _concerning(design: Design, about: About, names: Collection[str]) -> Iterator[Requirement]:
    return (each for each in design.requirements if each.about is about and not design.involved(each).isdisjoint(names))


def _past_their_margins(design: Design, load: Load, names: Collection[str], printer: Printer) -> Iterator[_Misfit]:
    own = design.printer.clearance
    for requirement in (each for each in _concerning(design, About.FIT, names) if getattr(each, "joint", "")):
        parts = frozenset(design.involved(requirement))
        wanted = printer.clearance if parts <= set(names) else round((own + printer.clearance) / 2, 3)
        for found in results_of(requirement, design, load):
            if not found.thin <= (wanted - own) / 2 <= found.fat:
                yield _Misfit(found.joint, parts, wanted)


def _moved(
    resolved: Resolved, design: Design, load: Load, name: str, clearance: float, modeller: Modeller
) -> Body | None:
    """The part as it is drawn for that clearance, if it holds a gap and still goes with the rest."""
    game, settings = resolved.game, resolved.settings.changed({CLEARANCE.key: clearance})
    if refusals.shape_faults(game, settings) or refusals.shape_faults(game, resolved.settings):
        return None
    parts = tuple(part for part in tuning.reprints(game, resolved.settings, settings) if part.name == name)
    if not parts or parts[0].is_fixed:
        return None
    body = modeller.model(replace(design, parts=parts))(name)
    between = replace(design, printer=replace(design.printer, clearance=clearance))
    before = set(misfits(between, load, name, load(name)))
    return None if set(misfits(between, load, name, body)) - before else body


def _weaknesses(design: Design, load: Load, part: Part, printer: Printer) -> Iterator[str]:
    thinnest = surface.thickness(load(part.name), part.lettering).value
    if thinnest < 2 * printer.nozzle and printer.nozzle > design.printer.nozzle:
        yield phrase(
            "{part}: its thinnest wall, {wall:.2f} mm, is under two lines of a {nozzle} mm nozzle. It will be weaker "
            "there. Turn on your slicer's thin walls, and look for gaps in the preview.",
            part=part.title,
            wall=thinnest,
            nozzle=printer.nozzle,
        )
    there = replace(design, printer=replace(printer, clearance=design.printer.clearance))
    pairs = (
        pair
        for requirement in _concerning(design, About.STRENGTH, [part.name])
        for pair in zip(results_of(requirement, design, load), results_of(requirement, there, load), strict=False)
    )
    shares = (
        after.measured / own.measured for own, after in pairs if own.floor and own.unit in LOADS and own.measured > 0
    )
    if (share := min(shares, default=1.0)) < WEAKER:
        yield phrase(
            "{part}: in {material}, from this nozzle, it will be weaker. "
            "We estimate as little as {share:.0f}% of its strength.",
            part=part.title,
            material=printer.material.name,
            share=100 * share,
        )


def adapted(
    resolved: Resolved, design: Design, load: Load, names: Collection[str], printer: Printer, modeller: Modeller
) -> tuple[Load, list[str]]:
    """The meshes to print there, and what to know of them. The set and its other parts stay as they are."""
    own, moved, cautions = design.printer, dict[str, Body](), list[str]()
    past = sorted(set(_past_their_margins(design, load, names, printer))) if printer.clearance != own.clearance else []
    for part in (part for part in design.parts if part.name in names and not part.inlaid_in):
        wanted = next((misfit.clearance for misfit in past if part.name in misfit.parts), None)
        if wanted is not None and (body := _moved(resolved, design, load, part.name, wanted, modeller)):
            moved[part.name] = body
            cautions.append(
                phrase("{part}: its fit is moved to suit this printer and your other pieces.", part=part.title)
            )
        if (printer.nozzle, printer.material) != (own.nozzle, own.material):
            cautions += _weaknesses(design, load, part, printer)
    for joint in dict.fromkeys(misfit.joint for misfit in past if misfit.parts.isdisjoint(moved)):
        cautions.append(
            phrase(
                "{joint}: this printer's clearance is so far from your set's that this joint may not work. "
                "Try it, and cure it if it does not.",
                joint=design.joint_title(joint),
            )
        )
    return (lambda name: moved.get(name) or load(name)), cautions
