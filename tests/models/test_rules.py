"""A small solver of the game for two, and self-play for more, to hold what the card says."""

import random
import re
from collections import Counter
from functools import cache
from statistics import median

import pytest

import self_play
from self_play import Rules
from support import extended, resolved
from ttt_gen.config import bundled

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
    words = " ".join(line for lines in resolved().guide().card.sections.values() for line in lines)
    assert (
        "A longer game: the first cone must be a small one, and a turn may move" in words and "always win" not in words
    )


def as_cells(board, player):
    """A board of the self-play, as the solver holds one player's cones."""
    return tuple(sum(1 << cell for cell, pile in enumerate(board) if (size, player) in pile) for size in range(3))


@pytest.mark.parametrize("moving", [False, True])
def test_the_solver_and_the_self_play_agree_on_every_move_and_line(moving):
    chance, rules, ends = random.Random(1), Rules(2, COUNTS, moving), Counter()
    for _ in range(1000):
        board, player = self_play.EMPTY, 0
        while options := list(self_play.moves(board, player, rules)):
            own, other = as_cells(board, player), as_cells(board, 1 - player)
            assert {as_cells(after, player) for after in options} == set(moves(own, other, moving))
            board = chance.choice(options)
            made, uncovered = (
                HAS_LINE[on_show(as_cells(board, each), as_cells(board, 1 - each))] for each in (player, 1 - player)
            )
            assert self_play.winner(board, player) == (1 - player if uncovered else player if made else None)
            if made or uncovered:
                ends[made, uncovered] += 1
                break
            player = 1 - player
    assert len(ends) == (3 if moving else 1)  # with moving, some turns both made a line and uncovered one


@cache
def games(players, counts, moving):
    return [self_play.play(Rules(players, counts, moving), seed) for seed in range(100)]


def results(players, moving):
    return Counter(winner for winner, _ in games(players, (2, 2, 2), moving))


def test_three_have_a_fair_game_only_if_cones_move_and_four_have_none():
    assert all(20 <= results(3, True)[seat] <= 45 for seat in range(3))
    assert results(3, False)[None] + results(3, False)[2] >= 85
    assert results(4, True)[None] > 50


@pytest.mark.parametrize(
    ("players", "counts", "warned"),
    [(3, (3, 3, 3), True), (3, (1, 1, 1), True), (2, (1, 1, 1), True), (3, (3, 3, 2), False), (3, (2, 2, 1), False)],
)
def test_counts_that_draw_most_games_are_warned_of(players, counts, warned):
    drawn = sum(winner is None for winner, _ in games(players, counts, True))
    warnings = resolved("quick", f"players={players}", f"cones.counts={list(counts)}").warnings
    assert (drawn > 50) == any("drawn" in warning for warning in warnings) == warned


def test_a_lawn_match_of_three_rounds_takes_the_time_on_its_card():
    turns = 3 * median(turns for _, turns in games(2, (5,), False))
    assert 10 * turns <= 60 * card("lawn").minutes <= 30 * turns


def test_a_moving_card_bars_the_opening_that_the_solver_wins_with():
    rule = "The first cone of the game must be a small one"
    assert rule in words(card(*CARDS[2])) and rule not in words(card(*CARDS[3]))


def card(*settings):
    return resolved(*settings).guide().card


def words(card):
    figures = (text for view in card.figures for text in (view.title, view.caption))
    return " ".join(
        (card.tagline, *(line for lines in card.sections.values() for line in lines), *figures, card.stowage)
    )


CARDS = [("default",), ("trio",), (None, "card.rules=moving"), (None, "card.rules=moving", "cones.counts=2,2,2")]


@pytest.mark.parametrize("settings", CARDS, ids=str)
def test_a_card_s_playing_time_is_that_of_self_play_at_10_to_30_seconds_a_turn(settings):
    values = resolved(*settings).settings.values
    played = games(values["players"], values["cones.counts"], values["card.rules"] == "moving")
    turns = median(turns for _, turns in played)
    assert 10 * turns <= 60 * card(*settings).minutes <= 30 * turns


@pytest.mark.parametrize("settings", CARDS[1:], ids=str)
def test_a_moving_card_has_the_rules_that_were_played_and_the_other_game_at_its_foot(settings):
    *main, foot = (" ".join(lines) for lines in card(*settings).sections.values())
    played = (
        "move one of yours that is not covered",
        "must go to another square",
        "they win, even if you have made one",
    )
    assert all(rule in " ".join(main) for rule in played) and "stays put" in foot and "stays put" not in " ".join(main)
    assert [view.title for view in card(*settings).figures if view.arrows][-1] == "Move one of your cones"


@pytest.mark.parametrize(("counts", "can_be_stuck"), [((2, 2, 2), False), ((3, 3, 3), True)])
def test_a_moving_card_lets_her_skip_a_turn_only_if_she_can_be_stuck(counts, can_be_stuck):
    largest = [((2, player),) for player in range(3) for _ in range(counts[-1])]
    fullest = (*largest, *self_play.EMPTY[len(largest) :])
    assert any(self_play.moves(fullest, 0, Rules(3, counts, True))) != can_be_stuck
    turn = card("quick", "players=3", f"cones.counts={list(counts)}").sections["How to play"]
    assert ("Nowhere to play? Skip your turn." in turn) == can_be_stuck


@pytest.mark.parametrize("settings", [*((name,) for name in bundled.presets()), (None, "cones.tactile=true")], ids=str)
def test_a_card_has_an_age_a_time_and_no_word_of_the_workshop(settings):
    found = card(*settings)
    assert found.youngest > 3 and found.minutes
    assert not re.findall(r"(?i)\b(?:hood|cell|flute|band|barb|latch|opponent|diagonal|column|gobbl)\w*", words(found))


@pytest.mark.parametrize("preset", ["default", "trio"])
def test_a_card_shows_the_case_with_every_cone_packed(preset):
    design, shown = resolved(preset).design(), card(preset).figures[-1].pieces
    assert set(shown) == {piece for piece in design.scenes["packed"] if piece.part not in ("case-top", "case-x")}
