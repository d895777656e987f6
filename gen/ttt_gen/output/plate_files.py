"""A build's plates as files, and what the manifest says of each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ttt_gen.measure.body import Load
from ttt_gen.plates import arrange, filaments, project, slicer, threemf
from ttt_gen.plates.arrange import Plate
from ttt_gen.stored.manifest import PROJECT
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece


@dataclass
class PlateFiles:
    plates: list[Plate]
    records: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what the owner should know of the project

    @property
    def seconds(self) -> dict[str, int]:
        """The whole print's, as the manifest has it."""
        return {"estimated_seconds": sum(each["estimated_seconds"] for each in self.records)} if self.records else {}


def _record(plate: Plate, design: Design, load: Load) -> dict[str, Any]:
    return {
        "file": plate.file,
        "color": plate.color,
        "pieces": [piece.part for piece in plate.pieces],
        "estimated_seconds": arrange.seconds(plate, design, load),
        **{flag: True for flag in ("tight", "off_centre", "tower", "supports", "first_set") if getattr(plate, flag)},
        **filaments.account(plate.pieces, design, load).to_json(),
    }


def make(
    design: Design,
    load: Load,
    pieces: Counter[Piece],
    progress: Progress,
    *,
    title: str,
    folder: str = "",
    theirs: Mapping[str, Any] | None = None,
    program: str | None = None,
) -> PlateFiles:
    """`theirs` are the settings of a slicer's project, for one of ours. Each plate is sliced by any `program`."""
    if not threemf.available():
        progress.warn(threemf.MISSING)
        return PlateFiles([])
    progress("arranging plates")
    made = PlateFiles([replace(plate, folder=folder) for plate in arrange.arrange(design, load, pieces)])
    firsts = dict[object, dict[str, Any]]()
    for plate in made.plates:
        if first := firsts.get((plate.pieces, plate.first_set)):
            made.records.append(first | {"file": plate.file, "same_as": first["file"]})
            made.files[plate.file] = made.files[first["file"]]
            continue
        data = made.files[plate.file] = threemf.write(plate, design, load, f"{title} - {plate.color} {plate.number}")
        record = firsts[plate.pieces, plate.first_set] = _record(plate, design, load)
        if program:
            progress(f"slicing {plate.file}")
            supports = ["--support-material"] if plate.supports else []
            record["sliced"] = slicer.totals(slicer.gcode(program, plate.file, data, design.settings, supports))
        made.records.append(record)
    if theirs:
        planned = project.plan(made.plates, design, load, theirs, folder + PROJECT)
        made.notes = planned.notes
        made.files |= {folder + PROJECT: planned.file()} if planned.accounts else {}
        for record in made.records:
            if account := planned.accounts.get(record["file"]):
                record["project"] = account.to_json()
    return made
