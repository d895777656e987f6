"""Write the settings in docs/config.md and the remedies in docs/tuning.md from the code. A test fails if they differ.

uv run python -m tools.reference
"""

from pathlib import Path

from ttt_gen.config import dump
from ttt_gen.jobs.request import Request, resolve
from ttt_models import tuning
from ttt_models.reading import keys
from ttt_models.sets import games

DOCS = Path(__file__).parents[1] / "docs"
START, END = "<!-- written by tools/reference.py -->\n", "<!-- end -->\n"


def settings() -> list[str]:
    rows = ["| Key | Default | Takes | Meaning |", "|---|---|---|---|"]
    for key, field in keys.every_field().items():
        owners = [name for name, game in games().items() if key in keys.fields(game)]
        only = "" if len(owners) == len(games()) else f" Only in `{'`, `'.join(owners)}`."
        rows.append(
            f"| `{key}` | `{dump.literal(field.default, field)}` | {dump.allowed(field)} | {field.help}{only} |"
        )
    return rows


def remedies() -> list[str]:
    default = resolve(Request())
    faults = (f"- **{fault.name}.** {fault.sign} {fault.cure}" for fault in tuning.PRINT_FAULTS)
    rows = (
        f"| {each.symptom} | `{each.flag}` | `{each.key}` | `{each.label}` | {', '.join(p.title for p in each.parts)} |"
        for each in tuning.remedies(default.game, default.settings)
    )
    heading = "| What is wrong | Flag | Setting that moves | Spare | Print again |"
    return [
        *faults,
        "",
        "If it is neither, one new part mends each joint:",
        "",
        heading,
        "|---|---|---|---|---|",
        *rows,
    ]


PAGES = {DOCS / "config.md": settings, DOCS / "tuning.md": remedies}


def updated(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    return text.partition(START)[0] + START + "\n".join(PAGES[page]()) + "\n" + END + text.partition(END)[2]


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(updated(each), encoding="utf-8")
