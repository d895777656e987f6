"""The specification of a set built by version 0.1.0, whose manifest (format 1) holds none.

Frozen. Its figures are those that 0.1.0 drew with, and must never follow the live design.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any, Literal

from ttt_gen.stored.specification import Malformed, parts, scenes, typed
from ttt_models.description import requirements as kinds
from ttt_models.description.requirements import Requirement
from ttt_models.description.scene import Piece, Pieces, Zone, moved
from ttt_models.description.specification import Printed, Specification
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, Point, Vector, at
from ttt_models.physics.materials import Material
from ttt_models.settings.printer import Bed, Printer

_FACETS = 0.045  # off a gap: two faceted faces, and the rounding of `sizes`
_HOOK = 0.025  # either way
_SHOULDER, _NECK_TOP = 5.0, 13.0
_PLA = Material(name="PLA", density=1.24, soft=2500, stiff=2500, strength=35, strain_along=1, strain_across=0.4)
Required = Iterator[Requirement]


@dataclass(frozen=True)
class _Printer:
    bed: Vector
    bed_shape: Literal["rect", "round"]
    origin: Point | None
    exclude: tuple[tuple[Point, ...], ...]
    nozzle: float
    layer_height: float
    clearance: float


@dataclass(frozen=True)
class _Case:
    case: Vector
    cone_diameters: tuple[float, ...]
    nest_gap: float
    holder_gap: float
    post_gap: float
    lid_gap: float
    latch_hook: float
    x_gap: float
    x_hook: float


@dataclass(frozen=True)
class _Lawn:
    grid: Vector
    cell: float
    bar_width: float
    ring_diameter: float
    joint_gap: float


def _says(id: str, subject: str, moving: Pieces = (), fixed: Pieces = ()) -> dict[str, Any]:
    return {"id": id, "subject": subject} | ({"moving": moving, "fixed": fixed} if moving else {})


def _band(low: float, high: float) -> Zone:
    return Zone((4000.0, 4000.0, high - low), at(z=(low + high) / 2))


def _cones(size: _Case) -> Required:
    cones = [Piece(f"cone{number}", "player1") for number in range(1, len(size.cone_diameters) + 1)]
    for small, large in combinations(cones, 2):
        pair = (f"{large.part} over {small.part}", (large,), (small,))
        yield kinds.Gap(**_says("nest", *pair), least=max(0.4, size.nest_gap - _FACETS), joint="nest")
        yield kinds.Path(**_says("path", *pair), direction=UP)
    for small, large in combinations_with_replacement(cones, 2):
        subject = f"{small.part} stays off the floor over {large.part}"
        yield kinds.Drop(**_says("nest-order", subject, (small,), (large,)), least=1.0)
    for small, large in pairwise(cones):
        subject = f"flanks of {small.part} pushed into {large.part}"
        yield kinds.PushedHome(**_says("no-jam", subject, (small,), (large,)), least=0.15, tip=3.0)
    for cone, reach in zip(cones, size.cone_diameters, strict=True):
        yield kinds.Rim(**_says("wall", f"rim of {cone.part}"), piece=cone, least=1.2)
        yield kinds.Round(**_says("mesh", f"chord error of {cone.part}"), piece=cone, centre=(0, 0), z=0.2, reach=reach)


def _holders(size: _Case, packed: Pieces, nest_fit: float) -> Required:
    board, cover, x = packed[:3]
    half = (len(packed) - 3) // 2
    for loaded, others in ((packed[3:-half], packed[-half:]), (packed[-half:], packed[3:-half])):
        holder, *cones = loaded
        yield kinds.Gap(
            **_says("path", "gap round cone-case in case-bottom", (holder,), (board, others[0])),
            least=size.holder_gap - _FACETS,
            within=_band(holder.pose.height + 0.05, _NECK_TOP),
            joint="holder",
        )
        yield kinds.Path(**_says("path", "loaded cone-case into case-bottom", loaded, (board, *others)), direction=UP)
        yield kinds.Travel(
            **_says("captive", "rise of a loaded cone-case", loaded, (cover, x)), directions=(UP,), most=3
        )
        for seat in dict.fromkeys(cone.pose for cone in cones):
            stack = tuple(cone for cone in cones if cone.pose == seat)
            names, inner = "+".join(cone.part for cone in stack), int(stack[0].part[-1]) - 1
            yield kinds.Travel(**_says("captive", f"rise of {names}", stack, (cover, x)), directions=(UP,), most=3)
            yield kinds.Gap(
                **_says("path", f"gap round the post of cone-case in {stack[0].part}", stack[:1], (holder,)),
                least=size.post_gap + (min(0.0, nest_fit) if inner else 0.0) - _FACETS,
                within=_band(seat.height + 0.05, size.case[2]),
                joint="holder",
            )
            rest = tuple(piece for piece in loaded if piece not in stack)
            yield kinds.Path(**_says("path", f"{names} onto its post", stack, rest), direction=UP)
            risen = _says("captive", f"slide of risen {names} on its post", moved(stack[:1], at(z=3)), (holder,))
            yield kinds.Travel(**risen, directions=SIDEWAYS, most=size.cone_diameters[inner] / 2)


def _hooked(
    name: str, pair: tuple[Pieces, Pieces], zones: tuple[Zone, ...], hook: float, held: str, joint: str
) -> Required:
    yield kinds.Hooks(**_says("path", name, *pair), direction=UP, zones=zones, most=hook + _HOOK)
    shallowest = _says(held, name, *pair)
    yield kinds.Hooks(**shallowest, direction=UP, zones=zones, least=hook - _HOOK, joint=joint)


def _snaps(size: _Case, packed: Pieces, neck: float, printer: Printer) -> Required:
    board, cover, x = ((piece,) for piece in packed[:3])
    # Every cover has ridges on these first two walls, and a heavy set's on the others too.
    ridges = tuple(Zone((4.0, 21.0, 8.0), at(turn=turn) @ at(neck / 2, 0, 10.1)) for turn in (90, 270, 0, 180))
    gap = _says("path", "gap of case-top on case-bottom", cover, board)
    around = _band(_SHOULDER + 0.05, _NECK_TOP)
    yield kinds.Gap(**gap, least=size.lid_gap - _FACETS, within=around, without=ridges, joint="lid")
    closing = _says("path", "case-top onto the packed case", cover + x, board + packed[3:])
    yield kinds.Path(**closing, direction=UP, hooks=ridges)
    yield from _hooked("hook of case-top", (cover, board), ridges[:2], size.latch_hook, "latch", "lid")
    yield kinds.Travel(**_says("latch", "lift of case-top", cover, board), directions=(UP,), most=1.0)

    top, seat = cover[0].pose.height, max(1.4, 2 * printer.nozzle + 0.45)
    barbs = tuple(Zone((4.0, 3.4, 10.0), at(turn=turn) @ at(0.3 * neck, 0, top - 3)) for turn in (45, 135, 225, 315))
    gap, around = _says("path", "gap of case-x in case-top", x, cover), _band(top - seat - 1, top - seat - 0.1)
    yield kinds.Gap(**gap, least=size.x_gap - _FACETS, within=around, without=barbs, joint="x")
    yield kinds.Path(**_says("path", "case-x into case-top", x, cover), direction=UP, hooks=barbs)
    yield from _hooked("barb of case-x", (x, cover), barbs, size.x_hook, "x-held", "x")
    yield kinds.Flush(**_says("x-held", "step from case-x to case-top", x, cover), most=0.35)
    yield kinds.Travel(**_says("x-held", "case-x pushed in", x, cover), directions=(DOWN,), most=0.1)
    lift = 0.2 + 2.6 * max(0.0, printer.clearance - 0.1)
    yield kinds.Travel(**_says("x-held", "case-x pulled out", x, cover), directions=(UP,), most=lift)


def _case(spec: Specification, size: _Case, fits: Mapping[str, float]) -> tuple[Specification, dict[str, Point]]:
    packed, (board, *cones) = spec.scenes["packed"], spec.scenes["board"]
    pitch, floor, nozzle = abs(cones[0].pose.x[3]), cones[0].pose.height, spec.printer.nozzle
    inside = 3 * pitch - max(1.8, 2 * nozzle + 0.05) + 1.6
    neck = inside + 2 * (1 + max(1.0, 2 * nozzle + 0.05))
    ribs = _says("board", f"{cones[0].part} clear of the ribs of case-bottom", tuple(cones), (board,))
    required = (
        *_cones(size),
        kinds.Assembly(**_says("board", "full board"), scene="board", counts=((board.part, 1), (cones[0].part, 9))),
        kinds.Gap(**ribs, least=0.5, within=_band(floor + 0.05, _NECK_TOP + 1)),
        *_holders(size, packed, fits["nest"]),
        *_snaps(size, packed, neck, spec.printer),
        kinds.Retired("latch", "the latch"),  # 0.1.0's margins came from gaps and hooks alone
        kinds.Assembly(
            **_says("pack", "closed case"),
            scene="packed",
            colors=("case", "player1", "player2"),
            shell=("case-bottom", "case-top"),
        ),
    )
    engraved = Zone((size.case[0], size.case[0], 1.198), at())
    listed = tuple(replace(part, lettering=engraved) if part.name == "case-top" else part for part in spec.parts)
    return replace(spec, parts=listed, requirements=required), {"cone-case": (0.0, inside / 4 - size.holder_gap / 4)}


def _lawn(spec: Specification, size: _Lawn) -> tuple[Specification, dict[str, Point]]:
    grid, width, pitch = spec.scenes["assembled"], size.bar_width, size.cell + size.bar_width
    x, ring = Piece("x", "player1"), Piece("o", "player2")
    whole, reach = _says("grid", "assembled grid"), size.ring_diameter
    required: list[Requirement] = [
        kinds.Assembly(**whole, scene="assembled", colors=("grid",)),
        kinds.Cells(**whole, scene="assembled", size=size.grid[0], across=3, tokens=(x, ring), line=width),
        kinds.Balance(**_says("toss", "weights of x and o"), pair=(x, ring), most=20.0),
        kinds.Round(**_says("mesh", "chord error of o"), piece=ring, centre=(0, 0), z=3.0, reach=reach),
    ]
    # The pieces that lie along the line y = pitch / 2, from its middle outward, show every kind of joint.
    run = sorted((p for p in grid if abs(p.pose.y[3] - pitch / 2) < 0.1), key=lambda piece: piece.pose.x[3])
    arm, neck = 0.8 * width - size.joint_gap / 2, 0.22 * width
    flank = (width / 2 - neck + 1, 1.2 * width, 14.0)
    zones = tuple(Zone(flank, at(turn=turn) @ at(neck - 1 + flank[0] / 2)) for turn in (90, 270))
    for first, second in pairwise(run):
        left, right = first.pose.x[3], second.pose.x[3]
        crosses = (first.part == "grid-cross") - (second.part == "grid-cross")
        joint = at({1: left + arm, 0: (left + right) / 2, -1: right - arm}[crosses], first.pose.y[3]).inverse()
        pair, names = (moved([second], joint), moved([first], joint)), f"{second.part} in {first.part}"
        required += [
            kinds.Gap(**_says("path", f"gap of {names}", *pair), least=size.joint_gap - _FACETS, joint="grid"),
            kinds.Path(**_says("path", f"{names}, from above", *pair), direction=UP),
            kinds.Travel(**_says("lock", f"slack of {names}", *pair), directions=SIDEWAYS, most=3.0),
            kinds.Hooks(
                **_says("lock", f"dovetails of {names}", *pair),
                direction=SIDEWAYS[0],
                zones=zones,
                least=0.4,
                joint="grid",
            ),
        ]
    # A cross that is a whole quarter of the grid has long and short arms, and so lies off centre.
    offset = (size.grid[0] / 2 - pitch - (0.3 * width - size.joint_gap / 2)) / 2 if len(grid) == 4 else 0.0
    return replace(spec, requirements=tuple(required)), {"grid-cross": (offset, offset)}


def read(manifest: Mapping[str, Any]) -> tuple[Specification, dict[str, Point]]:
    """The specification, and the middle in its file of each part that is not centred on 0, 0."""
    settings = typed(manifest.get("settings"), dict[str, Any], "`settings`")
    given = typed(settings.get("printer"), _Printer, "`settings.printer`")
    is_round = given.bed_shape == "round"
    left, front = given.origin or ((-given.bed[0] / 2, -given.bed[1] / 2) if is_round else (0.0, 0.0))
    printer = Printer(
        bed=Bed(*given.bed, round=is_round, left=left, front=front, exclude=given.exclude),
        nozzle=given.nozzle,
        layer_height=given.layer_height,
        clearance=given.clearance,
        material=_PLA,
    )
    spec = Specification(printer=printer, parts=parts(manifest), scenes=scenes(manifest), requirements=())
    try:
        if settings.get("set") == "lawn":
            return _lawn(spec, typed(manifest.get("sizes"), _Lawn, "`sizes`"))
        fits = typed(settings.get("fits"), dict[str, float], "`settings.fits`")
        return _case(spec, typed(manifest.get("sizes"), _Case, "`sizes`"), fits)
    except (LookupError, ValueError) as error:
        raise Malformed("its scenes and sizes are not those of a whole set") from error


def coupon(printer: Printer) -> Specification:
    """A release's coupon had no manifest: it was made with the settings of the standard fit."""
    wall, text = max(2.0, 2 * printer.nozzle + 0.05), min(8.0, max(6.5, 11 * printer.nozzle))
    pitch, row = max(8 + wall, 1.45 * text + 2.2), 3.7 + wall / 2
    plate, peg = Piece("plate", "coupon"), Piece("peg", "coupon")
    required: list[Requirement] = [kinds.Weight(**_says("weight", "coupon"), weighed=(plate, peg), most=10.0)]
    for index in range(10):
        gap, hole = (index + 1) / 20, at((index % 5 - 2) * pitch, math.copysign(row, 4.5 - index), 10, flip=True)
        pair = (peg._replace(pose=hole),), (plate,)
        required += [
            kinds.Gap(**_says("step", f"gap at {gap:.2f}", *pair), least=gap - 0.005, within=_band(0.5, 3.2)),
            kinds.Travel(**_says("step", f"play at {gap:.2f}", *pair), directions=SIDEWAYS, most=gap + 0.005),
            kinds.Path(**_says("path", "peg into each hole", *pair), direction=UP),
        ]
    listed = (
        Printed(name="plate", copies={"coupon": 1}, lettering=_band(3.201, 5.201)),
        Printed(name="peg", copies={"coupon": 1}),
    )
    return Specification(printer=printer, parts=listed, scenes={}, requirements=tuple(required))
