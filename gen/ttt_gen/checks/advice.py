"""What to do about a failed check.

Settings that cannot work are refused before anything is modelled, so no setting is ever the cure. Either a maker's
own shape must be redrawn, or a file has been changed, or the fault is ours.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.parts import OfPart
from ttt_gen.checks.result import Result, at_most
from ttt_gen.measure.body import Body
from ttt_models.description.requirements import Grip, Slim, Space
from ttt_models.description.scene import Piece
from ttt_models.errors import in_terminal, said
from ttt_models.geometry.pose import Vector

NOTHING = 0.1  # mm
BY_ITSELF = {  # for a maker's shape, by the id of the check
    "mesh": "make it one sound solid that stands on z = 0",
    "bed": "make it smaller, or correct printer.bed",
    "wall": "thicken it there",
    "overhang": "keep its overhangs within 45 degrees, and its bridges short",
    "grip": "redraw it with grooves or a face in its upper half. Fingers hold a wall that is upright or undercut",
}
RESTORE = said("Download the set again", in_terminal(", or give its folder to `ttt-models reprint --restore`"))
USUAL_PART = in_terminal(". `build --step` gives the usual part")
OURS = (
    "the fault is ours, and not in your settings, unless you have edited our code or the manifest. "
    "Please report it, with your config"
)

Fault = tuple[float, str, Vector]  # by how much, what, and where


def _place(point: Vector) -> str:
    return "x {:.1f}, y {:.1f}, z {:.1f}".format(*(round(each, 1) + 0.0 for each in point))


def _fault(requirement: Space, body: Body) -> Fault:
    """The plainest. Its hollow is ours, so only its outside can be wrong."""
    _, height = requirement.outside[-1]
    if abs(taller := body.bounds[1, 2] - height) > 10 * NOTHING:
        return abs(taller), f"it is {abs(taller):.1f} mm too {'tall' if taller > 0 else 'short'}", (0, 0, height)
    reach = np.linalg.norm(body.vertices[:, :2], axis=1)
    beyond = reach - np.interp(body.vertices[:, 2], *np.transpose(requirement.outside)[::-1])
    beyond[body.vertices[:, 2] > requirement.outside[1][1]] = 0  # the tip is a ball
    where = tuple(body.vertices[beyond.argmax()])
    return beyond.max(), f"it sticks out {beyond.max():.2f} mm too far at {_place(where)}", where


@measure.register
def _space(requirement: Space, meshes: Meshes) -> Iterator[Result]:
    if any(part.own and part.name == requirement.piece.part for part in meshes.spec.parts):
        amount, note, where = _fault(requirement, meshes.body(requirement.piece.part))
        yield at_most(
            requirement, max(amount, 0), NOTHING, advice=True, note=note if amount > NOTHING else "", where=where
        )


def _culprit(found: Result, redrawn: list[Piece], spaces: Mapping[str, Result]) -> Piece | None:
    """The largest piece that leaves its space. Of two that nest it is the inner, as the outer one's hollow is ours."""

    def radius(piece: Piece) -> float:
        (at_the_foot, _), *_ = cast(Space, spaces[piece.part].requirement).outside
        return at_the_foot

    suspects = [piece for piece in redrawn if piece.part in spaces and spaces[piece.part].note]
    are_all_round = all(piece.part in spaces for piece in found.pieces)
    radii = set(map(radius, found.pieces)) if are_all_round else set()
    if len(radii) > 1:
        suspects = [piece for piece in suspects if radius(piece) < max(radii)]
    is_of_its_outside = len(found.pieces) > 1 or found.kind is Slim
    return sorted(suspects, key=radius)[-1] if suspects and is_of_its_outside else None


def _for_its_maker(found: Result, redrawn: list[Piece], spaces: Mapping[str, Result]) -> Result:
    if piece := _culprit(found, redrawn, spaces):
        cause = spaces[piece.part]
        where = found.where or (cause.where and piece.pose.moved(cause.where))
        return replace(found, fix=f"redraw your {piece.part}: {cause.note}", to_redraw=True, where=where)
    at = f", at {_place(redrawn[0].pose.inverse().moved(found.where))}" if found.where else ""
    if found.kind in (OfPart, Grip):
        return replace(found, fix=f"{BY_ITSELF[found.id]}{at}")
    names = " or ".join(dict.fromkeys(each.part for each in redrawn))
    return replace(found, fix=said(f"redraw your {names} to make that up{at}", USUAL_PART), to_redraw=True)


def advised(results: Collection[Result], *, own: Collection[str], altered: Collection[str]) -> Iterator[Result]:
    """Each failure gets its fix. Some parts are a maker's `own`, and some files were `altered` after their build."""
    spaces = {found.pieces[0].part: found for found in results if found.kind is Space and found.pieces}
    for found in results:
        if found.passed or found.fix:
            yield found
        elif changed := [piece.part for piece in found.pieces if piece.part in altered]:
            yield replace(found, fix=said(f"the file of {changed[0]} has been changed. ", RESTORE))
        elif redrawn := [piece for piece in found.pieces if piece.part in own]:
            yield _for_its_maker(found, redrawn, spaces)
        else:
            yield replace(found, fix=OURS)
