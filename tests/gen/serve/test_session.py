import asyncio
import threading

import pytest

from support import resolved
from ttt_gen.serve import complaints, links
from ttt_gen.serve import session as sessions
from ttt_gen.serve.choices import Choices
from ttt_models.errors import UserError


class Tab:
    """Stands in for the page."""

    def __init__(self, modeller):
        self.models, self.sets, self.problems = [], [], []
        self.session = sessions.Session(Choices(), modeller, self)

    def change(self, changes):
        self.session.choices.change(changes)
        self.session.update()

    def working(self, stage):
        self.problems = []

    def refused(self, problems):
        self.problems = problems

    def modelled(self, model):
        self.models.append(model)

    def measured(self, resolved, checked):
        self.sets.append(checked.design.settings.clearance)


def held(monkeypatch, owner, name):
    """Makes a function wait. Gives the events of its start and its release."""
    started, release, real = threading.Event(), threading.Event(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: (started.set(), release.wait(), real(*arguments))[2])
    return started, release


def test_a_slow_answer_never_overwrites_a_newer_one(modeller, monkeypatch):
    async def drag():
        tab.change({"printer.clearance": 0.3})
        await asyncio.to_thread(started.wait)
        tab.change({"printer.clearance": 0.35})
        tab.change({"printer.clearance": 0.2})
        release.set()
        await tab.session.settled()

    tab, (started, release) = Tab(modeller), held(monkeypatch, sessions, "check")
    asyncio.run(drag())
    assert tab.sets == [0.2] and len(tab.models) == 2


def test_a_view_that_is_chosen_while_modelling_is_kept(modeller, monkeypatch):
    async def choose():
        tab.change({})
        await asyncio.to_thread(started.wait)
        tab.session.look("Closed")
        release.set()
        await tab.session.settled()

    tab, (started, release) = Tab(modeller), held(monkeypatch, sessions.glb, "model")
    asyncio.run(choose())
    assert [model.title for model in tab.models] == ["Closed"]


def test_nothing_is_downloaded_unless_these_very_settings_have_passed(modeller, monkeypatch):
    async def use():
        tab.change({})
        await tab.session.passed()
        tab.change({"scale": "9"})
        with pytest.raises(UserError):
            await tab.session.passed()
        assert tab.problems[0].keys == ("scale",) and tab.models[-1] == tab.models[0]

        monkeypatch.setattr("ttt_gen.checks.parts.CHORD_ERROR", 0.001)
        tab.change({"scale": "1"})
        with pytest.raises(UserError):
            await tab.session.passed()
        assert len(tab.sets) == 2

        monkeypatch.setattr(sessions, "check", lambda *_: 1 / 0)
        tab.change({})
        await tab.session.settled()
        assert "Something went wrong (ZeroDivisionError" in tab.problems[0].message

    tab = Tab(modeller)
    asyncio.run(use())


def test_choices_survive_other_presets_and_a_link():
    choices = Choices.of(resolved("large", "lid.text=Zoë", "fits.lid=0.05", "colors.player1=red"))
    before = dict(choices.typed)
    for name in ("lawn", "mini", "large"):
        choices.use_preset(name)
    assert (choices.preset, choices.typed) == ("large", before) and links.read(links.write(choices)) == (choices, "")


@pytest.mark.parametrize(
    "link", ["", "[", "[]", '{"preset": "/etc/passwd"}', '{"preset": "mini", "set": "lawn"}', "[" * 9999]
)
def test_a_damaged_link_is_no_choice(link):
    assert links.read(link)[0] is None


def test_complaints_add_up_and_a_snap_result_given_twice_counts_once():
    choices = Choices()
    complaints.complain(choices, "fits.lid", "tight")
    complaints.complain(choices, "fits.holder", "loose")
    for _ in range(2):
        complaints.snap_result(choices, "The arm with 3 ribs is best")
    assert choices.typed == {"fits.lid": 0.05, "fits.holder": -0.05, "fits.x": 0.1}
    assert [part.name for part in complaints.reprints(choices, choices.resolved())] == [
        "case-top",
        "cone-case",
        "case-x",
    ]


def test_a_snap_result_for_a_piece_that_these_settings_lack_changes_nothing():
    choices = Choices("quick")
    with pytest.raises(UserError, match="no such piece"):
        complaints.snap_result(choices, "The arm with 3 ribs is best")
    assert choices == Choices("quick")


def test_a_reset_keeps_the_printer_its_tuning_and_its_project():
    choices = Choices("mini", {"scale": "1.2", "printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    reset = choices.reset(Choices())
    assert reset == Choices("default", {"printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    assert links.read(links.write(reset)) == (reset, "")
