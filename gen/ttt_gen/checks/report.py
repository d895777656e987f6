"""All the results of one set, and what follows from them."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ttt_gen.checks.result import Result
from ttt_models.errors import said

SMALL_PARTS = "small-parts"  # the id of that check


@dataclass(frozen=True)
class Margin:
    """The range of wall error over which a joint both moves and holds, in mm a wall; fat is positive."""

    joint: str
    thin: float  # minus infinity if the joint has no hook to lose
    fat: float

    @property
    def least(self) -> float:
        return min(-self.thin, self.fat)

    def to_json(self) -> dict[str, Any]:
        ends = {"thin": self.thin, "fat": self.fat}
        return {"joint": self.joint} | {k: round(v, 4) if math.isfinite(v) else None for k, v in ends.items()}


def margins(results: Iterable[Result]) -> list[Margin]:
    joints = defaultdict(list)
    for found in results:
        if found.joint and not math.isnan(found.measured):
            joints[found.joint].append(found)
    return [Margin(joint, max(f.thin for f in found), min(f.fat for f in found)) for joint, found in joints.items()]


def _complaint(first: Result, *rest: Result) -> str:
    others = ", ".join(dict.fromkeys(each.id for each in rest if each.id != first.id))
    return said(first.failure(), f" That also fails: {others}." if others else "")


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...]
    margins: tuple[Margin, ...]
    solid: bool  # every part encloses something, and so can be weighed and put on a plate
    not_estimated: tuple[str, ...]  # the retired mechanisms of a stored set, whose forces are left out
    shortfalls: tuple[str, ...]  # the checks that its older pieces are not held to

    def __repr__(self) -> str:
        return f"<Report: {len(self.failures)} of {len(self.results)} checks failed>"

    @property
    def by_id(self) -> dict[str, list[Result]]:
        return {name: list(results) for name, results in groupby(self.results, lambda found: found.id)}

    @property
    def failures(self) -> list[Result]:
        return [found for found in self.results if not found.passed]

    @property
    def complaints(self) -> list[str]:
        """The failures in words. Those that one redrawing would cure are said once."""
        alike = defaultdict[object, list[Result]](list)
        for index, found in enumerate(self.failures):
            alike[found.fix if found.to_redraw else index].append(found)
        return [_complaint(*failures) for failures in alike.values()]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def tightest(self) -> Margin | None:
        return min(self.margins, key=lambda margin: round(margin.least, 4), default=None)

    @property
    def small_parts(self) -> list[str]:
        return sorted(
            found.pieces[0].part for found in self.results if found.id == SMALL_PARTS and not found.within_limit
        )

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(found.warning for found in self.results if found.warning))

    def to_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "checks": [found.to_json() for found in self.results],
            "margins": [margin.to_json() for margin in self.margins],
            "tightest": self.tightest and self.tightest.joint,
            "small_parts": self.small_parts,
            "warnings": self.warnings,
            "not_estimated": list(self.not_estimated),
            "shortfalls": list(self.shortfalls),
        }
