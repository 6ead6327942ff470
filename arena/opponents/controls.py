"""What a computer player may see and do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from s2clientprotocol import query_pb2, raw_pb2, sc2api_pb2

from ...ontology.model import Ability
from ..data.arrays import ABILITIES, IS_WORKER, SUPPLY, ability_id
from ..observation import queries
from ..observation.view import ROW, View
from ..systems import mining

_INDEX = {a: i for i, a in enumerate(ABILITIES)}


class Controls:
    def __init__(self, game: Any, player: int) -> None:
        self._game, self._player = game, player
        self.terrain = game.state.map
        self.home: complex = self.terrain.starts[player - 1]
        self.starts: list[complex] = [s for s in self.terrain.starts if s != self.home]
        self.race: str = game.state.players[player].race

    def view(self) -> View:
        state = self._game.state
        u, v, p = state.units, state.visions[self._player], state.players[self._player]
        shown = np.zeros(len(u.alive), bool)
        shown[: len(v.seen)] = v.seen
        shown &= u.alive & ~u.hidden
        snaps = [s for s in v.snapshots if not shown[s]]
        hid = [s for s in v.shimmering if u.alive[s]]
        shown[snaps] = shown[hid] = True
        s = shown.nonzero()[0]
        r = np.zeros(len(s), ROW)
        r["slot"], r["display"] = s, 1
        r["alliance"] = np.where(u.owner[s] == p.id, 1, np.where(u.owner[s] == 16, 3, 4))
        for n in (
            "kind",
            "position",
            "health",
            "health_max",
            "shield",
            "energy",
            "powered",
            "addon",
        ):
            r[n] = getattr(u, n)[s]
        r["progress"] = 1 - u.work_left[s] / u.work_total[s]
        r["contents"] = u.contents[u.deposit[s]]
        r["cooldown"] = np.maximum(u.ready_at[s] - state.loop, 0)
        r["engaged"] = u.target[s]
        a, i = mining.harvesters(u, p.id)
        r["assigned"], r["ideal"], r["point"] = a[s], i[s], np.nan
        own = (r["alliance"] == 1).nonzero()[0]
        for row in own.tolist():
            x, slot = r[row], s.item(row)
            x["buffed"] = bool(u.stats[slot].buffs)
            if o := u.orders[slot]:
                x["orders"], x["ability"], x["target"] = (
                    len(o),
                    _INDEX.get(o[0].ability, 0),
                    o[0].target,
                )
                if o[0].point is not None:
                    x["point"] = o[0].point
                if len(o) > 1:
                    x["next_ability"] = _INDEX.get(o[1].ability, 0)
        for which, display in (snaps, 2), (hid, 3):
            at = s.searchsorted(which)
            r["display"][at] = display
            for n in ("health", "health_max", "shield", "energy", "contents"):
                r[n][at] = 0
        at = s.searchsorted(snaps)
        for k, n in enumerate(("kind", "progress", "position")):
            r[n][at] = [v.snapshots[x][k] for x in snaps]
        used, cap = state.supply(p)
        workers = int(SUPPLY[u.kind[u.of(p.id) & ~u.absorbed & IS_WORKER[u.kind]]].sum())
        return View(
            state.loop,
            int(p.minerals),
            int(p.vespene),
            int(used),
            int(cap),
            workers,
            p.upgrades,
            v.visible,
            r,
        )

    def command(
        self,
        ability_id: int,
        slots: Sequence[int],
        target: int = 0,
        point: complex | None = None,
        queue: bool = False,
    ) -> int:
        v = self._game.state.visions[self._player]
        c = raw_pb2.ActionRawUnitCommand(
            ability_id=ability_id,
            unit_tags=[v.known_tag(int(s)) for s in slots],
            queue_command=queue,
        )
        if target:
            c.target_unit_tag = v.known_tag(int(target))
        elif point is not None:
            c.target_world_space_pos.x, c.target_world_space_pos.y = point.real, point.imag
        return self._game.act(
            self._player, sc2api_pb2.Action(action_raw=raw_pb2.ActionRaw(unit_command=c))
        )

    def _ask(self, **q: Any) -> Any:
        return queries.answer(
            self._game.state,
            self._player,
            query_pb2.RequestQuery(ignore_resource_requirements=True, **q),
        )

    def first_site(self, ability: Ability, points: np.ndarray) -> complex | None:
        for p in points.tolist():
            if (
                self._ask(
                    placements=[
                        {
                            "ability_id": ability_id(ability.link),
                            "target_pos": {"x": p.real, "y": p.imag},
                        }
                    ]
                )
                .placements[0]
                .result
                == 1
            ):
                return p
        return None

    def distance(self, start: complex, end: complex) -> float:
        return (
            self._ask(
                pathing=[
                    {
                        "start_pos": {"x": start.real, "y": start.imag},
                        "end_pos": {"x": end.real, "y": end.imag},
                    }
                ]
            )
            .pathing[0]
            .distance
        )
