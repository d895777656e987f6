"""Random lives of one printed set, led through the command line and the customiser side by side.

The test keeps its own account of the pieces in her hands, from the plates that she is told to print.
"""

import io
import json
import os
import re
import shlex
import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from support import ROOT, InThisProcess, Tab, block, contents, failing, on_plates, resolved, snapshot, stl
from ttt_gen.cad.modeller import Modeller
from ttt_gen.output.guide_page import Pictures
from ttt_gen.serve import links, opening
from ttt_gen.serve.choices import Choices
from ttt_gen.stored import manifest
from ttt_gen.system import about, archive
from ttt_gen.system.sharing import ALONE
from ttt_models.description.requirements import Hooks, Knob
from ttt_models.errors import UserError
from ttt_models.files import MARK
from ttt_models.reading import keys

pytestmark = pytest.mark.extended
SYMPTOMS = [(key, word) for key, symptoms in keys.joint_symptoms().items() for word in symptoms.words]
CHANGES = [
    "lid.text=Ida",
    "lid.text=Tom",
    "lid.emblem=o",
    "teams.player2=fluted",
    "cones.counts=3,3,3",
    "card.language=de",
]
HABITS = st.tuples(st.booleans(), st.booleans())  # whether she prints the lists, and says so at her next step
OTHER_PRINTERS = [(), ("--printer", "110x110x110"), ("--set", "printer.nozzle=0.6"), ("--slides", "0.3")]
CUBE = stl(block((0, 0, 0), (9, 9, 9)))[80:]


class StandIn(InThisProcess):
    """Each part is a cube whose header says which recipe and design it is of. An old X goes only with an old cover."""

    old = False

    def submit(self, task, *arguments):
        return super().submit(self._mesh if task.__name__ == "stl" else lambda *_: "", *arguments)

    def _mesh(self, recipe):
        era = "old" if self.old and "cone" not in recipe.name else "new"
        return f"{MARK} {era} {about.digest(repr(recipe).encode())[:32]}".encode().ljust(80) + CUBE

    def cut(self, whole, unwanted):
        return f"{MARK} new {about.digest(whole + unwanted)[:32]}".encode().ljust(80) + CUBE

    def answer(self, spec, bodies):
        (requirement,), old = spec.requirements, {b" old " in body.data[:80] for body in bodies.values()}
        mismatched = isinstance(requirement, Hooks) and requirement.joint == "x" and len(old) == 2
        weak = isinstance(requirement, Knob) and True in old and not self.old
        return failing(spec, bodies) if mismatched or weak else ()


def pieces(files):
    """By mesh and colour."""
    parts = json.loads(files["manifest.json"])["parts"]
    return Counter({(files[part["file"]], role): n for part in parts for role, n in part["copies"].items()})


def essence(files):
    return {name: data for name, data in files.items() if name.startswith("stl/") or name == "config.yaml"}


