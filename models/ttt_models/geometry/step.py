"""STEP files whose bytes depend on the solids alone. This module loads CadQuery."""

import re
from itertools import count

import cadquery as cq
from OCP.IFSelect import IFSelect_RetDone
from OCP.Message import Message
from OCP.Resource import Resource_DataMapOfAsciiStringAsciiString
from OCP.STEPControl import STEPControl_Reader
from OCP.TCollection import TCollection_AsciiString

from ttt_models.files import scratch_file

EVERY_PAIR_OF_EDGES = "FixShape.FixSelfIntersectionMode"  # a repair that takes as long as their number squared
_ENTITY = re.compile(r"#(\d+) = (.*?);\n", re.DOTALL)
_REFERENCE = re.compile(r"#(\d+)")
_TINY = re.compile(r"(?<=[(,])-?(?:\d\.\d*E-\d+|0\.)(?=[,)])")


def _dusted(number: re.Match[str]) -> str:
    """The kernel's last bits vary from run to run, which shows where a coordinate is all but zero."""
    value = round(float(number[0]), 12)
    return f"{value:.12f}".rstrip("0") if value else "0."


def _ordered_styles(data: str) -> str:
    """The kernel writes colours last, in the order of their addresses in memory. Put them in the solids' order."""
    start = re.search(r"#(\d+) = MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION", data)
    if not start:
        return data
    first = int(start[1])
    styles = {int(number): re.sub(r"\n\s*", "", body) for number, body in _ENTITY.findall(data[start.start() :])}

    def references(number: int) -> list[int]:
        return [int(found) for found in _REFERENCE.findall(styles[number])]

    used = {found for number in styles for found in references(number)}
    numbers: dict[int, int] = {}

    def visit(number: int) -> None:
        if number in styles and number not in numbers:
            numbers[number] = first + len(numbers)
            for found in references(number):
                visit(found)

    for root in sorted(set(styles) - used, key=lambda number: min(references(number))):
        visit(root)
    lines = (
        f"#{new} = {_REFERENCE.sub(lambda found: f'#{numbers.get(int(found[1]), found[1])}', styles[old])};\n"
        for old, new in numbers.items()
    )
    return data[: start.start()] + "".join(lines) + data[data.rindex("ENDSEC;") :]


def written(assembly: cq.Assembly, *, program: str = "") -> bytes:
    with scratch_file("part.step") as path:
        assembly.export(str(path), "STEP")
        text = path.read_text(encoding="utf-8")
    header = f"FILE_NAME('{assembly.name}','1980-01-01T00:00:00',(''),(''),'{program}','{program}','');"
    text = re.sub(r"FILE_NAME\(.*?\);", header, text, count=1, flags=re.DOTALL)
    # Counters run on from one export to the next, and their length moves the line breaks.
    text = re.sub(r"\n +", "", text)
    uses = count(1)
    text = re.sub(r"(NEXT_ASSEMBLY_USAGE_OCCURRENCE\()'\d+'", lambda found: f"{found[1]}'{next(uses)}'", text)
    text = re.sub(r"(Open CASCADE STEP translator [\d.]+) [\d.]+", r"\1", text)
    return _ordered_styles(_TINY.sub(_dusted, text)).encode()


def read(data: bytes) -> cq.Shape:
    """In millimetres, whatever its unit. No file that it names is opened."""
    Message.DefaultMessenger_s().ChangePrinters().Clear()  # or the kernel prints its complaints
    reader, healing = STEPControl_Reader(), Resource_DataMapOfAsciiStringAsciiString()
    healing.Bind(*map(TCollection_AsciiString, (EVERY_PAIR_OF_EDGES, "0")))
    with scratch_file("part.step") as path:
        path.write_bytes(data)
        if reader.ReadFile(str(path)) != IFSelect_RetDone:
            raise ValueError("not STEP")
    reader.SetShapeFixParameters(healing)
    reader.TransferRoots()
    return cq.Compound.makeCompound(cq.Shape.cast(reader.Shape(each + 1)) for each in range(reader.NbShapes()))
