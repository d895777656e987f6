"""What load breaks a part, from plane sections of its mesh.

All that lies beyond a section hangs on it. So the section's stress follows from the load and its lever, and the part
breaks at the section where that is worst. Each section is taken as it prints: a shell of solid plastic round infill.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.measure.sections import Moments, across_y, moments
from ttt_models.geometry.pose import Vector
from ttt_models.physics import printing, springs
from ttt_models.settings.printer import Printer

NOTHING = 0.01  # mm2: a section this small means that the part is broken there
HAIR = 1e-4

Load = tuple[Vector, Vector]  # a point, and the force there for one newton of the whole
Pick = Callable[[list[CrossSection]], CrossSection]  # which piece of a section bears the load


def largest(pieces: list[CrossSection]) -> CrossSection:
    return max(pieces, key=CrossSection.area)


def together(pieces: list[CrossSection]) -> CrossSection:
    return sum(pieces, CrossSection())


def nearest_axis(pieces: list[CrossSection]) -> CrossSection:
    return min(pieces, key=lambda piece: max(piece.bounds()[0], -piece.bounds()[2]))


@dataclass(frozen=True, kw_only=True)
class Cuts:
    """Sections across y. The columns of a pair are for x and for z."""

    printer: Printer
    level: bool  # they lie between the layers, where plastic is weakest
    y: np.ndarray
    area: np.ndarray
    middle: np.ndarray
    reach: np.ndarray  # from the middle to the furthest edge
    second: np.ndarray  # moments of area, against a push along each axis
    sides: np.ndarray  # of the rectangle that has those moments
    chord: np.ndarray  # its mean width

    def fattened(self, error: float) -> "Cuts":
        """With every wall printed `error` further out. That changes no height."""
        growth = np.maximum(0.01, 1 + 2 * error / self.chord * (1, self.level))
        more = growth.prod(axis=1)
        return replace(
            self,
            area=self.area * more,
            reach=self.reach * growth,
            second=self.second * growth**2 * more[:, None],
            sides=self.sides * growth,
        )

    @property
    def modulus(self) -> np.ndarray:
        """Each section's, against a push along each axis: the bending moment for each unit of stress."""
        return self.second / self.reach

    @property
    def _thin_and_wide(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """And the share of that rectangle which works."""
        thin, wide = np.sort(self.sides, axis=1).T
        return thin, wide, np.minimum(1, self.second.min(axis=1) / (wide * thin**3 / 12))

    @property
    def torsion(self) -> np.ndarray:
        """Each section's stiffness against twisting, over the modulus: Saint-Venant's, for a rectangle."""
        thin, wide, share = self._thin_and_wide
        return share * wide * thin**3 * (1 / 3 - 0.2 * thin / wide) / (2 * (1 + springs.POISSON))

    def breaking(self, loads: Sequence[Load], lever: np.ndarray | None = None) -> np.ndarray:
        """At each section, how many times the worst load breaks it. `lever` is along y, if not the whole distance."""
        (x, y, z), (along_x, along_y, along_z) = np.transpose(loads, (1, 2, 0))[..., None]  # a row for each load
        (thin, wide, share), material = self._thin_and_wide, self.printer.material
        x, y, z = x - self.middle[:, 0], y - self.y if lever is None else lever, z - self.middle[:, 1]
        about_x, about_z = np.abs(y * along_z - z * along_y), np.abs(x * along_y - y * along_x)
        twist = np.abs(z * along_x - x * along_z)
        pull = np.abs(along_y) / self.area + about_z / self.modulus[:, 0] + about_x / self.modulus[:, 1]
        # Saint-Venant's stress in a twisted rectangle, in Timoshenko's approximation.
        shear = twist * (3 + 1.8 * thin / wide) / (share * wide * thin**2) + np.hypot(along_x, along_z) / self.area
        if self.level:
            return material.adhesion / (pull / 2 + np.hypot(pull / 2, shear)).max(axis=0, initial=1e-12)
        return material.strength / np.sqrt(pull**2 + 3 * shear**2).max(axis=0, initial=1e-12)


def _as_printed(section: CrossSection, whole: Moments, shell: float) -> tuple[float, float, float]:
    """Its area and two second moments, with a core of infill."""
    core = section.offset(-shell)
    if core.area() <= 1:
        return whole.area, whole.bending, whole.upright
    lost, hollow = moments(core), 1 - printing.INFILL
    return whole.area - hollow * lost.area, whole.bending - hollow * lost.bending, whole.upright - hollow * lost.upright


def _figures(section: CrossSection, shell: float) -> list[float]:
    whole, (left, low, right, high) = moments(section), section.bounds()
    (area, *second), (x, z) = _as_printed(section, whole, shell), whole.middle
    width, height = (math.sqrt(12 * each / whole.area) for each in (whole.bending, whole.upright))
    flat = min(1, math.sqrt(whole.area / (width * height)))  # a folded wall twists as if it were flat
    reach = (max(x - left, right - x), max(z - low, high - z))
    chord = (whole.area / (high - low), whole.area / (right - left))
    return [area, x, z, *reach, *second, flat * width, flat * height, *chord]


def cuts(
    solid: Manifold, places: Iterable[float], printer: Printer, *, level: bool = False, pick: Pick = largest
) -> Cuts | None:
    """At these places along y. None if the solid is not there at one of them."""
    rotated, y, sections = across_y(solid), np.fromiter(places, float), []
    for place in y:
        pieces = [piece for piece in rotated.slice(place + HAIR).decompose() if piece.area() > NOTHING]
        if not pieces:
            return None
        sections.append(pick(pieces))
    return of_sections(sections, y, printer, level=level)


def of_sections(sections: Iterable[CrossSection], y: np.ndarray, printer: Printer, *, level: bool) -> Cuts:
    rows = [_figures(section, printing.shell(printer.nozzle)) for section in sections]
    area, middle, reach, second, sides, chord = np.split(np.reshape(rows, (-1, 11)), [1, 3, 5, 7, 9], axis=1)
    return Cuts(
        printer=printer,
        level=level,
        y=y,
        area=area[:, 0],
        middle=middle,
        reach=reach,
        second=second,
        sides=sides,
        chord=chord,
    )


def between(low: float, high: float, step: float) -> np.ndarray:
    """Places to cut, with both ends."""
    return np.linspace(low, high, max(2, min(round(abs(high - low) / step) + 1, 80)))
