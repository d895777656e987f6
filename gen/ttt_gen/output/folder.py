"""An output folder. We replace only files that we made, all together or not at all, and lose no edit."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ttt_gen.stored import finding, manifest
from ttt_gen.stored.manifest import KEPT, REPRINT
from ttt_gen.system import about, files, swapping
from ttt_models.errors import UserError
from ttt_models.files import MARK
from ttt_models.settings.own import FOLDER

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
        """No other build changes the folder in this block, which sees it afresh."""
        with swapping.locked(self.path):
            for remembered in ("previous", "last"):
                vars(self).pop(remembered, None)
            yield

    def read(self, name: str) -> bytes | None:
        """A file that really lies in the folder, or None."""
        path = self.path / name
        with suppress(UserError, OSError, RuntimeError):
            if manifest.inside(name) and not path.is_symlink() and path.resolve().is_relative_to(self.path.resolve()):
                return files.read(path, finding.LARGEST_FILE, "an output")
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
    def saved_in_reprint(self) -> list[str]:
        """Whatever its owner has saved or edited there, however large."""
        inside = [] if (self.path / REPRINT).is_symlink() else sorted((self.path / REPRINT).rglob("[!.]*"))
        found = (path.relative_to(self.path).as_posix() for path in inside if path.is_file())
        return [name for name in found if not manifest.lists(self.last, name, self.read(name) or b"")]

    @property
    def whole(self) -> dict[str, bytes]:
        """Every file of what was last written here."""
        names = [self._index, manifest.CONFIG, *self._listed]
        if not self.last:  # the list is damaged, but our files say that they are ours
            found = (path.relative_to(self.path).as_posix() for depth in ("*", "*/*") for path in self.path.glob(depth))
            names += (name for name in found if self.is_marked(name) or name.startswith(f"{FOLDER}/"))
        return {name: data for name in names if (data := self.read(name)) is not None}

    def _ours(self, name: str) -> bool:
        if self.read(name) is None:
            return False
        beside_ours = name == manifest.NAME and self.is_marked(manifest.CONFIG)
        return name in self._listed or self.is_marked(name) or beside_ours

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
        return about.digest(data) != self._listed.get(name)

    def _kept_already(self, lost: Mapping[str, bytes]) -> str | None:
        folders = (f"{KEPT}/{number}" for number in finding.kept_numbers(self.path))
        return next((each for each in folders if all(self.read(f"{each}/{name}") == lost[name] for name in lost)), None)

    def commit(
        self,
        made: Mapping[str, bytes],
        stale: Iterable[str] = (),
        *,
        anyones: bool = False,
        precious: Mapping[str, bytes] | None = None,
        beside: Mapping[str, bytes] | None = None,
        merged: Collection[str] = (),
        swept: Collection[str] = (),
    ) -> Path | None:
        """Gives the folder in which the edited and the `precious` files have been kept, with those `beside` them.

        With `anyones`, a stranger's file is kept too. A `merged` file holds all that the old one did, so is not kept.
        Those that are `swept` are moved there unread.
        """
        changed = {name: data for name, data in made.items() if name in swept or self.read(name) != data}
        stale, precious = [name for name in stale if name not in swept], precious or {}
        in_the_way = [name for name in changed if name not in swept]
        self.claim_or_keep(in_the_way)
        self.claim(name for name in in_the_way if not anyones and name not in precious)
        edited = (name for name in (*in_the_way, *stale) if name not in merged and self._edited(name))
        lost = {name: data for name in edited if (data := self.read(name)) is not None} | dict(precious)
        if not lost and not swept:
            swapping.swap(self.path, changed, gone=stale, moved={})
            return None
        kept, copies = None if swept else self._kept_already(lost), {}
        if not kept:
            kept = f"{KEPT}/{max(finding.kept_numbers(self.path), default=0) + 1}"
            copies = {f"{kept}/{name}": data for name, data in {**(beside or {}), **lost}.items() if name not in swept}
        self.claim(copies)  # kept/ may be a link to somewhere else
        swapping.swap(self.path, copies | changed, gone=stale, moved={name: f"{kept}/{name}" for name in swept})
        return self.path / kept


def kept_warnings(kept: Path | None) -> list[str]:
    return [f"What was edited here is kept in {kept}"] if kept else []
