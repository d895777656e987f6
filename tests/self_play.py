"""Games between seeded players who look one round ahead, by the card's rules and for any number of players.

It shares no code with the solver in test_rules.py. A board is nine piles, each of (size, player) from the bottom up.
"""

import random
from typing import NamedTuple

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
EMPTY = ((),) * 9
MOST_TURNS = 30  # each, after which it is called a draw


class Rules(NamedTuple):
    players: int
    counts: tuple[int, ...]
    moving: bool


def moves(board, player, rules):
    """Each board that a turn can leave."""
    used = [size for pile in board for size, owner in pile if owner == player]
    sources = [(size, None) for size, count in enumerate(rules.counts) if used.count(size) < count]
    if rules.moving:
        sources += [(pile[-1][0], cell) for cell, pile in enumerate(board) if pile and pile[-1][1] == player]
    for size, source in sources:
        for cell, pile in enumerate(board):
            if cell != source and (not pile or pile[-1][0] < size):
                after = list(board)
                after[cell] = (*pile, (size, player))
                if source is not None:
                    after[source] = board[source][:-1]
                yield tuple(after)


def winner(board, mover):
    """A line that the mover has uncovered beats one that they have made."""
    top = [pile[-1][1] if pile else None for pile in board]
    lines = {top[a] for a, b, c in LINES if top[a] == top[b] == top[c] is not None}
    return min(lines, key=lambda player: player == mover, default=None)


def _can_win(board, player, rules):
    return any(winner(after, player) == player for after in moves(board, player, rules))


def _chosen(board, player, rules, chance):
    """A win, or else a move that leaves no one a win, or at least not the next player."""
    options = list(moves(board, player, rules)) or [board]
    chance.shuffle(options)
    others = [(player + step) % rules.players for step in range(1, rules.players)]
    quiet = [after for after in options if winner(after, player) is None]
    won = (after for after in options if winner(after, player) == player)
    safe = (after for after in quiet if not any(_can_win(after, other, rules) for other in others))
    blocks = (after for after in quiet if not _can_win(after, others[0], rules))
    return next(won, None) or next(safe, None) or next(blocks, None) or (quiet or options)[0]


def play(rules, seed):
    """The winner, or None for a draw, and the number of turns in all."""
    board, chance, turns = EMPTY, random.Random(seed), 0
    while turns < MOST_TURNS * rules.players:
        if not any(any(moves(board, player, rules)) for player in range(rules.players)):
            break
        player, turns = turns % rules.players, turns + 1
        board = _chosen(board, player, rules, chance)
        if (won := winner(board, player)) is not None:
            return won, turns
    return None, turns