class Life(RuleBasedStateMachine):
    def __init__(self, run, modeller, old_set):
        super().__init__()
        os.chdir(tempfile.mkdtemp())
        os.environ["XDG_CACHE_HOME"] = str(Path("cache").absolute())
        self.run, self.tab, self.old_set = run, Tab(modeller), old_set
        self.home, self.states, self.zips = Path("set"), [], 0

    def on_page(self, remark):
        """Gives the download that follows, and says that it is printed."""
        found = self.tab.offer(asked := remark(self.choices))
        self.download = archive.pack(found.files)
        self.choices = found.moved_on(asked)
        return found.files

    def open_on_page(self, data):
        Path("opened.zip").write_bytes(data)
        self.choices, self.download = opening.file(Path("opened.zip"))(Choices()).mended(printed=True), data

    def start_with(self, files):
        self.hand, self.wanted = pieces(files), resolved(str(self.home)).settings
        self.states.append(essence(files))
        self.first_zip = archive.pack({name: data for name, data in files.items() if not name.startswith("kept/")})
        self.open_on_page(self.first_zip)

    def reprint(self, flags, remark):
        ran = self.run("reprint", self.home, *flags, "--printed")
        if "would be cut back" in ran.err:
            assert "cuts an earlier cure back" in self.tab.offer(remark(self.choices)).plan.wish.cautions[0]
            return None
        if ran.status:
            with pytest.raises(UserError):
                self.on_page(remark)
            assert "no further" in ran.err and "no further" in self.tab.problems[0].message
            return None
        files, page = snapshot(self.home), self.on_page(remark)
        lacking = pieces(files) - self.hand
        if not lacking and essence(files) == self.states[-1]:
            assert "nothing to print" in ran.out
        else:
            told = on_plates(files)
            meshes = {part: files[f"reprint/stl/tic-tac-three_{part}.stl"] for part, _ in told}
            assert Counter({(meshes[part], role): n for (part, role), n in told.items()}) == lacking
            assert on_plates(page) == told
            assert flags[0].startswith(("--upgrade", "case-bottom")) or ("case-bottom", "case") not in told
        assert essence(page) == essence(files)
        assert len({b" old " in files[f"stl/tic-tac-three_case-{part}.stl"][:80] for part in ("top", "x")}) == 1
        self.hand |= pieces(files)
        self.states.append(essence(files))
        self.nothing_is_lost()
        return resolved(str(self.home)).settings

    def nothing_is_lost(self):
        places = [*Path().glob("*/"), *Path().glob("*/kept/*/")]
        held = [essence(snapshot(place)) for place in places]
        assert all(state in held for state in self.states)
        kept = [(essence(each), each["manifest.json"]) for each in map(snapshot, self.home.glob("kept/*"))]
        assert all(kept.count(each) == 1 for each in kept)

    @initialize(old=st.booleans())
    def print_a_set(self, old):
        if old:
            self.old_set(self.home)
        else:
            assert self.run("build", "--set", "colors.player1=red", "--only", "stl", "--out", self.home).status == 0
        self.start_with(snapshot(self.home))

    @rule(name=st.sampled_from(["Ann", "Bob"]))
    def build_the_next_child_s_set(self, name):
        assert self.run("build", "--set", f"lid.text={name}", "--only", "stl", "--out", self.home).status == 0
        self.start_with(snapshot(self.home))
        self.nothing_is_lost()

    @rule(pick=st.integers(0, 20))
    def lose(self, pick):
        files = snapshot(self.home)
        every = [(part, role) for part in json.loads(files["manifest.json"])["parts"] for role in part["copies"]]
        part, role = every[pick % len(every)]
        self.hand[files[part["file"]], role] -= 1
        remark = partial(Choices.mended, lost={f"{part['name']}:{role}": 1})
        assert self.reprint([f"{part['name']}:1:{role}"], remark) == self.wanted

    @rule(symptom=st.sampled_from(SYMPTOMS))
    def cure(self, symptom):
        (key, word), symptoms = symptom, keys.joint_symptoms()[symptom[0]]
        if after := self.reprint([f"--{symptoms.flag}", word], partial(Choices.mended, complaints={key: word})):
            assert (after.values[key] > self.wanted.values[key]) == (word == symptoms.words[0])
            assert after != self.wanted and after == self.wanted.changed({key: after.values[key]})
            self.wanted = after

    @rule(change=st.sampled_from(CHANGES))
    def change(self, change):
        key, value = change.split("=")
        self.wanted = self.wanted.changed({key: resolved(None, change).settings.values[key]})
        assert self.reprint(["--set", change], lambda choices: choices.changed({key: value})) == self.wanted

    @rule()
    def upgrade(self):
        assert self.reprint(["--upgrade"], partial(Choices.mended, upgrade=True)) == self.wanted
        assert not json.loads((self.home / "manifest.json").read_bytes())["shortfalls"]

    @rule()
    def hand_each_front_end_the_other_s_zip(self):
        self.zips += 1
        Path("page.zip").write_bytes(self.download)
        self.open_on_page(archive.pack(snapshot(self.home)))
        self.home = Path(f"set{self.zips}")
        shutil.unpack_archive("page.zip", self.home)

    @rule()
    def reload_the_page(self):
        self.choices, said = links.read(links.write(self.choices))
        assert not said

    @rule()
    def open_her_first_zip_by_mistake(self):
        latest = self.download
        self.open_on_page(self.first_zip)
        assert essence(self.tab.offer(self.choices).files) == essence(contents(io.BytesIO(self.first_zip)))
        self.open_on_page(latest)


