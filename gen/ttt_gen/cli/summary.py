"""What the commands say when they finish."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ttt_gen.cli.options import print_json
from ttt_gen.output import colour_advice, wording
from ttt_gen.plates.account import Account
from ttt_gen.stored.manifest import PROJECT
from ttt_gen.system import terminal
from ttt_gen.system.progress import Progress
from ttt_models.errors import Holed
from ttt_models.settings.own import OWN

if TYPE_CHECKING:
    from ttt_gen.cad.modeller import Modeller
    from ttt_gen.checks.report import Report
    from ttt_gen.jobs.build import Built
    from ttt_gen.jobs.compare import Change
    from ttt_gen.measure.body import Load


def table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  " + "   ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def settings(changes: Mapping[str, tuple[Any, Any]]) -> None:
    """From each one's old and new value."""
    table(
        [
            (key, wording.brief(new), "" if old in (new, None, "") else f"(was {wording.brief(old)})")
            for key, (old, new) in changes.items()
            if key != OWN.key
        ]
    )


def checks(report: Mapping[str, Any]) -> None:
    """From a report as the manifest holds it."""
    count = sum(not found.get("advice") for found in report["checks"])
    failed = sum(not found["passed"] for found in report["checks"])
    print(f"{failed} of {count} checks failed." if failed else f"All {count} checks passed.")
    for margin in report["margins"]:
        if margin["joint"] == report["tightest"] and not failed:
            print(f"Tightest joint: {margin['joint']}. It works with walls printed {wording.margin(margin)}.")
    if retired := report.get("not_estimated"):
        print(f"Not estimated again: the forces of {', '.join(retired)}. No margin that depended on them is given.")
    if shortfalls := report.get("shortfalls"):
        print(f"Some of its pieces are of an earlier design. {wording.gains(shortfalls)}")
    if report["small_parts"]:
        print(f"Small parts ({', '.join(report['small_parts'])}): a choking hazard, not for children under 3 years.")


def _filaments(plate: Mapping[str, Any], names: Mapping[str, str]) -> str:
    account = Account.as_printed(plate)
    amounts = colour_advice.amounts(account, names)
    if "project" in plate or account.has_tower:
        amounts = [f"{amount} in slot {each.slot}" for amount, each in zip(amounts, account.filaments, strict=True)]
    return ", ".join(amounts)


def _second_colours(records: Sequence[Mapping[str, Any]], names: Mapping[str, str]) -> None:
    if any("project" in plate for plate in records):
        apart = [plate["file"] for plate, _ in wording.plates(records) if "project" not in plate]
        print(
            f"Those are the slots of {PROJECT}" + (f", but for {', '.join(apart)}, which it lacks." if apart else ".")
        )
    for plate, _ in wording.plates(records):
        if "change" in plate:
            print(f"{plate['file']}: {colour_advice.change(Account.as_printed(plate), names)}")
    if changes := sum(plate.get("changes", 0) for plate in records):
        print(colour_advice.waste(changes))
    if any("second" in plate for plate in records):
        print("Not every slicer keeps a second colour by itself. The guide shows what to look for, and what to click.")


def _plates(records: Sequence[Mapping[str, Any]], speed: str, names: Mapping[str, str]) -> None:
    def cost(plates: Sequence[Mapping[str, Any]]) -> list[str]:
        if "sliced" not in plates[0]:
            return [f"about {wording.duration(sum(plate['estimated_seconds'] for plate in plates))}"]
        grams, seconds = (sum(plate["sliced"][key] for plate in plates) for key in ("grams", "seconds"))
        return [f"{grams:.1f} g", wording.duration(seconds)]

    rows = [
        [
            plate["file"],
            f"the first of {times} alike" if times > 1 else "",
            _filaments(plate, names),
            *cost([plate]),
            "supports on" if "supports" in plate else "skirt off" if "tight" in plate else "",
        ]
        for plate, times in wording.plates(records)
    ]
    if "sliced" in records[0]:
        print(f"Sliced by PrusaSlicer, at {speed} speeds:")
        rows.append(["total", "", "", *cost(records), ""])
    table(rows)
    _second_colours(records, names)


def built(result: "Built", out: Path, *, new_picture: bool) -> None:
    record, printer = result.manifest, result.manifest["settings"]["printer"]
    used = {role for part in record["parts"] for role in part["copies"]}
    colors = {role: f"{wording.role(role)}, {name}" for role, name in record["color_names"].items() if role in used}
    machine = f", for the {printer['name']}" if printer["name"] else ""
    print(f"{record['title']} {'is up to date in' if result.up_to_date else 'built in'} {out}{machine}\n")
    listed = wording.print_list(record)
    table(
        [["Print", *colors.values()], *([part["name"], *(n.get(role, "-") for role in colors)] for part, n in listed)]
    )
    grams = wording.grams(record["estimated_grams"], record["printer"]["material"]["name"])
    print(f"\n{wording.overall(record['sizes'], record['overall'])}. Estimated at {grams},")
    print(f"and {wording.print_time(record['estimated_seconds'], printer['speed'])}.")
    if each := wording.each_set(record):
        print(each)
    if record["plates"]:
        _plates(record["plates"], printer["speed"], record["color_names"])
    checks(record)
    if result.changed is not None:
        print(f"Changed since the last build: {', '.join(result.changed)}." if result.changed else "No part changed.")
    if new_picture and not result.up_to_date and "emblem.png" in record["files"]:
        print(f"Look at {terminal.command([out / 'emblem.png'])} before you print. It shows how your picture came out.")
    if "guide.html" in record["files"]:
        print(f"Next: open {terminal.command([out / 'guide.html'])}")


def kept(folder: Path | None) -> None:
    if folder:
        back = terminal.command(["ttt-models", "build", folder])
        print(f"The set that was here is kept in {folder}. To bring it back: {back}", file=sys.stderr)


def failures(report: "Report", load: "Load", *, picture: bool = True) -> str | None:
    """Print each failure, and give the path of a picture of the first."""
    for complaint in report.complaints:
        print(f"FAILED {complaint}", file=sys.stderr)
    if picture and not report.passed:
        with suppress(Exception):  # the failures above matter more than their picture
            from ttt_gen.pictures.failure import save

            if path := save(report, load):
                print(f"A picture of where: {path}", file=sys.stderr)
                return str(path)
    return None


@contextmanager
def working(*, as_json: bool = False, picture: bool = True) -> Iterator[tuple["Modeller", Progress]]:
    """A failed check ends the command, with status 1."""
    from ttt_gen.cad.modeller import ChecksFailed, Modeller

    try:
        with Progress() as progress, Modeller() as modeller:
            yield modeller, progress
    except Holed as error:
        from ttt_gen.pictures.failure import with_its_picture

        raise with_its_picture(error) from None
    except ChecksFailed as failed:
        path = failures(failed.checked.report, failed.checked.load, picture=picture)
        print("A check failed, so nothing was written.", file=sys.stderr)
        if as_json:
            print_json(failed.checked.report.to_json() | {"picture": path})
        raise typer.Exit(1) from None


def changes(found: Sequence["Change"]) -> None:
    print("Since the previous release:" if found else "No part has changed since the previous release.")
    for change in found:
        print(f"  {change.fit}: {change.part} {change.change}")
        if change.change == "changed":
            for label, misfits in (
                ("old one in the new", change.old_in_new),
                ("new one in the old", change.new_in_old),
            ):
                print(f"    the {label} set: " + (f"DOES NOT FIT ({misfits[0]})" if misfits else "fits"))
