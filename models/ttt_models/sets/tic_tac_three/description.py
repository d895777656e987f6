"""The parts, scenes and requirements of Tic Tac Three, and the settings that cannot give them."""

from collections.abc import Iterator

from ttt_models.description.design import Design, Part, Recipe, bed_faults
from ttt_models.description.requirements import FACETING, Assembly, Requirement, Stowed, Travel
from ttt_models.description.scene import moved
from ttt_models.geometry.outline import circle
from ttt_models.geometry.pose import UP, at
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.dimensions import Dimensions, dimensions
from ttt_models.sets.tic_tac_three.fields import COUNTS, DIAMETERS, HOLDER_FIT, LID_FIT, SCALE, SIZES, TACTILE, X_FIT
from ttt_models.sets.tic_tac_three.layout import Layout
from ttt_models.sets.tic_tac_three.mechanisms import board, cones, holders, inscription, latch, x_snap
from ttt_models.sets.tic_tac_three.mechanisms.cones import PLAYERS
from ttt_models.settings import colors
from ttt_models.settings.chosen import Fault, Settings

SIZE_NAMES = {2: ("small", "large"), 3: ("small", "medium", "large"), 4: ("small", "medium", "large", "giant")}


def _recipe(module: str, shape: object) -> Recipe:
    return Recipe(f"{__package__}.parts.{module}:build", shape)


def _cone_parts(size: Dimensions) -> Iterator[Part]:
    kinds = {False: PLAYERS[:1], True: PLAYERS[1:]} if size.settings[TACTILE] else {False: PLAYERS}
    for index, cone in enumerate(size.cones):
        for fluted, owners in kinds.items():
            yield Part(
                name=cones.name(index, fluted=fluted),
                title=f"{SIZE_NAMES[len(size.cones)][index].capitalize()} {'fluted ' if fluted else ''}cone",
                recipe=_recipe("cone", cones.fluted(cone) if fluted else cone),
                copies=dict.fromkeys(owners, size.settings[COUNTS][index]),
                footprint=circle(cone.radius),
                height=cone.height,
            )


def _parts(layout: Layout) -> Iterator[Part]:
    size, cover, holder = layout.size, layout.size.cover, layout.size.holder
    rim = size.neck.outline.offset(cover.gap + cover.wall).points()
    yield Part(
        name="case-bottom",
        title="Board",
        recipe=_recipe("board", size.board),
        copies={"case": 1},
        footprint=size.neck.outline.offset(size.board.foot).points(),
        height=size.neck.top,
    )
    yield Part(
        name="case-top",
        title="Cover",
        recipe=_recipe("cover", cover),
        copies={"case": 1},
        footprint=rim,
        height=cover.height,
        lettering=inscription.zone(size.width) if cover.labels else None,
    )
    for letters in layout.letters:
        yield Part(
            name=letters.part,
            title="Letters, printed in the cover",
            recipe=Recipe(f"{__package__}.parts.cover:inlay", cover.labels, loose=True),
            copies={letters.color: 1},
            footprint=rim,
            height=inscription.DEPTH,
            inlaid_in="case-top",
        )
    yield Part(
        name="cone-case",
        title="Cone holder",
        recipe=_recipe("holder", holder),
        copies={"case": 2},
        footprint=holder.outline.points(),
        height=holder.plate + max(holder.grip_height, *(post.pedestal + post.height for post in holder.posts)),
    )
    yield Part(
        name="case-x",
        title="X lid",
        recipe=_recipe("x_lid", size.x),
        copies={"player1": 1},
        footprint=size.x.window.outline(longer=size.x.window.flare, wider=1.0).points(),
        height=size.x.height,
    )
    yield from _cone_parts(size)


def _card(layout: Layout) -> Iterator[Requirement]:
    assert layout.card
    subject, box = "folded rules card in the closed case", layout.card.box
    contents = moved(layout.contents, at(z=box.size[2] + 0.02)) if layout.card.flat else layout.contents
    yield Stowed("card", subject, fix="raise scale", box=box, among=(layout.board, *layout.lid, *contents))
    if layout.card.flat:
        subject, roof = "cones on top of the card", (layout.cover, layout.x)
        yield Travel(
            "card",
            subject,
            moving=layout.contents,
            fixed=roof,
            directions=(UP,),
            least=box.size[2],
            most=cones.MOST_RISE,
        )


