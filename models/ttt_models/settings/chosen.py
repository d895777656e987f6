"""Resolved settings, and the faults that make some of them unbuildable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ttt_models.languages import Language, language
from ttt_models.physics.materials import MATERIALS, Material
from ttt_models.settings import colors, schema
from ttt_models.settings.printer import Bed, Printer
from ttt_models.settings.schema import Setting

Value = TypeVar("Value")
Changes = Mapping[str, Any]  # new values, by key


@dataclass(frozen=True)
class Settings:
    """Every setting of one set, each of the right type and within its range. A design depends on nothing else."""

    values: Mapping[str, Any]  # by dotted key, for code that treats all settings alike

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))

    def __getitem__(self, setting: Setting[Value]) -> Value:
        return self.values[setting.key]

    def changed(self, changes: Changes) -> "Settings":
        return Settings({**self.values, **changes})

    def changes(self, new: "Settings") -> dict[str, tuple[Any, Any]]:
        """The old and new value of each setting that differs there."""
        old = self.values
        return {key: (old.get(key), value) for key, value in new.values.items() if old.get(key) != value}

    def untuned(self) -> "Settings":
        """With the usual clearance, and no fits."""
        fits = {key: 0.0 for key in self.values if key.startswith("fits.")}
        return self.changed(fits | {schema.CLEARANCE.key: schema.CLEARANCE.default})

    @property
    def clearance(self) -> float:
        return self[schema.CLEARANCE]

    @property
    def nozzle(self) -> float:
        return self[schema.NOZZLE]

    @property
    def layer_height(self) -> float:
        return self[schema.LAYER_HEIGHT]

    @property
    def first_layer_height(self) -> float:
        return self[schema.FIRST_LAYER] or self.layer_height

    @property
    def material(self) -> Material:
        return MATERIALS[self[schema.MATERIAL]]

    @property
    def bed(self) -> Bed:
        width, depth, height = self[schema.BED]
        is_round = self[schema.BED_SHAPE] == "round"
        left, front = self[schema.ORIGIN] or ((-width / 2, -depth / 2) if is_round else (0.0, 0.0))
        return Bed(width, depth, height, round=is_round, left=left, front=front, exclude=self[schema.EXCLUDE])

    @property
    def printer(self) -> Printer:
        return Printer(
            bed=self.bed,
            nozzle=self.nozzle,
            layer_height=self.layer_height,
            clearance=self.clearance,
            material=self.material,
        )

    def _by_role(self) -> dict[str, str]:
        chosen = ((key, value) for key, value in self.values.items() if key.startswith("colors.") and value)
        return {key.removeprefix("colors."): value for key, value in chosen}

    @property
    def colors(self) -> dict[str, str]:
        """Hex codes, by role."""
        return {role: colors.code(color) for role, color in self._by_role().items()}

    @property
    def language(self) -> Language:
        """Of the guide."""
        return language(self[schema.GUIDE_LANGUAGE])

    @property
    def guide_colors(self) -> dict[str, str]:
        return {role: colors.name_in(color, self.language) for role, color in self._by_role().items()}

    @property
    def color_names(self) -> dict[str, str]:
        return {role: colors.name(color) for role, color in self._by_role().items()}


@dataclass(frozen=True)
class Fault:
    """Why a combination of settings cannot work, found by arithmetic before any CAD runs.

    Two are the same fault if they have the same id and fields, whatever their words and figures.
    """

    id: str
    fields: tuple[Setting[Any], ...]  # the settings that can cure it, the likeliest first
    cause: str = field(compare=False)
    tries: tuple[Changes, ...] = field(default=(), compare=False)  # that a search, a step at a time, would not find
    last_resort: tuple[Changes, ...] = field(default=(), compare=False)  # that give up something that was chosen
