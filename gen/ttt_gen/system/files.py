"""Reading and writing single files, with errors that people can act on."""

import os
import stat
from pathlib import Path

from ttt_gen.system import interrupts
from ttt_models.errors import UserError

KIB, MIB = 1024, 1024 * 1024


def expanded(typed: str | Path) -> Path:
    """With `~` as the home folder, which a shell leaves alone in `--out=~/x` and in quotes."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's own raises an error for an unknown ~user


def size_name(size: int) -> str:
    return f"{size // MIB} MiB" if size >= MIB else f"{size // KIB} KiB"


def too_large(name: object, limit: int, what: str) -> UserError:
    return UserError(f"{name} is over {size_name(limit)}, the limit for {what}. Check that it is the right file.")


def read(path: Path, limit: int, what: str, *, pipes: bool = False) -> bytes:
    """At most `limit` bytes are ever read. With `pipes`, a stream such as /dev/stdin will do."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode) or not (pipes or stat.S_ISREG(mode)):
            raise UserError(f"{path} is not a file. Give the path of {what}.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error
    if len(data) > limit:
        raise too_large(path, limit, what)
    return data


def cannot_write(path: Path, error: OSError) -> UserError:
    if isinstance(error, PermissionError):  # Windows also refuses to move a file that a slicer has open
        fix = "Close any program that has it open, check its permissions"
    else:
        fix = "Check its permissions and free space"
    return UserError(f"Cannot write {path}: {error.strerror}. {fix}, or choose another --out.")


def write(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all."""
    target = path.resolve()  # through a link, not over it
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWRITE)  # Windows deletes no read-only file
            interrupts.check()
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
