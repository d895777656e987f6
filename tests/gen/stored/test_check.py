"""`ttt-models check`."""

import json
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import trimesh

from support import snapshot
from ttt_gen.system import archive

pytestmark = pytest.mark.extended
COVER = "stl/tic-tac-three_case-top.stl"


def edit(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("preset", ["default", "lawn"])
def test_an_untouched_folder_measures_as_it_did(run, built, preset):
    ran = run("check", built(preset), "--json")
    assert ran.status == 0
    assert (
        json.loads(ran.out)["checks"]
        == json.loads((built(preset) / "manifest.json").read_text(encoding="utf-8"))["checks"]
    )


def test_a_rescaled_part_names_its_joint_and_by_how_much(run, copy):
    trimesh.load(copy / COVER).apply_scale((0.998, 0.998, 1)).export(copy / COVER)
    before, ran = snapshot(copy), run("check", copy)
    assert ran.status == 1 and snapshot(copy) == before
    assert re.search(r"gap of case-top on case-bottom: 0.1\d mm, must be at least 0.28 mm \(out by", ran.err)
    assert "A picture of where" in ran.err and "Fix: the file of case-top has been changed" in ran.err
    assert run("build", copy, "--out", copy, "--only", "stl").status == run("check", copy).status == 0


def test_stored_results_and_hashes_count_for_nothing(run, copy):
    trimesh.load(copy / COVER).export(copy / COVER, file_type="stl_ascii")
    edit(copy, lambda manifest: manifest.update(passed=False, checks=[{"passed": False}]) or manifest.pop("settings"))
    assert run("check", copy).status == 0


def test_a_part_that_was_only_moved_is_measured_where_it_belongs(run, copy):
    trimesh.load(copy / COVER).apply_translation((110, 0.4, 3)).export(copy / COVER)
    ran = run("check", copy)
    assert ran.status == 0 and "case-top has been moved in its file" in ran.out


def test_check_imports_no_set(built):
    script = (
        "import sys, pathlib, ttt_gen.checks.run, ttt_gen.stored.opening as o; o.open_sets(pathlib.Path(sys.argv[1]))"
    )
    script += "; assert not [m for m in sys.modules if m.startswith(('ttt_models.sets', 'ttt_models.coupon', 'cadq'))]"
    assert subprocess.run([sys.executable, "-c", script, built()]).returncode == 0


def set_transform(value):
    return lambda manifest: manifest["scenes"]["packed"][0].update(transform=value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(format=3), "newer"),
        (lambda m: m.pop("format"), "malformed"),
        (lambda m: m.update(parts=3), "malformed"),
        (lambda m: m["parts"].pop(), "no known part"),
        (lambda m: m["parts"].append(m["parts"][0] | {"name": "spare"}), "no requirement measures spare"),
        (lambda m: m["requirements"][0].update(kind="Wish"), "unknown kind, 'Wish'"),
        (lambda m: m["requirements"][0].update(least="x"), "requirement 1 is not as it should be"),
        (lambda m: m["requirements"][0].update(least=float("nan")), "out of range"),
        (lambda m: m["requirements"][0].update(moving=[]), "nothing to measure"),
        (lambda m: m["requirements"][0].update(moving=m["requirements"][0]["moving"] * 201), "more than 200"),
        (lambda m: m.update(requirements=m["requirements"][:1] * 801), "up to 800"),
        (lambda m: m.update(scenes=[]), "no scene"),
        (lambda m: m["scenes"].pop("packed"), "no scene `packed`"),
        (lambda m: m["parts"].append(m["parts"][0]), "each part once"),
        (lambda m: m["parts"][0].update(inlaid_in="case-top"), "no `Inlay` requirement"),
        (lambda m: m["requirements"][0].update(subject="a\x1b"), "cannot be printed"),
        (lambda m: m["requirements"][0].update(within=[[0, 1, 1], m["requirements"][0]["fixed"][0][2]]), "has no size"),
        (lambda m: m["printer"].update(nozzle=0), "out of range"),
        (lambda m: m["scenes"]["packed"].extend(m["scenes"]["packed"] * 50), "up to 200"),
        (lambda m: m["scenes"]["packed"][0].update(part=["x"]), "no known part"),
        (set_transform([[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]), "rigid"),
        (set_transform([[-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]), "rigid"),
        (set_transform([[float("nan")] * 4] * 3 + [[0, 0, 0, 1]]), "rigid"),
        *(
            (lambda m, file=file: m["parts"][0].update(file=file), "outside its folder")
            for file in ("../a.stl", "/a.stl", "C:\\a", None)
        ),
    ],
)
def test_a_malformed_manifest(run, copy, capped, change, message):
    edit(copy, change)
    ran = run("check", copy)
    assert ran.status == 2 and message in ran.err


def link_outside(path):
    outside = path.rename(path.parents[2] / "outside.stl")
    path.symlink_to(outside)


def cut_to(size):
    def cut(path):
        with path.open("r+b") as file:
            file.truncate(size)

    return cut


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        (COVER, Path.unlink, "is missing"),
        (COVER, cut_to(5000), "cut short"),
        (COVER, cut_to(0), "cut short"),
        (COVER, cut_to(17 * 2**20), "over 16 MiB"),
        (
            COVER,
            lambda path: path.write_bytes(path.read_bytes()[:96] + b"\xff" * 4 + path.read_bytes()[100:]),
            "no usable mesh",
        ),
        (COVER, link_outside, "leads outside"),
        ("manifest.json", Path.unlink, "is missing"),
        ("manifest.json", cut_to(300), "not valid JSON"),
        ("manifest.json", cut_to(2 * 2**20), "over 1 MiB"),
    ],
)
def test_a_missing_or_damaged_file(run, copy, name, damage, message):
    damage(copy / name)
    ran = run("check", copy)
    assert ran.status == 2 and message in ran.err and Path(name).name in ran.err


