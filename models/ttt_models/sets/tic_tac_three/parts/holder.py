"""cone-case: a tray of posts that carries one player's cones."""

import math

import cadquery as cq

from ttt_models.geometry.inlay import inlaid
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.solids import layered, revolved, wire
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.shapes import FLANK, Holder, Post

SLOPE = math.tan(FLANK)


def _stand(holder: Holder, post: Post) -> cq.Solid:
    seat = holder.wall + post.pedestal
    top, tip = seat + post.height, post.radius - post.height * SLOPE
    pedestal = [(post.pedestal_radius, holder.wall), (post.pedestal_radius, seat)] if post.pedestal else []
    profile = [(0.0, holder.wall), *pedestal, (post.radius, seat), (tip, top), (0.0, top)]
    return revolved(profile).translate((post.x, holder.board.pitch, 0))


def _bore(holder: Holder, post: Post) -> cq.Solid | None:
    """A post wide enough is hollow right through, which saves plastic and needs no roof."""
    wall = holder.wall / math.cos(FLANK)
    top, tip = holder.wall + post.pedestal + post.height, post.radius - post.height * SLOPE - wall
    if tip < 1.0:
        return None
    widest = min(tip + top * SLOPE, post.pedestal_radius - wall - 0.5)
    knee = top - (widest - tip) / SLOPE
    foot = [(widest, 0.0), (widest, knee)] if knee > 0.5 else [(widest + knee * SLOPE, 0.0)]
    profile = [(0.0, 0.0), *foot, (tip, top), (0.0, top)]
    return revolved(profile).translate((post.x, holder.board.pitch, 0))


def _grip(holder: Holder) -> cq.Shape:
    """A fin to pinch, with a pointed eye in which finger and thumb meet."""
    half, top = holder.grip_width / 2, holder.wall + holder.grip_height
    crown, root = 0.66 * half, holder.wall
    fin = Outline(((-half, root, 0), (half, root, 0), (crown, top, 0.9 * crown), (-crown, top, 0.9 * crown)))
    eye, middle = min(0.42 * half, 0.68 * half - holder.wall), top - 0.95 * half - holder.wall / 2
    corners = [(0, middle - 1.25 * eye, 0), (eye, middle, 0), (0, middle + 1.25 * eye, 0), (-eye, middle, 0)]
    blade = cq.Solid.extrudeLinear(
        wire(fin), [cq.Wire.makePolygon(corners, close=True)], cq.Vector(0, 0, holder.grip_thickness)
    )
    return blade.rotate((0, 0, 0), (1, 0, 0), 90).translate((0, holder.grip_y + holder.grip_thickness / 2, 0))


def build(holder: Holder) -> cq.Shape:
    levels = [(0, -0.4), (FOOT_RELIEF, 0), (holder.wall - 0.3, 0), (holder.wall, -0.3)]
    stands = [_stand(holder, post) for post in holder.posts]
    bores = [bore for post in holder.posts if (bore := _bore(holder, post))]
    return inlaid(layered(holder.outline, levels), [_grip(holder), *stands], bores)
