"""A part from another build may be thicker or thinner. What stands on it then sits higher or lower, and may fit."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from ttt_gen.measure import pairs
from ttt_gen.measure.body import Body, Load, Placed
from ttt_models.description.requirements import Between, Gap, Requirement
from ttt_models.description.scene import Pieces
from ttt_models.description.specification import Specification
from ttt_models.geometry.pose import DOWN, at

TOUCHING = 0.01  # mm
MOST = 1.0  # mm: any more, and it is resting on something else


def _rises(spec: Specification, load: Load, name: str, guest: Body) -> dict[str, float]:
    """Of each part that stands on the guest, if it moves at all."""
    found: dict[str, float] = {}
    for scene in spec.scenes.values():
        hosts = [piece for piece in scene if piece.part == name]
        for host, rider in product(hosts, (piece for piece in scene if piece.part != name)):
            lifted = Placed(load(rider.part), at(z=MOST) @ rider.pose)
            own, other = Placed(load(name), host.pose), Placed(guest, host.pose)
            if rider.part not in found and abs(pairs.travel(lifted, own, DOWN) - MOST) < TOUCHING:
                found[rider.part] = MOST - pairs.travel(lifted, other, DOWN)
    return {part: rise for part, rise in found.items() if TOUCHING < abs(rise) < MOST}


def _settled(spec: Specification, name: str, rises: dict[str, float]) -> Specification:
    def pieces(given: Pieces) -> Pieces:
        return tuple(piece._replace(pose=at(z=rises.get(piece.part, 0.0)) @ piece.pose) for piece in given)

    def requirement(requirement: Requirement) -> Requirement:
        riders = rises.keys() & spec.involved(requirement)
        if not (isinstance(requirement, Between) and riders and name in spec.involved(requirement)):
            return requirement
        if isinstance(requirement, Gap) and requirement.within:
            requirement = replace(requirement, within=requirement.within.on(at(z=max(rises[part] for part in riders))))
        return replace(requirement, moving=pieces(requirement.moving), fixed=pieces(requirement.fixed))

    scenes = {
        key: pieces(scene) if name in (piece.part for piece in scene) else scene for key, scene in spec.scenes.items()
    }
    return replace(spec, scenes=scenes, requirements=tuple(map(requirement, spec.requirements)))


def settled(spec: Specification, load: Load, guests: Mapping[str, Body]) -> Specification:
    """With what stands on each guest where it would come to rest."""
    for name, guest in guests.items():
        if rises := _rises(spec, load, name, guest):
            spec = _settled(spec, name, rises)
    return spec
