"""Where a set came from, and so where its guide can send its owner."""

import os
from dataclasses import dataclass
from typing import Literal

WITH_TEAMS = "plates-with-teams"  # a folder of a download from the site


@dataclass(frozen=True, kw_only=True)
class Origin:
    download: Literal["", "release", "site"] = ""  # it has none if it was built for her
    has_spares: bool = False  # for this very set
    takes_teams: bool = False  # the site's, and so it has the folder for them
    zip_name: str = ""  # of its files, if the guide is being read on the site


@dataclass(frozen=True, kw_only=True)
class Links:
    repository: str
    site: str
    report: str
    form: str


def on_github() -> Links | None:
    """In a copy of the project, TTT_MODELS_HOME names the original. The form is the copy's own."""
    server, here = (os.environ.get(f"GITHUB_{name}", "") for name in ("SERVER_URL", "REPOSITORY"))
    if not (server and here):
        return None
    home = os.environ.get("TTT_MODELS_HOME") or here
    owner, _, name = home.partition("/")
    host = f"{owner.lower()}.github.io"
    return Links(
        repository=f"{server}/{home}",
        site=f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/",
        report=f"{server}/{home}/issues/new?template=print-report.yml",
        form=f"{server}/{here}/actions/workflows/custom-set.yml",
    )
