"""What the page hands out. Each gives a file's name and bytes."""

import threading

from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import dump
from ttt_gen.jobs import build, trials
from ttt_gen.plates.order import Order
from ttt_gen.system import archive, memory
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved

File = tuple[str, bytes]

_packing = threading.Lock()  # the PDF writer keeps global state


def config(resolved: Resolved) -> File:
    heading = "A ttt-models config. Build it with: ttt-models build FILE"
    return "my-set.yaml", dump.to_yaml(resolved.settings.values, heading).encode()


def print_set(resolved: Resolved, checked: Checked, order: Order, modeller: Modeller) -> File:
    """All that `build` would write."""
    with _packing:
        modeller.kernel.stop(finish=True)  # CadQuery and the pictures together would take over a gigabyte
        try:
            data = archive.pack(build.make(resolved, checked, build.Options(order=order), {}, Progress(quiet=True)))
        finally:
            memory.give_back()
            modeller.kernel.submit(tasks.load_cadquery)
    return f"{checked.design.prefix}.zip", data


def parts(checked: Checked, names: list[str]) -> File:
    files = {
        file.removeprefix("stl/"): checked.load(name).data
        for name, file in build.stl_names(checked.design).items()
        if name in names
    }
    return files.popitem() if len(files) == 1 else (f"{checked.design.prefix}-parts.zip", archive.pack(files))


def trial(design: Design, modeller: Modeller) -> File:
    quiet = Progress(quiet=True)
    return f"{design.prefix}.zip", archive.pack(trials.make(modeller.check(design, quiet), quiet))
