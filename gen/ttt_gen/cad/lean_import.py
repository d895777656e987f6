"""Loading CadQuery without the libraries for its viewer, DXF files and constraint solvers.

No part uses those, and they take half of its time to load. Only the CAD process does this: a maker's script gets the
whole of CadQuery.
"""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

UNUSED = ("vtk", "vtkmodules", "ezdxf", "casadi", "nlopt")


class _Hollow(type):
    """A class that has every attribute, so that it can stand in CadQuery's annotations and default arguments."""

    def __getattr__(cls, name: str) -> "_Hollow":
        return _hollow(name)


def _hollow(name: str) -> _Hollow:
    if name.startswith("__"):  # the import system's own questions
        raise AttributeError(name)
    return _Hollow(name, (), {})


class _StandIns(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.partition(".")[0] in UNUSED else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _hollow


def load() -> None:
    gc.disable()  # nothing that an import makes is garbage
    try:
        import_module("OCP")  # first, as it may need VTK's own binaries
        sys.meta_path.insert(0, _StandIns())
        import_module("cadquery")
    finally:
        gc.freeze()
        gc.enable()
