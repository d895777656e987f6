"""What to put on plates: how many sets, and which of their pieces."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError, shown

MOST_COPIES = 30
MOST_PIECES = 500  # of one part


def _one_set(design: Design) -> Counter[Piece]:
    return Counter({Piece(part.name, role): count for part in design.parts for role, count in part.copies.items()})


def _by_word(design: Design) -> dict[str, str]:
    """Parts as people call them: cover, board, holder, small. A word that two parts share names neither."""
    pairs = {
        (word, part.variant_of or part.name)
        for part in design.parts
        if not part.inlaid_in
        for word in part.title.lower().split()
    }
    uses = Counter(word for word, _ in pairs)
    return {word: name for word, name in pairs if uses[word] == 1}


def _named(typed: str, design: Design) -> tuple[tuple[Piece, ...], int]:
    """The pieces that a word such as cone2:1:player2 may mean, and its count, or 0 if it gives none."""
    name, *details = typed.lower().split(":")
    name = name.removesuffix(".stl").removeprefix(f"{design.prefix}_")
    hosts = {part.name: part.inlaid_in or part.name for part in design.parts}  # letters print with their cover
    name = name if name in hosts else _by_word(design).get(name, name)
    variants = [part.name for part in design.parts if part.variant_of == name]
    if name not in hosts and not variants:
        close = difflib.get_close_matches(name[:80], hosts, 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        raise UserError(f"--parts: this set has no '{shown(name)}'. {hint}Its parts are {', '.join(hosts)}.")

    names = variants if variants and (details or name not in hosts) else [hosts[name]]
    pieces = tuple(piece for piece in _one_set(design) if piece.part in names)
    count = details.pop(0) if details and re.fullmatch(r"[0-9]{1,3}", details[0]) else ""
    owned = tuple(piece for piece in pieces if details in ([], [piece.color]))
    if not owned or (count and not 1 <= int(count) <= MOST_PIECES):
        raise UserError(
            f"--parts: in '{shown(typed)}', the count must be 1 to {MOST_PIECES}, and the colour "
            f"{' or '.join(piece.color for piece in pieces)}, as in {name}:1:{pieces[-1].color}."
        )
    return owned, int(count or 0)


@dataclass(frozen=True)
class Order:
    copies: int = 1
    parts: tuple[str, ...] = ()  # as typed. Empty is all

    @staticmethod
    def of(design: Design, copies: int, parts: str) -> "Order":
        if type(copies) is not int or not 1 <= copies <= MOST_COPIES:
            raise UserError(f"--copies takes a whole number from 1 to {MOST_COPIES}. For more, print its plates again.")
        order = Order(copies, tuple(word for word in re.split(r"[,;\s]+", parts) if word))
        if parts and not order.parts:
            raise UserError(f"--parts names no part. Write it like --parts {design.parts[-1].name}")
        if order.parts and max(order.pieces(design).values()) > MOST_PIECES:
            raise UserError(f"--parts asks for over {MOST_PIECES} of one piece. For more, print its plates again.")
        return order

    def pieces(self, design: Design) -> Counter[Piece]:
        """How many of each to print. A count is a number of pieces, dealt between whoever has that part."""
        each, found = _one_set(design), Counter[Piece]()
        counted = Counter[tuple[Piece, ...]]()
        for pieces, count in [_named(word, design) for word in self.parts] or [(tuple(each), 0)]:
            counted[pieces] += count
            found.update({} if count else {piece: self.copies * each[piece] for piece in pieces})
        for pieces, count in counted.items():
            found.update(islice(cycle(pieces), count))
        for inlay in (part for part in design.parts if part.inlaid_in):
            found[inlay.piece] = sum(count for piece, count in found.items() if piece.part == inlay.inlaid_in)
        return Counter({piece: found[piece] for piece in each if found[piece]})
