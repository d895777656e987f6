"""Which colours a piece has, and working out the account of a plate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from ttt_gen.checks.meshes import Meshes
from ttt_gen.measure.body import Load
from ttt_gen.measure.surface import painted, skin
from ttt_gen.plates.account import CUT, Account, Change, Filament, Second
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.physics import printing


class Colors(NamedTuple):
    """Those of one piece. Pieces can share a plate if these are the same."""

    roles: tuple[str, ...]  # the one that it is mostly made of comes first
    second: Second | None = None


def and_inlays(piece: Piece, design: Design) -> tuple[Piece, ...]:
    return (piece, *(part.piece._replace(pose=piece.pose) for part in design.parts if part.inlaid_in == piece.part))


def parts(pieces: Iterable[Piece], design: Design) -> list[str]:
    """All that prints with these pieces."""
    return [each.part for piece in pieces for each in and_inlays(piece, design)]


def colors(piece: Piece, design: Design) -> Colors:
    _, *inlays = and_inlays(piece, design)
    if inlays:
        return Colors((piece.color, *(inlay.color for inlay in inlays)), Second.LETTERS)
    if not (paint := design.paints.get(piece.part)):
        return Colors((piece.color,))
    if paint.covers:
        return Colors((piece.color, paint.role), Second.FACES)
    return Colors((paint.role, piece.color), Second.RELIEF)


def grouped(pieces: Iterable[Piece], design: Design) -> dict[Colors, list[Piece]]:
    """Those that can share a plate. An inlay is no piece of its own here: it goes with the part that it lies in."""
    inlays, groups = {part.name for part in design.parts if part.inlaid_in}, dict[Colors, list[Piece]]()
    for piece in pieces:
        if piece.part not in inlays:
            groups.setdefault(colors(piece, design), []).append(piece)
    return groups


def halves(part: str, design: Design, load: Load) -> tuple[Manifold, Manifold]:
    """Its ground and its relief."""
    return load(part).solid.split_by_plane((0, 0, -1), -design.paints[part].up_to - CUT)


def grams(piece: Piece, design: Design, load: Load) -> dict[str, float]:
    """By role. Paint takes the share of the solid skin that lies under it, and a relief is weighed by itself."""
    whole, body, paint = Meshes(design, load).grams((piece,)), load(piece.part), design.paints.get(piece.part)
    if not paint:
        return {piece.color: whole}
    solid = skin(body, design.printer.nozzle, design.printer.layer_height)
    bare = float(solid.volume[~painted(body, paint)[solid.faces]].sum())
    if paint.covers:
        own = whole * bare / float(solid.volume.sum())
    else:
        own = design.printer.material.density * printing.plastic(halves(piece.part, design, load)[1].volume(), bare)
    return {piece.color: own, paint.role: whole - own}


def _painted_layers(parts: Iterable[str], design: Design, load: Load) -> int:
    """Each takes one change, as a slicer begins a layer with the filament that the last ended in."""
    layers = set[int]()
    for part in parts:
        heights = load(part).triangles[painted(load(part), design.paints[part]), :, 2] / design.printer.layer_height
        spans = np.unique(np.rint([heights.min(axis=1), heights.max(axis=1)]).astype(int), axis=1)
        layers.update(*(range(low, high) for low, high in spans.T))
    return len(layers)


def account(pieces: Sequence[Piece], design: Design, load: Load) -> Account:
    """Slots count from 1 on every plate: any other would ask a printer with one spool for a change of tool."""
    kinds, settings = list(grouped(pieces, design)), design.settings
    weights = {role: 0.0 for kind in kinds for role in kind.roles}
    printed = Counter(Piece(each.part, each.color) for piece in pieces for each in and_inlays(piece, design))
    for piece, count in printed.items():
        for role, weight in grams(piece, design, load).items():
            weights[role] += count * weight
    second, change = kinds[0].second if len(kinds) == 1 else None, None
    if second is Second.RELIEF:
        ground = design.paints[pieces[0].part].up_to
        change = Change.above(ground, first=settings.first_layer_height, later=settings.layer_height)
    by_hand = bool(change) and not design.has_changer
    return Account(
        filaments=tuple(
            Filament(color=role, grams=round(weight, 2), slot=1 if by_hand else slot)
            for slot, (role, weight) in enumerate(weights.items(), 1)
        ),
        second=second,
        change=change,
        by_hand=by_hand,
        changes=_painted_layers({piece.part for piece in pieces}, design, load) if second is Second.FACES else 0,
    )
