"""The steps that a set has been through, which only ever grow, and what follows from them.

We cannot see its owner's table. They have the set that the first step began with, and what they have said that they
printed, less what they have asked for again. Whatever else the set needs is still to print.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from ttt_gen.stored import manifest

Kind = tuple[str, str]  # a piece is its mesh's hash and its colour, whatever it is called
MOST_PIECES = 3000  # of one kind, in the largest batch
EARLIER_VERSION = "a reprint by version 0.5.0"


class Line(msgspec.Struct, frozen=True):
    part: str
    sha256: str
    color: str
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_PIECES)]


class Step(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    asked: str  # in a line
    set: str  # the identity of the set that it began with
    pieces: tuple[Line, ...]  # that it listed
    lost: tuple[Line, ...] = ()  # the set's pieces that were asked for by name
    had: tuple[Line, ...] = ()  # that whole set, if this step is the first, or if all of it was said to be printed
    printer: str = ""  # that its list was for, if not the set's own


def count(lines: Iterable[Line]) -> Counter[Kind]:
    found = Counter[Kind]()
    for line in lines:
        found[line.sha256, line.color] += line.count
    return found


def in_hand(steps: Iterable[Step]) -> Counter[Kind]:
    """With any pieces that the set no longer uses."""
    had = Counter[Kind]()
    for step in steps:
        had = (had | count(step.had)) - count(step.lost)
    return had


def unprinted(steps: Sequence[Step]) -> Sequence[Step]:
    """Those whose lists have not been said to be printed."""
    return steps[max((index for index, step in enumerate(steps) if step.had), default=0) :]


def to_print(needed: Counter[Kind], steps: Sequence[Step]) -> tuple[Counter[Kind], Counter[Kind]]:
    """The latest list that has anything which the set still needs, and that with all else that it lacks."""
    lacking = needed - in_hand(steps) if steps else Counter[Kind]()
    for step in reversed(unprinted(steps)):
        by_name = Counter({kind: number for kind, number in count(step.lost).items() if kind in needed})
        if latest := (count(step.pieces) & lacking) | by_name:
            return latest, latest | lacking
    return lacking, lacking


def read(record: Mapping[str, Any]) -> tuple[Step, ...]:
    try:
        return msgspec.convert(record.get("steps", ()), tuple[Step, ...])
    except msgspec.ValidationError as error:
        raise manifest.malformed(manifest.NAME, f"`steps` is not a list of steps ({error})") from None


def _plated(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """The part and colour of each piece on a reprint's plates."""
    for name, data in files.items():
        if plate := re.fullmatch(rf"{manifest.REPRINT}/plates/(\w+)-\d+\.3mf", name):
            with (
                suppress(zipfile.BadZipFile, KeyError),
                zipfile.ZipFile(io.BytesIO(data)).open("3D/3dmodel.model") as model,
            ):
                parts = re.findall(rb'<object [^>]*name="([\w-]+) \d+"', model.read(len(data) * 100))
                yield from ((part.decode(), plate[1]) for part in parts)


def of_0_5_0(record: Mapping[str, Any], files: Mapping[str, bytes], whole: Sequence[Line], identity: str) -> list[Step]:
    """That version noted only each set that this one had been. Its last list is on the plates in reprint/."""
    plated = Counter(_plated(files))
    lines = (msgspec.structs.replace(line, count=plated[line.part, line.color]) for line in whole)
    listed = tuple(line for line in lines if line.count)
    if not (sets := manifest.earlier(record) or ([identity] if listed else [])):
        return []
    last = Step(asked=EARLIER_VERSION, set=sets[-1], pieces=listed, lost=listed, had=tuple(whole))
    return [*(Step(asked=EARLIER_VERSION, set=each, pieces=()) for each in sets[:-1]), last]
