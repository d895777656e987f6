"""A maker's file, laid as its part prints. Programs differ in their units, origin, and which way is up."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar, cast

from ttt_models.description.recipe import Recipe
from ttt_models.errors import BadValue, Holed, UserError, in_terminal, said
from ttt_models.geometry import cq
from ttt_models.settings.own import ShapeFile

if TYPE_CHECKING:
    from manifold3d import Manifold

    from ttt_models.description.placing import Bulk
    from ttt_models.description.shapes import Exact, Faceted

UNITS = {25.4: "inches", 10.0: "centimetres", 1000.0: "metres"}
MOST_TIMES = 2.5  # larger or smaller than the usual part
SIZES = (3.0, 2000.0)  # mm, of an added part
ROUNDING, NOTICEABLE = 1e-4, 0.05  # mm, of a move: one that is not made, and one that is told
Piece = TypeVar("Piece")


@dataclass(frozen=True, kw_only=True)
class Drawn:
    part: str
    data: ShapeFile
    usual: Recipe | None = None  # the part that it replaces
    hollow: Recipe | None = None  # of a round part, which stands on the z axis. It takes the place of any that is drawn
    is_laid: bool = False  # it is an STL that we made, and is taken as it is


def of_mesh(part: str, stl: bytes) -> Recipe:
    """For a piece that has been printed, and is only this mesh."""
    return Recipe(build, Drawn(part=part, data=ShapeFile(stl), is_laid=True), imported=True)


def mesh_in(recipe: Recipe) -> Drawn | None:
    """Of a part that has no solid."""
    return recipe.sizes if isinstance(recipe.sizes, Drawn) and recipe.sizes.data.is_mesh else None


def _scale(size: float, usual: Bulk | None, *, has_unit: bool) -> float:
    """What brings it to millimetres. A file that has no unit is taken to be in the one that suits its part."""
    if usual is None:
        if not SIZES[0] <= size <= SIZES[1]:
            raise BadValue(f"is {size:.3g} mm from corner to corner. Check its unit, and export it in mm")
        return 1.0
    ratio = max(size, 1e-9) / math.hypot(*usual.sides)
    if (times := max(ratio, 1 / ratio)) <= MOST_TIMES:
        return 1.0
    unit = next((each for each in UNITS if abs(times / each - 1) < 0.25), None)
    if unit and ratio < 1 and not has_unit:
        return unit
    cause = f", as if {UNITS[unit]} and millimetres were mixed up" if unit else ""
    raise BadValue(
        f"is {times:.0f} times too {'large' if ratio > 1 else 'small'}{cause}. "
        f"Scale it to about {usual.sides[2]:.1f} mm tall, and export it again"
    )


def _read(data: ShapeFile, usual: Bulk | None) -> tuple[Exact | Faceted, list[str]]:
    """In millimetres, and what was done to it."""
    from ttt_models.description.shapes import Exact, Faceted
    from ttt_models.geometry import meshes

    shape: Exact | Faceted
    if data.is_mesh:
        mesh, unit = meshes.read(data, data.kind)
        scale = _scale(mesh.scale, usual, has_unit=bool(unit))
        shape, faults = Faceted.of(mesh.apply_scale(scale))
    else:
        (shape, unit), faults = Exact.read(data), []
        scale = _scale(math.hypot(*shape.bulk().sides), usual, has_unit=True)
    read_in = "inches" if unit == "inch" else UNITS.get(scale, "")
    mended = " and ".join(faults)
    return shape, [read_in and f"read in {read_in}", mended and f"mended where it had {mended}"]


@lru_cache(maxsize=16)
def _placed(drawn: Drawn) -> tuple[Exact | Faceted, str]:
    """The shape, and what to tell its maker of how it was read."""
    import numpy as np

    from ttt_models.description import placing
    from ttt_models.description.shapes import Exact

    usual = Exact(drawn.usual.solid()).bulk() if drawn.usual else None
    try:
        shape, done = _read(drawn.data, usual)
    except Holed as error:
        error.args = (f"Your {drawn.part} {error}",)
        raise
    except BadValue as error:
        raise UserError(f"Your {drawn.part} {error}.") from None
    triangles = shape.triangles()
    turn, turned = placing.upright(triangles, shape.bulk(), usual) if usual else placing.with_least_support(triangles)
    bulk = (shape := shape.turned(turn)).bulk()
    along, lowest = placing.offset(turn.of(triangles), bulk, usual, is_round=bool(drawn.hollow)), bulk.bounds[0, 2]
    shift = -np.append(along, lowest if abs(lowest) > ROUNDING else 0)
    is_moved = usual and np.linalg.norm(shift) > NOTICEABLE
    done += [turned, f"moved {np.linalg.norm(shift):.1f} mm into its place" if is_moved else ""]
    return shape.moved(shift), f"Your {drawn.part} was {' and '.join(filter(None, done))}." if any(done) else ""


def _one_piece(drawn: Drawn, pieces: list[Piece]) -> Piece:
    if len(pieces) != 1:
        assert drawn.hollow
        box = drawn.hollow.solid().BoundingBox()
        cause = f"is too slim to hold its hollow, which is about {box.xlen:.0f} mm across and {box.zmax:.0f} mm tall."
        space = in_terminal(" Draw it over the -space file that `build --step` writes.")
        raise UserError(said(f"Your {drawn.part} {cause}", space))
    return pieces[0]


def build(drawn: Drawn) -> cq.Workplane:
    if drawn.data.is_mesh:
        raise UserError(f"Your {drawn.part} is only a mesh, so it has no solid. Name its STEP file under `own`.")
    shape = cast("Exact", _placed(drawn)[0])
    if drawn.hollow:
        return cq.Workplane(obj=_one_piece(drawn, shape.hollowed(drawn.hollow.solid()))).clean()
    return cq.Workplane(obj=shape.solid.copy())  # meshing marks a shape, so it gets one of its own


def build_mesh(drawn: Drawn, hollow: Manifold | None) -> Manifold:
    """`hollow` is the mesh of its hollow."""
    shape = cast("Faceted", _placed(drawn)[0])
    return _one_piece(drawn, shape.hollowed(hollow)) if hollow else shape.solid


def remark(drawn: Drawn) -> str:
    return "" if drawn.is_laid else _placed(drawn)[1]
