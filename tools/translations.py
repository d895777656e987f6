"""Bring each language's .po file into line with the phrases in the code, or start a new one.

uv run python -m tools.translations [CODE]
"""

from pathlib import Path
from typing import Annotated

import typer
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "models/ttt_models/languages"
SOURCES = [("**.py", "python"), ("**/templates/*.html", "jinja2"), ("**/templates/*.txt", "jinja2")]


def phrases() -> Catalog:
    found = Catalog()
    for package in ("models", "gen"):
        for _, _, words, *_ in extract_from_dir(ROOT / package, SOURCES, keywords={"phrase": None, "_": None}):
            found.add(words)
    return found


def main(new: Annotated[str, typer.Argument(help="The code of a language to start, such as it.")] = "") -> None:
    template = phrases()
    for path in {*FOLDER.glob("*.po"), *([FOLDER / f"{new}.po"] if new else [])}:
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        else:
            catalogue = Catalog(locale=new, project="ttt-models", header_comment="#", fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True)
        print(f"{path.name}: {sum(not each.string for each in catalogue)} phrases to translate")


if __name__ == "__main__":
    typer.run(main)
