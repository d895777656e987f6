"""GitHub's workflows, as far as they run anywhere else."""

import json
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from support import COMMAND, ROOT


@pytest.mark.extended
def test_the_workflow_s_form_gives_a_checked_zip_and_typed_text_stays_text(run, tmp_path, monkeypatch):
    text = "$(touch a) 'b' #1"
    form = {
        "PRESET": "mini",
        "PLAYER3": "fluted",
        "PRINTER": "a1 mini",
        "CLEARANCE": "0,25",
        "TEXT": text,
        "EMBLEM": "star",
        "LANGUAGE_CODE": "fr",
        "SETTINGS": "fits.lid=0.1 players=3  listing.title=A b; printer.clearance=0.3",
    }
    for name, value in {**form, "PATH": f"{Path(COMMAND).parent}:/usr/bin:/bin"}.items():
        monkeypatch.setenv(name, value)
    subprocess.run(["bash", ROOT / ".ci/custom-set"], check=True, capture_output=True)
    settings = json.loads(Path("out/custom/manifest.json").read_bytes())["settings"]
    assert settings["lid"] | settings["card"] == {
        "text": text,
        "inlay": False,
        "emblem": "star",
        "turn": "0",
        "paper": "a4",
        "language": "fr",
        "rules": "moving",
    }
    assert (settings["players"], settings["teams"]["player3"]) == (3, "fluted")
    assert (settings["fits"]["lid"], settings["listing"]["title"], settings["printer"]["clearance"]) == (
        0.1,
        "A b",
        0.3,
    )
    assert not Path("a").exists() and run("check", "out/custom").status == 0


def test_a_private_copy_starts_no_job_of_ci():
    jobs = YAML(typ="safe").load((ROOT / ".github/workflows/ci.yml").read_text(encoding="utf-8"))["jobs"]
    first = [job for job in jobs.values() if "needs" not in job]
    assert first and all("!github.event.repository.private" in job["if"] for job in first)
