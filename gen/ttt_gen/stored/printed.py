"""A set that someone has printed. It is its manifest, and the meshes whose hashes that lists."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ttt_gen.cad.modeller import Checked
from ttt_gen.measure.body import Load
from ttt_gen.stored import config, finding, manifest, specification, steps
from ttt_gen.stored.opening import open_set, unusable
from ttt_gen.stored.steps import Line, Step
from ttt_gen.system import about, sources
from ttt_models.description import laying
from ttt_models.description.design import Design, Part
from ttt_models.description.requirements import OfScene, Requirement
from ttt_models.description.scene import Piece
from ttt_models.description.specification import Printed, Specification, one_set
from ttt_models.errors import shown
from ttt_models.reading import keys, refusals
from ttt_models.reading.resolve import Resolved, completed, settle
from ttt_models.settings.own import FOLDER, OWN


def lines(pieces: Counter[Piece], load: Load, copies: int = 1) -> tuple[Line, ...]:
    return tuple(Line(piece.part, load(piece.part).digest, piece.color, copies * n) for piece, n in pieces.items())


@dataclass(frozen=True, kw_only=True)
class PrintedSet:
    resolved: Resolved  # the settings that it was made with
    spec: Specification  # its own print list, scenes and requirements, whichever versions drew them
    load: Load
    copies: int = 1  # of the whole set
    steps: tuple[Step, ...] = ()
    record: Mapping[str, Any] = field(default_factory=dict)  # its manifest
    files: Mapping[str, bytes] = field(default_factory=dict)

    @staticmethod
    def of(resolved: Resolved, checked: Checked) -> "PrintedSet":
        """A set that has just been built, and has no files."""
        return PrintedSet(resolved=resolved, spec=checked.design, load=checked.load)

    @cached_property
    def identity(self) -> str:
        """The same for every copy of it, whichever version opens that."""
        defaults = completed(self.resolved.game, {}).values
        chosen = {key: value for key, value in self.resolved.settings.values.items() if value != defaults[key]}
        meshes = sorted(self.load(part.name).digest for part in self.spec.parts)
        return about.digest(repr((sorted(chosen.items()), meshes)).encode())[:16]

    @property
    def pieces(self) -> tuple[Line, ...]:
        return lines(one_set(self.spec), self.load, self.copies)

    @property
    def is_draft(self) -> bool:
        return bool(self.record.get("draft"))

    def was_held_to(self, requirement: Requirement) -> bool:
        """Whether its own manifest has that very check or, in a draft, a failure of that name."""
        if self.is_draft and requirement.id in (found["id"] for found in self.record["checks"] if not found["passed"]):
            return True
        return requirement in self.spec.requirements and not isinstance(requirement, OfScene)  # whose scene may differ

    @property
    def has_old_pieces(self) -> bool:
        """Whether another version drew any."""
        return self.record.get("program") != about.program() or any(part.older for part in self.spec.parts)

    @property
    def sizes(self) -> dict[str, tuple[float, ...] | float]:
        return specification.typed(self.record.get("sizes", {}), dict[str, tuple[float, ...] | float], "`sizes`")


def described(printed: PrintedSet) -> Design:
    """For naming its pieces and laying them out. Today's design gives the words, which no manifest holds."""
    resolved, spec = printed.resolved, printed.spec
    game, settings = resolved.game, resolved.settings
    if refusals.shape_faults(game, settings):
        resolved = replace(resolved, settings=completed(game, {keys.SET.key: game.name}))
    today = resolved.design()
    known = {part.name: part for part in today.parts}
    titles = {part["name"]: shown(part.get("title")) for part in printed.record.get("parts", ())}

    def part(listed: Printed) -> Part:
        own: dict[str, Any] = vars(listed.as_listed()) | {
            "recipe": laying.of_mesh(listed.name, printed.load(listed.name).data)
        }
        return replace(known[listed.name], **own) if listed.name in known else Part(title=titles[listed.name], **own)

    parts = tuple(map(part, spec.parts))
    return replace(
        today, settings=settings, printer=spec.printer, parts=parts, scenes=spec.scenes, requirements=spec.requirements
    )


def as_built(path: Path, record: Mapping[str, Any], files: Mapping[str, bytes]) -> Resolved:
    """Without any edit of its config, or any shape that has been redrawn in own/, as no piece was made to those."""
    resolved = settle(config.entries(path, as_built=True), buildable=False)

    def redrawn(file: str) -> bool:
        return file.startswith(f"{FOLDER}/") and file in files and not manifest.lists(record, file, files[file])

    shapes = tuple(shape for shape in resolved.settings[OWN] if not redrawn(shape.file))
    return replace(resolved, settings=resolved.settings.changed({OWN.key: shapes}), project=config.project(path))


def opened(path: Path) -> PrintedSet | None:
    """From a built folder or a zip. None if that has only settings, as a download of spares has."""
    with sources.opened(path) as source:
        folder = finding.set_in(source, path)
        if not source.has(folder / manifest.NAME) and not source.below(folder / "stl"):
            return None
        stored, files = open_set(source, folder), finding.files_of(source, folder)
        if edited := [part["file"] for part in stored.record["parts"] if part["name"] in stored.altered]:
            raise unusable(source, folder, edited[0], "has been edited, so it is not the piece that was checked")
    resolved = as_built(path, stored.record, files)
    for part in stored.spec.parts:
        if not manifest.is_name(part.name) or not part.copies.keys() <= resolved.settings.colors.keys():
            raise manifest.malformed(manifest.NAME, f"it has a part, '{shown(part.name)}', that no set has")
    found = PrintedSet(
        resolved=resolved,
        spec=stored.spec,
        load=stored.bodies.__getitem__,
        copies=manifest.copies(stored.record),
        record=stored.record,
        files=files,
    )
    if "steps" in stored.record:
        return replace(found, steps=steps.read(stored.record))
    return replace(found, steps=tuple(steps.of_0_5_0(stored.record, files, found.pieces, found.identity)))
