"""Every size of the set, in the order in which each follows from the last."""

from dataclasses import dataclass, replace
from itertools import pairwise

from ttt_models.description.design import PAPER_SIZES
from ttt_models.geometry.lettering import Label
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.settings import COVER, EMBLEM, TURN
from ttt_models.sets.tic_tac_three.sizes import board as boards
from ttt_models.sets.tic_tac_three.sizes import card, cones, cover, holder, latch, text, x_lid
from ttt_models.sets.tic_tac_three.sizes.board import Board
from ttt_models.sets.tic_tac_three.sizes.cones import Cone
from ttt_models.sets.tic_tac_three.sizes.emblem import Window
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import PAPER

HEADROOM = 1.6  # above the packed tips, unless the rules card needs more
# The least from one cell of a case to the next, less a thinnest wall. It keeps the seats of these
# materials where printed boards have them. Any other's cells are as close as its springs allow.
CLOSEST_CELLS = {"PLA": 27.295, "PETG": 21.655, "ASA": 28.225}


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

    @property
    def labels(self) -> tuple[Label, ...]:
        return self.case.cover.labels if self.case else self.board.labels


def _headroom(board: Board) -> float:
    """Above the packed tips. No choice of paper changes a part."""
    return max(HEADROOM, *(_card(paper, board).thickness + card.SPARE for paper in PAPER_SIZES))


def _card(paper: str, board: Board) -> card.Folded:
    return card.folded(paper, field=board.field, corner=board.field - board.straight)


def _case_board(settings: Settings, plain: Board, sizes: tuple[Cone, ...]) -> Board:
    """The holders, the X's springs and the folded card each need a board of some size, however small the cones."""
    plain = replace(plain, border=max(plain.border, holder.lobe(sizes) - plain.seat_radius + holder.LOBE_MARGIN))
    closest = CLOSEST_CELLS.get(settings.material.name, 0.0) + printing.thinnest(settings.nozzle)
    for_card = card.SMALLEST_FIELD - (plain.field - plain.pitch)
    pitch = x_lid.least_pitch(settings, pitch=max(plain.pitch, closest, for_card), play=holder.most_play(settings))
    board = boards.latched(settings, plain, least_pitch=pitch)
    return replace(board, button=cover.hood(settings, board))


def _ring(settings: Settings, tray: holder.Holder, *, headroom: float) -> cover.Ring:
    """Tuning changes it only where the holder and the cones are both made very loose."""
    sizes = cones.sized(settings)
    skips = any(outer > inner + 1 for stack in holder.stacks(settings) for inner, outer in pairwise(stack))
    sinking = cover.LOW_POST if holder.has_low_post(tray, sizes) else cover.LOOSE_STACK if skips else 0.0
    loosest = holder.play(settings, sizes, tray, rise=headroom) - cover.RING_ROOM + cover.LEAST_RING_ROOM
    return cover.ring(settings, headroom=headroom, play=max(holder.most_play(settings), loosest), sinking=sinking)


def _bare_cover(settings: Settings, board: Board, tray: holder.Holder, *, tips: float) -> cover.Cover:
    """With no window and no text, and the least frame for the X."""
    assert board.latch
    overextrusion, headroom = printing.overextrusion(settings.clearance), _headroom(board)
    engagement = latch.engagement(settings, board.latch) - overextrusion
    return cover.Cover(
        board=board,
        latch=board.latch,
        frame=next(x_lid.frames(settings)),
        shell=cover.shell(settings, board),
        skirt_height=max(board.height, board.deck + tray.plate + headroom),
        ceiling=board.deck + tray.plate + tips + headroom,
        roof=max(cover.ROOF, printing.thinnest(settings.nozzle) + text.DEPTH),
        gap=round(latch.gap(settings), 4),
        guide=round(latch.GUIDE + overextrusion, 4),
        ring=_ring(settings, tray, headroom=headroom),
        lip=round(latch.REACH - engagement, 4),
        pocket=cover.pocket(settings.clearance),
        slack=latch.slack(settings),
        wing_catch=board.latch.seat + latch.REACH - latch.CATCH_ROOM - overextrusion,
    )


def _case(settings: Settings, sizes: tuple[Cone, ...], board: Board) -> Case:
    tray = holder.sized(settings, sizes, board)
    bare, untuned = (_bare_cover(each, board, tray, tips=holder.tips(sizes)) for each in (settings, settings.untuned()))
    wanted = cover.WINDOW_SHARE * untuned.roof_half
    frame = x_lid.frame(settings, pitch=board.pitch, play=holder.most_play(settings), window=wanted)
    window = Window(emblem=settings[EMBLEM], half=round(min(frame.room, wanted), 2), nozzle=settings.nozzle)
    window = window if window.is_x else replace(window, turn=int(settings[TURN]))
    strip = text.strip(roof=untuned.roof_half, window=window.half)
    play = holder.play(settings, sizes, tray, rise=_headroom(board))
    return Case(
        cover=replace(bare, frame=frame, window=window.opening, labels=text.labels(settings, strip)),
        holder=tray,
        x=x_lid.sized(settings, frame, window=window, roof=bare.roof, pitch=board.pitch, play=play),
        strip=strip,
        card=_card(settings[PAPER], board),
    )


def sized(settings: Settings) -> Sizes:
    sizes = cones.sized(settings)
    board = boards.plain(settings, sizes)
    if not settings[COVER]:
        board = replace(board, labels=text.underneath(settings, half=board.outside))
        return Sizes(settings=settings, cones=sizes, board=board, case=None)
    board = _case_board(settings, board, sizes)
    return Sizes(settings=settings, cones=sizes, board=board, case=_case(settings, sizes, board))
