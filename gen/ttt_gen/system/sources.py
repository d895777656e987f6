"""The files of a folder or a zip, read alike and within limits."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from ttt_gen.system import files, swapping
from ttt_models.errors import UserError, shown

LARGEST_ZIP = 256 * files.MIB
MOST_ENTRIES = 5000
DEEPEST = 4  # folders above a file that is looked for


class FolderSource:
    def __init__(self, path: Path) -> None:
        self.path = path

    def find(self, name: str) -> list[PurePosixPath]:
        """The folders nearest the top that hold a file of this name."""
        for depth in range(DEEPEST):
            if found := sorted(self.path.glob("*/" * depth + name)):
                return [PurePosixPath(path.parent.relative_to(self.path).as_posix()) for path in found]
        return []

    def has(self, name: PurePosixPath) -> bool:
        return (self.path / name).is_file()

    def given(self, folder: PurePosixPath) -> Path:
        """How a command names that folder."""
        return self.path / folder

    def below(self, folder: PurePosixPath) -> list[PurePosixPath]:
        """Every file in a folder, at any depth."""
        found = (path for path in sorted((self.path / folder).rglob("*")) if path.is_file())
        return [PurePosixPath(path.relative_to(self.path).as_posix()) for path in found]

    def place(self, name: PurePosixPath) -> str:
        """A file's name, for messages."""
        return str(self.path / name)

    def read(self, name: PurePosixPath, limit: int, what: str) -> bytes:
        path = self.path / name
        if not path.exists():
            raise UserError(f"{path} is missing. Give the folder that `ttt-models build` wrote, with all its files.")
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise UserError(f"{path} is a link that leads outside the folder. Put the file itself there.")
        return files.read(path, limit, what)


class ZipSource:
    """The same, of a zip. Names may have Windows' backslashes, and what macOS adds to a zip is passed over."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        listed = [(PurePosixPath(entry.filename.replace("\\", "/")), entry) for entry in archive.infolist()]
        self.entries = {name: entry for name, entry in listed if "__MACOSX" not in name.parts}
        if len(listed) > MOST_ENTRIES or len({name for name, _ in listed}) < len(listed):
            raise UserError(
                f"{name} holds a file twice, or over {MOST_ENTRIES} files. Check that it is the right file."
            )

    def find(self, name: str) -> list[PurePosixPath]:
        found = [entry.parent for entry in self.entries if entry.name == name]
        return [folder for folder in found if len(folder.parts) == min(len(each.parts) for each in found)]

    def has(self, name: PurePosixPath) -> bool:
        return name in self.entries and not self.entries[name].is_dir()

    def given(self, folder: PurePosixPath) -> Path:
        return Path(self._name)

    def below(self, folder: PurePosixPath) -> list[PurePosixPath]:
        return [name for name in self.entries if name.is_relative_to(folder) and self.has(name)]

    def place(self, name: PurePosixPath) -> str:
        return f"{self._name}: {shown(name, 200)}"

    def read(self, name: PurePosixPath, limit: int, what: str) -> bytes:
        if name not in self.entries:
            raise UserError(f"{self.place(name)} is missing. Download it again.")
        try:
            if self.entries[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError  # the others cannot be unpacked a bounded piece at a time
            with self._archive.open(self.entries[name]) as file:
                data = file.read(limit + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
            problem = "is damaged, encrypted or oddly compressed. Unzip it, or get it again."
            raise UserError(f"{self.place(name)} {problem}") from error
        if len(data) > limit:
            raise files.too_large(self.place(name), limit, what)
        return data


Source = FolderSource | ZipSource


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    if not path.exists():
        raise UserError(f"{path} does not exist. Give a folder that `ttt-models build` wrote, or a release zip.")
    if path.is_dir():
        swapping.settle(path)
        yield FolderSource(path)
        return
    if not path.is_file():
        raise UserError(f"{path} is not a folder or a zip file. Give one.")
    if path.stat().st_size > LARGEST_ZIP:
        raise files.too_large(path, LARGEST_ZIP, "a release")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise UserError(f"{path} is not a built folder or a whole zip file. Give one, or download it again.") from error
    with archive:
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST_ZIP:
            raise files.too_large(f"{path}, unpacked,", LARGEST_ZIP, "a release")
        yield ZipSource(archive, str(path))
