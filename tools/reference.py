"""Write the table of settings in docs/config.md from the schema. A test fails if the two differ.

uv run python -m tools.reference
"""

from pathlib import Path

from ttt_gen.config import dump
from ttt_models.reading import keys
from ttt_models.sets import games

PAGE = Path(__file__).parents[1] / "docs" / "config.md"
START, END = "<!-- written by tools/reference.py -->\n", "<!-- end -->\n"


def updated(page: str) -> str:
    rows = ["| Key | Default | Takes | Meaning |", "|---|---|---|---|"]
    for key, field in keys.every_field().items():
        owners = [name for name, game in games().items() if key in keys.fields(game)]
        only = "" if len(owners) == len(games()) else f" Only in `{'`, `'.join(owners)}`."
        rows.append(
            f"| `{key}` | `{dump.literal(field.default, field)}` | {dump.allowed(field)} | {field.help}{only} |"
        )
    return page.partition(START)[0] + START + "\n".join(rows) + "\n" + END + page.partition(END)[2]


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
