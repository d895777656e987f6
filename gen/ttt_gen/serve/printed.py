"""The sets that a tab's user has printed. Each is on the shelf, as the zip that `reprint` would be given."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.planner import Plan, Wish, plan
from ttt_gen.output.keeping import essence
from ttt_gen.serve import shelf
from ttt_gen.serve.choices import Choices
from ttt_gen.stored import manifest
from ttt_gen.stored.printed import PrintedSet, opened
from ttt_gen.system import archive
from ttt_gen.system.progress import Progress
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved


@lru_cache(maxsize=4)
def _opened(path: Path) -> PrintedSet | None:
    return opened(path)


def _on_shelf(name: str) -> PrintedSet | None:
    return _opened(path) if (path := shelf.path(name)) else None


def owned(choices: Choices) -> PrintedSet | None:
    """Each preset has a set of its own, so a lawn set takes nothing from a case."""
    return _on_shelf(choices.owned.get(choices.preset, ""))


def forget(choices: Choices) -> None:
    choices.owned = {name: each for name, each in choices.owned.items() if name != choices.preset}
    choices.lost = {name: each for name, each in choices.lost.items() if name != choices.preset}
    choices.upgrade = False


def shelved(files: Mapping[str, bytes]) -> str:
    """Gives the shelf's name for a set."""
    name = shelf.store(archive.pack(essence(files) | {manifest.NAME: files[manifest.NAME]}))
    if not _on_shelf(name):
        raise UserError("Your set cannot be remembered, as the cache folder cannot be written. Check its free space.")
    return name


def adopt(choices: Choices, name: str, *, newest: bool) -> None:
    """That set on the shelf is what the user now has. The `newest` is a later state of every one before it."""
    forget(choices)
    choices.owned[choices.preset] = name
    if found := _on_shelf(name):
        for identity in (*(step.set for step in found.steps), found.identity):
            if newest or not shelf.path(identity) or _is_before(shelf.fetch(identity), found):
                shelf.keep(name, identity)


def _is_before(name: str, other: PrintedSet) -> bool:
    found = _on_shelf(name)
    return not found or any(step.set == found.identity for step in other.steps)


def later(choices: Choices) -> tuple[str, PrintedSet] | None:
    """A later state of the user's set, if it is known to have moved on, and the shelf's name for that."""
    if not (now := owned(choices)):
        return None
    name = shelf.fetch(now.identity) or ""
    found = _on_shelf(name)
    return (name, found) if found and found.identity != now.identity else None


def lose(choices: Choices, piece: Piece) -> None:
    choices.lost = choices.lost | {
        choices.preset: f"{choices.lost.get(choices.preset, '')} {piece.part}:1:{piece.color}"
    }


def renewal(choices: Choices, resolved: Resolved, modeller: Modeller) -> Plan | None:
    """None if nothing has been printed. The shelf has only its meshes, so the whole set is made anew."""
    if not (now := owned(choices)):
        return None
    pieces = {f"{part.name}:1:{role}" for part in resolved.design().parts for role in part.copies}
    lost = " ".join(word for word in choices.lost.get(choices.preset, "").split() if word in pieces)
    wish = Wish(
        replace(resolved, project=choices.project),
        "a download from the customiser",
        lost,
        choices.upgrade,
        printed=True,
    )
    return plan(replace(now, files={}, copies=max(choices.sets, 1)), wish, modeller, Progress(quiet=True))
