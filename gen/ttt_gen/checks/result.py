"""What a check found."""

import math
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ttt_models.description.requirements import Requirement
from ttt_models.description.scene import Pieces
from ttt_models.errors import said
from ttt_models.geometry.pose import Vector

COUNTED = ("defects", "pieces", "features")  # units that come in whole numbers


@dataclass(frozen=True)
class Result:
    requirement: Requirement = field(repr=False)
    measured: float  # infinite if nothing was there to stop the measurement; NaN if it could not be taken
    limit: float
    _: KW_ONLY
    floor: bool  # the limit is the least that will do, and not the most
    number: int = 0  # which of its requirement's figures it is
    measure: str = "{}"  # what that figure is called, as a frame for its subject
    unit: str = "mm"
    fix: str = ""  # given to a failure once all are known
    to_redraw: bool = False  # the fix is that of a maker's own shape, and other failures may share it
    note: str = ""
    advice: bool = False  # reported, but never a failure
    warning: str = ""  # what advice tells the owner to do
    joint: str = ""
    thin: float = -math.inf  # of a joint: the wall errors, in mm a wall, between which this result lets it work
    fat: float = math.inf
    pieces: Pieces = field(default=(), repr=False)  # what to draw if it fails
    where: Vector | None = None

    @property
    def id(self) -> str:
        return self.requirement.id

    @property
    def kind(self) -> type[Requirement]:
        return type(self.requirement)

    @property
    def subject(self) -> str:
        return self.measure.replace("{}", self.requirement.subject)

    @property
    def figure(self) -> tuple[object, ...]:
        """The same for the same measure of the same parts, wherever they are placed and however it is worded."""
        parts = tuple(dict.fromkeys(piece.part for piece in self.requirement.pieces))
        return self.id, self.kind, self.number, parts, round(self.limit, 4), self.floor

    @property
    def margin(self) -> float:
        if math.isnan(self.measured):
            return -math.inf
        return self.measured - self.limit if self.floor else self.limit - self.measured

    @property
    def within_limit(self) -> bool:
        return bool(self.margin >= -1e-6)

    @property
    def passed(self) -> bool:
        return self.advice or self.within_limit

    def amount(self, value: float) -> str:
        if not math.isfinite(value):
            return "not measured" if math.isnan(self.measured) else "unlimited"
        if self.unit in COUNTED:
            return f"{round(value)} {self.unit.removesuffix('s') if value == 1 else self.unit}"
        digits = 3 if 0.0005 <= abs(value) < 0.1 else 2
        return f"{round(value, digits) + 0.0:.{digits}f} {self.unit}"

    @property
    def bound(self) -> str:
        return f"{'at least' if self.floor else 'at most'} {self.amount(self.limit)}"

    def finding(self) -> str:
        """Which parts, and by how much."""
        found = f"{self.amount(self.measured)}, must be {self.bound}"
        if math.isnan(self.measured):
            found = "not measured"
        elif math.isfinite(self.measured) and self.unit not in COUNTED:
            found += f" (out by {self.amount(-self.margin)})"
        return f"{self.id}: {self.subject}: {found}{'; ' + self.note if self.note else ''}"

    def failure(self) -> str:
        return said(f"{self.finding()}. Fix: ", self.fix, ".")

    __str__ = failure

    def to_json(self) -> dict[str, Any]:
        record = {
            "id": self.id,
            "subject": self.subject,
            "measured": round(float(self.measured), 4) + 0.0 if math.isfinite(self.measured) else None,
            "limit": round(self.limit, 4),
            "unit": self.unit,
            "passed": self.passed,
            "bound": "min" if self.floor else "max",
        }
        extras = {
            "advice": self.advice,
            "note": self.note,
            "warning": self.warning,
            "fix": "" if self.passed else self.fix,
        }
        return record | {key: value for key, value in extras.items() if value}


def _found(requirement: Requirement, measured: float, limit: float, **details: Any) -> Result:
    """One that gives a `thin` or a `fat` limits the margin of its requirement's joint."""
    joint = getattr(requirement, "joint", "") if details.keys() & {"thin", "fat"} else ""
    details = {"pieces": requirement.pieces, "joint": joint} | details
    return Result(requirement, float(measured), limit, **details)


def at_least(requirement: Requirement, measured: float, limit: float, **details: Any) -> Result:
    return _found(requirement, measured, limit, floor=True, **details)


def at_most(requirement: Requirement, measured: float, limit: float, **details: Any) -> Result:
    return _found(requirement, measured, limit, floor=False, **details)


def unmeasured(requirement: Requirement, **details: Any) -> Result:
    return at_least(requirement, math.nan, 0, **details)
