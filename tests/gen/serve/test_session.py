import asyncio
import threading
from contextlib import nullcontext

import pytest

from support import Tab, failing
from ttt_gen.checks import run
from ttt_gen.serve import session as sessions
from ttt_gen.serve.choices import Choices
from ttt_models.errors import UserError

pytestmark = pytest.mark.extended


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

    tab, (started, release) = Tab(modeller), held(monkeypatch, run, "check")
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
        tab.session.use(Choices())
        release.set()
        assert (await download).resolved.settings.values["lid.text"] == "" and not tab.models[-1].stand_in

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

        monkeypatch.setattr(run, "check", lambda *_: 1 / 0)
        tab.change({})
        await tab.session.settled()
        assert "Something went wrong (ZeroDivisionError" in tab.problems[0].message

    tab = Tab(modeller)
    asyncio.run(use())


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
        assert asyncio.run(press()).resolved.settings.values["lid.emblem"] == "star"
