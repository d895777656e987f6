"""What to put on plates: how many sets, and which of their pieces."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

from ttt_gen.stored.manifest import MOST_COPIES
from ttt_models.description.design import Design
from ttt_models.description.scene import Piece
from ttt_models.description.specification import one_set
from ttt_models.errors import UserError, in_terminal, said, shown

MOST_PIECES = 500  # of one part


class BadOrder(UserError):
    def __init__(self, about: Literal["copies", "parts"], cause: str) -> None:
        super().__init__(said(in_terminal(f"--{about}: "), cause))
        self.about, self.cause = about, cause


def with_inlays(pieces: Counter[Piece], design: Design) -> Counter[Piece]:
    """In the print list's order. Letters and the cover that they lie in print together, or not at all."""
    found = Counter(pieces)
    for inlay in (part for part in design.parts if part.inlaid_in):
        (host,) = (part.piece for part in design.parts if part.name == inlay.inlaid_in)
        found[host] = found[inlay.piece] = max(found[host], found[inlay.piece])
    return Counter({piece: found[piece] for piece in one_set(design) if found[piece]})


def _is_called(typed: str, role: str, design: Design) -> bool:
    """By its role, or by its colour in English or in the guide's language, with or without a hyphen for a space."""
    words = (role, design.settings.color_names[role], design.settings.guide_colors[role])
    return re.sub(r"[\s_-]", "", typed) in (re.sub(r"[\s-]", "", word.lower()) for word in words)


def _named(typed: str, design: Design) -> tuple[tuple[Piece, ...], int]:
    """The pieces that a word such as cone2:1:player2 may mean, and its count, or 0 if it gives none."""
    name, *details = typed.lower().split(":")
    if not (parts := design.parts_called(name)):
        raise BadOrder("parts", f"this set {design.no_such_part(name)}")
    exact = [] if details else [part for part in parts if part.name == name]
    pieces = tuple(Piece(part.name, role) for part in exact or parts for role in part.copies)
    count = details.pop(0) if details and re.fullmatch(r"[0-9]{1,3}", details[0]) else ""
    owned = tuple(piece for piece in pieces if not details or _is_called(":".join(details), piece.color, design))
    if details and len({piece.color for piece in owned}) > 1:
        roles = " or ".join(piece.color for piece in owned)
        raise BadOrder("parts", f"in '{shown(typed)}', more than one player has that colour. Say {roles}.")
    if not owned or (count and not 1 <= int(count) <= MOST_PIECES):
        words = (f"{piece.color} ({design.settings.color_names[piece.color].replace(' ', '-')})" for piece in pieces)
        raise BadOrder(
            "parts",
            f"in '{shown(typed)}', the count must be 1 to {MOST_PIECES}, and the colour "
            f"{' or '.join(words)}, as in {name}:1:{pieces[-1].color}.",
        )
    return owned, int(count or 0)


@dataclass(frozen=True)
class Order:
    copies: int = 1
    parts: tuple[str, ...] = ()  # as typed. Empty is all

    @staticmethod
    def of(design: Design, copies: int, parts: str) -> "Order":
        if type(copies) is not int or not 1 <= copies <= MOST_COPIES:
            raise BadOrder("copies", f"give a whole number from 1 to {MOST_COPIES}. For more, print its plates again.")
        order = Order(copies, tuple(word for word in re.split(r"[,;\s]+", parts) if word))
        if parts and not order.parts:
            raise BadOrder("parts", f"that names no part. Write it like {design.parts[-1].name}")
        if order.parts and max(order.pieces(design).values()) > MOST_PIECES:
            raise BadOrder("parts", f"that is over {MOST_PIECES} of one piece. For more, print its plates again.")
        return order

    def pieces(self, design: Design) -> Counter[Piece]:
        """How many of each to print. A count is a number of pieces, dealt between whoever has that part."""
        each, found = one_set(design), Counter[Piece]()
        counted = Counter[tuple[Piece, ...]]()
        for pieces, count in [_named(word, design) for word in self.parts] or [(tuple(each), 0)]:
            counted[pieces] += count
            found.update({} if count else {piece: self.copies * each[piece] for piece in pieces})
        for pieces, count in counted.items():
            found.update(islice(cycle(pieces), count))
        return with_inlays(found, design)