def test_zips_that_are_not_releases(run, copy):
    files = snapshot(copy)
    for data, message in (
        (archive.pack(files)[:-900], "whole zip"),
        (archive.pack({"a.txt": b""}), "not a release"),
        (archive.pack({"a/b": b"", "a\\b": b""}), "holds a file twice"),
        (archive.pack({f"{number}/manifest.json": b"" for number in range(9)}), "more than 8 sets"),
        (archive.pack(files | {COVER: bytes(17 * 2**20)}), "over 16 MiB"),
        (archive.pack({name: data for name, data in files.items() if name != COVER}), "is missing"),
    ):
        Path("a.zip").write_bytes(data)
        ran = run("check", "a.zip")
        assert ran.status == 2 and message in ran.err
    with zipfile.ZipFile("a.zip", "w") as claims:
        claims.writestr("manifest.json", b"{}")
        claims.infolist()[0].file_size = 2**31 - 2
    assert "over 256 MiB" in run("check", "a.zip").err


def test_a_cover_that_is_too_large_fails_as_json(run, copy):
    path = copy / "stl/tic-tac-three_case-top.stl"
    trimesh.load(path).apply_scale((1.03, 1.03, 1)).export(path)
    ran = run("check", copy, "--json")
    assert ran.status == 1 and not json.loads(ran.out)["passed"]


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


@pytest.mark.parametrize("section", ["printer", "parts", "scenes", "requirements"])
def test_seeded_damage_to_a_manifest_never_gives_a_traceback(run, built, section, request):
    shutil.copytree(built("quick"), "set")
    request.getfixturevalue("capped")
    whole, pick, statuses = Path("set/manifest.json").read_text(encoding="utf-8"), random.Random(section), []
    for _ in range(12):
        manifest = holder = json.loads(whole)
        *way, last = pick.choice(list(places(manifest[section], (section,))))
        for key in way:
            holder = holder[key]
        holder[last] = pick.choice([None, "x", [], {}, -1, 1e300, float("nan"), True, 10**400])
        if pick.random() < 0.2:
            del holder[last]
        Path("set/manifest.json").write_text(json.dumps(manifest))
        ran = run("check", "set", "--json")
        assert ran.err if ran.status == 2 else json.loads(ran.out)["passed"] is (ran.status == 0)
        statuses.append(ran.status)
    assert 2 in statuses
