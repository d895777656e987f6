import json
from itertools import product

import pytest

from support import ROOT, resolved
from tools import survey
from ttt_models.reading.resolve import from_values


def test_random_configs_build_and_pass_or_are_refused_beforehand(modeller):
    outcomes = [(*survey.attempt(config, modeller), config) for config in survey.configs(seed=7, count=3, options=True)]
    assert not [outcome for outcome in outcomes if outcome[0] == "FAILED"]
    assert "built" in {outcome[0] for outcome in outcomes}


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
