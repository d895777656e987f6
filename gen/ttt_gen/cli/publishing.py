"""Commands that make files for other people."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ttt_gen.cli import summary
from ttt_gen.cli.options import (
    Config,
    Json,
    OutOption,
    at_home,
    print_json,
    resolved,
    warn,
    with_flags,
)
from ttt_gen.jobs.request import Request
from ttt_gen.output import folder


@with_flags
def release(
    config: Config = None,
    out: OutOption = Path("out/release"),
    previous: Annotated[
        Path | None, typer.Option(metavar="ZIP", callback=at_home, help="An earlier release to compare with.")
    ] = None,
    tag: Annotated[
        str | None, typer.Option(metavar="vX.Y.Z", help="Refuse unless this names the package's version.")
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="WORD", help="Goes in the zip's name, to tell sets apart.")
    ] = None,
    *,
    flags: Request,
    as_json: Json = False,
) -> None:
    """Write one zip with the set in three fits, and its SHA256SUMS."""
    settings = resolved(config, flags)
    from ttt_gen.jobs import compare
    from ttt_gen.jobs import release as releasing
    from ttt_gen.stored.opening import open_sets

    if tag is not None:
        releasing.require_tag(tag)
    place, name, fits = folder.OutputFolder(out), releasing.name(settings, label), releasing.fits(settings)
    place.claim_or_keep([name, releasing.SUMS])  # before the slow work
    earlier = compare.paired(open_sets(previous), settings.design().prefix, fits.made) if previous else None
    with summary.working(as_json=as_json) as (modeller, progress):
        made = releasing.make(fits, name, earlier, modeller, progress)
    kept, changes = releasing.write(place, name, made.data), made.changes
    if as_json:
        records = None if changes is None else [asdict(change) for change in changes]
        print_json({"passed": True, "zip": str(out / name), "changes": records, "kept": kept and str(kept)})
        return
    print(f"Wrote {out / name} and {releasing.SUMS}. Every check passed in each fit: {', '.join(made.sets)}.")
    for line in fits.left_out.values():
        print(line)
    if kept:
        print(f"A different zip had that name. It is kept as {kept}")
    if changes is not None:
        summary.changes(changes)


def site(out: OutOption = Path("out/site")) -> None:
    """Write the download site: every preset, at every number of the coupon."""
    from ttt_gen.jobs import site as publishing

    place = folder.OutputFolder(out, index=publishing.INDEX)
    place.claim(["index.html", publishing.INDEX])  # before the slow work
    with summary.working() as (modeller, progress):
        files = publishing.make(modeller, progress)
    with place.locked():
        warn(folder.kept_warnings(place.commit(files, place.stale(files))))
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files)} files, {size:.0f} MB. Every check passed. Open {out / 'index.html'}")
