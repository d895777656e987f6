"""This program's version, and a fingerprint of everything that decides what it writes."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import ttt_models
from ttt_models.files import MARK


@cache
def version() -> str:
    return metadata.version("ttt-models")


def generator() -> str:
    return f"{MARK} {version()}"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(data) for name, data in files.items()}


def _libraries() -> list[str]:
    """Those that pyproject.toml names, without the customiser's."""
    required = (each for each in metadata.requires("ttt-models") or () if "extra ==" not in each)
    return [re.split(r"[^\w.-]", each)[0] for each in required]


@cache
def program() -> str:
    """Tells this code and these libraries from any others."""
    sources = [version().encode()]
    for package in (Path(__file__).parents[1], Path(ttt_models.__file__).parent):
        files = sorted(
            path.as_posix()
            for pattern in ("*.py", "*.html", "*.txt", "*.css", "*.js", "*.po")
            for path in package.rglob(pattern)
        )
        sources += [Path(file).read_bytes() for file in files]
    for library in _libraries():
        with suppress(metadata.PackageNotFoundError):
            # Its full metadata is a long parse; the version is in the header.
            header = (metadata.distribution(library).read_text("METADATA") or "").splitlines()[:20]
            sources += [line.encode() for line in header if line.startswith(("Name:", "Version:"))]
    return digest(b"\0".join(sources))[:32]


def fingerprint(*inputs: object) -> str:
    """A key for reuse: it changes with the inputs, the code and the libraries' versions."""
    return digest(repr((program(), inputs)).encode())[:32]