def _requirements(layout: Layout) -> Iterator[Requirement]:
    size = layout.size
    yield from cones.requirements(size.settings, size.cones)
    yield from board.requirements(layout, latch.tall_parts(size.field, size.neck, size.finger))
    yield from holders.requirements(layout)
    yield from latch.requirements(layout)
    yield from x_snap.requirements(layout)
    cover, *letters = (piece._replace(pose=at()) for piece in (layout.cover, *layout.letters))
    yield from inscription.requirements(size.strip, size.cover.labels, cover, letters[0] if letters else None)
    yield Assembly("pack", "closed case", scene="packed", colors=("case", *PLAYERS), shell=("case-bottom", "case-top"))
    yield from _card(layout)


def design(settings: Settings) -> Design:
    size = dimensions(settings)
    layout = Layout(size)
    return Design(
        title="Tic Tac Three",
        prefix="tic-tac-three",
        settings=settings,
        printer=settings.printer,
        parts=tuple(_parts(layout)),
        scenes={"packed": layout.packed, "board": (layout.board, *layout.full_board)},
        assembled="packed",
        requirements=tuple(_requirements(layout)),
        overall="case",
        sizes={
            "case": (size.width, size.width, size.height),
            "cone_diameters": tuple(2 * cone.radius for cone in size.cones),
            "cone_heights": tuple(cone.height for cone in size.cones),
            "pocket": size.field.pitch - size.field.rib,
            "nest_gap": size.nest_gap,
            "holder_gap": size.holder.gap,
            "post_gap": holders.post_gap(settings),
            "lid_gap": size.cover.gap,
            "latch_hook": size.cover.ridge.hook,
            "x_gap": size.x.gap,
            "x_hook": size.x.hook,
        },
    )


def _binding(size: Dimensions) -> Iterator[Fault]:
    swell = printing.swell(size.settings.clearance)
    posts = size.nest_gap + size.settings[HOLDER_FIT]
    for field, gap in ((HOLDER_FIT, min(size.holder.gap, posts)), (LID_FIT, size.cover.gap), (X_FIT, size.x.gap)):
        if gap - max(swell, 0.0) < FACETING + 0.01 - 1e-9:
            yield Fault((field,), f"the printed gap would be {gap - swell:.2f} mm, so the joint would bind")


def _smaller(settings: Settings) -> tuple[dict[str, object], ...]:
    """Ever smaller cones, as close as they nest, for a bed that no change of scale alone would suit."""
    sizes = range(len(settings[DIAMETERS]))
    spreads = (
        tuple(round(first + size * step, 1) for size in sizes) for first, step in ((14, 5), (12.5, 4.5), (11.5, 4.3))
    )
    return tuple({SCALE.key: 1.0, DIAMETERS.key: spread} for spread in spreads) if settings[SCALE] <= 1 else ()


def faults(settings: Settings) -> list[Fault]:
    if found := list(cones.faults(settings)):
        return found  # nothing else can be derived from such cones
    size = dimensions(settings)
    layout = Layout(size)
    return [
        *bed_faults(settings, tuple(_parts(layout)), SIZES, _smaller(settings)),
        *_binding(size),
        *holders.faults(size.holder),
        *latch.faults(settings, size.finger, size.hanging),
        *x_snap.faults(settings, size.x),
        *inscription.faults(settings, size.cover.labels),
        *([] if layout.card else [Fault(SIZES, "the case has no room for the folded rules card")]),
    ]


def advice(settings: Settings) -> list[str]:
    players = [] if settings[TACTILE] else colors.advice(*(settings.colors[player] for player in PLAYERS))
    cover = dimensions(settings).cover
    return players + latch.advice(settings, cover.ridge) + inscription.advice(settings, cover.labels)
