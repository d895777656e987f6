"""case-bottom: the board, which is also the floor of the case."""

from itertools import product

import cadquery as cq

from ttt_models.geometry.inlay import inlaid
from ttt_models.geometry.outline import rectangle, repeated
from ttt_models.geometry.solids import around, layered, rail
from ttt_models.sets.tic_tac_three.shapes import EASE, GROOVE_DEPTH, GROOVE_TOP, NECK_TOP, SHOULDER, Board


def build(board: Board) -> cq.Shape:
    face = board.neck_size / 2
    edge, corner = face + board.shoulder, board.inside_radius + board.neck + board.shoulder

    # Each side of the shoulder dips in, so that a thumb finds the underside of the cover's rim.
    dip, wide, narrow = face + 0.6, board.notch_width / 2, board.notch_width / 2 - 3
    side = [(edge, -wide, 3.0), (dip, -narrow, 3.0), (dip, narrow, 3.0), (edge, wide, 3.0), (edge, edge, corner)]
    base = layered(repeated(side, 4), [(0, -0.8), (1.0, 0), (SHOULDER - EASE, 0), (SHOULDER, -EASE)])
    neck = layered(board.neck_outline, [(SHOULDER, 0), (NECK_TOP - 1.2, 0), (NECK_TOP, -0.7)])

    inside = -board.neck
    well = layered(board.neck_outline, [(board.deck, inside), (NECK_TOP - EASE, inside), (NECK_TOP, inside + EASE)])
    pocket = layered(
        rectangle(board.pocket, board.pocket, 0.32 * board.pocket),
        [(board.floor, 0), (board.deck - EASE, 0), (board.deck, EASE)],
    )
    pockets = [pocket.translate((i * board.pitch, j * board.pitch, 0)) for i, j in product((-1, 0, 1), repeat=2)]

    # All four sides are grooved, so the cover goes on any way round.
    root, ceiling = face - GROOVE_DEPTH, GROOVE_TOP - GROOVE_DEPTH
    profile = [(face + 0.3, GROOVE_TOP + 0.3), (root, ceiling), (root, ceiling - 1.4), (face + 0.3, ceiling - 3.6)]
    grooves = around(rail(profile, board.ridge_length + 3), (0, 90, 180, 270))
    return inlaid(base, [neck.cut(*grooves)], [well, *pockets])
