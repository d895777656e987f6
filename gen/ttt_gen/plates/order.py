"""What to put on plates: how many sets, and which of their parts."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass

from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError, shown

MOST_COPIES = 30


def _wanted(typed: str, design: Design) -> tuple[str, int]:
    """A part's name, and the count after any colon."""
    hosts = {part.name: part.inlaid_in or part.name for part in design.parts}  # letters print with their cover
    name, colon, count = typed.lower().partition(":")
    name = name.removesuffix(".stl").removeprefix(f"{design.prefix}_")
    if name not in hosts:
        close = difflib.get_close_matches(name[:80], hosts, 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        raise UserError(f"--parts: this set has no '{shown(name)}'. {hint}Its parts are {', '.join(hosts)}.")
    if colon and not (re.fullmatch(r"[0-9]{1,2}", count) and 1 <= int(count) <= MOST_COPIES):
        raise UserError(f"--parts: the count in '{shown(typed)}' must be 1 to {MOST_COPIES}, as in {name}:1.")
    return hosts[name], int(count or 0)


@dataclass(frozen=True)
class Order:
    copies: int = 1
    parts: tuple[tuple[str, int], ...] = ()  # each with how many pieces, or 0 for as many as a set has. Empty is all

    @staticmethod
    def of(design: Design, copies: int, parts: str) -> "Order":
        if type(copies) is not int or not 1 <= copies <= MOST_COPIES:
            raise UserError(f"--copies takes a whole number from 1 to {MOST_COPIES}. For more, print its plates again.")
        wanted = dict(_wanted(word, design) for word in re.split(r"[,;\s]+", parts) if word)
        if parts and not wanted:
            raise UserError(f"--parts names no part. Write it like --parts {design.parts[-1].name}")
        return Order(copies, tuple(sorted(wanted.items())))

    @property
    def typed_parts(self) -> str:
        return ",".join(f"{name}:{count}" if count else name for name, count in self.parts)

    def pieces(self, design: Design) -> Counter[Piece]:
        """How many of each to print. A given number of pieces all go in the part's first colour."""
        wanted, found = dict(self.parts), Counter[Piece]()
        for part in design.parts:
            if (count := wanted.get(part.inlaid_in or part.name, None if wanted else 0)) is not None:
                copies = {part.piece.color: count} if count else part.copies
                found.update({Piece(part.name, role): self.copies * each for role, each in copies.items()})
        return found
