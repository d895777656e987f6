"""Cones cut like gems. Writes a whole checked set to out/faceted."""

import cadquery as cq

import ttt_gen
from ttt_models import TicTacThree

FACETS = 16  # with fewer, the facets cut too far into the rim, and the checks say so
SLOPE = 0.364  # of a cone's flank: 20 degrees

game = TicTacThree()
for name in ("cone1", "cone2", "cone3"):
    cone = game.part(name)
    box = cone.val().BoundingBox()
    foot, tip = box.xlen, box.xlen - 2 * SLOPE * box.zlen
    gem = cq.Workplane().polygon(FACETS, foot).workplane(offset=box.zlen).polygon(FACETS, tip).loft()
    game = game.replace(name, cone.intersect(gem))

print(ttt_gen.build(game, "out/faceted"))
