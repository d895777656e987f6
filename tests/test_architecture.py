import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

import pytest

from support import ROOT, resolved
from ttt_models.sets import games

LAYERS = {  # from the bottom up
    "ttt_models": [
        "errors",
        "mark",
        "scratch",
        "geometry",
        "physics",
        "settings",
        "pictures",
        "description",
        "reading",
        "tuning",
        "coupon",
        "sets",
        "sections",
        "library",
        "__init__",
    ],
    "ttt_gen": [
        "system",
        "config",
        "printers",
        "measure",
        "checks",
        "cad",
        "stored",
        "pictures",
        "plates",
        "output",
        "jobs",
        "serve",
        "cli",
        "library",
        "__main__",
        "__init__",
    ],
}


def sources(folder):
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / folder).rglob("*.py")}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from [node.module] if isinstance(node, ast.ImportFrom) else (alias.name for alias in node.names)


def test_the_generator_knows_no_set_and_no_part():
    parts = {part.name for name in games() for part in resolved(None, f"set={name}").design().parts}
    names = {*games(), *parts} - {"x", "o"}
    for path, tree in sources("gen").items():
        frozen = path.name == "format1.py"  # it must know the sets of its day, and nothing of today's
        assert frozen or not {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & names, path
        assert not [module for module in imports(tree) if module.startswith("ttt_models.sets.")], path


def test_the_models_never_import_the_generator():
    assert not [
        module for tree in sources("models").values() for module in imports(tree) if module.startswith("ttt_gen")
    ]


def test_the_generator_names_no_sets_own_setting():
    own = {field.key for game in games().values() for field in game.fields} - {"scale"}
    for path, tree in sources("gen").items():
        assert not {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & own, path


def test_reading_settings_does_not_depend_on_reading_printers():
    assert not [
        module for tree in sources("gen/ttt_gen/config").values() for module in imports(tree) if "printers" in module
    ]


def test_every_imported_library_is_declared():
    def plain(name):
        return re.sub(r"[-_.]", "", re.match(r"[\w.-]+", name)[0]).lower()

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(plain, project["dependencies"] + project["optional-dependencies"]["serve"]))
    used = {
        module.split(".")[0]
        for folder in ("gen", "models")
        for tree in sources(folder).values()
        for module in imports(tree)
    }
    owners = packages_distributions()
    for module in used - set(sys.stdlib_module_names) - {"ttt_gen", "ttt_models"}:
        assert declared & set(map(plain, owners.get(module, [module]))), module


def own_imports():
    """Each module of both packages, and those that it imports anywhere, even for types."""
    trees = {
        ".".join(path.relative_to(ROOT / folder).with_suffix("").parts): tree
        for folder in ("gen", "models")
        for path, tree in sources(folder).items()
    }

    def named(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))

    return {module: set(named(tree)) & trees.keys() for module, tree in trees.items()}


def test_files_import_in_no_circle():
    assert len(list(TopologicalSorter(own_imports()).static_order())) > 100


@pytest.mark.parametrize("package", LAYERS)
def test_no_file_imports_from_a_higher_layer(package):
    def layer(module):
        return LAYERS[package].index(module.split(".")[1])

    upward = [
        (module, other)
        for module, others in own_imports().items()
        for other in others
        if module.startswith(package) and other.startswith(package) and layer(other) > layer(module)
    ]
    assert not upward
