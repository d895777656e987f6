"""All that the checker is told about a set. A manifest stores it, so a built set needs no design to be measured."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields

from ttt_models.description.requirements import OfScene, Requirement, Shortfall, Sprung
from ttt_models.description.scene import Piece, Pieces, Zone
from ttt_models.settings.printer import Printer


@dataclass(frozen=True, kw_only=True)
class Printed:
    """One line of the print list."""

    name: str
    copies: Mapping[str, int]  # by colour role
    lettering: Zone | None = None  # where thin shapes are decoration, not structure
    inlaid_in: str = ""  # the part that it prints inside, in the same place, for a second colour
    own: bool = False  # a maker's own shape, which the set's settings do not rebuild
    older: bool = False  # its owner printed it from an earlier design, and keeps it
    accessory: bool = False  # it stays out of the set's scenes, and need meet no other part

    @property
    def piece(self) -> Piece:
        """One of it, as it prints, in whichever of its colours sorts first."""
        return Piece(self.name, min(self.copies))

    def as_listed(self) -> "Printed":
        """Without whatever a design adds to it."""
        return Printed(**{field.name: getattr(self, field.name) for field in fields(Printed)})


@dataclass(frozen=True, kw_only=True)
class Specification:
    printer: Printer
    parts: tuple[Printed, ...]
    scenes: Mapping[str, Pieces]
    requirements: tuple[Requirement, ...]

    def involved(self, requirement: Requirement) -> set[str]:
        """The parts that a requirement measures."""
        scene = self.scenes[requirement.scene] if isinstance(requirement, OfScene) else ()
        return {piece.part for piece in (*scene, *requirement.pieces)}

    def only(self, requirement: Requirement) -> "Specification":
        """All that one requirement is told. A scene is compared with the whole print list."""
        involved, whole = self.involved(requirement), isinstance(requirement, OfScene)
        return Specification(
            printer=self.printer,
            parts=tuple(part.as_listed() for part in self.parts if whole or part.name in involved),
            scenes={requirement.scene: self.scenes[requirement.scene]} if isinstance(requirement, OfScene) else {},
            requirements=(requirement,),
        )

    @property
    def shortfalls(self) -> list[str]:
        """What an upgrade of its older pieces would gain."""
        return list(dict.fromkeys(each.subject for each in self.requirements if isinstance(each, Shortfall)))

    @property
    def has_springs(self) -> bool:
        return any(isinstance(requirement, Sprung) for requirement in self.requirements)

    @property
    def in_making_order(self) -> list[str]:
        """Parts with many copies are the quick ones. Made first, they can be measured while the rest are modelled."""
        return [part.name for part in sorted(self.parts, key=lambda part: -sum(part.copies.values()))]


def one_set(spec: Specification) -> Counter[Piece]:
    return Counter({Piece(part.name, role): count for part in spec.parts for role, count in part.copies.items()})
