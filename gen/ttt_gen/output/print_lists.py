"""reprint/: what to print now, what may be left from before, and the note that says so."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from ttt_gen.checks.parts import on_the_bed
from ttt_gen.measure.body import Load
from ttt_gen.output import colour_advice, pages, plate_files
from ttt_gen.output.folder import OutputFolder
from ttt_gen.plates import threemf
from ttt_gen.plates.arrange import Plate, arrange
from ttt_gen.plates.project import Project, plan
from ttt_gen.stored import manifest, steps
from ttt_gen.stored.steps import Step
from ttt_gen.system import about
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design, Part
from ttt_models.description.scene import Piece
from ttt_models.languages import Language

NOW, EARLIER = f"{manifest.REPRINT}/", f"{manifest.REPRINT}/earlier/"
NOTE, GUIDE = f"{NOW}README.txt", "guide.html"
_NOTICE = re.compile(rb'(?s)<body>(\n<p id="to-print".*?</p>)?')


@dataclass(frozen=True)
class PrintList:
    design: Design  # with the printer that these will be printed on
    load: Load
    pieces: Counter[Piece]
    project: Mapping[str, Any] | None  # the settings of that printer's slicer
    folder: str = ""  # of the set, that its files go in

    @property
    def parts(self) -> list[Part]:
        """Each part to print, with how many of it in each colour."""
        counts = (
            (part, {piece.color: count for piece, count in self.pieces.items() if piece.part == part.name})
            for part in self.design.parts
        )
        return [replace(part, copies=copies) for part, copies in counts if copies]

    @cached_property
    def plates(self) -> list[Plate]:
        plates = arrange(self.design, self.load, self.pieces) if self.pieces and threemf.available() else []
        return [replace(plate, folder=self.folder) for plate in plates]

    @cached_property
    def planned_project(self) -> Project:
        if not (self.project and self.plates):
            return Project([])
        return plan(self.plates, self.design, self.load, self.project, self.folder + manifest.PROJECT)

    def prepared(self) -> "PrintList":
        """With its plates and project worked out, which is slow."""
        _ = self.plates, self.planned_project
        return self

    def files_with(self, part: Part) -> list[str]:
        """Its plates, or its STL where there are none."""
        plates = [plate.file for plate in self.plates if any(piece.part == part.name for piece in plate.pieces)]
        return plates or [self.folder + manifest.stl_names(self.design)[part.name]]

    @property
    def too_large(self) -> list[str]:
        """The parts that do not fit its bed."""
        bed = self.design.printer.bed
        results = {part.name: on_the_bed(part, self.load(part.name), bed) for part in self.parts}
        return [name for name, found in results.items() if not all(each.passed for each in found)]


class _Written(NamedTuple):
    """One list, as the note needs it."""

    design: Design
    stls: list[tuple[Part, str]]
    plates: list[tuple[Mapping[str, Any], colour_advice.Advice]]
    project: str
    notes: list[str]
    files: dict[str, bytes]


def _written(listed: PrintList, *, title: str, progress: Progress) -> _Written:
    design, folder, names = listed.design, listed.folder, manifest.stl_names(listed.design)
    stls = [(part, folder + names[part.name]) for part in listed.parts]
    made = plate_files.make(
        design, listed.load, listed.pieces, progress, title=title, folder=folder, theirs=listed.project
    )
    project = folder + manifest.PROJECT if folder + manifest.PROJECT in made.files else ""
    return _Written(
        design=design,
        stls=stls,
        plates=[(record, colour_advice.of(record, design, project=project)) for record in made.records],
        project=project,
        notes=[*made.notes, *colour_advice.for_every_plate(design)],
        files={file: listed.load(part.name).data for part, file in stls} | made.files,
    )


def files(
    now: PrintList, earlier: PrintList, progress: Progress, *, remarks: Sequence[str], unchecked: bool
) -> dict[str, bytes]:
    """There are no files if there is nothing to print."""
    if not now.pieces:
        return {}
    design = now.design
    title = f"UNCHECKED - {design.name}" if unchecked else design.name
    written = [_written(listed, title=title, progress=progress) for listed in (now, earlier) if listed.pieces]
    note = pages.render(
        "reprint.txt", design.settings.language, design=design, lists=written, remarks=remarks, unchecked=unchecked
    )
    return {name: data for each in written for name, data in each.files.items()} | {NOTE: note}


def attached(
    whole: Mapping[str, bytes], history: Sequence[Step], lists: Mapping[str, bytes], language: Language
) -> dict[str, bytes]:
    """A set's files, with these steps and lists in place of any that it had. Its guide, of any age, tells of them."""
    record = manifest.decode(whole[manifest.NAME], manifest.NAME)
    new = dict(lists)
    if GUIDE in whole:
        notice = b"\n" + pages.render("to-print.html", language, note=NOTE).strip() if lists else b""
        new[GUIDE] = _NOTICE.sub(lambda _: b"<body>" + notice, whole[GUIDE], count=1)
    digests = {name: digest for name, digest in manifest.listed(record).items() if not name.startswith(NOW)}
    record |= {"steps": msgspec.to_builtins(list(history)), "files": digests | about.digests(new)}
    others = {name: data for name, data in whole.items() if not name.startswith(NOW) and name != manifest.NAME}
    return others | new | {manifest.NAME: manifest.encode(record)}


def carried_over(whole: Mapping[str, bytes], folder: OutputFolder, language: Language) -> dict[str, bytes]:
    """The same set, built again, keeps the steps and lists that are in its folder."""
    names = (name for name in manifest.listed(folder.previous) if name.startswith(NOW))
    lists = {name: data for name in names if (data := folder.intact(name))}
    return attached(whole, steps.read(folder.previous), lists, language)
