"""Every size of the set, in the order in which each follows from the last."""

from dataclasses import dataclass, replace

from ttt_models.description.design import PAPER_SIZES
from ttt_models.physics import printing, springs
from ttt_models.sets.tic_tac_three.settings import COVER, EMBLEM
from ttt_models.sets.tic_tac_three.sizes import board as boards
from ttt_models.sets.tic_tac_three.sizes import card, cones, cover, holder, latch, text, x_lid
from ttt_models.sets.tic_tac_three.sizes.board import Board
from ttt_models.sets.tic_tac_three.sizes.cones import Cone
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import PAPER

HEADROOM = 1.6  # above the packed tips, unless the rules card needs more


@dataclass(frozen=True, kw_only=True)
class Case:
    """All that a set has beyond its board and cones."""

    cover: cover.Cover
    holder: holder.Holder
    x: x_lid.XLid
    strip: text.Strip
    card: card.Folded


@dataclass(frozen=True, kw_only=True)
class Sizes:
    settings: Settings
    cones: tuple[Cone, ...]
    board: Board
    case: Case | None


def _case_board(settings: Settings, plain: Board, sizes: tuple[Cone, ...]) -> Board:
    """The holders, the X's springs and the folded card each need a board of some size, however small the cones."""
    plain = replace(plain, border=max(plain.border, holder.lobe(sizes) - plain.seat_radius + holder.LOBE_MARGIN))
    smallest = x_lid.frame(settings, pitch=0.0)
    for_card = card.SMALLEST_FIELD - (plain.field - plain.pitch)
    board = boards.latched(settings, plain, least_pitch=max(smallest.half + smallest.clear_of_cones, for_card))
    return replace(board, button=cover.hood(settings, board) + cover.BUTTON_PROUD)


def _bare_cover(settings: Settings, board: Board, *, plate: float, tips: float, headroom: float) -> cover.Cover:
    """With no window and no text."""
    assert board.latch
    hook = latch.hook(settings, board.latch) - printing.swell(settings.clearance)
    return cover.Cover(
        board=board,
        latch=board.latch,
        frame=x_lid.frame(settings, pitch=board.pitch),
        shell=cover.shell(settings, board),
        skirt_height=max(board.height, board.deck + plate + headroom),
        ceiling=board.deck + plate + tips + headroom,
        roof=max(cover.ROOF, printing.thinnest(settings.nozzle) + text.DEPTH),
        hood=cover.hood(settings, board),
        gap=round(latch.gap(settings), 4),
        lip=round(latch.REACH - hook, 4),
        pocket=cover.pocket(settings.clearance),
        slack=springs.slack(settings.clearance),
    )


def _case(settings: Settings, sizes: tuple[Cone, ...], board: Board) -> Case:
    tray = holder.sized(settings, sizes, board)
    cards = {paper: card.folded(paper, field=board.field, corner=board.field - board.straight) for paper in PAPER_SIZES}
    headroom = max(HEADROOM, *(each.thickness + card.SPARE for each in cards.values()))  # no paper changes a part
    bare, untuned = (
        _bare_cover(each, board, plate=tray.plate, tips=holder.tips(sizes), headroom=headroom)
        for each in (settings, settings.untuned())
    )
    half = round(min(bare.frame.room, cover.WINDOW_SHARE * untuned.roof_half), 2)
    window = x_lid.Window(emblem=settings[EMBLEM], half=half, nozzle=settings.nozzle)
    strip = text.strip(roof=untuned.roof_half, window=half)
    return Case(
        cover=replace(bare, window=window, labels=text.labels(settings, strip)),
        holder=tray,
        x=x_lid.sized(settings, bare.frame, window=window, roof=bare.roof),
        strip=strip,
        card=cards[settings[PAPER]],
    )


def sized(settings: Settings) -> Sizes:
    sizes = cones.sized(settings)
    board = boards.plain(settings, sizes)
    if not settings[COVER]:
        return Sizes(settings=settings, cones=sizes, board=board, case=None)
    board = _case_board(settings, board, sizes)
    return Sizes(settings=settings, cones=sizes, board=board, case=_case(settings, sizes, board))
