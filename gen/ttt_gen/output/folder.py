"""An output folder. We replace only files that we made, all together or not at all, and lose no edit."""

import json
import os
import shutil
import tempfile
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock

from ttt_gen.stored import manifest
from ttt_gen.stored.finding import LARGEST_FILE
from ttt_gen.stored.manifest import KEPT, REPRINT
from ttt_gen.system import about, files, interrupts
from ttt_models.errors import UserError
from ttt_models.files import MARK
from ttt_models.settings.own import FOLDER

STAGING = ".ttt-models-unfinished-"
_MARK_WITHIN = 512  # bytes of either end of a file


class OutputFolder:
    def __init__(self, path: Path, index: str = manifest.NAME) -> None:
        """`index` is the file that lists what we wrote here."""
        nearest = next((place for place in (path, *path.absolute().parents) if os.path.lexists(place)), None)
        if nearest is None:
            raise UserError(f"There is no drive {path.anchor} for {path}. Connect it, or choose another --out.")
        if not nearest.is_dir():
            raise UserError(f"{nearest} is a file, not a folder. Choose another --out.")
        if not os.access(nearest, os.W_OK):
            raise UserError(f"{nearest} cannot be written to. Check its permissions, or choose another --out.")
        self.path, self._index = path, index

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other build changes the folder in this block, which sees it afresh. A killed build lets go by itself."""
        name = about.digest(os.fsencode(os.path.normcase(self.path.resolve())))[:32]
        with FileLock(Path(tempfile.gettempdir(), f"ttt-models-{name}.lock"), mode=0o666):
            for remembered in ("previous", "last"):
                vars(self).pop(remembered, None)
            yield

    def read(self, name: str) -> bytes | None:
        """A file that really lies in the folder, or None."""
        path = self.path / name
        with suppress(UserError, OSError, RuntimeError):
            if manifest.inside(name) and not path.is_symlink() and path.resolve().is_relative_to(self.path.resolve()):
                return files.read(path, LARGEST_FILE, "an output")
        return None

    @cached_property
    def previous(self) -> dict[str, Any]:
        """The manifest of the last build here, if it is as that build wrote it."""
        data = self.read(manifest.NAME) or b""
        with suppress(UserError, ValueError, RecursionError):
            if manifest.encode(found := manifest.decode(data, "")) == data:
                return found
        return {}

    def intact(self, name: str) -> bytes | None:
        """A file of the last build, if nobody has changed it."""
        data = self.read(name)
        return data if data is not None and about.digest(data) == self.previous.get("files", {}).get(name) else None

    def is_marked(self, name: str) -> bool:
        data = self.read(name) or b""
        return MARK.encode() in data[:_MARK_WITHIN] + data[-_MARK_WITHIN:]

    @cached_property
    def last(self) -> Mapping[str, Any]:
        """What the manifest here says, even if it has been edited."""
        with suppress(ValueError, RecursionError):
            found = json.loads(self.read(self._index) or b"")
            return found if isinstance(found, dict) and self.is_marked(self._index) else {}
        return {}

    @property
    def _listed(self) -> Mapping[str, Any]:
        return manifest.listed(self.last)

    @property
    def reprint(self) -> list[str]:
        """The files of the last reprint, and whatever has been saved among them."""
        found = (path.relative_to(self.path).as_posix() for path in sorted((self.path / REPRINT).rglob("*")))
        return [name for name in found if self.last and self.read(name) is not None]

    @property
    def whole(self) -> dict[str, bytes]:
        """Every file of what was last written here."""
        names = [self._index, manifest.CONFIG, *self._listed, *self.reprint]
        if not self.last:  # the list is damaged, but our files say that they are ours
            found = (path.relative_to(self.path).as_posix() for depth in ("*", "*/*") for path in self.path.glob(depth))
            names += (name for name in found if self.is_marked(name) or name.startswith(f"{FOLDER}/"))
        return {name: data for name in names if (data := self.read(name)) is not None}

    def _ours(self, name: str) -> bool:
        if self.read(name) is None:
            return False
        beside_ours = name == manifest.NAME and self.is_marked(manifest.CONFIG)
        return name in self._listed or self.is_marked(name) or beside_ours or name in self.reprint

    def claim(self, names: Iterable[str]) -> None:
        """Refuse if a file that we did not make stands where one of ours must go."""
        for name in names:
            path = self.path / name
            # By where it leads, since a Windows junction is no symlink.
            linked = Path(os.path.realpath(path.parent)) != self.path.resolve() / Path(name).parent
            if linked or (os.path.lexists(path) and not self._ours(name)):
                raise UserError(
                    f"{path} was not made by ttt-models, and will not be overwritten. Move it, or choose another --out."
                )

    def claim_or_keep(self, names: Iterable[str]) -> None:
        """A stranger's file may stand in the way, as it can be kept. A link or a folder may not."""
        self.claim(name for name in names if self.read(name) is None)

    def stale(self, keeping: Iterable[str]) -> list[str]:
        """The last build's files that this one does not make."""
        left = sorted(set(self._listed) - set(keeping))
        return [name for name in left if self.is_marked(name) or self._edited(name)]

    def _edited(self, name: str) -> bool:
        """Whether a file is here that is not known to be just as we left it."""
        if (data := self.read(name)) is None:
            return False
        if name == self._index:
            return name == manifest.NAME and not self.previous
        if name.startswith(f"{REPRINT}/"):
            return not self.is_marked(name)
        return about.digest(data) != self._listed.get(name)

    def _keeping(self, lost: Mapping[str, bytes], beside: Mapping[str, bytes]) -> tuple[Path, dict[str, bytes]]:
        """The folder in kept/ for these files, and what to write there: nothing, if one has the `lost` ones already."""
        numbers = [int(path.name) for path in (self.path / KEPT).glob("*") if path.name.isdecimal()]
        for folder in (f"{KEPT}/{number}" for number in sorted(numbers)):
            if all(self.read(f"{folder}/{name}") == data for name, data in lost.items()):
                return self.path / folder, {}
        folder = f"{KEPT}/{max(numbers, default=0) + 1}"
        return self.path / folder, {f"{folder}/{name}": data for name, data in {**beside, **lost}.items()}

    def commit(
        self,
        made: Mapping[str, bytes],
        stale: Iterable[str] = (),
        *,
        anyones: bool = False,
        precious: Collection[str] = (),
        beside: Mapping[str, bytes] | None = None,
        merged: Collection[str] = (),
    ) -> Path | None:
        """Gives the folder in which the edited and the `precious` files have been kept, with those `beside` them.

        With `anyones`, a stranger's file is kept too. A `merged` file holds all that the old one did, so is not kept.
        """
        changed, stale = [name for name, data in made.items() if self.read(name) != data], list(stale)
        self.claim_or_keep(changed)
        self.claim(name for name in changed if not anyones and name not in precious)
        edited = (name for name in (*changed, *stale) if name not in merged and self._edited(name))
        lost = {name: data for name in (*edited, *precious) if (data := self.read(name)) is not None}
        kept, copies = self._keeping(lost, beside or {}) if lost else (None, {})
        self.claim(copies)  # kept/ may be a link to somewhere else
        made, changed = ChainMap(copies, made), [*copies, *changed]  # type: ignore[arg-type]
        # Not a TemporaryDirectory: on Windows, files made in one stay private wherever they go.
        staging = self.path / f"{STAGING}{os.getpid()}"
        new = [place for place in (self.path, *self.path.parents) if not place.exists()]
        try:
            for leftover in self.path.glob(f"{STAGING}*"):
                shutil.rmtree(leftover, ignore_errors=True)
            staging.mkdir(parents=True)
            moves = []
            for number, name in enumerate([*stale, *changed]):
                # Numbers for names, so that even a killed build leaves nothing that looks printable.
                target, draft = self.path / name, staging / str(number)
                moves += [(target, draft.with_suffix(".old"))] if target.exists() else []
                if name in changed:
                    draft.write_bytes(made[name])
                    moves.append((draft, target))
            interrupts.finish()
            _move_all(moves)
        except OSError as error:
            held = (path for name in (*stale, *changed) if str(path := self.path / name) == error.filename)
            raise files.cannot_write(next(held, self.path), error) from error
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            emptied = {self.path / parent for name in (*stale, *copies) for parent in Path(name).parents[:-1]}
            for folder in (*sorted(emptied, reverse=True), *new):
                with suppress(OSError):
                    folder.rmdir()  # only if it is empty
        return kept


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            done.append((source, destination))
    except OSError:
        for source, destination in reversed(done):
            destination.replace(source)
        raise


def kept_warnings(kept: Path | None) -> list[str]:
    return [f"What was edited here is kept in {kept}"] if kept else []
