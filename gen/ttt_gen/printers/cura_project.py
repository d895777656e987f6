"""A project saved from Cura. Its machine and each extruder are a stack of files, the user's own on top."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from ttt_gen.printers import cura, profile
from ttt_gen.printers.profile import A_BED_SIZE, LARGEST_PROFILE, Document, Profile
from ttt_gen.system import text
from ttt_gen.system.sources import ZipSource
from ttt_models.errors import UserError

FOLDER = PurePosixPath("Cura")
MOST_STACKS = 16

Sections = dict[str, dict[str, str]]


class _Project:
    def __init__(self, archive: ZipSource) -> None:
        self.archive = archive

    def _bytes(self, name: str) -> bytes | None:
        path = FOLDER / name
        return self.archive.read(path, LARGEST_PROFILE, "a Cura profile") if path in self.archive.entries else None

    def _sections(self, name: str) -> Sections:
        place = self.archive.place(FOLDER / name)
        return cura.sections(text.decode(self._bytes(name) or b"", place).text, place)

    def stacks(self, ending: str) -> list[Sections]:
        names = [path.name for path in self.archive.entries if path.parent == FOLDER and path.name.endswith(ending)]
        found = map(self._sections, names[:MOST_STACKS])
        return sorted(found, key=lambda stack: stack["metadata"].get("position", ""))

    def containers(self, stack: Sections) -> list[str]:
        """From the bottom up."""
        return list(stack["containers"].values())[:MOST_STACKS][::-1]

    def definition(self, stack: Sections) -> list[Document]:
        found = [(name, self._bytes(f"{name}.def.json")) for name in self.containers(stack)[:1]]
        return [profile.parse_json(data, self.archive.place(FOLDER / name)) for name, data in found if data]

    def values(self, stack: Sections) -> dict[str, str]:
        instances = (self._sections(f"{name}.inst.cfg")["values"] for name in self.containers(stack))
        return {key: value for values in instances for key, value in values.items()}

    def filament(self, stack: Sections) -> str | None:
        materials = (self._bytes(f"{name}.xml.fdm_material") or b"" for name in self.containers(stack))
        found = re.search(rb"<material>([ -;=-~]{1,40})</material>", b"".join(materials))
        return found[1].decode() if found else None


def read(archive: ZipSource, source: str) -> Profile:
    project = _Project(archive)
    machines, extruder = project.stacks(".global.cfg")[:1], project.stacks(".extruder.cfg")[:1]
    values = {key: value for stack in machines + extruder for key, value in project.values(stack).items()}
    definition = [document for stack in machines for document in project.definition(stack)]
    if not definition and not values.keys() >= set(cura.SIZES[:3]):
        raise UserError(
            f"{source} is a Cura project that does not hold its printer's sizes. "
            f"Give {A_BED_SIZE}, from Machine Settings in Cura."
        )
    found = cura.profile_of(source, definition, "", [cura.changes(values)])
    return replace(
        found,
        name=found.name or machines[0]["general"].get("name"),
        layer_height=profile.length(values.get("layer_height")) or None,
        first_layer_height=profile.length(values.get("layer_height_0")) or None,
        filament=next(map(project.filament, extruder), None),
    )
