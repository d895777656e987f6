"""A set for each pair of children in a class, with their names under the board and their initials on the cones.

uv run python examples/class_sets.py names.txt out/class
"""

import re
import sys
from pathlib import Path

import ttt_gen
from ttt_models import TicTacThree, UserError


def build_sets(names: list[str], out: Path) -> None:
    for number, start in enumerate(range(0, len(names), 2), 1):
        pair = names[start : start + 2]  # an odd one out gets a set alone
        teams = {f"player{player}": name[0].upper() for player, name in enumerate(pair, 1)}
        folder = out / re.sub(r"\W+", "-", f"{number:02} {' '.join(pair)}")
        try:
            game = TicTacThree(case={"cover": False}, lid={"text": "\n".join(pair)}, teams=teams)
            print(ttt_gen.build(game, folder))
        except UserError as error:
            print(f"No set for {' and '.join(pair)}: {error}", file=sys.stderr)


if __name__ == "__main__":
    listed = Path(sys.argv[1]).read_text(encoding="utf-8-sig") if sys.argv[1:] else "Ada\nBen"
    build_sets([line.strip() for line in listed.splitlines() if line.strip()], Path(*sys.argv[2:3] or ["out/class"]))
