"""Which of its owner's slots project.3mf prints each colour from. None is added, as many lists must match them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import isclose

import numpy as np

from ttt_gen.plates import filaments
from ttt_gen.plates.account import Account, Change, Filament, Second
from ttt_gen.printers import profile
from ttt_gen.printers.profile import Profile
from ttt_gen.printers.slots import Slot
from ttt_models.description.design import Design
from ttt_models.description.specification import one_set
from ttt_models.languages import listed, phrase
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import FIRST_LAYER, PLAYERS

NEAREST = 4  # how many of the nearest slots are tried for each colour
SWAPPED = 10.0  # a difference to the eye, past which its owner will load another spool whatever is there
NO_COLOR = "#808080"  # what a slot that has none is taken to hold
MOST_PAINTED = 16  # the highest slot that paint can name


def _of_material(slots: Sequence[Slot], material: str) -> list[Slot]:
    """Plain filament if there is any, and then filled. With neither, those that are like the first."""
    ours = [slot for slot in slots if profile.material_of(slot.filament) == material.lower()]
    plain = [slot for slot in ours if profile.is_plain(slot.filament)]
    return plain or ours or [slot for slot in slots if slot.filament == slots[0].filament]


def _of_nozzle(slots: Sequence[Slot], nozzle: float) -> list[Slot]:
    """Or else those that are like the first, as a prime tower refuses a mixture."""
    sized = [slot for slot in slots if isclose(profile.length(slot.nozzle), nozzle)]
    return sized or [slot for slot in slots if slot.nozzle == slots[0].nozzle]


def usable(slots: Sequence[Slot], settings: Settings) -> list[Slot]:
    """Those that the set can print from. There is always one."""
    for_parts = [slot for slot in slots[:MOST_PAINTED] if slot.for_parts and slot.nozzle] or slots[:1]
    return _of_nozzle(_of_material(for_parts, settings.material.name), settings.nozzle)


def notes(slots: Sequence[Slot], used: Sequence[Slot], settings: Settings, name: str) -> Iterator[str]:
    material, theirs = settings.material.name, used[0].filament
    if theirs and profile.material_of(theirs) != material.lower():
        yield phrase(
            "{project} still has your project's {theirs}, but the set is sized for {ours}. Change it in the slicer.",
            project=name,
            theirs=theirs,
            ours=material,
        )
    if others := [str(slot.number) for slot in slots if slot not in used]:
        yield phrase(
            "{project} leaves out your slots that hold support or another material, or that no {nozzle} mm nozzle "
            "reaches: {slots}.",
            nozzle=profile.length(used[0].nozzle) or settings.nozzle,
            project=name,
            slots=listed(others),
        )


def _differences(color: str, slots: Iterable[Slot]) -> dict[Slot, float]:
    """From each slot's colour, as the eye judges it. The nearest comes first."""
    from skimage.color import deltaE_ciede2000, rgb2lab

    def lab(code: str) -> np.ndarray:
        return rgb2lab(np.frombuffer(bytes.fromhex(code[1:]), np.uint8) / 255)

    found = {slot: float(deltaE_ciede2000(lab(color), lab(slot.color or NO_COLOR))) for slot in slots}
    return dict(sorted(found.items(), key=lambda item: item[1]))


def chosen(design: Design, slots: Sequence[Slot]) -> dict[str, Slot]:
    """By role, the nearest colour that is loaded. It goes by the whole set, so that a reprint has the same slots.

    As far as the slots allow, two colours on one plate differ, then the players do, and then all the whole pieces.
    After that, as few spools as can be are swapped.
    """
    kinds = filaments.grouped(one_set(design), design)
    roles = list(dict.fromkeys(role for kind in kinds for role in kind.roles))
    differences = {role: _differences(design.settings.colors[role], slots) for role in roles}
    together = [each.roles for each in kinds if each.second and (each.second != Second.RELIEF or design.has_changer)]
    rivals = list(combinations([role for role in PLAYERS.values() if role in roles], 2))
    codes = design.settings.colors
    unlike = [(first, second) for first, second in combinations(design.roles, 2) if codes[first] != codes[second]]

    def cost(way: Mapping[str, Slot]) -> tuple[float, ...]:
        return (
            *(sum(way[first] == way[second] for first, second in pairs) for pairs in (together, rivals, unlike)),
            round(sum(min(differences[role][slot], SWAPPED) for role, slot in way.items()), 3),
            round(sum(differences[role][slot] for role, slot in way.items()), 3),
            -len(set(way.values())),
        )

    ways = product(*(list(differences[role])[:NEAREST] for role in roles))
    return min((dict(zip(roles, way, strict=True)) for way in ways), key=cost)


def in_project(account: Account, slots: Mapping[str, Slot], own: Profile, settings: Settings) -> Account | None:
    """A plate's account in those slots, and on the project's own first layer. None if it has too few slots."""
    used = [slots[account.filaments[0].color if account.by_hand else each.color] for each in account.filaments]
    if account.has_tower and len(set(used)) == 1:
        return None

    def moved(filament: Filament, slot: Slot) -> Filament:
        there = {settings.colors[role] for role in slots if slots[role] == slot}
        return replace(filament, slot=slot.number, loaded=slot.color, shared=len(there) > 1)

    first = settings[FIRST_LAYER] or own.first_layer_height or settings.layer_height
    return replace(
        account,
        filaments=tuple(map(moved, account.filaments, used)),
        change=account.change and Change.above(account.change.ground, first=first, later=settings.layer_height),
    )
