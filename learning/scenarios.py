"""From the name of an environment to its scenario."""

import re
from os import PathLike, fspath

from ..arena.data.arrays import KINDS
from ..arena.data.tables import rules
from ..match.scenario.model import Scenario, load_scenario
from ..match.scenario.shipped import SHIPPED, scenario_file
from ..ontology.model import HEALER
from ..ontology.names import suggestion
from ..ontology.techtree import shipped_type
from .errors import LearningError

SCENARIOS = tuple(SHIPPED)
Name = str | PathLike[str]


def scenario_named(name: Name) -> Scenario:
    """Also takes EPyMARL's names for SMACv2, such as terran_5_vs_5."""
    if sized := re.fullmatch(r"(terran|protoss|zerg)_(\d{1,4})_vs_(\d{1,4})", fspath(name)):
        return resized(load_scenario(SHIPPED[f"10gen_{sized[1]}"]), int(sized[2]), int(sized[3]))
    if not (path := scenario_file(name)).is_file():
        close = suggestion(fspath(name), SCENARIOS)
        remedy = f"Did you mean {close}?" if close else f"Give one of {', '.join(SCENARIOS)}."
        raise LearningError(f"{fspath(name)!r} is neither a scenario's name nor a file. {remedy}")
    scenario = load_scenario(path)
    if scenario.start:
        raise scenario.mistake("an environment cannot start from a recording", "remove it", "start")
    if scenario.against.lower() != "idle":
        remedy = "remove this line, and give enemy_attacks or hunt"
        raise scenario.mistake("an environment has no such opponent", remedy, "against")
    for side in "own", "enemy":
        if scenario.types_of(side) == (HEALER,):
            raise scenario.mistake(
                f"the {side} army has lost from the start", "add a fighter", "units"
            )
    for atom in scenario.types_of("enemy"):
        if rules().kinds[KINDS[shipped_type(atom).name]].cloaked:
            key = "random_units" if scenario.random_units else "units"
            raise scenario.mistake(f"no learner could see an enemy {atom}", "leave it out", key)
    return scenario


def resized(scenario: Scenario, own: int | None, enemy: int | None) -> Scenario:
    if own is None and enemy is None:
        return scenario
    if not (table := scenario.random_units):
        raise LearningError(f"{scenario.name} has no random units, whose number could be given.")
    sizes = {
        "own": table.own if own is None else own,
        "enemy": table.enemy if enemy is None else enemy,
    }
    return scenario.model_copy(update={"random_units": table.model_copy(update=sizes)})
