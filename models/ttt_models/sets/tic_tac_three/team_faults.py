"""Teams that cannot be carved at some size, and marks that lose something."""

from collections.abc import Iterator

from ttt_models.errors import about, said
from ttt_models.pictures.refusals import other_readings
from ttt_models.sets.tic_tac_three.carving.blank import DEPTHS, blank
from ttt_models.sets.tic_tac_three.carving.marks import Carved, Marked, placed
from ttt_models.sets.tic_tac_three.players import SIZE_NAMES, Player, players
from ttt_models.sets.tic_tac_three.settings import FACES, NEST_FIT, SIZES, TEAMS
from ttt_models.sets.tic_tac_three.sizes.whole import Sizes
from ttt_models.sets.tic_tac_three.teams import FLUTED, PLAIN
from ttt_models.settings import colors
from ttt_models.settings.chosen import Fault, Settings
from ttt_models.settings.schema import CLEARANCE, NOZZLE, XY_COMPENSATION, Setting

LEAST_CONTRAST = 1.4  # of a face's colour with its cone's
SMALLEST_FACE = 6.0  # mm, from the bed to the stripes


def _carved(player: Player, size: Sizes) -> list[Carved]:
    """How much of their mark is on each cone."""
    return [placed(Marked(blank(cone, size.settings), player.mark))[1] for cone in size.cones if player.mark]


def _as_fluted(*teams: Setting[str]) -> tuple[dict[str, str]]:
    return ({setting.key: FLUTED for setting in teams},)


def _paint_faults(settings: Settings) -> Iterator[Fault]:
    """Slicers turn XY compensation off for a painted object. Without any, a gap needs what it gave as clearance."""
    outlines, holes = settings[XY_COMPENSATION] or (0.0, 0.0)
    if (outlines or holes) and settings[FACES] and any(player.team != PLAIN for player in players(settings)):
        clearance = round(settings.clearance - outlines + holes, 3)
        cause = (
            "your slicer has XY compensation, and leaves it off painted cones, so they would not fit as the coupon "
            "does. To paint them, turn it off in your slicer for the whole set, and save the slicer's file again"
        )
        without: dict[str, object] = {XY_COMPENSATION.key: (0.0, 0.0)}
        if CLEARANCE.low <= clearance <= CLEARANCE.high:
            without[CLEARANCE.key] = clearance
        else:
            cause += ". Then print the coupon again"
        yield Fault("compensation", (FACES,), cause, (without,), last_resort=({FACES.key: ""},))


def faults(size: Sizes) -> Iterator[Fault]:
    yield from _paint_faults(size.settings)
    blanks = [blank(cone, size.settings) for cone in size.cones]
    carved = {key: player for key, player in zip(TEAMS, players(size.settings), strict=False) if not player.banded}
    if carved and (depth := min(each.depth for each in blanks)) < DEPTHS[0]:
        cause = f"the cones' walls can spare {depth:.2f} mm, too little to carve a team: it takes {DEPTHS[0]}"
        yield Fault("shallow", (*carved, *SIZES, NOZZLE, NEST_FIT), cause, last_resort=_as_fluted(*carved))
        return
    if carved and blanks[0].brow < SMALLEST_FACE:
        cause = "the smallest cone is too small to carve"
        yield Fault("small-face", (*carved, *SIZES), cause, last_resort=_as_fluted(*carved))
        return
    for setting, player in carved.items():
        if any(face is not None and face.is_empty for face in map(player.face, blanks)):
            cause = f"even the plainest {player.team}'s face would run together on the smallest cone, with this nozzle"
            yield Fault("fine-face", (setting, NOZZLE, *SIZES), cause, last_resort=_as_fluted(setting))
        elif set(_carved(player, size)) == {Carved.NOTHING}:
            cause = "the mark is too fine even for the largest cone. An initial or a bold shape would show"
            cause = said(cause, other_readings(player.mark))
            yield Fault("fine-mark", (setting,), cause, last_resort=({setting.key: "star"},))


def warnings(size: Sizes) -> Iterator[str]:
    settings, painted = size.settings, [player for player in players(size.settings) if player.team != PLAIN]
    if settings[FACES] and not painted:
        yield said(FACES, " has nothing to paint, as no player has a team or a mark.")
    for player in painted if settings[FACES] else ():
        if colors.contrast(settings.colors["faces"], settings.colors[player.role]) < LEAST_CONTRAST:
            yield said(FACES, f" will hardly show on {settings.color_names[player.role]}. Make it lighter or darker.")
    for player in players(size.settings):
        for name, carved in zip(SIZE_NAMES[len(size.cones)], _carved(player, size), strict=False):
            if carved is not Carved.WHOLE:
                yield about(
                    TEAMS[player.number - 1],
                    f"Player {player.number}'s mark is too fine for the {name} cone, and is {carved} there.",
                )
