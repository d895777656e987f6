"""Settings that cannot work are refused before any CAD, and the values offered instead do work."""

import re

import pytest

from support import resolved
from ttt_gen.config.layers import ConfigError

CASES = {
    "too close to nest": ["cones.diameters=20,22,32"],
    "smallest to largest": ["cones.diameters=32,26,20"],
    "3 diameters but 2 counts": ["cones.counts=3,3"],
    "too large for the 100 x 100 mm bed": ["printer.bed=100x100x100"],
    "too large for the round 140": ["printer.bed=140x140x100", "printer.bed_shape=round"],
    "too large for the 220": ["scale=2.5"],
    "tall, and the printer reaches 30": ["printer.bed=220x220x30"],
    "diameter twice": ["printer.bed=220x200x100", "printer.bed_shape=round"],
    "taller than the 0.25 mm nozzle": ["printer.nozzle=0.25", "printer.layer_height=0.3"],
    "too small to hollow": ["cones.diameters=9,15,21"],
    "no room for a post": ["cones.diameters=11,17,23", "printer.clearance=0.5"],
    "could jam": ["fits.nest=-0.4"],
    "would bind": ["fits.lid=-0.25"],
    "too shallow to hold": ["fits.x=0.3", "printer.clearance=0.1"],
    "too stiff": ["fits.latch=-0.29", "cones.diameters=13,18,23"],
    "calls for": ["scale=5", "printer.bed=700x700x400"],
}


@pytest.mark.parametrize("cause", CASES)
def test_every_value_offered_builds(cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        resolved(None, *CASES[cause])
    offers = re.findall(r"set (\S+) to (\[.*?\]|-?[\d.]*\d)", refusal.value.problems[0].message)
    assert offers or "such as [3, 3, 2]" in str(refusal.value)
    for key, value in offers:
        assert resolved(None, *CASES[cause], f"{key}={value}").design().parts


def test_the_value_offered_is_the_nearest(checked):
    with pytest.raises(ConfigError) as refusal:
        resolved(None, "scale=2.5")
    scale = float(re.search(r"set scale to ([\d.]*\d)", str(refusal.value))[1])
    assert checked(None, f"scale={scale}").report.passed
    with pytest.raises(ConfigError):
        resolved(None, f"scale={scale + 0.01}")


@pytest.mark.parametrize(
    ("text", "message"),
    [("猫", r"no glyph for '猫' \(U\+732B"), ("W" * 60, r"too long.*about \d+ characters"), ("x" * 81, "at most 80")],
)
def test_text_that_cannot_be_engraved(text, message):
    with pytest.raises(ConfigError, match=message):
        resolved(None, f"lid.text={text}")
