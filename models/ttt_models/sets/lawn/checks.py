"""What must be true of the meshes. Each limit here is what a lawn asks for, and never follows the design."""

import math
from collections.abc import Iterator
from itertools import product

from ttt_models.description.requirements import (
    DEPTH_TOLERANCE,
    FACETING,
    Balance,
    Beam,
    Catch,
    Dovetail,
    Gap,
    Hooks,
    Landing,
    Path,
    Peg,
    Play,
    Requirement,
    Round,
    Span,
    Threaded,
    Travel,
    Weight,
)
from ttt_models.description.scene import Piece, Pieces, Zone, spanning
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, at
from ttt_models.sets.lawn.sizes import corded, printed
from ttt_models.sets.lawn.sizes import joint as joints
from ttt_models.sets.lawn.sizes.joint import BARB, BARB_WIDTH, HEAD, HEIGHT, LUG, OVERHANG, REACH, STEM, Joint
from ttt_models.sets.lawn.sizes.tokens import CARRIER, EACH, RING, Carrier, Token, X, carried, on_shank

TIMES_WEIGHT = 3.0  # of the whole grid, picked up smartly by one bar
HEAVIEST = 12.0  # N. Every joint holds this, or its share. A heavier grid that it cannot hold gets a warning
FORCES = (4.0, 60.0)  # N, with a hand on each piece
MOST_SLACK = 1.0  # along the ground, as printed
MOST_LIFT = 0.15
LEAST_LUG = 0.4
PEG = 7.0  # the thickest ordinary tent peg
HOLLOW = 300.0  # mm, that a bar may bridge
LEAST_LOAD = 30.0  # N: a ball or a thrown piece, but never a foot
LEAST_KNOCK = 12.0  # N, sideways at the end of an arm as long as that hollow
LEAST_GRIP = 20.0  # of a hub on a cord, over the pull on its tail
MOST_GRAMS = 150.0  # of the hubs and ends
MOST_IMBALANCE = 20.0  # per cent, between an X and a ring
LEAST_FALL = 0.75  # metres: out of a carrying hand
HAIR = 0.05
RING_CUTS, ARM_CUTS = 48, 12

TITLES = {
    "grid": "The grid is whole and even",
    "lock": "The grid's joints hold",
    "pegs": "Tent pegs fit",
    "cord": "The cords run free and grip",
    "strength": "It stands up to play",
    "toss": "Xs and rings weigh alike",
    "carry": "The pieces hang on their hook",
}


def _barbs(joint: Joint) -> tuple[Zone, ...]:
    size = (2 * joint.gap + 2 * joints.ENGAGEMENT + 1, BARB_WIDTH + 0.4, 2 * HEIGHT)
    crests = (at(BARB, side * (joint.half - joint.engagement), HEIGHT / 2, turn=-90 * side) for side in (1, -1))
    return tuple(Zone(size, crest) for crest in crests)


def _fingers(joint: Joint) -> tuple[Beam, ...]:
    """Each is seen from its root, so one of the two is upside down."""
    length = BARB + OVERHANG - joint.root
    finger = spanning(x=(-joint.finger - HAIR, joint.gap + joint.engagement), y=(0, length), z=(-HEIGHT, HEIGHT))
    roots = (at(joint.root, side * (joint.half + joint.gap), HEIGHT / 2, turn=-90, flip=side < 0) for side in (1, -1))
    return tuple(Beam(finger.on(root), root=joint.finger, one_end=True) for root in roots)


def joint_gap(joint: Joint, tongue: Piece, socket: Piece) -> Gap:
    return Gap(
        "path",
        f"gap of {tongue.part} in {socket.part}",
        moving=(tongue,),
        fixed=(socket,),
        least=joint.gap - FACETING,
        without=_barbs(joint),
        joint="grid",
    )


