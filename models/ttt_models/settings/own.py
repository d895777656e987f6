"""A maker's own shapes, which are settings like any other."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from functools import cached_property

from ttt_models.files import STL_HEADER, STL_TRIANGLE, binary_stl_length
from ttt_models.settings.schema import PLAYERS, Setting

FOLDER = "own"  # in a built set
MOST = 10


class ShapeFile(bytes):
    """Its digest stands for it wherever settings are compared or shown."""

    @cached_property
    def kind(self) -> str:
        """Its usual ending, told by its content. It is empty if it is none that we read."""
        if STL_HEADER < binary_stl_length(self) <= len(self) < binary_stl_length(self) + STL_TRIANGLE:
            return "stl"
        if b"ISO-10303-21" in self[:200]:
            return "step"
        if self.startswith(b"PK"):
            return "3mf"
        if b"\0" in self[:1000]:
            return ""
        if re.match(rb"(?i)\W*solid", self[:200]):
            return "stl"
        return "obj" if re.search(rb"(^|[\r\n])\W{0,9}v[ \t]", self) else ""

    @property
    def is_mesh(self) -> bool:
        return self.kind != "step"

    def __repr__(self) -> str:
        return f"ShapeFile({hashlib.sha256(self).hexdigest()})"


@dataclass(frozen=True, kw_only=True)
class Shape:
    """It replaces a part, or adds one if the set has none of that name."""

    part: str
    data: ShapeFile
    player: int = 0  # 0 for all
    color: str = ""  # of an added part
    copies: int = 0
    added: bool = False  # it is a new part, even though its name is a word for one of the set's
    file: str = field(default="", repr=False, compare=False)  # as its config named it

    @property
    def role(self) -> str:
        return PLAYERS.get(self.player, "")

    @property
    def kept_as(self) -> str:
        """In a built set."""
        return f"{FOLDER}/{self.part}{f'.{self.role}' if self.player else ''}.{self.data.kind}"

    @property
    def entry(self) -> dict[str, object]:
        """As a config has it."""
        given = {"player": self.player, "color": self.color, "copies": self.copies, "added": self.added}
        return {"part": self.part, "file": self.file or self.kept_as} | {
            key: value for key, value in given.items() if value
        }

    def __str__(self) -> str:
        pairs = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in self.entry.items())
        return "{" + ", ".join(pairs) + "}"


OWN = Setting[tuple[Shape, ...]](
    key="own",
    kind="shapes",
    default=(),
    label="Your own shapes",
    help="STEP, STL, 3MF or OBJ files that replace or add parts, each like {part: cone3, file: gem.step}.",
    count=(0, MOST),
)
TITLE = Setting(key="listing.title", kind="text", default="", label="Title", help="What your set is called.", high=60)
AUTHOR = Setting(key="listing.author", kind="text", default="", label="Author", help="Who made your set.", high=60)
CATEGORY = Setting(
    key="listing.category",
    kind="text",
    default="",
    label="Category",
    help="For a model-sharing site's form. Unset, it suits the game.",
    high=60,
)
FIELDS = (OWN, TITLE, AUTHOR, CATEGORY)
