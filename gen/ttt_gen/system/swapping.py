"""Changing many files of a folder together: one command at a time, and all of them or none.

The new files are written aside, with a list of the moves that will put them in place. If the command is killed among
those moves, the next one finds the list and finishes them.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ttt_gen.system import about, files, interrupts

STAGING = ".ttt-models-unfinished-"
MOVES = "moves.json"
OLD = ".old"  # a file that is on its way out

Move = tuple[str, str]  # from and to, within the folder


def _move(folder: Path, source: str, destination: str) -> None:
    (folder / destination).parent.mkdir(parents=True, exist_ok=True)
    (folder / source).replace(folder / destination)


def _clear(folder: Path, staging: Path, names: Iterable[str] = ()) -> None:
    """The list goes first, as it would be wrong without the files beside it. So does any folder that is left empty."""
    (staging / MOVES).unlink(missing_ok=True)
    shutil.rmtree(staging, ignore_errors=True)
    for emptied in sorted({folder / parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            emptied.rmdir()


def _listed_moves(folder: Path, staging: Path) -> list[Move]:
    """None, if the list is not whole, as no move had been made then, or if it leads out of the folder."""
    with suppress(OSError, ValueError, TypeError):
        moves = [(source, destination) for source, destination in json.loads((staging / MOVES).read_bytes())]
        if all((folder / name).parent.resolve().is_relative_to(folder.resolve()) for move in moves for name in move):
            return moves
    return []


def _finish(folder: Path) -> None:
    for staging in (each for each in folder.glob(f"{STAGING}*") if each.is_dir() and not each.is_symlink()):
        moves = _listed_moves(folder, staging)
        for source, destination in moves:
            if os.path.lexists(folder / source) and not os.path.lexists(folder / destination):
                if destination.endswith(OLD) and (folder / source).stat().st_mtime > (staging / MOVES).stat().st_mtime:
                    shutil.copy(folder / source, folder / f"{source}.edited")  # since the command was killed
                _move(folder, source, destination)
        _clear(folder, staging, (source for source, _ in moves))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """No other command changes the folder in this block, and none has left it half changed. Blocks may nest."""
    name = about.digest(os.fsencode(os.path.normcase(folder.resolve())))[:32]
    with FileLock(Path(tempfile.gettempdir(), f"ttt-models-{name}.lock"), mode=0o666, is_singleton=True):
        _finish(folder)
        yield


def settle(folder: Path) -> None:
    """Before reading a folder: wait for any moves that are under way there, or finish them."""
    if any(folder.glob(f"{STAGING}*/{MOVES}")):
        with locked(folder):
            pass


def _move_all(folder: Path, moves: Iterable[Move], done: list[Move]) -> None:
    """Or else none. Only those that could not be undone are then left in `done`."""
    try:
        for move in moves:
            _move(folder, *move)
            done.append(move)
    except OSError:
        while done:
            _move(folder, *done[-1][::-1])
            done.pop()
        raise


def swap(folder: Path, new: Mapping[str, bytes], *, gone: Collection[str], moved: Mapping[str, str]) -> None:
    """Move some files to new names, remove those that are `gone`, and write the `new` ones."""
    # Not a TemporaryDirectory: on Windows, files made in one stay private wherever they go.
    staging, moves, done = f"{STAGING}{os.getpid()}", list(moved.items()), list[Move]()
    absent = [place for place in (folder, *folder.parents) if not place.exists()]
    try:
        with locked(folder):
            (folder / staging).mkdir(parents=True)
            for number, name in enumerate([*gone, *new]):
                # Numbers for names, so that even a killed build leaves nothing that looks printable.
                if name not in moved and (folder / name).exists():
                    moves.append((name, f"{staging}/{number}{OLD}"))
                if name in new:
                    (folder / staging / str(number)).write_bytes(new[name])
                    moves.append((f"{staging}/{number}", name))
            interrupts.finish()
            (folder / staging / MOVES).write_text(json.dumps(moves), encoding="utf-8")
            _move_all(folder, moves, done)
    except OSError as error:
        held = (path for name in (*moved, *gone, *new) if str(path := folder / name) == error.filename)
        raise files.cannot_write(next(held, folder), error) from error
    finally:
        if len(done) in (0, len(moves)):  # or else the next command finishes them
            _clear(folder, folder / staging, (name for move in moves for name in move))
        for place in absent:
            with suppress(OSError):
                place.rmdir()  # only if it is empty
