"""The presets and printers that come with the program."""

from pathlib import Path


def _folder() -> Path:
    package = Path(__file__).parents[1]
    installed = package / "configs"  # a wheel carries them; a checkout keeps them at its top level
    return installed if installed.is_dir() else package.parents[1] / "configs"


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder().glob("*.yaml"))}


def printers() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder().glob("printers/*.yaml"))}


def title(path: Path) -> str:
    """A bundled file says what it is in its first line."""
    return path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
