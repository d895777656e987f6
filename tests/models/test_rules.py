"""A small solver of the game, to hold what the card says of it."""

from functools import cache

import pytest

from support import extended, resolved

LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
HAS_LINE = [any(cells & line == line for line in LINES) for cells in range(512)]
CELLS = [1 << cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7)]
MIDDLE, CORNER, SIDE = CELLS[0], CELLS[1], CELLS[5]
COUNTS, NONE = (3, 3, 2), (0, 0, 0)


def on_show(own, other):
    """Each player is the cells of their small, medium and large cones."""
    large = own[2] | other[2]
    return own[2] | own[1] & ~large | own[0] & ~(large | own[1] | other[1])


def moves(own, other, moving):
    blocked = 0
    for size in (2, 1, 0):
        loose = [cell for cell in CELLS if moving and cell & own[size] & ~blocked]
        blocked |= own[size] | other[size]
        for source in [0] * (own[size].bit_count() < COUNTS[size]) + loose:
            for cell in CELLS:
                if not cell & blocked:
                    yield (*own[:size], own[size] ^ source | cell, *own[size + 1 :])


@cache
def wins(own, other, turns, moving):
    """Whether the player to move can force a win in so many moves of their own."""
    safe = [after for after in moves(own, other, moving) if not HAS_LINE[on_show(other, after)]]
    if any(HAS_LINE[on_show(after, other)] for after in safe):
        return True
    return turns > 1 and any(cannot_escape(other, after, turns - 1, moving) for after in safe)


@cache
def cannot_escape(own, other, turns, moving):
    replies = list(moves(own, other, moving)) or [own]
    safe = [after for after in replies if not HAS_LINE[on_show(other, after)]]
    if any(HAS_LINE[on_show(after, other)] for after in safe):
        return False
    return all(
        wins(other, after, turns, moving) for after in sorted(safe, key=lambda after: wins(other, after, 1, moving))
    )


def opened(size, cell):
    return tuple(cell * (each == size) for each in range(3))


@pytest.mark.parametrize("moving", [False, extended(True)])
def test_a_large_cone_in_the_middle_wins_by_the_fifth_move_whether_or_not_cones_may_move(moving):
    assert cannot_escape(NONE, opened(2, MIDDLE), 4, moving) and not cannot_escape(NONE, opened(2, MIDDLE), 2, moving)


@pytest.mark.extended
def test_the_longer_game_is_longer():
    """By the main rules some opening loses in four moves. In the longer game none does, or wins so soon."""
    places = (MIDDLE, CORNER, SIDE)
    assert any(wins(NONE, opened(size, cell), 4, False) for size in (1, 2, 0) for cell in places[::-1])
    for first in (opened(0, cell) for cell in places):
        assert not wins(NONE, first, 4, True) and not cannot_escape(NONE, first, 3, True)


def test_the_card_offers_just_that_game():
    words = " ".join(line for lines in resolved().guide().card.rules.values() for line in lines)
    assert (
        "A longer game: the first cone must be a small one, and a turn may move" in words and "always win" not in words
    )
