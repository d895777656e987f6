"""Room for the prime tower that a slicer adds to a plate of two colours, or for a smooth timelapse."""

from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from ttt_gen.measure.body import Load
from ttt_gen.plates.arrange import Plate, silhouette
from ttt_gen.plates.packing import posed
from ttt_models.geometry.pose import Point
from ttt_models.settings.printer import SKIRT_ROOM, Bed

BRIM = 4.0  # mm, round the tower
DEEPEST = 35.0  # its depth follows the purge, and is seldom more


class Room(NamedTuple):
    slide: Point  # of the plate's pieces, as little as will do
    corner: Point  # the tower's front left


def room(plate: Plate, bed: Bed, width: float, load: Load) -> Room | None:
    area = bed.usable.buffer(-SKIRT_ROOM)
    pieces = shapely.union_all([posed(silhouette(load(piece.part)), piece.pose) for piece in plate.pieces])
    across = np.arange(bed.left, bed.left + bed.width, 2.0)
    back = np.arange(bed.front, bed.front + bed.depth, 2.0)[::-1]
    x, y = (each.ravel() for each in np.meshgrid(across, back))
    towers = shapely.box(x - BRIM, y - BRIM, x + width + BRIM, y + DEEPEST + BRIM)
    shapely.prepare(area)
    on_bed = area.contains(towers)
    for distance, way in product(range(0, 60, 2), ((0, -1), (1, 0), (0, 1), (-1, 0))):
        slide = (way[0] * distance, way[1] * distance)
        slid = shapely.affinity.translate(pieces, *slide).convex_hull
        if (not distance or area.contains(slid)) and (clear := on_bed & ~slid.intersects(towers)).any():
            return Room(slide, (float(x[clear.argmax()]), float(y[clear.argmax()])))
    return None
