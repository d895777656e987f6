import re

import pytest

from support import ROOT, resolved
from tools import reference
from ttt_gen import cli
from ttt_models.coupon import description as coupon

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_the_tables_match_the_code(page):
    text = page.read_text(encoding="utf-8")
    assert reference.START in text and reference.form() == reference.FORM.read_text(encoding="utf-8")
    assert text == reference.updated(page), "run: uv run python -m tools.reference"


def test_the_example_config_builds(checked, tmp_path):
    (tmp_path / "example.yaml").write_text(
        re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/config.md").read_text(encoding="utf-8"))[1]
    )
    assert checked(str(tmp_path / "example.yaml")).design.settings.values["lid.text"] == "Game night"


def test_every_check_and_command_is_documented():
    designs = [
        resolved().design(),
        resolved(None, "cones.tactile=yes", "lid.text=A").design(),
        resolved("lawn").design(),
        resolved("lawn", "lawn.grid=cord").design(),
        coupon.design(resolved().settings),
    ]
    checks, commands = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("checks.md", "commands.md"))
    assert all(f"| `{requirement.id}` |" in checks for design in designs for requirement in design.requirements)
    assert all(f"`{command.callback.__name__.replace('_', '-')}" in commands for command in cli.app.registered_commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
