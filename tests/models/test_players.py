"""Three players, in the same case."""

import json
import re
from collections import Counter
from itertools import permutations
from pathlib import Path
from shutil import copytree

import pytest

from support import ROOT, block, body, on_plates, resolved, saved_project, snapshot
from tools import survey
from ttt_gen.checks.run import results_of
from ttt_gen.serve.choices import Choices
from ttt_gen.stored import specification
from ttt_models import TicTacThree
from ttt_models.description.requirements import Assembly, Gap
from ttt_models.errors import UserError
from ttt_models.library import resolved_of
from ttt_models.reading.entries import ConfigError
from ttt_models.settings import colors

ROLES = ("player1", "player2", "player3")
THREE_TEAMS = ("trio", "teams.player1=fluted", "teams.player3=M")
PAWN = ROOT / "tests/steps/cone3-with-ears.step"


@pytest.mark.extended
def test_trio_has_the_default_board_cover_x_and_cones_and_packs_all_18(checked):
    trio, default = checked("trio"), checked()
    assert [part.name for part in trio.design.parts if trio.load(part.name) != default.load(part.name)] == ["cone-case"]
    packed = Counter((piece.part, piece.color) for piece in trio.design.scenes["packed"] if "case" not in piece.part)
    assert packed == {(f"cone{size}", role): 2 for size in (1, 2, 3) for role in ROLES}


@pytest.mark.parametrize("settings", [("mini",), ("large",), (None, "scale=1.3"), (None, "cones.diameters=20,28")])
def test_three_need_no_other_board_cover_or_x_at_any_size(settings):
    two, three = (resolved(*settings, f"players={count}").design().parts for count in (2, 3))
    assert [one.name for one, other in zip(two, three, strict=True) if one.recipe != other.recipe] == ["cone-case"]


@pytest.mark.extended
def test_every_pairing_of_three_teams_is_checked_and_a_fat_cone_of_player_3_fails(checked):
    found = checked(*THREE_TEAMS)
    nests = [each for each in found.design.requirements if isinstance(each, Gap) and each.id == "nest"]
    over_small = {(each.moving[0].color, each.fixed[0].color) for each in nests if "cone1" in each.fixed[0].part}
    assert over_small >= set(permutations(ROLES, 2))
    fat = body(found.load("cone3-mark3").solid + block((-3, -3, 20), (3, 3, 60)))
    pack = next(each for each in found.design.requirements if isinstance(each, Assembly) and each.id == "pack")
    measured = results_of(pack, found.design, lambda name: fat if name == "cone3-mark3" else found.load(name))
    assert not all(result.passed for result in measured)


def test_the_largest_set_for_three_is_within_what_check_will_read():
    teams = {"player1": "cat", "player2": "owl", "player3": "M"}
    added = [{"part": f"extra{number}", "file": PAWN, "copies": 1} for number in range(10)]
    cones, lid = {"diameters": [20, 26, 32, 38]}, {"text": "Hi", "inlay": True}
    design = resolved_of(TicTacThree(players=3, teams=teams, cones=cones, lid=lid, own=added)).design()
    specification.vet(design)
    assert len(design.parts) <= specification.MOST_PARTS and len(design.requirements) <= specification.MOST_REQUIREMENTS


def test_player_3_s_colour_can_be_told_from_both_others_and_a_poor_one_is_warned_of():
    assert not resolved("trio").warnings
    codes = resolved("trio").settings.colors
    assert all(colors.difference(codes["player3"], codes[role]) >= 0.3 for role in ROLES[:2])
    assert "players 2 and 3 are both black" in resolved("trio", "colors.player2=black").warnings[0]
    assert "players 1 and 3 look alike" in resolved("trio", "colors.player3=#88a018").warnings[0]


def test_each_player_of_a_tactile_trio_has_another_feel():
    parts = resolved("trio", "cones.tactile=true").design().parts
    assert [part.name for part in parts if part.variant_of == "cone1"] == ["cone1", "cone1-fluted", "cone1-swirl"]
    assert "players 1 and 3 apart" in resolved("trio", "cones.tactile=true", "teams.player1=swirl").warnings[0]


