import numpy as np
import pytest
import shapely

from support import extended, mixed, resolved
from ttt_gen.checks import spring_forces
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.measure.body import Placed
from ttt_gen.output.totals import totals
from ttt_models.description.requirements import Click
from ttt_models.geometry.lettering import Label
from ttt_models.reading import keys
from ttt_models.sets import games
from ttt_models.sets.tic_tac_three.sizes.whole import sized

PARTS = {"case-bottom", "case-top", "cone-case", "case-x", "cone1", "cone2", "cone3"}
CHECKS = {"mesh", "nest", "nest-order", "board", "pack", "bed", "path", "no-jam", "captive", "latch", "x-held", "wall"}
CHECKS |= {"overhang", "small-parts", "card", "margin", "grip", "seat", "sight", "hands", "knob", "wrong-way"}
CHECKS |= {"out-of-reach", "standing"}

TEAMS = ("teams.player1", "teams.player2", "teams.player3")  # which have their own tests

# A change to every setting, and exactly the files that it may change.
CHANGES = {
    "scale": ("1.1", PARTS),
    "players": ("3", {"cone-case"}),
    "card.rules": ("moving", set()),
    "cones.diameters": ("[19, 26, 32]", {"cone1", "cone2", "cone-case", "case-bottom", "case-top", "case-x"}),
    "cones.counts": ("[3, 3, 3]", {"cone-case"}),
    "lid.text": ("Hi", {"case-top"}),
    "printer.nozzle": ("0.8", PARTS),
    "printer.clearance": ("0.3", PARTS - {"case-bottom", "cone1"}),
    "fits.nest": ("0.1", {"cone2", "cone3"}),
    "fits.holder": ("0.1", {"cone-case"}),
    "fits.lid": ("0.1", {"case-top"}),
    "fits.latch": ("0.1", {"case-top"}),
    "fits.x": ("0.1", {"case-x"}),
    "printer.material": ("petg", {"case-bottom", "case-top", "case-x", "cone-case"}),
    "lid.emblem": ("heart", {"case-top", "case-x"}),
    "lid.turn": ("90", set()),
    **dict.fromkeys(("card.language", "guide.language"), ("de", set())),
    **dict.fromkeys(("colors.faces", "colors.ground"), ("white", set())),
    "printer.speed": ("fast", set()),
    "printer.first_layer_height": ("0.3", set()),
    "printer.color_change": ("automatic", set()),
    "printer.xy_compensation": ("-0.05, 0.05", set()),
    "printer.name": ("Mine", set()),
    "cones.tactile": ("true", set()),
    "lid.inlay": ("true", set()),
    "printer.layer_height": ("0.1", set()),
    "printer.bed": ("120x120x120", set()),
    "printer.bed_shape": ("round", set()),
    "printer.origin": ("-5, -5", set()),
    "printer.exclude": ("[[[0, 0], [9, 0], [9, 9]]]", set()),
    **dict.fromkeys(("listing.title", "listing.author", "listing.category"), ("Mine", set())),
    "card.paper": ("letter", set()),
    **dict.fromkeys(("colors.case", "colors.player1", "colors.player2", "colors.player3"), ("red", set())),
}


@pytest.mark.extended
def test_the_default_set_is_the_print_list_and_runs_every_check(checked):
    default = checked()
    assert {part.name: dict(part.copies) for part in default.design.parts} == {
        "case-bottom": {"case": 1},
        "case-top": {"case": 1},
        "cone-case": {"case": 2},
        "case-x": {"player1": 1},
        "cone1": {"player1": 3, "player2": 3},
        "cone2": {"player1": 3, "player2": 3},
        "cone3": {"player1": 2, "player2": 2},
    }
    assert len(default.design.scenes["packed"]) == 21
    assert set(default.report.by_id) == CHECKS


@pytest.mark.parametrize("preset", ["default", "mini", "large"])
@pytest.mark.extended
def test_every_joint_of_a_preset_survives_a_tenth_of_a_millimetre(checked, preset):
    margins = {margin.joint: margin.least for margin in checked(preset).report.margins}
    assert margins.keys() == {"nest", "holder", "lid", "x"}
    assert min(margins.values()) >= 0.10


@pytest.mark.extended
def test_the_presets_are_what_they_promise(checked):
    assert checked("default", printer="voron-0.1").report.small_parts == ["cone1", "cone2", "cone3"]
    assert checked("large", printer="prusa-mini").report.small_parts == []
    assert checked("mini").design.sizes["case"][0] < 95


@pytest.mark.parametrize(
    ("settings", "pitch"),
    [(("default",), 34.984), (("large",), 48.984), (("mini",), 28.145), (("mini", "printer.material=petg"), 26.984)],
)
def test_the_seats_are_where_0_3_0_had_them(settings, pitch):
    assert sized(resolved(*settings).settings).board.pitch == pytest.approx(pitch)


