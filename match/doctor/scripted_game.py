"""A game that a script plays through the connector's own parts, with no agents."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from google.protobuf.message import Message
from s2clientprotocol import common_pb2, debug_pb2, raw_pb2, sc2api_pb2

from ...actions.corrections_from_game import Corrections
from ...actions.dispatch import Dispatcher
from ...actions.refusal import Refused
from ...connector.game.game import Game
from ...connector.game.queries import (
    ask_for_corrections,
    ask_for_grid,
    ask_for_percepts,
    ask_for_sites,
)
from ...errors import UserError
from ...ontology.model import LOOPS_PER_SECOND
from ...proto.terms import DECLARATION_OF, ActionTerm
from ...world.units import Point, Unit
from ...world.world import World

T = TypeVar("T")
Check = Callable[["Trial"], Awaitable[None]]
CHECKS: dict[str, Check] = {}  # by what each shows to hold


def check(claim: str) -> Callable[[Check], Check]:
    return lambda function: CHECKS.setdefault(claim, function)


class Untrue(Exception):
    """Its text says what happened instead."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Untrue(otherwise)


class Trial:
    def __init__(
        self,
        game: Game,
        data: sc2api_pb2.ResponseData,
        info: sc2api_pb2.ResponseGameInfo,
        first: sc2api_pb2.ResponseObservation,
    ) -> None:
        self.game, self.data, self.info, self.seen = game, data, info, first
        self.world = world = World(data, info, first)
        self.dispatcher = Dispatcher(world, managers=0)
        self.planner = self.dispatcher.commander.planner
        self._corrections = Corrections(world, self.dispatcher.commander.capabilities)
        self._lasting = set(world.own)
        if not world.town_halls() or len(world.terrain.bases) < 4:
            raise UserError(
                f"{info.map_name} is no map for a whole game. Name a ladder map with --map."
            )
        self.hall = world.town_halls()[0]
        self.worker = next(unit for unit in world.own.values() if unit.type.group == "worker")
        self.tried: set[str] = set()  # the fields of the actions

    def act(self, unit: Unit, message: Message, queued: bool = False) -> None:
        declaration = DECLARATION_OF[type(message)]
        action = ActionTerm(declaration, declaration.row(message), queued)
        self.tried.add(declaration.field)
        try:
            self.dispatcher.perform(unit.id, action, origin=action)
        except Refused as refused:
            raise Untrue(f"the connector refused {action}: {refused}") from None

    async def step(self) -> None:
        """Raises Untrue if an action has failed."""
        game, world, dispatcher = self.game, self.world, self.dispatcher
        failures = await ask_for_sites(game, dispatcher)
        if (request := dispatcher.request()).actions:
            failures += dispatcher.conclude(await game.act(request))
        self.seen = await game.advance()
        failures += world.update(self.seen)
        await ask_for_grid(game, world)
        await ask_for_percepts(game, world, (), dispatcher.take_paths())
        await ask_for_corrections(game, world, self._corrections)
        expect(not game.outcome, "the game is over")
        for command, error, reason in failures:
            raise Untrue(f"{command.origin} failed: {Refused(reason, error)}")

    async def until(self, what: str, found: Callable[[], T | None], seconds: float = 5) -> T:
        """Steps at least once."""
        deadline = self.world.loop + seconds * LOOPS_PER_SECOND
        while self.world.loop < deadline:
            await self.step()
            if result := found():
                return result
        raise Untrue(f"{seconds:g} seconds passed, and it was not so that {what}")

    async def shows(self, unit: Unit, verb: str) -> None:
        await self.until(
            f"the {unit.type.atom} showed an order to {verb}",
            lambda: any(order.ability.atom == verb for order in unit.shown_orders),
        )

    def own(self, atom: str) -> list[Unit]:
        """Of those that this check has brought about."""
        units = self.world.own.values()
        return [unit for unit in units if unit.type.atom == atom and unit.id not in self._lasting]

    def site(self, name: str = "EngineeringBay") -> Point:
        """Where the connector would put a building. By default, a free spot in the main."""
        sites = self.planner.building_sites(self.worker, self.world.catalog.tree.units[name], None)
        expect(sites, f"the connector found no site for a {name}")
        return sites[0]

    async def create(self, name: str, at: Point | None = None, hostile: bool = False) -> Unit:
        world, unit_type = self.world, self.world.catalog.tree.units[name]
        is_sited = unit_type.footprint and "requiresCreep" not in unit_type.traits
        x, y = at or (self.site(name) if is_sited else self.site())
        players = (player.player_id for player in self.info.player_info)
        side, before = world.enemies if hostile else world.own, {*world.own, *world.enemies}
        wish = debug_pb2.DebugCreateUnit(
            unit_type=next(unit.unit_id for unit in self.data.units if unit.name == name),
            owner=next(id_ for id_ in players if (id_ != world.player_id) == hostile),
            pos=common_pb2.Point2D(x=x, y=y),
            quantity=1,
        )
        await self.debug(create_unit=wish)
        return await self.until(
            f"a debug command had made a {name}",
            lambda: next(
                (u for u in side.values() if u.id not in before and u.type.atom == unit_type.atom),
                None,
            ),
        )

    async def set(self, unit: Unit, pool: str, value: float) -> None:
        """The pool is Life, Shields or Energy."""
        await self.debug(unit_value={"unit_value": pool, "value": value, "unit_tag": unit.tag})
        await self.step()

    async def debug(self, **command: Any) -> None:
        await self.game.debug(debug_pb2.DebugCommand(**command))

    async def clear(self) -> None:
        """Removes what a check has left, and gives the next one money."""
        world = self.world
        self.dispatcher.conclude(sc2api_pb2.ResponseAction())
        self.dispatcher.paths_asked.clear()
        guests = [u for u in world.enemies.values() if u.distance_to(self.hall.point) < 30]
        units = [*guests, *(unit for unit in world.own.values() if unit.id not in self._lasting)]
        if tags := [u.tag for u in units if u.raw.display_type != raw_pb2.Snapshot]:
            await self.debug(kill_unit={"tag": tags})
        if min(world.funds.minerals, world.funds.gas) < 2000:
            await self.debug(game_state=debug_pb2.all_resources)
        for _ in range(2):
            world.update(await self.game.advance())
        self._lasting.update(world.own)  # such as a worker that was out of the list


def cell(point: Point) -> dict[str, int]:
    return {"x": int(point[0]), "y": int(point[1])}
