"""How the host's Prolog files depend on each other."""

import re
from graphlib import TopologicalSorter

from driving import ROOT

AGENTS = ROOT / "agents"
TEXTS = {path: path.read_text(encoding="utf-8") for path in AGENTS.rglob("*.pl")}
MODULES = {re.search(r":- module\((\w+)", text)[1]: path for path, text in TEXTS.items()}


def imports(path):
    names = re.findall(r"^:- (?:use_module|reexport)\((?!library)'?([\w./]+)", TEXTS[path], re.M)
    return {(path.parent / f"{name}.pl").resolve() for name in names}


def test_no_files_import_each_other_in_a_circle():
    graph = {path: imports(path) for path in TEXTS}
    assert MODULES["sc2eis_scheduler"] in graph[MODULES["sc2eis_host"]]
    TopologicalSorter(graph).prepare()  # raises with the circle


def test_a_file_names_only_modules_that_it_imports_and_what_they_offer():
    strays = []
    for path, text in TEXTS.items():
        for module, name in re.findall(r"\b(sc2eis_\w+):([a-z]\w*)?", text):
            other = MODULES.get(module, path)  # sc2eis_facts has no file
            if other == path or module == "sc2eis_records":  # whose hooks come with its macros
                continue
            exports = TEXTS[other].partition(").")[0]
            if other not in imports(path) or (name and f" {name}/" not in exports):
                strays.append(f"{path.name}: {module}:{name}")
    assert not strays


def test_the_runtime_does_not_know_of_goal():
    outside = [path for path in TEXTS if AGENTS / "goal" not in path.parents]
    pattern = r"sc2eis_goal_|goal/[a-z]|GOAL|(feature|dialect)\(\w+, goal\)"
    assert [path.name for path in outside if re.search(pattern, TEXTS[path])] == []