class UntidyLife(RuleBasedStateMachine):
    """She does not always print what is listed, or say so when she has. She changes printer, and edits files."""

    def __init__(self, run, modeller, old_set):
        super().__init__()
        os.chdir(tempfile.mkdtemp())
        self.run, self.old_set, self.home, self.saved = run, old_set, Path("set"), []
        self.has_printed_all = True  # that has been listed

    def listed(self, files, folder):
        told = on_plates(files, f"{folder}/plates/")
        return Counter({(files[f"{folder}/stl/tic-tac-three_{part}.stl"], role): n for (part, role), n in told.items()})

    def reprint(self, habit, *flags):
        prints, says_so = habit
        says_so = says_so and self.has_printed_all
        before, ran = snapshot(self.home), self.run("reprint", self.home, *flags, *(["--printed"] if says_so else []))
        if "To go ahead" in ran.err:
            assert snapshot(self.home) == before
            ran = self.run(*shlex.split(ran.err.rpartition("run: ttt-models ")[2]))
        if ran.status:
            assert re.search("no further|is too large for", ran.err) and snapshot(self.home) == before
            return False
        files = snapshot(self.home)
        needed, now, earlier = pieces(files), self.listed(files, "reprint"), self.listed(files, "reprint/earlier")
        assert needed <= self.hand + now + earlier and now + earlier <= needed
        assert not says_so or (now, earlier) == (needed - self.hand, Counter())
        steps, old_steps = (json.loads(each["manifest.json"]).get("steps", []) for each in (files, before))
        assert steps[:-1] == old_steps and self.run("check", self.home).status == 0
        assert all(data in files.values() for data in self.saved)
        if prints:
            self.hand |= needed
        self.has_printed_all = needed <= self.hand
        return True

    @initialize(old=st.booleans())
    def print_a_set(self, old):
        if old:
            self.old_set(self.home)
        else:
            assert self.run("build", "--only", "stl", "--out", self.home).status == 0
        self.hand = pieces(snapshot(self.home))

    @rule(habit=HABITS, pick=st.integers(0, 20), printer=st.sampled_from(OTHER_PRINTERS))
    def lose(self, habit, pick, printer):
        files = snapshot(self.home)
        every = [(part, role) for part in json.loads(files["manifest.json"])["parts"] for role in part["copies"]]
        part, role = every[pick % len(every)]
        lost = Counter({(files[part["file"]], role): 1}) & self.hand
        self.hand -= lost
        if not self.reprint(habit, f"{part['name']}:1:{role}", *printer):
            assert self.reprint(habit, f"{part['name']}:1:{role}")
        assert essence(snapshot(self.home)) == essence(files)

    @rule(habit=HABITS, symptom=st.sampled_from(SYMPTOMS))
    def cure(self, habit, symptom):
        self.reprint(habit, f"--{keys.joint_symptoms()[symptom[0]].flag}", symptom[1])

    @rule(habit=HABITS, change=st.sampled_from([*CHANGES, "colors.player1=red", "lid.emblem=x"]))
    def change(self, habit, change):
        assert self.reprint(habit, "--set", change)

    @rule(habit=HABITS)
    def upgrade(self, habit):
        assert self.reprint(habit, "--upgrade")

    @rule(habit=HABITS, printer=st.sampled_from(["a1 mini", "p1s", "110x110x110"]))
    def change_printer(self, habit, printer):
        before = pieces(snapshot(self.home))
        self.reprint(habit, "--printer", printer)
        assert pieces(snapshot(self.home)) == before

    @rule(habit=HABITS, name=st.sampled_from(["Ann", "Bob"]))
    def edit_her_config(self, habit, name):
        config = self.home / "config.yaml"
        config.write_text(re.sub(r"(?m)^  text: .*$", f'  text: "{name}"', config.read_text("utf-8")), "utf-8")
        assert self.reprint(habit, "--set", "card.paper=a4")
        assert resolved(str(self.home)).settings.values["lid.text"] == name

    @rule(habit=HABITS)
    def rename_her_config(self, habit):
        wanted = resolved(str(self.home)).settings
        (self.home / "config.yaml").replace(self.home / "mine.yaml")
        assert self.reprint(habit, "--set", "card.paper=a4") and resolved(str(self.home)).settings == wanted

    @rule(lost=st.booleans())
    def spoil_a_mesh(self, lost):
        before, file = snapshot(self.home), self.home / "stl/tic-tac-three_cone1.stl"
        file.unlink() if lost else file.write_bytes(file.read_bytes()[:80] + stl(block((0, 0, 0), (5, 5, 5)))[80:])
        ran = self.run("reprint", self.home, "--set", "colors.player2=green")
        assert ran.status == 2 and file.name in ran.err
        assert self.run(*shlex.split(ran.err.rpartition("run: ttt-models ")[2])).status == 0
        assert snapshot(self.home).items() >= before.items()

    @rule()
    def save_a_file_among_the_plates(self):
        self.saved.append(f"G28 ; number {len(self.saved)}".encode())
        (self.home / "reprint/plates").mkdir(parents=True, exist_ok=True)
        (self.home / f"reprint/plates/{len(self.saved)}.gcode").write_bytes(self.saved[-1])