@pytest.mark.parametrize(
    ("diameters", "counts"),
    [
        ("20,26,32", "1,3,2"),
        extended("20,26", "1,1"),
        ("18,24,30,36", "3,1,1,3"),
        extended("12.5,17.5", "3,2"),
        extended("14,60", "2,3"),
    ],
)
@pytest.mark.extended
def test_other_sizes_and_counts_pack(checked, diameters, counts):
    packed = checked(None, f"cones.diameters={diameters}", f"cones.counts={counts}").design.scenes["packed"]
    assert len(packed) == 5 + 2 * sum(map(int, counts.split(",")))


@pytest.mark.parametrize(
    "settings",
    [
        ("printer.nozzle=0.8", "scale=1.4"),  # the corners of the X's seat, in a thick roof
        extended(("printer.nozzle=0.2", "printer.layer_height=0.1", "cones.diameters=12.1,19.3")),  # a seat and a slit
    ],
)
@pytest.mark.extended
def test_features_that_nearly_meet_leave_no_sliver(checked, settings):
    assert all(found.passed for found in checked(None, *settings).report.by_id["wall"])


@pytest.mark.extended
def test_a_very_tall_cover_is_one_clean_solid(modeller):
    design = resolved(None, "cones.diameters=28,34,46", "scale=4", "printer.bed=700x700x500").design()
    assert not modeller.model(design)("case-top").defects


@pytest.mark.extended
def test_a_cone_with_a_low_roof_sinks_on_too_wide_a_post(modeller):
    design = resolved(None, "cones.diameters=23,63,75", "cones.counts=1,1,3", "printer.bed=400x400x400").design()
    meshes = Meshes(design, modeller.model(design))
    requirement = next(each for each in design.requirements if each.subject.startswith("cone2 on too wide a post"))
    assert all(found.passed for found in measure(requirement, meshes))


@pytest.mark.extended
def test_the_x_of_a_tiny_set_clears_the_cones_under_it(checked):
    found = checked(None, "cones.diameters=13,20.1", "cones.counts=3,3", "printer.nozzle=1", "printer.clearance=0.47")
    assert all(result.passed for result in found.report.by_id["pack"])


@pytest.mark.extended
def test_a_large_cone_over_a_small_one_cannot_slide_round_the_x_s_nose_to_a_finger(checked):
    settings = ("cones.diameters=14.1,21.2,28.4", "cones.counts=3,1,3", "fits.holder=0.3", "printer.nozzle=0.8")
    assert all(found.passed for found in checked(None, *settings).report.by_id["out-of-reach"])


@pytest.mark.extended
def test_a_set_that_is_too_heavy_for_its_latch_builds_and_says_so(checked):
    report = checked("large", "scale=4", "printer.bed=700x700x500").report
    assert report.passed and "Carry it with a hand underneath" in " ".join(report.warnings)


@pytest.mark.parametrize("preset", ["default", "mini", "large"])
@pytest.mark.extended
def test_every_preset_hangs_from_its_latch_and_opens_under_a_child_s_thumb(checked, preset):
    report = checked(preset).report
    figures = {found.subject: found.measured for found in report.results}
    assert not report.warnings
    assert (
        4
        <= figures["estimated least opening force of the latch"]
        < figures["estimated opening force of the latch"]
        <= 15
    )


@pytest.mark.parametrize(("preset", "lightest"), [("default", 4), ("large", 4), ("mini", 3.5)])
@pytest.mark.extended
def test_a_button_keeps_its_feel_with_walls_a_tenth_fat_or_thin(checked, preset, lightest):
    good = checked(preset)
    click = next(
        requirement
        for requirement in good.design.requirements
        if isinstance(requirement, Click) and requirement.joint == "lid"
    )
    forces = spring_forces.measured(click, Meshes(good.design, good.load))
    assert forces.fattened(-0.1).lightest_squeeze() >= lightest
    assert forces.fattened(0.1).firmest_press() <= 15


@pytest.mark.extended
def test_the_quick_set_is_a_plain_board_and_the_default_s_cones(checked):
    quick, default = checked("quick"), checked()
    assert {part.name for part in quick.design.parts} == {"case-bottom", "cone1", "cone2", "cone3"}
    assert all(quick.load(name).data == default.load(name).data for name in ("cone1", "cone2", "cone3"))
    assert sum(totals(quick).grams.values()) <= 80 and sum(totals(default).grams.values()) <= 147


def test_the_default_card_lies_flat_in_nine_panels():
    assert all(resolved(None, f"card.paper={paper}").guide().card.folds == (3, 3) for paper in ("a4", "letter"))


@pytest.mark.parametrize("clearance", [0.05, 0.2, 0.36, 0.5])
@pytest.mark.extended
def test_every_hook_is_deep_as_modelled_at_every_clearance(checked, clearance):
    hooks = [
        r.measured
        for r in checked(*mixed(f"printer.clearance={clearance}")).report.results
        if "shallowest" in r.subject
    ]
    assert len(hooks) == 3 and round(min(hooks), 3) >= 0.3


