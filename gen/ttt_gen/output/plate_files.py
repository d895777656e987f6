"""A build's plates as files, and what the manifest says of each."""

from dataclasses import dataclass, field
from typing import Any

from ttt_gen.cad.modeller import Checked
from ttt_gen.plates import arrange, project, slicer, threemf, timing
from ttt_gen.plates.arrange import Plate
from ttt_gen.plates.order import Order
from ttt_gen.stored.manifest import PROJECT
from ttt_gen.system.progress import Progress
from ttt_models.reading.resolve import Resolved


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


def _record(plate: Plate, checked: Checked) -> dict[str, Any]:
    design, pieces = checked.design, [piece.part for piece in plate.pieces]
    printed = [*pieces, *(part.name for part in design.parts for host in pieces if host == part.inlaid_in)]
    return {
        "file": plate.file,
        "color": plate.color,
        "pieces": pieces,
        "estimated_seconds": timing.seconds(printed, checked.load, design.settings),
        **{flag: True for flag in ("tight", "off_centre", "tower") if getattr(plate, flag)},
    }


def make(resolved: Resolved, checked: Checked, order: Order, program: str | None, progress: Progress) -> PlateFiles:
    """Each plate is sliced by `program`, if one is given."""
    if not threemf.available():
        progress.warn(threemf.MISSING)
        return PlateFiles([])
    progress("arranging plates")
    design = checked.design
    made, firsts = PlateFiles(arrange.arrange(design, checked.load, order)), dict[object, dict[str, Any]]()
    title = " - ".join(
        filter(None, ("" if checked.report.passed else "UNCHECKED", design.name, resolved.guide().inscription))
    )
    for plate in made.plates:
        if first := firsts.get(plate.pieces):
            made.records.append(first | {"file": plate.file, "same_as": first["file"]})
            made.files[plate.file] = made.files[first["file"]]
            continue
        data = made.files[plate.file] = threemf.write(
            plate, design, checked.load, f"{title} - {plate.color} {plate.number}"
        )
        record = firsts[plate.pieces] = _record(plate, checked)
        if program:
            progress(f"slicing {plate.file}")
            record["sliced"] = slicer.totals(slicer.gcode(program, plate.file, data, design.settings))
        made.records.append(record)
    if resolved.project:
        written, made.notes = project.write(made.plates, design, checked.load, resolved.project)
        made.files |= {PROJECT: written} if written else {}
    return made
