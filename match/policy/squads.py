"""Shows a whole game to a policy as the small battles that it was trained on."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...arena.battles.battle import ATTACKING, HEALING, MOVING, STOPPING, Army
from ...arena.battles.features import describe
from ...arena.battles.intents import first_masked, intend
from ...arena.battles.layout import Layout
from ...client import Entity, Team
from ...errors import UserError
from ...ontology.names import unit_kinds
from ...ontology.techtree import shipped_type
from ...proto.actions_pb2 import AbilityOnUnit, Attack, AttackMove, Move, Stop
from ...proto.environment_pb2 import Report
from ...proto.percepts_pb2 import Combatant, Map

_TARGET = re.compile(r"at\(\s*(\d{1,3})(?:\.\d+)?\s*,\s*(\d{1,3})(?:\.\d+)?\s*\)")
_NEAR = 4  # cells from the target, within which a unit has arrived


def _places(units: Sequence[Combatant]) -> np.ndarray:
    return np.array([complex(unit.fine_x, unit.fine_y) for unit in units], complex) / 100


def _planes(type_: str) -> set[str]:
    """What a type can hit. One that only the running game knows may try."""
    return {w.targets for w in shipped_type(type_).weapons} if type_ in unit_kinds() else {"any"}


class Squads:
    """`choose` takes a squad's observations and masks, and gives its actions."""

    def __init__(self, layout: Layout, choose: Callable[[np.ndarray, np.ndarray], Any]) -> None:
        self._layout, self._choose, self._due = layout, choose, 0
        (self._battle,), self._views = layout.battles(1)
        self._battle.abilities[:] = [1 + each for each in (STOPPING, MOVING, ATTACKING, HEALING)]
        self._roles = {type_: role for role, type_ in enumerate(layout.types)}
        self._sight = self._battle.field("roles")["sight"].max()
        self._has_objected = False

    def act(self, team: Team, entities: Sequence[Entity]) -> None:
        """Call it in each frame. Those who see no enemy attack the posted `target`, at(X, Y)."""
        if team.frame.loop < self._due or not entities:
            return
        self._due, size = team.frame.loop + self._layout.step_mul, team.one(Map)
        self._battle.size = self._battle.extent = complex(size.width, size.height)
        ids, units = {each.id for each in entities}, sorted(team.all(Combatant), key=lambda u: u.id)
        own = [unit for unit in units if unit.id in ids]
        planes = set[str]().union(*(_planes(type_) for type_ in {unit.type for unit in own}))
        foes = [u for u in units if u.hostile and {"any", "air" if u.flying else "ground"} & planes]
        here, there = _places(own), _places(foes)
        is_engaged = abs(here[:, None] - there).min(1, initial=np.inf) < self._sight
        for squad in self._squads(here, np.flatnonzero(is_engaged)):
            middle = here[squad].mean()
            nearest = np.sort(abs(there - middle).argsort(kind="stable")[: self._layout.enemies])
            way = there[nearest].mean() - middle
            self._battle.east = way / abs(way) if way else 1  # where the enemy was in training
            self._fight(team, [own[each] for each in squad], [foes[each] for each in nearest])
        posted = team.posted.get("target", "")
        if target := _TARGET.fullmatch(posted):
            x, y = map(int, target.groups())
            for index in np.flatnonzero(~is_engaged & (abs(here - complex(x, y)) > _NEAR)):
                team.entities[own[index].id].act(AttackMove(x=x, y=y))
        elif posted and not self._has_objected:
            text = f"The policy cannot go to the target {posted}: post at(X, Y), with a cell."
            team.reply.reports.add(entity=entities[0].id, kind=Report.ERROR, text=text)
            print(text, file=sys.stderr, flush=True)
            self._has_objected = True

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
