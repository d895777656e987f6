"""The words of the lawn set's rules card."""

from ttt_models.languages import phrase

RULES = {
    phrase("What you need"): (phrase("The grid, 5 Xs, 5 rings, and a level patch of ground."),),
    phrase("Set up"): (
        phrase("Lay out the grid on short grass, and peg down its ends."),
        phrase("Toss a coin for who has the Xs. The other side has the rings."),
    ),
    phrase("How to play"): (
        phrase("X starts the first round. Take turns to put one piece in an empty square."),
        phrase("Three of yours in a line win the round: across, down or from corner to corner."),
        phrase("A full grid with no line is a draw, known as a cat's game."),
    ),
    phrase("Scoring a match"): (
        phrase(
            "Agree how many points to play to. Each round won is one point, and the first side there wins the match."
        ),
        phrase("Going first helps, so swap who starts after every round."),
    ),
    phrase("The toss version"): (
        phrase("Mark a line 4 to 6 ft (1.2 to 1.8 m) from the grid, or nearer for small children."),
        phrase("Throw from behind it. If your piece lands in an empty square, that square is yours."),
    ),
}
