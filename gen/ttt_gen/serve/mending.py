"""From a tab's choices to a wish about its printed set. The printer that is chosen is where new pieces are printed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ttt_gen.jobs import wishing
from ttt_gen.jobs.planner import Wish
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.plates.project_settings import without_secrets
from ttt_gen.serve import shelf
from ttt_gen.serve.choices import COPIES, Choices, Mending
from ttt_gen.stored import config, manifest, printed
from ttt_gen.system import archive
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved

opened = lru_cache(maxsize=4)(printed.opened)


def path(mending: Mending) -> Path:
    if found := shelf.path(mending.zip):
        return found
    raise UserError("Your set is not in the cache folder, which may be full or read-only. Open its zip again.")


def begun(mending: Mending) -> Choices:
    """With nothing asked, but for any edit of the zip's config."""
    choices = Choices.of(resolve(Request(str(path(mending))), buildable=False))
    return replace(choices, mending=Mending(mending.zip, mending.name, mending.copies, printed=mending.printed))


def of_files(files: Mapping[str, bytes], name: str, copies: int) -> Choices:
    return begun(Mending(shelf.store(archive.pack(files)), name, copies))


def assumed(resolved: Resolved, copies: int = 1) -> Choices:
    """For someone with no zip. Like a download of spares, it has only settings."""
    files = config.files(resolved.settings)
    if resolved.project:
        theirs = json.dumps(without_secrets(resolved.project)).encode()
        files[manifest.PROJECT] = archive.pack({manifest.PROJECT_SETTINGS: theirs})
    return of_files(files, "", copies)


def as_built(mending: Mending) -> Resolved:
    found = opened(path(mending))
    return found.resolved if found else resolve(Request(str(path(mending))))


def wish(choices: Choices) -> Wish:
    if not (mending := choices.mending):
        return Wish(choices.resolved())
    asked = wishing.Asked(
        path=path(mending),
        complaints=mending.complaints,
        pieces=",".join(piece.replace(":", f":{count}:") for piece, count in mending.lost.items()),
        upgrade=mending.upgrade,
        printed=mending.printed,
    )
    return wishing.from_settings(as_built(mending), asked, choices.resolved(buildable=False), mending.clearance)


def as_a_new_set(choices: Choices) -> Choices:
    """With any cures that have been asked for."""
    assert choices.mending
    copies = {COPIES.key: str(choices.mending.copies)}
    with suppress(UserError):
        wanted = wish(choices)
        choices = Choices.of(wanted.elsewhere or wanted.resolved)
    return replace(choices, mending=None).changed(copies)
