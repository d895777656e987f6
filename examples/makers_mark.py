"""A star under the board. Writes a whole checked set to out/marked."""

import math

import cadquery as cq

import ttt_gen
from ttt_models import TicTacThree

POINTS, OUTER, INNER = 5, 5.0, 2.2
DEPTH = 0.4

game = TicTacThree()
corner = game.sizes["pitch"] / 2  # where four cells meet, the floor is thick

angles = [math.pi * step / POINTS for step in range(2 * POINTS)]
radii = [OUTER, INNER] * POINTS
outline = [(radius * math.sin(angle), radius * math.cos(angle)) for radius, angle in zip(radii, angles, strict=True)]
star = cq.Workplane(origin=(corner, corner, 0)).polyline(outline).close().extrude(DEPTH)

marked = game.replace("case-bottom", game.part("case-bottom").cut(star))
print(ttt_gen.build(marked, "out/marked", parts="case-bottom"))
