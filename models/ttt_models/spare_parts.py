"""The spares of a download, for people who cannot build. Each is a step of fit away from their set."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

from ttt_models import tuning
from ttt_models.description.design import GameSet, Part
from ttt_models.reading import refusals
from ttt_models.settings.chosen import Settings
from ttt_models.tuning import Cure


@dataclass(frozen=True)
class Spare:
    """It cures one symptom, or several that fall on the same parts."""

    game: GameSet
    settings: Settings  # with those cures
    cures: tuple[Cure, ...]

    @property
    def label(self) -> str:
        return "_".join(cure.label for cure in self.cures)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.cures[0].parts

    def _cut_back(self, before: Settings, after: Settings) -> list[Cure]:
        keys = tuning.cut_back(self.game, before, after)
        return [cure for cure in self.cures if cure.key in keys]

    @property
    def weakened(self) -> list[Cure]:
        """Those of its cures that do less beside the others than they would alone."""
        plain = self.settings.changed({cure.key: 0.0 for cure in self.cures})
        alone = (plain.changed({cure.key: cure.value}) for cure in self.cures)
        return [cure for each in alone for cure in self._cut_back(each, self.settings)]

    def further(self, cure: Cure) -> tuple[float | None, list[Cure]]:
        """That cure's setting, one more step on, and its other cures that would lose by it."""
        value = tuning.stepped(self.game, self.settings, cure.key, cure.way)
        return value, [] if value is None else self._cut_back(self.settings, self.settings.changed({cure.key: value}))


def spares(game: GameSet, settings: Settings) -> list[Spare]:
    """Every mixture that can be built of the cures that change the same parts, so that one never undoes another."""
    by_parts: dict[tuple[str, ...], dict[str, list[Cure]]] = defaultdict(lambda: defaultdict(list))
    for cure in (each for each in tuning.cures(game, settings) if each.parts):
        by_parts[tuple(part.name for part in cure.parts)][cure.key].append(cure)
    found = []
    for joints in by_parts.values():
        for mixture in product(*([None, *ways] for ways in joints.values())):
            cures = tuple(filter(None, mixture))
            cured = settings.changed({cure.key: cure.value for cure in cures})
            if cures and not refusals.faults(game, cured):
                found.append(Spare(game, cured, cures))
    return found
