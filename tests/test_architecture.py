import ast
import re
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib import metadata
from types import SimpleNamespace

import pytest

from support import ROOT, resolved
from ttt_gen.system import about
from ttt_models.sets import games
from ttt_models.settings.schema import PLAYERS

LAYERS = {  # from the bottom up
    "ttt_models": [
        "errors",
        "files",
        "languages",
        "geometry",
        "physics",
        "settings",
        "pictures",
        "description",
        "coupon",
        "sets",
        "reading",
        "tuning",
        "spare_parts",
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
    """Each module, and each name in it, as that may be a package's module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def strings(tree):
    """Any but docstrings."""
    said = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and id(node) not in said)
    return [node.value for node in constants if isinstance(node.value, str)]


@cache
def words_of_the_sets():
    """A pattern for any set, part or setting of one's own, and the colours and sections, which are plain words."""
    designs = [resolved(None, f"set={name}").design() for name in games()]
    keys = {field.key for game in games().values() for field in game.fields if "." in field.key}
    sections = {key.partition(".")[0] for key in keys} - {"fits", "colors", "card"}  # which every set has
    parts = {part.name for design in designs for part in design.parts if "-" in part.name or part.variant_of}
    anywhere = "|".join(map(re.escape, [*games(), *parts, *keys, *PLAYERS.values()]))
    return rf"\b({anywhere})\b", {
        *(role for each in designs for role in each.roles),
        *(f"{each}." for each in sections),
    }


def leaks(texts):
    anywhere, alone = words_of_the_sets()
    return [text for text in texts if text in alone or re.search(anywhere, text)]


def test_the_generator_knows_no_set():
    for path, tree in sources("gen").items():
        frozen = path.name == "format1.py"  # it must know the sets of its day, and nothing of today's
        assert frozen or not leaks(strings(tree)), path
        assert not [module for module in imports(tree) if module.startswith("ttt_models.sets")], path
    for path in (ROOT / "gen").rglob("templates/*"):
        text = path.read_text(encoding="utf-8")
        assert not leaks([*text.splitlines(), *re.findall(r'(?<!class=)"([\w.]+)"', text)]), path


@pytest.mark.parametrize("leak", ['colors["case"]', 'f"{n} for player1"', '("lid.", "card.")', '"turn off lid.inlay"'])
def test_a_set_s_name_is_found_in_part_of_a_string(leak):
    assert leaks(strings(ast.parse(f"x = {leak}")))


def test_the_models_never_import_the_generator():
    assert not [
        module for tree in sources("models").values() for module in imports(tree) if module.startswith("ttt_gen")
    ]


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
    owners = metadata.packages_distributions()
    for module in used - set(sys.stdlib_module_names) - {"ttt_gen", "ttt_models"}:
        assert declared & set(map(plain, owners.get(module, [module]))), module


@pytest.mark.parametrize(("library", "counts"), [("networkx", True), ("cadquery-ocp", True), ("nicegui", False)])
def test_a_library_s_version_is_in_the_fingerprint_unless_it_is_only_the_customiser_s(monkeypatch, library, counts):
    real, upgraded = metadata.distribution, SimpleNamespace(read_text=lambda _: "Version: 99")
    before = about.program.__wrapped__()
    monkeypatch.setattr(metadata, "distribution", lambda name: upgraded if name == library else real(name))
    assert (about.program.__wrapped__() != before) == counts


def own_imports():
    """Each module of both packages, and those that it imports anywhere, even for types."""
    trees = {
        ".".join(path.relative_to(ROOT / folder).with_suffix("").parts): tree
        for folder in ("gen", "models")
        for path, tree in sources(folder).items()
    }

    def meant(tree):
        """A package stands for its __init__. Those at the top only name their library."""
        return {name for module in imports(tree) for name in (module, f"{module}.__init__") if "." in module}

    def own_package(module):
        return f"{module.rpartition('.')[0]}.__init__"

    return {module: meant(tree) & trees.keys() - {own_package(module)} for module, tree in trees.items()}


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
