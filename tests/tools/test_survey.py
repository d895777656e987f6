import json
from itertools import product

import pytest

from support import ROOT, resolved
from tools import survey
from ttt_models.reading.resolve import from_values


@pytest.mark.extended
def test_random_configs_build_and_pass_or_are_refused_beforehand(modeller):
    outcomes = [(*survey.attempt(config, modeller), config) for config in survey.configs(seed=7, count=3, options=True)]
    assert not [outcome for outcome in outcomes if outcome[0] == "FAILED"]
    assert "built" in {outcome[0] for outcome in outcomes}


ONCE_FAILED = {  # each is a seed and a number. Those of seed 2 have options and teams
    "a stack that lacks a size, on a pedestal": (1, 100),
    "a lip that stands out, with a wide nozzle": (1, 108),
    "a shallow tree": (2, 2),
    "a needle in a carved wall": (2, 14),
    "a sliver at a knob's top": (2, 19),
    "very loose cones in a very loose holder": (2, 38),
    "a narrow stop": (2, 47),
    "a post that is kept low": (2, 52),
}


@pytest.mark.parametrize("case", ONCE_FAILED)
@pytest.mark.extended
def test_an_awkward_config_builds(modeller, case):
    seed, number = ONCE_FAILED[case]
    config = list(survey.configs(seed, number + 1, options=seed == 2))[number]
    assert survey.attempt(survey.with_teams(config) if seed == 2 else config, modeller) == ("built", "")


@pytest.mark.extended
def test_a_very_loose_cone_cannot_slide_round_the_x_s_nose_to_a_finger(modeller):
    config = survey.with_teams(list(survey.configs(2, 16, options=True))[15])
    assert survey.attempt(config | {"printer.nozzle": 0.5}, modeller) == ("built", "")


@pytest.mark.extended
def test_a_face_is_not_chosen_if_a_groove_of_it_would_be_pinched_shut(checked):
    assert checked("quick", "teams.player1=monster", "cones.diameters=24.2,31.1", "printer.nozzle=0.9").report.by_id[
        "face"
    ]


@pytest.mark.parametrize("preset", ["default", "mini", "large"])
def test_ordinary_settings_are_never_refused(preset):
    for nozzle, clearance, fit in product((0.25, 0.4, 0.6), (0.05, 0.2, 0.35), (-0.1, 0, 0.1)):
        fits = [f"fits.{name}={fit}" for name in survey.FITS]
        assert resolved(preset, f"printer.nozzle={nozzle}", f"printer.clearance={clearance}", *fits).design().parts
    assert resolved(preset, "printer.clearance=0.5").design().parts


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_whatever_a_release_built_is_not_refused(release):
    stored = json.loads((ROOT / "tests/stored/survey.json").read_text(encoding="utf-8"))[release]
    for seed, refused in stored["refused"].items():
        for number, config in enumerate(survey.configs(int(seed), 150, options=stored["options"])):
            assert number in refused or from_values(config, f"config {number} of seed {seed}").design().parts
