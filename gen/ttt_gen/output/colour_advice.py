"""What to load for a plate, and what to do in each slicer to get its second colour.

Words in quotes are the slicer's own, in every language. Take a translation from that slicer's.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ttt_gen.plates.account import RELIEF, Account, Filament, Second
from ttt_models.description.design import Design
from ttt_models.languages import Verbatim, phrase
from ttt_models.settings import colors

# For each change. The least is PrusaSlicer's prime tower alone, and the most a Bambu's usual flush too.
CHANGE_GRAMS, CHANGE_SECONDS = (0.19, 0.56), (30, 90)
PRUSA, BAMBU, CURA = "PrusaSlicer", "Bambu Studio, OrcaSlicer", "Cura"
BY_ITS_LOOK = phrase("That is the first layer that shows only the raised part. With other layer heights, go by that.")


class Advice(NamedTuple):
    amounts: list[str]
    to_load: list[str]  # nothing, for a plate of one colour in its own file
    changing: list[str]  # the rest is only for a plate of two
    should_show: str
    clicks: list[tuple[str, str]]  # by slicer


def waste(changes: int) -> str:
    """Of a printer that changes filament itself."""
    (least, most), (shortest, longest) = CHANGE_GRAMS, CHANGE_SECONDS
    return phrase(
        "Painting takes {changes} changes of filament: about {least:.0f} to {most:.0f} g of waste, and "
        "{shortest:.1f} to {longest:.1f} h more. A tool changer wastes far less.",
        changes=changes,
        least=least * changes,
        most=most * changes,
        shortest=shortest * changes / 3600,
        longest=longest * changes / 3600,
    )


def _amount(filament: Filament, names: Mapping[str, str]) -> str:
    return phrase("{grams:.1f} g of {colour}", grams=filament.grams, colour=names[filament.color])


def amounts(account: Account, names: Mapping[str, str]) -> list[str]:
    """`names` are those of the colours, by role."""
    return [_amount(filament, names) for filament in account.filaments]


def _to_load(account: Account, names: Mapping[str, str], codes: Mapping[str, str]) -> Iterator[str]:
    """`codes` are the colours themselves."""
    for filament in account.filaments[:1] if account.by_hand else account.filaments:
        yield phrase("Load {colour} in slot {slot}.", colour=names[filament.color], slot=filament.slot)
        if filament.loaded and colors.name(filament.loaded) != colors.name(codes[filament.color]):
            yield phrase("Your project has {colour} there.", colour=colors.name(filament.loaded))
        elif filament.shared:
            yield phrase("Another plate has another colour there.")


def change(account: Account, names: Mapping[str, str]) -> str:
    """When the second colour comes, or at what cost. Of letters there is nothing to say."""
    if not account.change:
        return waste(account.changes) if account.changes else ""
    first, second = (names[filament.color] for filament in account.filaments)
    where = {"first": first, "second": second, "layer": account.change.layer, "z": account.change.z}
    if account.by_hand:
        return phrase(
            "Start in {first}, and change the spool to {second} before layer {layer}, at {z:.2f} mm.", **where
        )
    return phrase("The printer changes from {first} to {second} before layer {layer}, at {z:.2f} mm.", **where)


def _should_show(account: Account) -> str:
    if account.by_hand:
        return phrase("It should print like this. A slicer shows one colour until it has sliced.")
    if account.second is Second.LETTERS:
        return phrase("From underneath, your slicer should show this, in its own two colours.")
    return phrase("Your slicer should show this, in its own two colours.")


def _by_hand(project: str) -> Iterator[tuple[str, str]]:
    add_pause = phrase(
        "Press “Slice plate”, move the slider at the right to that layer, right-click its handle, and choose "
        "“Add Pause”. An AMS cannot change during a pause: with one, give the part “{relief}” a second filament "
        "instead.",
        relief=Verbatim(RELIEF),
    )
    if project:
        yield (
            BAMBU,
            phrase(
                "Once sliced, {project} should have a pause on the slider. The plate's own file has none. "
                "To add one: {how}",
                project=project,
                how=add_pause,
            ),
        )
        return
    yield (
        PRUSA,
        phrase(
            "Open the file by itself, and choose “Open as project”. That keeps the change, and your own presets. "
            "If it is still one colour after “Slice now”, move the slider at the right to that layer, right-click its "
            "handle, and choose “Add Color Change”."
        ),
    )
    yield BAMBU, phrase("They drop the change, so add it yourself. {how}", how=add_pause)
    yield CURA, _cura_change()


def _cura_change() -> str:
    return phrase(
        "It drops the change, so add it yourself. Choose “Extensions”, “Post Processing”, “Modify G-Code” and "
        "“Add a script”. Pick “Filament Change”, and give it that layer's number from Cura's own preview."
    )


def _in_prusa(account: Account, part: str) -> str:
    if account.second is Second.FACES:
        fix = phrase("If it shows one colour, choose a printer with several extruders, and open the file again.")
    else:
        fix = phrase(
            "If it shows one colour, choose a printer with several extruders. In the list of objects, right-click "
            "“{part}”, and choose “Change extruder”, then “Extruder 2”.",
            part=part,
        )
    return phrase("{fix} Drag the “Wipe tower” clear of the pieces.", fix=fix)


def _in_bambu(account: Account, part: str, material: str, project: str) -> str:
    if account.second is not Second.FACES:
        fix = phrase(
            "If it shows one colour, switch from “Global” to “Objects”, right-click “{part}”, and choose "
            "“Change Filament”, then filament {slot}.",
            part=part,
            slot=account.filaments[1].slot,
        )
    elif project:
        fix = phrase("If it shows one colour, open {project} again, and choose “Open as project”.", project=project)
    else:
        fix = phrase("If it shows one colour, add a second filament, and open the file again.")
    if project:  # which has moved the tower, and chosen slots of this material
        return fix
    return phrase(
        "{fix} Check that both filaments are {material}, and in different colours. "
        "Drag the “Prime tower” clear of the pieces.",
        fix=fix,
        material=material,
    )


def _in_cura(account: Account) -> str:
    if account.second is Second.FACES:
        return phrase("It keeps no paint, and prints these in one colour. For two, use one of the slicers above.")
    if account.second is Second.LETTERS:
        return phrase(
            "It keeps no colour, and would fill the letters in. Print this part's STL file, which has them engraved."
        )
    return _cura_change()


def _clicks(account: Account, inlay: str, material: str, project: str) -> list[tuple[str, str]]:
    """For each slicer. `project` is the file of any that has this plate, which only Bambu Studio and Orca open."""
    if account.by_hand:
        return list(_by_hand(project))
    part = Verbatim(inlay or RELIEF)
    bambu = BAMBU, _in_bambu(account, part, material, project)
    return [bambu] if project else [(PRUSA, _in_prusa(account, part)), bambu, (CURA, _in_cura(account))]


def _loading(record: Mapping[str, Any], design: Design, *, project: str) -> Iterator[str]:
    """A project has its own slots, so each of its plates says which file is meant."""
    account, settings = Account.as_printed(record), design.settings
    if "project" in record:
        yield phrase("For {project}:", project=Verbatim(project))
    elif project:
        yield phrase("It is not in {project}, so open its own file.", project=Verbatim(project))
    if "project" in record or account.has_tower:
        yield from _to_load(account, settings.guide_colors, settings.colors)
    if "project" in record and account.has_tower:
        first, second = (settings.guide_colors[filament.color] for filament in account.filaments)
        yield phrase(
            "Its own file takes {first} as your first filament, and {second} as your second.",
            first=first,
            second=second,
        )


def of(record: Mapping[str, Any], design: Design, *, project: str) -> Advice:
    """For a plate of a manifest, in the guide's language. `project` is the file of any that was written with it."""
    account, names = Account.as_printed(record), design.settings.guide_colors
    to_load = list(_loading(record, design, project=project))
    if not account.second:
        return Advice(amounts(account, names), to_load, [], "", [])
    inlay = next((part.name for part in design.parts if part.inlaid_in in record["pieces"]), "")
    return Advice(
        amounts=amounts(account, names),
        to_load=to_load,
        changing=[line for line in (change(account, names), BY_ITS_LOOK if account.change else "") if line],
        should_show=_should_show(account),
        clicks=_clicks(account, inlay, design.settings.material.name, project if "project" in record else ""),
    )


def for_every_plate(design: Design) -> list[str]:
    if any(paint.covers for paint in design.paints.values()):
        return [
            phrase("Turn off any XY compensation, for the coupon and every piece. Slicers leave it off painted ones.")
        ]
    return []
