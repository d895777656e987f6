"""Which of its owner's slots project.3mf prints each colour from. None is added, as many lists must match them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import isclose

import numpy as np

from ttt_gen.plates import filaments
from ttt_gen.plates.account import Account, Change, Second
from ttt_gen.plates.order import one_set
from ttt_gen.printers import profile
from ttt_gen.printers.profile import Profile
from ttt_gen.printers.slots import Slot
from ttt_models.description.design import Design
from ttt_models.languages import listed, phrase
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import PLAYERS

NEAREST = 4  # of a colour's slots are tried
NO_COLOR = "#808080"  # what a slot that has none is taken to hold
MOST_PAINTED = 16  # the highest slot that paint can name


def usable(slots: Sequence[Slot], settings: Settings) -> tuple[list[Slot], list[str]]:
    """Those that the set can print from, and what their owner should know. There is always one."""
    material, notes = settings.material.name, []
    suited = [slot for slot in slots[:MOST_PAINTED] if slot.for_parts and slot.nozzle] or list(slots[:1])

    ours = [slot for slot in suited if profile.material_of(slot.filament) == material.lower()]
    if not ours and suited[0].filament:
        notes.append(
            phrase(
                "project.3mf still has your project's {theirs}, but the set is sized for {ours}. "
                "Change it in the slicer.",
                theirs=suited[0].filament,
                ours=material,
            )
        )
    plain = [slot for slot in ours if profile.is_plain(slot.filament)]
    suited = plain or ours or [slot for slot in suited if slot.filament == suited[0].filament]

    # A prime tower refuses a mixture of nozzles.
    sized = [slot for slot in suited if isclose(profile.length(slot.nozzle), settings.nozzle)]
    suited = sized or [slot for slot in suited if slot.nozzle == suited[0].nozzle]
    if others := [str(slot.number) for slot in slots if slot not in suited]:
        notes.append(
            phrase(
                "project.3mf leaves out your slots that hold support or another material, or lack a {nozzle} mm "
                "nozzle: {slots}.",
                nozzle=profile.length(suited[0].nozzle) or settings.nozzle,
                slots=listed(others),
            )
        )
    return suited, notes


def _differences(color: str, slots: Iterable[Slot]) -> dict[Slot, float]:
    """From each slot's colour, as the eye judges it. The nearest comes first."""
    from skimage.color import deltaE_ciede2000, rgb2lab

    def lab(code: str) -> np.ndarray:
        return rgb2lab(np.frombuffer(bytes.fromhex(code[1:]), np.uint8) / 255)

    found = {slot: float(deltaE_ciede2000(lab(color), lab(slot.color or NO_COLOR))) for slot in slots}
    return dict(sorted(found.items(), key=lambda item: item[1]))


def chosen(design: Design, slots: Sequence[Slot]) -> dict[str, Slot]:
    """By role, the nearest colour that is loaded. Two on one plate differ, and then so do the players, if they can.

    It goes by the whole set, so that a reprint has the same slots.
    """
    kinds = filaments.grouped(one_set(design), design)
    roles = list(dict.fromkeys(role for kind in kinds for role in kind.roles))
    differences = {role: _differences(design.settings.colors[role], slots) for role in roles}
    together = [each.roles for each in kinds if each.second and (each.second != Second.RELIEF or design.has_changer)]
    rivals = list(combinations([role for role in PLAYERS.values() if role in roles], 2))

    def cost(way: Mapping[str, Slot]) -> tuple[float, ...]:
        return (
            sum(way[first] == way[second] for first, second in together),
            sum(way[first] == way[second] for first, second in rivals),
            round(sum(differences[role][slot] for role, slot in way.items()), 3),
            -len(set(way.values())),
        )

    ways = product(*(list(differences[role])[:NEAREST] for role in roles))
    return min((dict(zip(roles, way, strict=True)) for way in ways), key=cost)


def moved_in(account: Account, slots: Mapping[str, Slot], own: Profile, settings: Settings) -> Account | None:
    """A plate's account as the project has it: in those slots, and on its layers. None if it has too few slots."""
    used = [slots[account.filaments[0].color if account.by_hand else each.color] for each in account.filaments]
    if account.has_tower and len(set(used)) == 1:
        return None
    later = own.layer_height or settings.layer_height
    first = own.first_layer_height or settings.first_layer_height
    return replace(
        account,
        filaments=tuple(
            replace(each, slot=slot.number, loaded=slot.color)
            for each, slot in zip(account.filaments, used, strict=True)
        ),
        change=account.change and Change.above(account.change.ground, first=first, later=later),
    )
