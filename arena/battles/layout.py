"""The shape of a battle's observations and actions, which a trained policy depends on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...ontology.model import HEALER
from ...ontology.techtree import shipped_tech_tree, shipped_type
from ..data.arrays import KINDS
from .battle import FIRST_TARGET, MOST_FIGHTERS, MOST_TYPES, Battle
from .features import describe

# SMAC's figures.
_SIGHT, _RANGE, _LEAST_RANGE, _HEALING_RANGE = 9, 6, 2, 4
_USUAL_CHARGE = 15
_CHARGES = {
    "marauder": 25, "medivac": 200, "stalker": 35, "zealot": 22, "colossus": 24, "hydralisk": 10,
    "zergling": 11, "baneling": 1,
}  # fmt: skip


class Views(NamedTuple):
    """Of some battles' memory, which each step overwrites."""

    observations: np.ndarray  # by battle, agent and feature
    states: np.ndarray
    masks: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray
    endings: np.ndarray


@dataclass(frozen=True)
class Layout:
    allies: int
    enemies: int
    ally_types: tuple[str, ...]
    enemy_types: tuple[str, ...]
    step_mul: int = 8
    move_amount: float = 2
    use_unit_ranges: bool = False
    obs_own_pos: bool = False
    state_last_action: bool = True

    def __post_init__(self) -> None:
        if not all(0 < count <= MOST_FIGHTERS for count in (self.allies, self.enemies)):
            raise ValueError(f"each side needs from 1 to {MOST_FIGHTERS} units")
        if not 0 < len(self.types) <= MOST_TYPES:
            raise ValueError(f"it needs from 1 to {MOST_TYPES} types of unit")
        if unknown := {*self.types} - {unit.atom for unit in shipped_tech_tree().types()}:
            raise ValueError(f"{min(unknown)} is not a unit type")
        if not (0 < self.step_mul <= 1000 and 0 < self.move_amount <= 100):
            raise ValueError("step_mul is from 1 to 1000, and move_amount above 0 and up to 100")

    @cached_property
    def types(self) -> tuple[str, ...]:
        """A fighter's role is its type's index here."""
        return tuple(dict.fromkeys(self.ally_types + self.enemy_types))

    @cached_property
    def action_count(self) -> int:
        return FIRST_TARGET + max(self.enemies, self.allies * (HEALER in self.ally_types))

    @cached_property
    def observation_size(self) -> int:
        return self.battles(1)[1].observations.shape[-1]

    def battles(self, count: int) -> tuple[list[Battle], Views]:
        memory = Battle.zeros(count)
        battles = [Battle(memory[index, ...]) for index in range(count)]
        for battle in battles:
            self._set_up(battle)

        def by_agent(values: np.ndarray, size: int) -> np.ndarray:
            return values[:, :size].reshape(count, self.allies, -1)

        return battles, Views(
            by_agent(memory["observations"]["data"], battles[0].observations.size),
            memory["state"]["data"][:, : battles[0].state.size],
            by_agent(memory["masks"], self.allies * self.action_count).view(np.int8),
            memory["actions"][:, : self.allies],
            memory["reward"],
            memory["ending"],
        )

    def _set_up(self, battle: Battle) -> None:
        for name in "step_mul", "move_amount", "obs_own_pos", "state_last_action", "action_count":
            setattr(battle, name, getattr(self, name))
        battle.player, battle.east = 1, 1
        is_mixed = max(len(self.ally_types), len(self.enemy_types)) > 1
        battle.type_bits = len(self.types) * is_mixed
        for army, count, types in (
            (battle.allies, self.allies, self.ally_types),
            (battle.enemies, self.enemies, self.enemy_types),
        ):
            army.count, army.has_shields = count, any(shipped_type(atom).shields for atom in types)
        roles = battle.field("roles")
        roles["sight"], roles["range"], roles["full_charge"] = _SIGHT, _RANGE, _USUAL_CHARGE
        for role, unit in zip(roles, map(shipped_type, self.types), strict=False):
            role["kind"], role["heals"] = KINDS[unit.name], unit.atom == HEALER
            role["hits_air"] = any(weapon.targets != "ground" for weapon in unit.weapons)
            role["full_charge"] = _CHARGES.get(unit.atom, _USUAL_CHARGE)
            if self.use_unit_ranges:
                reach = max((weapon.range for weapon in unit.weapons), default=0)
                role["range"] = _HEALING_RANGE if role["heals"] else max(reach, _LEAST_RANGE)
                role["sight"] = unit.sight
        describe(battle)  # which gives the vectors their sizes