@pytest.mark.parametrize("setting", ["teams.player3=owl", "colors.player3=red"])
def test_a_third_player_s_setting_in_a_set_for_two_says_that_it_does_nothing(setting):
    found = resolved(None, setting)
    assert "this set is for two" in found.warnings[0] and found.design().parts == resolved().design().parts


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("card.rules=placing", "nearly always drawn, or won by the last to move"),
        ("cones.counts=3,3,2", "9 stacks of cones, and the case has 6 posts"),
        ("cones.counts=2,2,1", "must all be whole"),
    ],
)
def test_a_trio_that_cannot_work_is_refused_with_the_reason_and_ways_that_do(setting, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        resolved("trio", setting)
    ways = survey.advice(refusal.value)
    assert ways and all(resolved("trio", setting, *(f"{key}={value}" for key, value in way.items())) for way in ways)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("players=4", "most games are drawn. Four can play as two teams"),
        ("teams.player4=cat", "Four can play as two teams"),
        ("cones.counts=4,3,2", "nearest allowed is 3.*a holder has three posts"),
    ],
)
def test_a_fourth_player_or_post_is_refused_with_the_reason(setting, words):
    with pytest.raises(UserError, match=words):
        resolved(None, setting)


@pytest.mark.extended
def test_a_third_player_for_a_printed_set_is_six_cones_and_two_holders(run, built):
    mine = Path(copytree(built(), "S"))
    ran = run("reprint", mine, "--set", "players=3")
    assert on_plates(snapshot(mine)) == {("cone-case", "case"): 2} | {(f"cone{n}", "player3"): 2 for n in (1, 2, 3)}
    for said in (ran.out, " ".join((mine / "reprint/README.txt").read_text("utf-8").split())):
        spare = re.findall(r"1 x (\w+) cone in (\w+)", said.partition("no longer pack")[2])
        assert spare == [(size, colour) for size in ("Small", "Medium") for colour in ("orange", "blue")]
        assert "print rules-card.pdf again" in said
    assert resolved("S").settings == resolved("trio").settings and run("check", mine).status == 0


@pytest.mark.extended
def test_with_too_few_slots_the_guide_says_what_to_load_for_each_player(run, tmp_path):
    theirs = saved_project(tmp_path, {"filament_colour": ["#F28C18", "#1F4296"]})
    assert run("build", "quick", "--set", "players=3", "--printer", theirs, "--out", "set").status == 0
    loaded = re.findall(r"Load ([\w-]+) in slot [12]", Path("set/guide.html").read_text("utf-8"))
    assert sorted(loaded) == ["black", "blue", "off-white", "orange"]
    assert json.loads(Path("set/manifest.json").read_bytes())["settings"]["card"]["rules"] == "moving"


def test_the_customiser_s_counts_and_rules_follow_its_players():
    assert Choices().by_hand("players", "3").resolved().settings == resolved("trio").settings
    assert Choices("trio").by_hand("players", "2").resolved().settings == resolved().settings
    two_sizes = Choices.of(resolved(None, "cones.diameters=20,28")).by_hand("players", "3")
    assert two_sizes.resolved().settings == resolved("trio", "cones.diameters=20,28").settings
    assert two_sizes.with_preset("mini").resolved().settings == resolved("mini", "players=3").settings
    placing = Choices(typed={"players": "2", "card.rules": "placing"})
    assert placing.with_preset("trio").resolved().settings == resolved("trio").settings


def test_a_maker_s_cone_can_be_for_player_3_alone():
    game = TicTacThree(players=3, own=[{"part": "large", "file": PAWN, "player": 3}])
    assert [name for name in game.parts if "cone3" in name] == ["cone3", "cone3-player3"]
    with pytest.raises(UserError, match="Give 1 to 2"):
        TicTacThree().part("cone1", player=3)
    with pytest.raises(UserError, match="no player 3"):
        TicTacThree(own=[{"part": "die", "file": PAWN, "player": 3}])
    with pytest.raises(UserError, match="not one of the set's colours"):
        TicTacThree(own=[{"part": "die", "file": PAWN, "color": "player3"}])


def test_a_part_that_is_added_for_one_player_renames_no_cone():
    game = TicTacThree(own=[{"part": "small-flag", "file": PAWN, "player": 1}])
    assert game.parts == (*TicTacThree().parts, "small-flag")
