"""Teams, and the one rule that lets any play with any other."""

import io
import re
import sys
from dataclasses import replace
from types import ModuleType

import pytest
from pypdf import PdfReader

from support import MATCHES, ROOT, InThisProcess, extended, program, resolved
from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Modeller
from ttt_gen.config import bundled
from ttt_gen.measure.body import Body
from ttt_gen.measure.surface import painted, thickness
from ttt_gen.plates import slicer
from ttt_gen.plates.order import Order
from ttt_gen.serve.stand_ins import GALLERY
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import ALONE
from ttt_models import TicTacThree
from ttt_models.description.requirements import CHORD_ERROR
from ttt_models.errors import UserError
from ttt_models.sets.tic_tac_three import teams


def cones(design):
    return [part for part in design.parts if part.variant_of]


@pytest.mark.parametrize("settings", MATCHES, ids=" ".join)
@pytest.mark.extended
def test_a_team_is_carved_out_of_the_plain_cone_and_changes_nothing_else(checked, modeller, settings):
    found, plain = checked(*settings), resolved(*(each for each in settings if "teams." not in each)).design()
    for part in cones(found.design):
        uncarved = replace(part.space, sizes=part.recipe.less.sizes)
        space, carved = Body("space", modeller.kernel.submit(tasks.stl, uncarved).result()), found.load(part.name)
        assert (
            (carved.solid - space.solid).volume() < 0.01 * space.solid.volume() < (space.solid - carved.solid).volume()
        )
        assert carved.bounds == pytest.approx(space.bounds, abs=0.03) and len(carved.data) <= 10**6
    assert [part for part in found.design.parts if not part.variant_of] == [p for p in plain.parts if not p.variant_of]


@pytest.mark.parametrize("settings", [*MATCHES, ("quick", "teams.player1=fluted")], ids=" ".join)
@pytest.mark.extended
def test_paint_shows_on_every_team_and_leaves_most_of_it_in_its_player_s_colour(modeller, settings):
    design = resolved(*settings, "colors.faces=white").design()
    load = modeller.model(replace(design, parts=tuple(cones(design))))
    for name, paint in design.paints.items():
        cone = load(name)
        from_above = cone.areas * cone.normals[:, 2].clip(min=0)
        assert 0.02 < from_above[painted(cone, paint)].sum() / from_above.sum() < 0.5, name


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("cone2-unicorn", ("mini", "teams.player1=unicorn", "printer.nozzle=0.6")),
        ("cone1-robot", ("quick", "teams.player1=robot", "printer.nozzle=0.8", "scale=1.11")),
    ],
)
@pytest.mark.extended
def test_a_needle_at_the_edge_of_a_face_is_not_taken_for_a_thin_wall(modeller, name, settings):
    design = resolved(*settings).design()
    cone = modeller.model(replace(design, parts=tuple(design.parts_called(name))))(name)
    assert thickness(cone).value >= 2 * design.printer.nozzle


@pytest.mark.parametrize("settings", [MATCHES[0], *map(extended, MATCHES[1:])], ids=" ".join)
@pytest.mark.extended
def test_a_team_needs_no_supports_and_little_more_time(checked, modeller, settings):
    found, prusa = checked(*settings), program("prusa-slicer")
    plain = modeller.model(resolved(*(each for each in settings if "teams." not in each)).design())

    def sliced(body):
        return slicer.gcode(
            prusa,
            "cone.stl",
            body.data,
            found.design.settings,
            ("--support-material", "--support-material-threshold=35"),
        )

    usual = slicer.totals(sliced(plain("cone2")))["seconds"]
    for part in (part for part in cones(found.design) if part.variant_of == "cone2"):
        code = sliced(found.load(part.name))
        assert ";TYPE:Support material" not in code and slicer.totals(code)["seconds"] <= 1.5 * usual


EVERY_FORM = (*teams.NAMES[1:], "M", str(ROOT / "tests/pictures/drawing-on-paper.jpg"))


PLAYERS = {name: count for name in bundled.presets() if (count := resolved(name).settings.values.get("players"))}


@pytest.mark.parametrize(
    ("preset", "first"), [(name, first) for name in PLAYERS for first in range(0, len(EVERY_FORM), PLAYERS[name])]
)
@pytest.mark.extended
def test_every_preset_builds_with_every_team_an_initial_and_a_drawing(checked, preset, first):
    forms = EVERY_FORM[first : first + PLAYERS[preset]]
    found = checked(preset, *(f"teams.player{number}={form}" for number, form in enumerate(forms, 1)))
    assert found.report.passed and len(cones(found.design)) == 3 * PLAYERS[preset]


