import asyncio
import threading
from contextlib import nullcontext
from functools import partial

import pytest

from support import failing, resolved
from ttt_gen.serve import complaints, downloads, links, opening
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

    def modelled(self, resolved, model):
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
    assert tab.sets == [0.2] and not tab.models[-1].stand_in


def test_a_stand_in_is_shown_while_cadquery_works_and_cannot_be_downloaded(modeller, monkeypatch):
    async def choose():
        tab.change({})
        await tab.session.passed()
        started, release = held(monkeypatch, modeller, "model")
        tab.change({"teams.player1": "fluted", "printer.clearance": 0.23, "lid.text": "Mia"})
        download = asyncio.create_task(tab.session.passed())
        await asyncio.to_thread(started.wait)
        while not tab.models[-1].stand_in:
            await asyncio.sleep(0.01)
        assert not download.done() and tab.models[-1].data != tab.models[0].data
        tab.session.choices.typed.clear()
        tab.change({})
        release.set()
        assert (await download)[0].settings.values["lid.text"] == "" and not tab.models[-1].stand_in

    tab = Tab(modeller)
    asyncio.run(choose())


def test_a_view_that_is_chosen_while_modelling_is_kept(modeller, monkeypatch):
    async def choose():
        tab.change({})
        await asyncio.to_thread(started.wait)
        tab.session.look("closed")
        release.set()
        await tab.session.settled()

    tab, (started, release) = Tab(modeller), held(monkeypatch, sessions.glb, "model")
    asyncio.run(choose())
    assert {model.view for model in tab.models} == {"closed"}


def test_nothing_is_downloaded_unless_these_very_settings_have_passed(modeller, monkeypatch):
    async def use():
        tab.change({})
        await tab.session.passed()
        tab.change({"scale": "9"})
        with pytest.raises(UserError):
            await tab.session.passed()
        assert tab.problems[0].keys == ("scale",)

        monkeypatch.setattr("ttt_gen.checks.run._answer", failing)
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


def test_each_preset_keeps_its_shape_and_a_picture_outlives_the_star_a_reset_and_the_server():
    drawn = "traced " + "M0 0 4000 0 4000 4000Z" * 200
    choices = Choices(typed={"cones.tactile": True, "scale": "1.1"})
    choices.change({"lid.emblem": drawn})
    choices.use_preset("lawn")
    choices.change({"lawn.size": "600"})
    choices.use_preset("default")
    assert choices.typed == {"cones.tactile": True, "scale": "1.1", "lid.emblem": drawn}
    choices.change({"lid.emblem": "star"})
    choices.use_preset("lawn")
    assert choices.given["lawn.size"] == "600"
    assert links.read(links.write(choices.reset(Choices())))[0].pictures == {"lid.emblem": drawn}


def test_a_yaml_saved_on_the_lawn_keeps_her_name(tmp_path):
    saved, opened = Choices("lawn", {"lid.text": "Zoë", "lawn.size": 600.0}), Choices(typed={"lid.emblem": "star"})
    (tmp_path / "set.yaml").write_bytes(downloads.config(saved.resolved(), saved.for_other_sets)[1])
    opened.open(opening.file(tmp_path / "set.yaml").choices)
    assert (opened.preset, opened.typed) == ("lawn", saved.typed | {"lid.emblem": "star"})


def test_the_reprint_list_is_whatever_differs_from_the_last_download(modeller):
    async def listed():
        session.update()
        await session.passed()
        return session.renewal and [part.name for part in session.renewal.now.parts]

    async def complain(key, word):
        await session.about_printed_set(partial(complaints.complain, key=key, word=word))

    async def visit():
        complaints.coupon(session.choices, 0.3)
        assert await listed() is None
        for _ in range(2):
            await complain("fits.lid", "tight")
        assert (await listed(), session.choices.typed["fits.lid"]) == (["case-top"], 0.05)
        await complain("fits.lid", "loose")
        assert (await listed(), session.choices.typed["fits.lid"]) == (["case-top"], -0.05)
        session.choices.parts = "small"
        await session.download()
        session.choices.use_preset("lawn")
        await listed()
        await session.download()
        session.choices.use_preset("default")
        assert await listed() == ["case-top"]
        await session.download()
        await complain("fits.holder", "loose")
        assert await listed() == ["cone-case"]

    session = Tab(modeller).session
    asyncio.run(visit())


@pytest.mark.parametrize("used", [True, False])
def test_a_download_waits_for_a_picture_that_is_being_read(modeller, used):
    async def press():
        tab.change({})
        await tab.session.passed()
        reading, download = tab.session.expect_file(), asyncio.create_task(tab.session.passed())
        await asyncio.sleep(0.01)
        tab.change({"lid.emblem": "star"} if used else {})
        reading.set_result(used)
        return await download

    tab = Tab(modeller)
    with nullcontext() if used else pytest.raises(UserError, match="nothing was downloaded"):
        assert asyncio.run(press())[0].settings.values["lid.emblem"] == "star"


def test_a_snap_result_given_twice_counts_once():
    choices = Choices()
    for _ in range(2):
        complaints.snap_result(choices, "fits.x", 1)
    assert choices.typed == {"fits.x": 0.1}


def test_a_snap_result_for_a_piece_that_these_settings_lack_changes_nothing():
    choices = Choices("quick")
    with pytest.raises(UserError, match="no such piece"):
        complaints.snap_result(choices, "fits.x", 1)
    assert choices == Choices("quick")


def test_a_reset_keeps_the_printer_its_tuning_and_its_project():
    choices = Choices("mini", {"scale": "1.2", "printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    reset = choices.reset(Choices())
    assert reset == Choices("default", {"printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    assert links.read(links.write(reset)) == (reset, "")


def test_another_printer_forgets_what_the_last_one_s_slicer_said():
    choices = Choices(typed={"printer.color_change": "automatic", "printer.xy_compensation": ["-0.1", "0.1"]})
    choices.change(opening.printer("ender-3").changes)
    values = links.read(links.write(choices))[0].resolved().settings.values
    assert (values["printer.color_change"], values["printer.xy_compensation"]) == ("unknown", None)
