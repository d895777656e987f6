"""What the page hands out."""

import json
import threading
from collections.abc import Mapping
from typing import Any

from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import dump
from ttt_gen.jobs import build, reprint, trials
from ttt_gen.jobs.planner import Plan
from ttt_gen.plates.order import Order
from ttt_gen.system import archive, memory
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.own import OWN

File = tuple[str, bytes]
Files = dict[str, bytes]

OTHER_SETS = "# Kept for the other sets: "

_packing = threading.Lock()  # the PDF writer keeps global state


def config(resolved: Resolved, for_other_sets: Mapping[str, Any]) -> File:
    """A config holds one set. What was chosen for another goes in a comment, which only the page reads."""
    if resolved.settings[OWN]:
        raise UserError("This set has shapes of its maker's own. Download the print set, which holds them.")
    heading = "A ttt-models config. Build it with: ttt-models build FILE"
    rest = f"{OTHER_SETS}{json.dumps(for_other_sets)}\n" if for_other_sets else ""
    return "my-set.yaml", (dump.to_yaml(resolved.settings.values, heading) + rest).encode()


def print_set(resolved: Resolved, today: Checked, renewal: Plan | None, order: Order, modeller: Modeller) -> Files:
    """All that `build` would write or, for a set that has been printed, all that `reprint` would."""
    options, quiet = build.Options(order=order), Progress(quiet=True)
    with _packing:
        modeller.kernel.stop(finish=True)  # CadQuery and the pictures together would take over a gigabyte
        try:
            return (
                reprint.files(renewal, options, modeller, quiet)
                if renewal
                else build.make(resolved, today, options, quiet)
            )
        finally:
            memory.give_back()
            modeller.kernel.submit(tasks.load_cadquery)


def bare_set(resolved: Resolved, checked: Checked) -> Files:
    """Enough to remember it by."""
    return build.make(resolved, checked, build.Options(only_stl=True), Progress(quiet=True))


def trial(design: Design, modeller: Modeller) -> File:
    quiet = Progress(quiet=True)
    return f"{design.prefix}.zip", archive.pack(trials.make(modeller.check(design, quiet), quiet))