def test_no_clearance_carves_a_cone_again_but_each_changes_its_hollow():
    def recipes(clearance):
        design = resolved(None, "teams.player1=cat", "teams.player2=M", f"printer.clearance={clearance}").design()
        return {part.recipe for part in cones(design) if part.variant_of != "cone1"}

    every = set.union(*(recipes(step / 20) for step in range(1, 11)))
    assert len(every) == 10 * 4 and len({recipe.uncut for recipe in every}) == 4


def test_a_cure_for_tight_cones_widens_a_carved_hollow_as_much_as_a_plain_one():
    def mouths(*settings):
        parts = {part.name: part.recipe for part in resolved(None, "teams.player1=cat", *settings).design().parts}
        return parts["cone2"].sizes.mouth, parts["cone2-cat"].less.sizes.mouth

    (plain, carved), (looser, carved_looser) = mouths(), mouths("fits.nest=0.1")
    assert carved == plain < looser == carved_looser


@pytest.mark.parametrize("team", ["owl", "gnome"])
@pytest.mark.extended
def test_a_face_that_is_cut_in_the_mesh_is_the_one_that_the_kernel_cuts_in_the_solid(modeller, team):
    from ttt_gen.cad import meshing

    design = resolved("quick", f"teams.player1={team}").design()
    part = next(part for part in design.parts if part.name == f"cone1-{team}")
    mesh, exact = modeller.model(design)(part.name).solid, Body("exact", meshing.to_stl(part.recipe.solid())).solid
    apart = (mesh - exact).volume() + (exact - mesh).volume()
    assert mesh.genus() == exact.genus() and apart < CHORD_ERROR / 2 * exact.surface_area()


def test_the_manual_s_own_team_passes_every_check(monkeypatch):
    file = ModuleType("cyclops")
    exec(re.search(r"(?s)```py\n(.*?)```", (ROOT / "docs/extending.md").read_text(encoding="utf-8"))[1], vars(file))
    monkeypatch.setitem(sys.modules, f"{teams.__name__}.robot", file)
    design = resolved("quick", "teams.player1=robot", "teams.player2=robot", "scale=1.01").design()
    assert Modeller(InThisProcess(), ALONE).check(design, Progress(quiet=True)).report.by_id["face"]


def test_every_team_is_tried_above_and_is_in_the_gallery():
    assert {each.rpartition("=")[2] for match in MATCHES for each in match} >= set(teams.NAMES) - {"plain", "fluted"}
    assert all((GALLERY / f"{team}.{kind}").is_file() for team in teams.NAMES for kind in ("jpg", "ply"))


def test_tactile_cones_are_player_2_s_team_unless_another_is_chosen():
    def names(*settings):
        return {part.name for part in cones(resolved(None, *settings).design()) if part.variant_of == "cone1"}

    assert names("cones.tactile=true") == names("teams.player2=fluted") == {"cone1", "cone1-fluted"}
    assert names("cones.tactile=true", "teams.player2=Owls") == {"cone1", "cone1-owl"}
    assert names("teams.player1=A", "teams.player2=B") == {"cone1-mark1", "cone1-mark2"}
    assert names("teams.player1=tree", "teams.player2=tree") == {"cone1-tree"}


def test_a_fine_mark_is_left_off_the_small_cone_and_a_thin_wall_is_refused_with_a_cure():
    assert "too fine for the small cone" in " ".join(resolved("mini", "teams.player1=🦖").warnings)
    with pytest.raises(UserError, match=r"too little to carve.*To fix it, .*set teams\.player1 to .fluted"):
        resolved("mini", "teams.player1=owl", "printer.nozzle=0.6", "printer.clearance=0.4")


def test_each_player_s_pieces_can_be_ordered_and_taken_from_python():
    design = resolved(None, "teams.player1=tree", "teams.player2=gnome").design()
    pieces = Order.of(design, 3, "cone2:1:player2,cover").pieces(design)
    assert {piece.part: count for piece, count in pieces.items()} == {"case-top": 3, "cone2-gnome": 1}
    game = TicTacThree(teams={"player1": "tree"}, cones={"diameters": [14, 20]})
    assert len(game.part("cone1", player=1).faces().vals()) > 10 * len(game.part("cone1", player=2).faces().vals())


@pytest.mark.extended
def test_a_set_with_no_cover_has_its_text_under_the_board_and_the_card_has_more_ways_to_play(checked, built):
    settings = ("quick", "lid.text=Class 2b", "card.language=de")
    found = checked(*settings)
    assert found.report.by_id["text"] and not resolved(*settings).warnings
    assert len(found.load("case-bottom").solid.slice(0.2).to_polygons()) > len("Class2b")
    (page,) = PdfReader(io.BytesIO((built(*settings) / "rules-card.pdf").read_bytes())).pages
    assert "Andere Spielarten" in page.extract_text()