def live(kind, *arguments, lives, steps):
    limits = settings(
        max_examples=lives,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking a failure would take many minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(5)(lambda: kind(*arguments)), settings=limits)


@pytest.fixture
def undrawn(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "")
    monkeypatch.setattr("ttt_gen.pictures.glb.model", lambda *_: None)
    monkeypatch.setattr("ttt_gen.system.memory.give_back", lambda: None)
    monkeypatch.setattr("ttt_gen.output.documents.draw", lambda *_: Pictures(None, [], []))
    monkeypatch.setattr("ttt_gen.output.documents.write", lambda *_: {})


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("kind", [Life, UntidyLife])
def test_on_settings_alone(run, monkeypatch, kind):
    kernel = StandIn()

    @contextmanager
    def fresh_modeller(**_):
        yield Modeller(kernel, ALONE)

    def old_set(home):
        with monkeypatch.context() as then:
            then.setattr(kernel, "old", True)
            then.setattr(about, "program", lambda: "an earlier version")
            assert run("build", "--only", "stl", "--out", home).status == 0
        record = json.loads((home / "manifest.json").read_bytes())
        record["requirements"] = [each for each in record["requirements"] if each["kind"] != "Knob"]
        (home / "manifest.json").write_bytes(manifest.encode(record))

    monkeypatch.setattr("ttt_gen.cad.modeller.Modeller", fresh_modeller)
    monkeypatch.setattr("ttt_gen.cad.modeller._cut", kernel.cut)
    monkeypatch.setattr("ttt_gen.checks.run._answer", kernel.answer)
    monkeypatch.setattr("ttt_gen.checks.mixtures.settled", lambda spec, *_: spec)
    live(kind, run, Modeller(kernel, ALONE), old_set, lives=10, steps=9)


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize(("kind", "stored"), [(Life, "0.3.0-case.zip"), (UntidyLife, "0.4.0-case.zip")])
def test_on_real_meshes(run, modeller, kind, stored):
    live(kind, run, modeller, partial(shutil.unpack_archive, ROOT / "tests/stored" / stored), lives=3, steps=6)
