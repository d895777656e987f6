"""A crown for the winner's largest cone. Writes a whole checked set with it to out/crowned."""

import cadquery as cq

import ttt_gen
from ttt_models import TicTacThree

SITS_AT = 0.62  # of the cone's height
HEIGHT, WALL, GAP = 9.0, 1.6, 0.2
FLANK = 20  # degrees
POINTS = 6

game = TicTacThree()
cone = game.part("cone3")
seat = SITS_AT * cone.val().BoundingBox().zlen
inside = cone.section(seat).val().BoundingBox().xlen / 2 + GAP

ring = cq.Workplane().circle(inside + WALL).extrude(HEIGHT, taper=-FLANK / 2)
socket = cq.Workplane().circle(inside).extrude(HEIGHT / 3, taper=FLANK)
bowl = cq.Workplane(origin=(0, 0, HEIGHT / 3)).circle(inside + WALL / 4).extrude(HEIGHT, taper=-FLANK / 2)
notch = cq.Workplane("XZ", origin=(0, 0, HEIGHT)).polygon(4, HEIGHT).extrude(3 * inside)
crown = ring.cut(socket).cut(bowl)
for point in range(POINTS):
    crown = crown.cut(notch.rotate((0, 0, 0), (0, 0, 1), 360 * point / POINTS))

worn = crown.translate((0, 0, seat))
print(f"Worn, it is {worn.val().distance(cone.val()):.2f} mm from the cone.")
print(ttt_gen.build(game.add("crown", crown, color="player1"), "out/crowned", parts="crown"))