@pytest.mark.parametrize("material", ["PETG", "asa"])
@pytest.mark.extended
def test_other_materials_hold_within_their_own_limits(checked, material):
    found = checked(*mixed(f"printer.material={material}"))
    limits = {r.limit for r in found.report.results if "strain along" in r.subject}
    assert limits == {found.design.printer.material.strain_along} != {1.0}


@pytest.mark.extended
def test_a_latch_fit_that_would_not_hold_is_held_back_with_a_warning(checked):
    settings = ("large", "fits.latch=0.5")
    assert "fits.latch" in resolved(*settings).warnings[0] and checked(*settings).report.passed


@pytest.mark.parametrize(
    ("text", "lines", "warned"),
    [
        ("Game night", 1, False),
        ("Game\nnight", 2, False),
        ("Ida ♥\\nTom ★", 2, False),
        ("The quick brown fox jumps over lazy dog", 2, False),
        ("e" * 39, 1, True),
    ],
)
@pytest.mark.extended
def test_lid_text_is_spaced_wrapped_or_filled_until_it_prints(checked, text, lines, warned):
    found = checked(*mixed(f"lid.text={text}"))
    assert (len(found.design.parts[1].recipe.sizes.labels), bool(resolved(None, f"lid.text={text}").warnings)) == (
        lines,
        warned,
    )
    assert len(found.report.by_id["text"]) == 2


def test_every_setting_has_a_case_here():
    assert set(CHANGES) == set(keys.fields(games()["tic-tac-three"])) - {"version", "set", "case.cover", "own"} - set(
        TEAMS
    )


@pytest.mark.parametrize("key", CHANGES)
@pytest.mark.extended
def test_a_setting_changes_exactly_the_parts_that_it_should(modeller, key):
    value, expected = CHANGES[key]
    before, after = (modeller.model(resolved(None, *sets).design()) for sets in ((), (f"{key}={value}",)))
    assert {name for name in PARTS if before(name).data != after(name).data} == expected


@pytest.mark.parametrize("preset", ["mini", "large"])
@pytest.mark.parametrize("key", [key for key in CHANGES if key.startswith("fits.") or key == "printer.clearance"])
def test_tuning_reaches_the_same_parts_in_other_presets(preset, key):
    value, expected = CHANGES[key]
    before, after = resolved(preset).design(), resolved(preset, f"{key}={value}").design()
    assert {
        old.name for old, new in zip(before.parts, after.parts, strict=True) if old.recipe != new.recipe
    } == expected


@pytest.mark.extended
def test_tuning_never_changes_the_outside_of_a_cone(modeller):
    usual, tuned = (
        modeller.model(resolved(None, *sets).design()) for sets in ((), ("printer.clearance=0.45", "fits.nest=0.2"))
    )
    for name in ("cone2", "cone3"):
        assert np.allclose(usual(name).bounds, tuned(name).bounds)
        assert usual(name).solid.hull().volume() == pytest.approx(tuned(name).solid.hull().volume(), rel=1e-6)


@pytest.mark.extended
def test_lid_text_reads_the_right_way_round_from_above(checked):
    lid = checked(None, "lid.text=Lé")
    cover = next(piece for piece in lid.design.scenes["packed"] if piece.part == "case-top")
    placed = Placed(lid.load("case-top"), cover.pose)
    rings = map(shapely.Polygon, placed.solid.slice(placed.bounds[1, 2] - 0.2).to_polygons())
    engraved = shapely.union_all([ring for ring in rings if ring.bounds[3] < -25 and ring.area < 500])
    size = next(part.recipe.sizes.labels[0].size for part in lid.design.parts if part.name == "case-top")
    x, y = engraved.envelope.centroid.coords[0]
    upright = shapely.union_all([shapely.Polygon(glyph[0]) for glyph in Label("Lé", size, x, y).glyphs()])
    mirrored = shapely.affinity.scale(upright, -1, 1)
    assert engraved.symmetric_difference(upright).area < 0.02 * engraved.area
    assert engraved.symmetric_difference(mirrored).area > 0.15 * engraved.area


@pytest.mark.parametrize("nozzle", [extended(0.9), 1.2])
@pytest.mark.extended
def test_walls_thicken_for_a_wide_nozzle(checked, nozzle):
    walls = checked(None, f"printer.nozzle={nozzle}", "scale=1.3").report.by_id["wall"]
    assert min(found.measured for found in walls) >= 2 * nozzle


@pytest.mark.extended
def test_the_finest_nozzle_in_the_weakest_material_builds_with_every_fit_at_its_loosest(checked):
    printer = ("printer.material=asa", "printer.nozzle=0.1", "printer.clearance=0.5")
    assert checked("mini", *printer, "fits.x=0.3", "fits.lid=0.5", "fits.holder=0.3").report.passed
