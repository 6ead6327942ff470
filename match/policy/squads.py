"""Shows a whole game to a policy as the small battles that it was trained on."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...arena.battles.battle import ATTACKING, HEALING, MOVING, STOPPING, Army
from ...arena.battles.features import describe
from ...arena.battles.intents import first_masked, intend
from ...arena.battles.layout import Layout
from ...client import Entity, Team
from ...errors import UserError
from ...ontology.techtree import shipped_type
from ...proto.actions_pb2 import AbilityOnUnit, Attack, AttackMove, Move, Stop
from ...proto.percepts_pb2 import Combatant, Map

_TARGET = re.compile(r"at\(\s*(\d{1,3})\s*,\s*(\d{1,3})\s*\)")
_NEAR = 4  # cells from the target, within which a unit has arrived


def _places(units: Sequence[Combatant]) -> np.ndarray:
    return np.array([complex(unit.fine_x, unit.fine_y) for unit in units], complex) / 100


class Squads:
    """`choose` takes a squad's observations and masks, and gives its actions."""

    def __init__(self, layout: Layout, choose: Callable[[np.ndarray, np.ndarray], Any]) -> None:
        self._layout, self._choose, self._due = layout, choose, 0
        (self._battle,), self._views = layout.battles(1)
        self._battle.abilities[:] = [1 + each for each in (STOPPING, MOVING, ATTACKING, HEALING)]
        self._roles = {type_: role for role, type_ in enumerate(layout.types)}
        self._sight = self._battle.field("roles")["sight"].max()
        weapons = [weapon for own in layout.ally_types for weapon in shipped_type(own).weapons]
        self._planes = {weapon.targets for weapon in weapons}

    def act(self, team: Team, entities: Sequence[Entity]) -> None:
        """Call it in each frame. Those who see no enemy attack the posted `target`, at(X, Y)."""
        if team.frame.loop < self._due or not entities:
            return
        self._due, size = team.frame.loop + self._layout.step_mul, team.one(Map)
        self._battle.size = self._battle.extent = complex(size.width, size.height)
        ids, units = {each.id for each in entities}, sorted(team.all(Combatant), key=lambda u: u.id)
        own, foes = [u for u in units if u.id in ids], [u for u in units if self._can_hit(u)]
        here, there = _places(own), _places(foes)
        is_engaged = abs(here[:, None] - there).min(1, initial=np.inf) < self._sight
        for squad in self._squads(here, np.flatnonzero(is_engaged)):
            middle = here[squad].mean()
            nearest = np.sort(abs(there - middle).argsort(kind="stable")[: self._layout.enemies])
            way = there[nearest].mean() - middle
            self._battle.east = way / abs(way) if way else 1  # where the enemy was in training
            self._fight(team, [own[each] for each in squad], [foes[each] for each in nearest])
        if target := _TARGET.fullmatch(team.posted.get("target", "")):
            x, y = map(int, target.groups())
            for index in np.flatnonzero(~is_engaged & (abs(here - complex(x, y)) > _NEAR)):
                team.entities[own[index].id].act(AttackMove(x=x, y=y))

    def _can_hit(self, unit: Combatant) -> bool:
        return unit.hostile and bool({"any", "air" if unit.flying else "ground"} & self._planes)

    def _squads(self, places: np.ndarray, left: np.ndarray) -> Iterator[np.ndarray]:
        """The oldest unit that is left, with those nearest to it."""
        while len(left):
            distances = abs(places[left] - places[left[0]])
            nearest = distances.argsort(kind="stable")[: self._layout.allies]
            chosen = np.sort(nearest[distances[nearest] < self._sight])
            yield left[chosen]
            left = np.delete(left, chosen)

    def _fight(self, team: Team, squad: list[Combatant], foes: list[Combatant]) -> None:
        battle, views = self._battle, self._views
        squad.sort(key=self._role)
        self._fill(battle.allies, squad)
        self._fill(battle.enemies, sorted(foes, key=self._role))
        describe(battle)
        views.actions[0] = self._choose(views.observations[0].copy(), views.masks[0].copy())
        if (agent := first_masked(battle)) >= 0:
            raise UserError(f"The policy chose action {views.actions[0, agent]}, which is masked.")
        intend(battle)
        for unit, intent in zip(squad, battle.field("intents").tolist(), strict=False):
            ability, target, _, point = intent
            actions = {
                STOPPING: Stop(),
                MOVING: Move(x=int(point.real), y=int(point.imag)),
                ATTACKING: Attack(id=target),
                HEALING: AbilityOnUnit(name="heal", id=target),
            }
            team.entities[unit.id].act(actions[ability - 1])

    def _role(self, unit: Combatant) -> int:
        return self._roles.get(unit.type, len(self._roles))

    def _fill(self, army: Army, units: list[Combatant]) -> None:
        """The places that are left over count as dead."""
        fighters = army.field("fighters")[: army.count]
        fighters["health"], fighters["health_max"], fighters["shield_max"] = 0, 100, 100
        present = fighters[: len(units)]
        present["tag"], present["role"] = [unit.id for unit in units], [*map(self._role, units)]
        present["position"] = _places(units)
        present["health"] = [max(1, unit.health_share) for unit in units]
        present["shield"] = [unit.shield_share for unit in units]
