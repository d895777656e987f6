"""A specification as a format 2 manifest holds it, and the limits on one that is read back."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import msgspec

from ttt_models.description import requirements
from ttt_models.description.requirements import Between, Inlay, OfScene, Requirement, Retired
from ttt_models.description.scene import Cord, Piece, Pieces, Zone
from ttt_models.description.specification import Printed, Specification
from ttt_models.errors import shown
from ttt_models.geometry.pose import Pose
from ttt_models.settings.printer import Printer

MOST_PARTS = 32
MOST_SCENES = 8
MOST_PIECES = 200  # in a scene, and entries in any other list
MOST_REQUIREMENTS = 800
MOST_PAIRS = 6000  # of a moving and a fixed piece, counting each direction, over all requirements
LARGEST_NUMBER = 1e5
RETIRED = ({"kind": "Snap"}, {"kind": "Handle"}, {"kind": "Catch", "opens": "press"})  # requirements

Shape = TypeVar("Shape")


class Malformed(Exception):
    """The message says what is wrong."""


def _kinds() -> dict[str, type[Requirement]]:
    classes = (each for each in vars(requirements).values() if isinstance(each, type) and issubclass(each, Requirement))
    return {kind.__name__: kind for kind in classes if not kind.__subclasses__()}


def to_json(spec: Specification) -> dict[str, Any]:
    """The keys that a manifest gains, beside its `parts`."""
    scenes = {
        name: [{"part": piece.part, "color": piece.color, "transform": piece.pose.matrix()} for piece in pieces]
        for name, pieces in spec.scenes.items()
    }
    required = [
        {"kind": type(requirement).__name__} | msgspec.to_builtins(requirement) for requirement in spec.requirements
    ]
    return {"scenes": scenes, "printer": msgspec.to_builtins(spec.printer), "requirements": required}


def typed(value: Any, shape: type[Shape], name: str) -> Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise Malformed(f"{name} is not as it should be ({shown(error, 120)})") from None


def _listed(value: Any, name: str, most: int) -> list[dict[str, Any]]:
    if not isinstance(value, list) or len(value) > most or not all(isinstance(item, dict) for item in value):
        raise Malformed(f"{name} is not a list of up to {most} records")
    return value


def _rigid(pose: Pose) -> bool:
    if any(len(row) != 4 for row in pose) or not all(abs(value) < LARGEST_NUMBER for row in pose for value in row):
        return False
    (a, b, c, _), (d, e, f, _), (g, h, i, _) = pose
    square = all(math.dist(row[:3], unit[:3]) < 1e-5 for row, unit in zip(pose.inverse() @ pose, Pose(), strict=True))
    return square and a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) > 0


def parts(manifest: Mapping[str, Any]) -> tuple[Printed, ...]:
    records = _listed(manifest["parts"], "`parts`", MOST_PARTS)
    found = tuple(typed(record, Printed, f"the part {shown(record['name'])}") for record in records)
    if not found or len({part.name for part in found}) < len(found) or not all(part.copies for part in found):
        raise Malformed("`parts` must name each part once, with its copies")
    return found


def scenes(manifest: Mapping[str, Any]) -> dict[str, Pieces]:
    stored = manifest.get("scenes")
    if not isinstance(stored, dict) or len(stored) > MOST_SCENES:
        raise Malformed(f"it has no scenes, or more than {MOST_SCENES}")

    def piece(record: dict[str, Any], name: str) -> Piece:
        matrix = typed(record.get("transform"), list[tuple[float, ...]], f"a transform of {name}")
        if len(matrix) != 4 or matrix[3] != (0, 0, 0, 1):
            raise Malformed(f"a transform of {name} is not a rigid 4 x 4 matrix")
        return Piece(str(record.get("part")), str(record.get("color")), Pose(*matrix[:3]))

    def scene(records: Any, name: str) -> Pieces:
        return tuple(piece(record, name) for record in _listed(records, name, MOST_PIECES))

    return {name: scene(records, f"the scene `{shown(name)}`") for name, records in stored.items()}


def _requirement(record: dict[str, Any], number: int) -> Requirement:
    if any(marks.items() <= record.items() for marks in RETIRED):
        return typed(record, Retired, f"requirement {number}")
    if (kind := _kinds().get(str(record.get("kind")))) is None:
        raise Malformed(
            f"requirement {number} is of an unknown kind, '{shown(record.get('kind'))}'. Upgrade ttt-models"
        )
    return typed(record, kind, f"requirement {number}")


def from_json(manifest: Mapping[str, Any]) -> Specification:
    records = _listed(manifest.get("requirements"), "`requirements`", MOST_REQUIREMENTS)
    return Specification(
        printer=typed(manifest.get("printer"), Printer, "`printer`"),
        parts=parts(manifest),
        scenes=scenes(manifest),
        requirements=tuple(_requirement(record, number) for number, record in enumerate(records, 1)),
    )


def _within(value: object) -> Iterator[object]:
    """A value, and all that is nested in it."""
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    for inner in value if isinstance(value, tuple) and not isinstance(value, Pose) else ():
        yield from _within(inner)


def _flaw(value: object, names: set[str]) -> str:
    match value:
        case Pose() if not _rigid(value):
            return "a transform is not a rigid 4 x 4 matrix"
        case Piece() if value.part not in names:
            return f"a piece is of no known part, '{shown(value.part)}'"
        case Zone() if min(value.size) <= 0:
            return "a zone has no size"
        case Cord() if len(value.points) < 2 or value.diameter <= 0:
            return "a cord has no size"
        case Printer() if not value.possible:
            return "`printer` is out of range"
        case Requirement() if not value.measurable:
            return f"the requirement '{shown(value.subject)}' leaves nothing to measure"
        case tuple() if len(value) > MOST_PIECES:
            return f"a list has more than {MOST_PIECES} entries"
        case float() | int() if not abs(value) < LARGEST_NUMBER:
            return "a number is out of range"
        case str() if not value.isprintable():
            return "a name has a character that cannot be printed"
    return ""


def vet(spec: Specification) -> None:
    """Refuse a specification that cannot be measured, would take too long, or lets a part go unmeasured."""
    names = {part.name for part in spec.parts}
    for whole in (spec.printer, *(part.as_listed() for part in spec.parts), *spec.scenes.values(), *spec.requirements):
        if flaw := next(filter(None, (_flaw(value, names) for value in _within(whole))), ""):
            raise Malformed(flaw)
    for requirement in spec.requirements:
        if isinstance(requirement, OfScene) and requirement.scene not in spec.scenes:
            raise Malformed(f"it has no scene `{shown(requirement.scene)}`")
    if sum(requirement.pairings for requirement in spec.requirements if isinstance(requirement, Between)) > MOST_PAIRS:
        raise Malformed(f"its requirements ask for more than {MOST_PAIRS} measurements")
    inlays = {requirement.inlay.part for requirement in spec.requirements if isinstance(requirement, Inlay)}
    if any(part.inlaid_in and part.name not in inlays for part in spec.parts):
        raise Malformed("an inlaid part has no `Inlay` requirement")
    needed = {part.name for part in spec.parts if not part.accessory}
    if idle := needed.difference(*map(spec.involved, spec.requirements)):
        raise Malformed(f"no requirement measures {', '.join(map(shown, sorted(idle)))}")
