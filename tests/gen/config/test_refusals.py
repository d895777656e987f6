"""Settings that cannot work are refused before any CAD, and the values offered instead do work."""

import random
import re

import pytest

from support import ROOT, resolved
from tools import survey
from ttt_gen.jobs.request import Request, flag_entries
from ttt_models.description.design import TOO_LARGE
from ttt_models.reading import refusals
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import completed, game_of, read_entries
from ttt_models.sets.tic_tac_three.sizes import emblem

CASES = {
    "too close to nest": ["cones.diameters=20,22,32"],
    "smallest to largest": ["cones.diameters=32,26,20"],
    "3 diameters but 2 counts": ["cones.counts=3,3"],
    "too large for the 100 x 100 mm bed": ["printer.bed=100x100x100"],
    "too large for the round 130": ["printer.bed=130x130x100", "printer.bed_shape=round"],
    "too large for the 220": ["scale=2.5"],
    "tall, and the printer reaches 30": ["printer.bed=220x220x30"],
    "diameter twice": ["printer.bed=220x200x100", "printer.bed_shape=round"],
    "taller than the 0.25 mm nozzle": ["printer.nozzle=0.25", "printer.layer_height=0.3"],
    "too small to hollow": ["cones.diameters=9,15,21"],
    "no room for a post": ["cones.diameters=11,17,23", "printer.clearance=0.5"],
    "could jam": ["fits.nest=-0.4"],
    "would bind": ["fits.lid=-0.25"],
    "no glyph": ["lid.text=Cat 猫"],
    "too long for this set": ["printer.nozzle=0.8", "lid.text=" + "W" * 80],
    "each must be 4.18": ["scale=0.55"],
    "each must be": ["cones.diameters=[195,198,200]"],
}


SPECKS = "".join(f"M{x} {y} {x + 60} {y} {x} {y + 60}Z" for x in range(0, 4000, 400) for y in range(0, 4000, 400))
FAULTS = {
    "round-bed": CASES["diameter twice"],
    "layers": CASES["taller than the 0.25 mm nozzle"],
    "too-large": CASES["tall, and the printer reaches 30"],
    "counts": CASES["3 diameters but 2 counts"],
    "jam": CASES["could jam"],
    "hollow": CASES["too small to hollow"],
    "order": CASES["smallest to largest"],
    "nest": CASES["too close to nest"],
    "rules": ["players=3", "card.rules=placing"],
    "stacks": ["players=3", "cones.counts=3,3,2"],
    "binding": CASES["would bind"],
    "post": CASES["no room for a post"],
    "glyph": CASES["no glyph"],
    "blank-text": ["lid.text=\u200b"],
    "long-text": CASES["too long for this set"],
    "fine-emblem": [f"lid.emblem={SPECKS}"],
    "compensation": ["teams.player1=swirl", "colors.faces=white", "printer.xy_compensation=0.1,0.1"],
    "shallow": ["teams.player1=swirl", "printer.nozzle=0.8"],
    "small-face": ["teams.player1=swirl", "cones.diameters=12,20,28"],
    "fine-face": ["teams.player1=cat", "cones.diameters=15,24", "printer.nozzle=0.8"],
    "fine-mark": ["teams.player1=🧶"],
}


def faults(*typed):
    entries = flag_entries(Request(assignments=typed))
    game = game_of(entries)
    return refusals.faults(game, completed(game, read_entries(entries, game)[0]))


@pytest.mark.parametrize("id", FAULTS)
def test_each_fault_is_known_by_its_id(id):
    assert id in [fault.id for fault in faults(*FAULTS[id])]


def test_every_fault_has_a_case():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "models").rglob("*.py"))
    assert sorted([TOO_LARGE, *re.findall(r'\bFault\(\s*"([\w-]+)"', source)]) == sorted(FAULTS)


def test_a_fault_is_the_same_whatever_its_figures_and_another_for_another_cause_or_joint():
    assert faults("scale=2.5") == faults("scale=2.6") and faults("scale=2.5")[0].cause != faults("scale=2.6")[0].cause
    assert faults(*FAULTS["glyph"]) != faults(*FAULTS["blank-text"])
    assert faults("fits.lid=-0.25") != faults("fits.x=-0.25")


def cures(refusal):
    return [[f"{key}={value}" for key, value in way.items()] for way in survey.advice(refusal)]


