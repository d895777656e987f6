"""A beam's compliance, from sections of its mesh, by virtual work.

Here that is a deflection under one newton, times the modulus, so it belongs to a shape alone. Under loads whose bending
moments are M and m, it is the sum along the beam of M m / I.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from manifold3d import Manifold
from scipy.ndimage import minimum_filter1d

from ttt_gen.measure.sections import across_y, moments

STEP = 0.3  # mm. Any coarser, and where a barb's edge falls between two stations moves the strain by a twentieth
STATIONS = (24, 240)  # the fewest and most
NOTHING = 0.01  # mm2: a section this small means that the beam is broken there

Held = Literal["fixed", "pinned", "one end"]


def _stations(low: float, high: float, count: int) -> np.ndarray:
    return low + (np.arange(count) + 0.5) * (high - low) / count


@dataclass(frozen=True, kw_only=True)
class Sections:
    """At even steps along y, of a beam that is pushed along x."""

    y: np.ndarray
    bending: np.ndarray  # second moments
    width: np.ndarray  # along x
    wall: float  # its mean thickness, if it is a thin wall that leans or folds

    @property
    def step(self) -> float:
        return float(self.y[1] - self.y[0])

    @property
    def thickness(self) -> float:
        return float(self.width.min())

    def lengthened(self, extra: float, held: Held) -> "Sections":
        """By so much at each end that is held, with the section that it has there."""
        low, high = self.y[0] - self.step / 2 - extra, self.y[-1] + self.step / 2 + (0 if held == "one end" else extra)
        y = _stations(low, high, 2 * len(self.y))
        bending, width = (np.interp(y, self.y, values) for values in (self.bending, self.width))
        return replace(self, y=y, bending=bending, width=width)

    def softened(self) -> "Sections":
        """A boss stiffens a beam less than its section says: stress takes about a thickness to spread into it."""
        return replace(self, bending=minimum_filter1d(self.bending, 2 * round(self.thickness / self.step) + 1))

    def moments(self, places: Sequence[float], held: Held) -> np.ndarray:
        """Under one newton, shared between the places. On a beam held at both ends they must be symmetrical."""
        loads = np.array(places)[:, None]
        if held == "one end":
            return np.maximum(loads - self.y, 0).mean(axis=0)
        half = self.y[-1] + self.step / 2
        pinned = (half - np.maximum(np.abs(self.y), np.abs(loads))).mean(axis=0) / 2
        # Fixed ends add the one moment that keeps them level.
        return pinned - np.average(pinned, weights=1 / self.bending) if held == "fixed" else pinned

    def compliance(self, pushed: Sequence[float], seen: Sequence[float], held: Held) -> float:
        return float((self.moments(pushed, held) * self.moments(seen, held) / self.bending).sum() * self.step)

    def stress(self, pushed: Sequence[float], held: Held) -> float:
        """The most, under one newton. Each station's moment is taken at its worse edge."""
        worst = np.abs(self.moments(pushed, held)) + self.step / 2 * (1 if held == "one end" else 0.5)
        return float((worst * self.width / 2 / self.bending).max())


def sections(solid: Manifold, length: float, step: float = STEP) -> Sections | None:
    """Of a solid that lies along y, about the origin. None if it does not run the whole length."""
    y, rotated = _stations(-length / 2, length / 2, round(np.clip(length / step, *STATIONS))), across_y(solid)
    cuts = [rotated.slice(place) for place in y]
    if any(cut.area() < NOTHING for cut in cuts):
        return None
    found = [moments(cut) for cut in cuts]
    _, low, _, high = cuts[0].bounds()
    return Sections(
        wall=found[0].area / (high - low),
        y=y,
        bending=np.array([each.bending for each in found]),
        width=np.array([each.width for each in found]),
    )
