"""A set for each pair of children in a class, with their names under the board and their initials on the cones.

uv run python examples/class_sets.py names.txt out/class --printer "a1 mini"
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

import ttt_gen
from ttt_models import Game, UserError


def marks(names: list[str]) -> list[str]:
    """Children who share an initial each get a second letter: the first at which their names differ."""
    found: list[str] = []
    for place, name in enumerate(names):
        initial = name[0].upper()
        others = [other.lower() for other in names[:place] + names[place + 1 :] if other[0].upper() == initial]
        own = (each for at, each in enumerate(name) if all(other[at : at + 1] != each.lower() for other in others))
        seconds, taken = [*own, *name[1:], *"123456789"], {each.lower() for each in found}
        free = (initial + each for each in seconds if each.isalnum() and (initial + each).lower() not in taken)
        found.append(next(free, initial) if others else initial)
    return found


def loaded(settings: dict[str, object], printer: str | None) -> Game:
    """`load` is what takes a printer, so the settings go through a config. JSON is YAML too."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "pair.yaml")
        config.write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
        return ttt_gen.load(config, printer=printer)


def build_sets(names: list[str], out: Path, printer: str | None = None) -> None:
    ttt_gen.load("quick", printer=printer)  # a wrong printer is refused once, and not for each pair
    children = list(zip(names, marks(names), strict=True))
    for number, start in enumerate(range(0, len(names), 2), 1):
        pair, their_marks = zip(*children[start : start + 2], strict=True)  # an odd one out gets a set alone
        teams = {f"player{player}": mark for player, mark in enumerate(their_marks, 1)}
        settings = {"case": {"cover": False}, "lid": {"text": "\n".join(pair)}, "teams": teams}
        folder = out / re.sub(r"\W+", "-", f"{number:02} {' '.join(pair)}")
        print(", ".join(f"{name} is player {player}" for player, name in enumerate(pair, 1)), flush=True)
        try:
            print(ttt_gen.build(loaded(settings, printer), folder))
        except UserError as error:
            print(f"No set for {' and '.join(pair)}: {error}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="?", type=Path, help="a text file, with one name on each line")
    parser.add_argument("out", nargs="?", type=Path, default=Path("out/class"))
    parser.add_argument("--printer", help="whatever `ttt-models build --printer` takes")
    given = parser.parse_args()
    try:
        listed = given.names.read_text(encoding="utf-8-sig") if given.names else "Ada\nBen"
        build_sets([line.strip() for line in listed.splitlines() if line.strip()], given.out, given.printer)
    except (UserError, OSError, UnicodeError) as error:
        sys.exit(f"error: {error}")