@pytest.mark.parametrize("cause", CASES)
def test_every_cure_offered_builds(cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        resolved(None, *CASES[cause])
    for cure in cures(refusal.value):
        assert cure and resolved(None, *CASES[cause], *cure).design().parts


@pytest.mark.parametrize("seed", range(30))
def test_every_cure_of_a_random_refusal_cures_the_whole_message(seed):
    chance, refusal = random.Random(seed), None
    while refusal is None:
        typed = [
            f"cones.diameters={sorted(chance.randint(8, 90) for _ in range(chance.randint(2, 4)))}",
            f"scale={chance.choice([1, round(chance.uniform(0.3, 2.5), 2)])}",
            f"printer.nozzle={chance.choice([0.2, 0.4, 0.8])}",
            f"printer.layer_height={chance.choice([0.2, 0.3])}",
            f"fits.{chance.choice(['nest', 'lid', 'x', 'holder'])}={round(chance.uniform(-0.3, 0.3), 2)}",
        ]
        try:
            resolved(None, *typed)
        except ConfigError as error:
            refusal = error
    for cure in cures(refusal):
        assert cure and resolved(None, *typed, *cure).design().parts, refusal


def test_a_tiny_bed_is_offered_a_smaller_set():
    with pytest.raises(ConfigError, match=r"set cones\.diameters to"):
        resolved(None, "printer.bed=125x125x120", "printer.bed_shape=round")


@pytest.mark.extended
def test_the_value_offered_is_the_nearest(checked):
    with pytest.raises(ConfigError) as refusal:
        resolved(None, "scale=2.5")
    scale = float(re.search(r"set scale to ([\d.]*\d)", str(refusal.value))[1])
    assert checked(None, f"scale={scale}").report.passed
    with pytest.raises(ConfigError, match="too large"):
        resolved(None, f"scale={scale + 0.01}")


@pytest.mark.parametrize("typed", [["printer.bed=112x112x200"], ["printer.bed=119x119x200", "scale=1.01"]])
def test_a_set_that_is_a_little_too_large_is_refused_with_the_scale_that_fits(typed):
    with pytest.raises(ConfigError, match="set scale to") as refusal:
        resolved(None, *typed)
    assert max(resolved(None, *typed, *cures(refusal.value)[0]).design().sizes["case"]) < 120


@pytest.mark.extended
def test_the_advice_for_a_coarse_printer_builds(checked):
    typed = ("mini", "printer.nozzle=0.8", "printer.layer_height=0.3", "printer.clearance=0.35")
    with pytest.raises(ConfigError) as refusal:
        resolved(*typed)
    assert all(cure and checked(*typed, *cure).report.passed for cure in cures(refusal.value))


TEAMS = ("teams.player1=cat", "teams.player2=owl")
DRAWING = f"lid.emblem={ROOT / 'tests/pictures/drawing-on-paper.jpg'}"


def refused(*settings):
    with pytest.raises(ConfigError) as refusal:
        resolved(*settings)
    assert all(resolved(*settings, *cure) for cure in cures(refusal.value))
    return survey.advice(refusal.value)


def test_no_team_is_given_up_for_a_fault_that_is_not_its_own():
    assert refused("mini", *TEAMS, "printer.nozzle=0.8") == [{"scale": "1.4"}, {"printer.nozzle": "0.5"}]


def test_a_team_that_is_at_fault_is_given_up_last_and_alone():
    *keeping, last = refused(
        "quick", "teams.player1=cat", "teams.player2=tree", "cones.diameters=15,24", "printer.nozzle=0.8"
    )
    assert keeping and not any("teams" in key for way in keeping for key in way)
    assert last == {"teams.player1": '"fluted"'}


def test_the_search_for_a_fix_sizes_a_drawing_only_for_what_it_offers():
    emblem.sized.cache_clear()
    with pytest.raises(ConfigError) as refusal:
        resolved(None, *TEAMS, DRAWING, "printer.nozzle=0.8")
    assert emblem.sized.cache_info().misses <= 1 + len(cures(refusal.value))


def test_a_fix_changes_nothing_needlessly_and_names_a_nozzle_that_is_sold():
    ways = refused(
        "quick", "teams.player1=dinosaur", "teams.player2=monster", "printer.nozzle=1", "printer.bed=120x120x120"
    )
    assert {"printer.nozzle": "0.6"} in ways and not any("printer.nozzle" in way and len(way) > 1 for way in ways)
