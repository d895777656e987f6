"""A maker's STEP file, laid as its part prints. CAD programs differ in their units, origin, and which way is up."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from ttt_models.description.recipe import Recipe
from ttt_models.errors import UserError, in_terminal, said
from ttt_models.geometry import cq
from ttt_models.settings.own import Step

UPS = {"z": ((1, 0, 0), 0), "y": ((1, 0, 0), 90), "-z": ((1, 0, 0), 180), "-y": ((1, 0, 0), -90)}  # and the turn to z
UPS |= {"x": ((0, 1, 0), -90), "-x": ((0, 1, 0), 90)}
UNITS = {25.4: "inches", 10.0: "centimetres", 1000.0: "metres"}
MOST_TIMES = 2.5  # larger or smaller than the usual part
MOST_BODIES, TOUCHING = 50, 1e-3  # that are joined, and how near they must be
SIZES = (3.0, 2000.0)  # mm, of an added part
NEAR = 0.02  # mm: it is where it belongs
SAME_SIZE = 1.0


@dataclass(frozen=True, kw_only=True)
class Drawn:
    part: str
    step: Step
    usual: Recipe | None = None  # the part that it replaces
    hollow: Recipe | None = None  # of a round part, which stands on the z axis. It takes the place of any that is drawn


def of_mesh(part: str, stl: bytes) -> Recipe:
    """For a part that is only this mesh."""
    return Recipe(build, Drawn(part=part, step=Step(stl)), imported=True)


def stored_mesh(recipe: Recipe) -> bytes | None:
    """The STL of a part that has no solid."""
    return bytes(recipe.sizes.step) if isinstance(recipe.sizes, Drawn) and recipe.sizes.step.is_mesh else None


def _one_solid(drawn: Drawn) -> cq.Shape:
    from ttt_models.geometry import step

    if drawn.step.is_mesh:
        raise UserError(f"Your {drawn.part} is only a mesh, so it has no solid. Name its STEP file under `own`.")
    try:
        read = step.read(drawn.step)
    except ValueError:
        raise UserError(f"Your {drawn.part} cannot be read as STEP. Export it again, as AP214 or AP242.") from None
    closed = (cq.Solid.makeSolid(shell) for shell in read.Shells() if shell.wrapped.Closed())
    if not (solids := read.Solids() or list(closed)):
        raise UserError(f"Your {drawn.part} holds only surfaces or sketches. Make it a solid body, and export that.")
    if 1 < len(solids) <= MOST_BODIES:
        solids = solids[0].fuse(*solids[1:], tol=TOUCHING).clean().Solids()
    if len(solids) > 1:
        apart = f"is {len(solids)} bodies that do not touch"
        raise UserError(f"Your {drawn.part} {apart}. Join them, or export just the one that you mean.")
    return solids[0]


def _require_size(drawn: Drawn, solid: cq.Shape, usual: cq.Shape | None) -> None:
    size = solid.BoundingBox().DiagonalLength
    if usual is None:
        if not SIZES[0] <= size <= SIZES[1]:
            raise UserError(
                f"Your {drawn.part} is {size:.3g} mm from corner to corner. Check its unit, and export it in mm."
            )
        return
    ratio = size / usual.BoundingBox().DiagonalLength
    if (times := max(ratio, 1 / ratio)) > MOST_TIMES:
        unit = next((name for each, name in UNITS.items() if abs(times / each - 1) < 0.25), "")
        cause = f", as if {unit} and millimetres were mixed up" if unit else ""
        raise UserError(
            f"Your {drawn.part} is {times:.0f} times too {'large' if ratio > 1 else 'small'}{cause}. "
            f"Scale it to about {usual.BoundingBox().zlen:.1f} mm tall, and export it again."
        )


def _soles(solid: cq.Shape) -> list[cq.Face]:
    bottom = solid.BoundingBox().zmin
    return [face for face in solid.Faces() if face.geomType() == "PLANE" and face.BoundingBox().zmax < bottom + NEAR]


def _form(solid: cq.Shape) -> tuple[float, ...]:
    """Its sides, and how high its weight lies."""
    box = solid.BoundingBox()
    return box.xlen, box.ylen, box.zlen, 2 * (cq.Shape.centerOfMass(solid).z - box.zmin)


def _upright(solid: cq.Shape, usual: cq.Shape) -> tuple[cq.Shape, str]:
    """As it was drawn, unless another way up is plainly that of the usual part."""
    wanted = _form(usual)
    if (unlike := math.dist(_form(solid), wanted)) < SAME_SIZE:
        return solid, "z"
    ways = ((solid.rotate((0, 0, 0), *turn), up) for up, turn in UPS.items())
    best = min((way for way in ways if _soles(way[0])), key=lambda way: math.dist(_form(way[0]), wanted), default=None)
    return best if best and (not _soles(solid) or math.dist(_form(best[0]), wanted) < unlike / 2) else (solid, "z")


def _offset(drawn: Drawn, solid: cq.Shape, usual: cq.Shape | None) -> cq.Vector:
    """Along the bed, from where it belongs."""
    box = solid.BoundingBox()
    if drawn.hollow and (soles := _soles(solid)):
        sole = max(soles, key=lambda face: face.Area())
        middles = [cq.Face.makeFromWires(wire).Center() for wire in (sole.outerWire(), *sole.innerWires())]
        in_place = len(soles) > 1 or any(math.hypot(middle.x, middle.y) < NEAR for middle in middles)
        if len(soles) == 1 or math.hypot(box.center.x, box.center.y) < SAME_SIZE:
            return cq.Vector() if in_place else middles[0]
    if usual is None:
        return box.center
    home = usual.BoundingBox()
    offset, growth = box.center - home.center, (abs(box.xlen - home.xlen), abs(box.ylen - home.ylen))
    explained = all(abs(shift) <= more / 2 + NEAR for shift, more in zip((offset.x, offset.y), growth, strict=True))
    return cq.Vector() if explained else offset


def _hollowed(drawn: Drawn, solid: cq.Shape, hollow: cq.Shape) -> cq.Shape:
    box = solid.BoundingBox()
    air = cq.Solid.makeBox(box.xlen + 2, box.ylen + 2, box.zlen + 1, (box.xmin - 1, box.ymin - 1, 0)).cut(solid)
    under = [each for each in air.Solids() if each.BoundingBox().zmin < NEAR and each.BoundingBox().zmax < box.zmax]
    pieces = (solid.fuse(*under, glue=True) if under else solid).cut(hollow).Solids()
    if len(pieces) != 1:
        wide, tall = hollow.BoundingBox().xlen, hollow.BoundingBox().zmax
        cause = f"is too slim to hold its hollow, which is about {wide:.0f} mm across and {tall:.0f} mm tall."
        space = in_terminal(" Draw it over the -space file that `build --step` writes.")
        raise UserError(said(f"Your {drawn.part} {cause}", space))
    return cq.Workplane(obj=pieces[0]).clean().findSolid()


@lru_cache(maxsize=16)
def _placed(drawn: Drawn) -> tuple[cq.Shape, str]:
    """The solid, and what to tell its maker of how it was read."""
    solid, usual = _one_solid(drawn), drawn.usual.solid() if drawn.usual else None
    _require_size(drawn, solid, usual)
    if usual:
        solid, up = _upright(solid, usual)
        turned = f"stood up, as it was drawn with {up} up" if up != "z" else ""
    else:
        from ttt_models.description.resting import with_least_support

        solid, turned = with_least_support(solid)
    offset, lowest = _offset(drawn, solid, usual), solid.BoundingBox().zmin
    shift = cq.Vector(-offset.x, -offset.y, -lowest if abs(lowest) > 1e-4 else 0)
    done = (
        "read in inches" if re.search(rb"(?i)CONVERSION_BASED_UNIT\s*\(\s*'INCH", drawn.step) else "",
        turned,
        f"moved {shift.Length:.1f} mm into its place" if shift.Length > 0.05 and usual else "",
    )
    said = " and ".join(filter(None, done))
    return solid.translate(shift), f"Your {drawn.part} was {said}." if said else ""


def build(drawn: Drawn) -> cq.Workplane:
    solid = _placed(drawn)[0].copy()  # meshing marks a shape, so it gets one of its own
    return cq.Workplane(obj=_hollowed(drawn, solid, drawn.hollow.solid()) if drawn.hollow else solid)


def remark(drawn: Drawn) -> str:
    return "" if drawn.step.is_mesh else _placed(drawn)[1]
