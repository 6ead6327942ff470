"""The project's own rules: layers, generated files, and packaging."""

import ast
import os
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from driving import ROOT, play
from prolog_contract import prolog_contract
from reference import pages
from stubs import stubs

from sc2eis.arena.compiler.cache import machine_code
from sc2eis.ontology.techtree import shipped_tech_tree
from sc2eis.percepts.providers import GLOBAL_PROVIDERS, LOCAL_PROVIDERS
from sc2eis.proto import options_pb2, percepts_pb2
from sc2eis.proto.terms import CONDITIONS, PERCEPTS

MAY_IMPORT = {
    "proto": set(),
    "ontology": set(),
    "world": {"ontology"},
    "percepts": {"world", "ontology", "proto"},
    "actions": {"world", "ontology", "proto"},
    "managers": {"ontology", "proto"},
    "connector": {"proto", "ontology", "world", "percepts", "actions", "managers"},
    "client": {"proto"},
    "agents": {"client", "managers", "ontology", "proto"},
    "arena": {"ontology"},
    "viewer": {"client", "managers", "ontology", "proto"},
}
for upper in (
    "match",
    "batch",
    "learning",
    "platforms",
    "people",
    "competition",
    "classroom",
    "cli",
):
    MAY_IMPORT[upper] = set(MAY_IMPORT)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_the_layers_below_it(package):
    imported = {
        node.module.split(".")[0]
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level == len(path.relative_to(ROOT).parts)
    }
    assert imported <= MAY_IMPORT[package] | {"errors"}


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(("sc2eis", *path.relative_to(ROOT).with_suffix("").parts)): path
        for package in MAY_IMPORT
        for path in (ROOT / package).rglob("*.py")
    }

    def imported(name):
        for node in ast.walk(ast.parse(modules[name].read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                yield from {base, *(f"{base}.{each.name}" for each in node.names)} & modules.keys()

    graph = {name: set(imported(name)) for name in modules}
    assert "sc2eis.match.plan" in graph["sc2eis.match.match"]
    TopologicalSorter(graph).prepare()  # raises with the circle


@pytest.mark.parametrize("generate", [stubs, prolog_contract, pages])
def test_generated_files_are_current(generate):
    stale = [
        path.name for path, text in generate().items() if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "run `python dev.py generate`"


def test_every_declaration_is_used():
    messages = percepts_pb2.DESCRIPTOR.message_types_by_name.values()
    scoped = {m.name for m in messages if m.GetOptions().HasExtension(options_pb2.scope)}
    assert scoped == {p.message_class.__name__ for p in PERCEPTS.values()}, "see Percept's oneof"
    assert all(p.arguments for p in PERCEPTS.values()), "a percept needs an argument"
    assert {p.name for p in {*PERCEPTS.values()} - {*GLOBAL_PROVIDERS, *LOCAL_PROVIDERS}} == {
        "self",
        "actionFailed",
    }
    tree = shipped_tech_tree()
    assert {*tree.buffs.values(), *(unit.mode for unit in tree.units.values() if unit.mode)} <= {
        *CONDITIONS
    }


@pytest.mark.slow
def test_a_copy_that_pip_builds_from_git_plays_outside_the_checkout(tmp_path):
    def run(*command, **options):
        return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout

    copy, site = tmp_path / "copy", tmp_path / "site"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    pip = (sys.executable, "-m", "pip")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *step, cwd=copy)
    run(*pip, "wheel", "--no-deps", "-w", tmp_path, f"git+{copy.as_uri()}")
    run(*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    # The code's name is a digest of the sources, so it serves only if they are all there.
    compiled = site / "sc2eis" / "arena" / "__pycache__"
    compiled.mkdir(exist_ok=True)
    shutil.copy(machine_code(), compiled)
    bot = shutil.move(copy / "examples" / "terran", tmp_path / "bot")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert run(sys.executable, "-c", "import sc2eis; print(sc2eis.__file__)", **options).startswith(
        str(site)
    )
    assert play(bot, "--minutes", "1", **options)["units"]["supplyDepot"] >= 1
