"""The set that someone has printed: its settings with every cure so far, and the mesh of each piece."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from ttt_gen.cad.modeller import Checked, Load
from ttt_gen.jobs.request import entries_of, package_name
from ttt_gen.stored import finding, manifest
from ttt_gen.stored.opening import Stored, open_set
from ttt_gen.system import about, sources
from ttt_models.description.design import Design, Part
from ttt_models.description.recipe import Recipe
from ttt_models.description.specification import Printed
from ttt_models.errors import UserError, shown
from ttt_models.reading import keys, refusals
from ttt_models.reading.resolve import Resolved, completed, settle
from ttt_models.settings.own import OWN


def _never_modelled(digest: str) -> NoReturn:
    raise UserError("A piece of an earlier design has only its mesh, and no solid.")


def as_printed(digest: str) -> Recipe:
    """For a part that is only the mesh with this digest."""
    return Recipe(_never_modelled, digest)


@dataclass(frozen=True, kw_only=True)
class Owned:
    resolved: Resolved  # the settings that its pieces were made to
    design: Design  # its own print list, scenes and requirements, whichever versions drew them
    load: Load
    record: Mapping[str, Any] = field(default_factory=dict)  # its manifest
    files: Mapping[str, bytes] = field(default_factory=dict)

    @staticmethod
    def of(resolved: Resolved, checked: Checked) -> "Owned":
        """A set that has just been built."""
        return Owned(resolved=resolved, design=checked.design, load=checked.load)

    @cached_property
    def identity(self) -> str:
        """The same for every copy of it, whichever version opens that."""
        defaults = completed(self.resolved.game, {}).values
        chosen = {key: value for key, value in self.resolved.settings.values.items() if value != defaults[key]}
        meshes = sorted(about.digest(self.load(part.name).data) for part in self.design.parts)
        return about.digest(repr((sorted(chosen.items()), meshes)).encode())[:16]

    @property
    def earlier(self) -> list[str]:
        """The identity of each set that it was before a cure or a change."""
        return manifest.earlier(self.record)


def _as_built(resolved: Resolved, stored: Stored, files: Mapping[str, bytes]) -> Resolved:
    """Without any shape that has been redrawn in own/ since, as no piece was made to that."""
    digests = manifest.listed(stored.record)

    def redrawn(file: str) -> bool:
        return file in files and digests.get(file) != about.digest(files[file])

    shapes = tuple(shape for shape in resolved.settings[OWN] if not redrawn(shape.file) or shape.step.is_mesh)
    return replace(resolved, settings=resolved.settings.changed({OWN.key: shapes}))


def _design(resolved: Resolved, stored: Stored) -> Design:
    """Today's design lends it only the words for its parts, which no manifest holds."""
    game, settings = resolved.game, resolved.settings
    buildable = (
        replace(resolved, settings=completed(game, {keys.SET.key: game.name}))
        if refusals.shape_faults(game, settings)
        else resolved
    )
    today = buildable.design()
    known, titles = (
        {part.name: part for part in today.parts},
        {p["name"]: p.get("title") for p in stored.record["parts"]},
    )

    def part(listed: Printed) -> Part:
        if not manifest.is_name(listed.name) or not listed.copies.keys() <= settings.colors.keys():
            raise manifest.malformed(manifest.NAME, f"it has a part, '{shown(listed.name)}', that no set has")
        like = known.get(listed.name) or Part(**vars(listed), title=shown(titles[listed.name]), recipe=as_printed(""))
        return replace(like, **vars(listed), recipe=as_printed(stored.bodies[listed.name].digest))

    spec = stored.spec
    parts = tuple(map(part, spec.parts))
    return replace(
        today, settings=settings, printer=spec.printer, parts=parts, scenes=spec.scenes, requirements=spec.requirements
    )


def opened(path: Path) -> Owned | None:
    """From a built folder or a zip. None if that has settings and no manifest, as a download of spares has."""
    resolved = replace(settle(entries_of(path, as_built=True), buildable=False), name=package_name(path))
    with sources.opened(path) as source:
        folder = finding.set_in(source, path)
        if not source.has(folder / manifest.NAME):
            return None
        stored, files = open_set(source, folder), finding.files_of(source, folder)
    resolved = _as_built(resolved, stored, files)
    design = _design(resolved, stored)
    return Owned(resolved=resolved, design=design, load=stored.bodies.__getitem__, record=stored.record, files=files)