def _joint(joint: Joint, tongue: Piece, socket: Piece, grid: Pieces) -> Iterator[Requirement]:
    moving, fixed, names = (tongue,), (socket,), f"{tongue.part} in {socket.part}"
    barbs = _barbs(joint)
    yield joint_gap(joint, tongue, socket)
    yield Path("path", f"{names}, from above", moving=moving, fixed=fixed, direction=UP, hooks=barbs)
    yield Play("lock", f"slack of {names}", moving=moving, fixed=fixed, directions=SIDEWAYS, most=MOST_SLACK)
    yield Travel("lock", f"free lift of {names}", moving=moving, fixed=fixed, directions=(UP, DOWN), most=MOST_LIFT)
    lug = (HEAD / 2 - STEM / 2 + 1, 2 * LUG, 2 * HEIGHT)
    yield Hooks(
        "lock",
        f"lug of {names}",
        moving=moving,
        fixed=fixed,
        direction=SIDEWAYS[1],
        zones=tuple(Zone(lug, at(LUG, side * (STEM + HEAD) / 4, turn=90)) for side in (1, -1)),
        least=LEAST_LUG,
        joint="grid",
    )
    least, most = joint.engagement - DEPTH_TOLERANCE, joint.engagement + DEPTH_TOLERANCE
    yield Hooks(
        "lock", f"barb of {names}", moving=moving, fixed=fixed, direction=DOWN, zones=barbs, least=least, most=most
    )
    yield Catch(
        "lock",
        names,
        moving=moving,
        fixed=fixed,
        sprung=tongue,
        barbed=tongue,
        beams=_fingers(joint),
        hooks=barbs,
        closing=FORCES,
        opening=(0.0, FORCES[1]),
        least_hold=FORCES[0],
        carries=grid,
        times=TIMES_WEIGHT,
        heaviest=HEAVIEST,
        too_heavy="This grid is too heavy to hang from one bar. Take it apart to move it.",
        joint="grid",
    )
    yield Dovetail(
        "strength",
        f"the joint of {names}",
        moving=moving,
        fixed=fixed,
        stem=LUG / 2,
        cheeks=(LUG + REACH) / 2,
        span=HOLLOW,
        least=(LEAST_LOAD, LEAST_KNOCK),
    )


def printed_grid(grid: printed.Grid) -> Iterator[Requirement]:
    for tongue, socket in grid.joints:
        yield from _joint(grid.joint, tongue, socket, grid.pieces)
    for name, shape in grid.segments.items():
        piece = Piece(name, "grid")
        for x, y in shape.pegs:
            yield Peg("pegs", f"hole in {name}", piece=piece, centre=(x, y), diameter=PEG, height=HEIGHT)
        for index, arm in enumerate(shape.arms):
            # A tongue is followed to its T's head, a socket to its back, and a plain end to its peg.
            short = {"tongue": -LUG, "socket": grid.joint.socket_length, "stop": joints.HALF_BAR}[arm.end]
            yield Span(
                "strength",
                f"{name} across a {HOLLOW:g} mm hollow",
                piece=piece._replace(pose=at(turn=-360 * index / len(shape.arms))),
                between=(0.0, arm.length - short),
                span=HOLLOW,
                least=LEAST_LOAD,
            )


def cord_grid(grid: corded.Grid) -> Iterator[Requirement]:
    yield Threaded("cord", "cords", scene="assembled", cords=grid.cords, hubs=grid.hubs, least=LEAST_GRIP)
    yield Peg(
        "pegs", f"hole in {corded.END}", piece=Piece(corded.END, "grid"), centre=(grid.fitting.peg, 0.0), diameter=PEG
    )
    yield Weight("weight", "hubs and ends", weighed=grid.pieces, most=MOST_GRAMS)


def _landings(token: Token) -> Iterator[Requirement]:
    """A ring can land on any point. An X lands on a tip, and an arm is bent less the nearer it is to that."""
    cut = Zone((1.2 * max(token.band, token.width), 1.0, 3 * token.thickness), at())
    mean, arm = token.diameter - token.band, (token.length - token.width) / 2
    round_ = tuple((cut.on(at(turn=360 * each / RING_CUTS) @ at(mean / 2)), 1.0) for each in range(RING_CUTS))
    from_tip = (token.width / 2 + (arm - token.width) * each / ARM_CUTS for each in range(ARM_CUTS + 1))
    along = tuple(
        (cut.on(at(turn=turn) @ at(y=token.length / 2 - lever)), lever / (arm - token.width / 2))
        for lever, turn in product(from_tip, (45, 135, 225, 315))
    )
    for piece, others, length in ((RING, round_, math.pi * mean), (X, along, 2 * token.length - token.width)):
        section = others[-1][0]
        yield Landing(
            "strength", piece.part, piece=piece, section=section, others=others, length=length, least=LEAST_FALL
        )


def pieces(token: Token, carrier: Carrier | None) -> Iterator[Requirement]:
    yield Balance("toss", "weights of x and o", pair=(X, RING), most=MOST_IMBALANCE)
    yield Round("mesh", "chord error of o", piece=RING, centre=(0.0, 0.0), z=token.thickness / 2, reach=token.diameter)
    yield from _landings(token)
    if carrier is None:
        return
    ten, outward = carried(token, carrier), SIDEWAYS[0]
    yield Gap(
        "carry", "room for ten pieces on the carrier", moving=ten[:: EACH - 1] + ten[-1:], fixed=(CARRIER,), least=0.05
    )
    for piece in (ten[0], ten[-1]):
        subject = f"slide of {piece.part} along the carrier"
        yield Travel("carry", subject, moving=(piece,), fixed=(CARRIER,), directions=(outward,), most=carrier.length)
    lifted = on_shank(X, token, carrier, place=0, height=(carrier.shank + carrier.rise) / 2)
    yield Path("carry", "a lifted x coming off the carrier", moving=(lifted,), fixed=(CARRIER,), direction=outward)
