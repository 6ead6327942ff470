"""Collects a frame's actions into one request to the game, and reads the game's answers."""

from collections.abc import Container, Hashable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from s2clientprotocol import common_pb2, error_pb2, query_pb2, sc2api_pb2

from ..ontology.managers import MOST_MANAGERS
from ..ontology.techtree import PURCHASES
from ..proto.terms import ActionTerm
from ..world.commands import ERRANDS, Command, Failure
from ..world.units import NOBODY, Point, Unit, orders_of
from ..world.walk_order_ledger import OriginOf
from ..world.world import ROUTE_LOOPS, Route, World, error_name
from .bulk_walk_orders import WalkChecker, Walks
from .commands import Commander, Intent
from .refusal import Refused

_FOR_ANY_ENTITY = {
    "cancel_unit",
    "chat",
    "debugdraw",
    "debugdraw_at",
    "debugdraw_on_unit",
    "forfeit",
    "start_new_manager",
}
_SPECIAL = _FOR_ANY_ENTITY | {"cancel", "measure_path", "plan_route"}
# One player's share of the connector, of the game and of its opponent's attention.
MOST_LABELS, MOST_LABEL_TEXT = 2_000, 100_000
MOST_CHAT, MOST_PATHS = 1_000, 12  # in a frame
# However many units are told to do one of these, the game has only one obey.
FOR_ONE = PURCHASES | {"cancel", "land"}


class Dispatcher:
    def __init__(self, world: World, managers: int, may_forfeit: bool = True) -> None:
        self.world = world
        self.commander = Commander(world)
        self.walks = WalkChecker(world, self.commander.capabilities)
        self._commands: list[Command | tuple[Walks, OriginOf]] = []
        self._merged: dict[Command, list[Command]] = {}  # those that go out as part of another
        self._chat: list[str] = []
        # What actions ask of the connector itself.
        self.managers = managers
        self._may_forfeit, self.forfeited = may_forfeit, False
        self.paths_asked: dict[Unit, tuple[int, int]] = {}
        self.labels: dict[int | tuple[int, int], str] = {}  # by entity, unit or cell
        self._label_length = 0

    def perform(self, entity: int, action: ActionTerm, origin: Any) -> None:
        """Accepts an action, or raises Refused. A later failure carries the origin."""
        if command := self.prepare(entity, action, origin):
            self.send(command)

    def check_support(self, entity: int, action: ActionTerm) -> None:
        """Raises Refused if the entity, in its present form, could never do this."""
        unit, field = self.world.own.get(entity), action.declaration.field
        if not unit and field not in _FOR_ANY_ENTITY:
            raise Refused("wrongUnit")
        if unit and field not in _SPECIAL:
            self.commander.option(unit, Intent.of(action), action.queued)

    def perform_along(self, entity: int, action: ActionTerm, origin: Any) -> None:
        """Like `perform`, but joins the action before if that is the same, as for a selection."""
        if command := self.prepare(entity, action, origin):
            last = self._commands[-1] if self._commands else None
            if isinstance(last, Command) and merge_key(last) == merge_key(command):
                self.world.ledger.add(command, self.world.loop)
                self._merged.setdefault(last, []).append(command)
            else:
                self.send(command)

    def prepare(self, entity: int, action: ActionTerm, origin: Any) -> Command | None:
        """Checks an action, and returns the command that it needs, if any."""
        unit = self.world.own.get(entity)
        if unit and action.declaration.field not in _SPECIAL:
            command = self.commander.command(unit, action)
        else:
            command = self._perform_special(entity, unit, action)
        if command:
            command.origin = origin
        return command

    def send(self, command: Command, *alike: Command) -> None:
        """Puts one action in this frame's request, for the units of all these commands."""
        self.world.ledger.add(command, self.world.loop)
        self._commands.append(command)
        if alike:
            self._merged[command] = list(alike)
            for other in alike:
                self.world.ledger.add(other, self.world.loop)

    def send_walks(self, walks: Walks, origin_of: OriginOf) -> None:
        """Puts them in this frame's request. The caller has entered them in the ledger."""
        self._commands.append((walks, origin_of))

    def _perform_special(
        self, entity: int, unit: Unit | None, action: ActionTerm
    ) -> Command | None:
        """The actions that are no ability of the tech tree."""
        world = self.world
        match action.declaration.field, action.arguments:
            case "chat", (text,):
                if sum(len(line) + 1 for line in self._chat) + len(text) > MOST_CHAT:
                    raise Refused("tooMuchText")
                self._chat.append(text)
            case "debugdraw", (text,):
                self._label(entity, text)
            case "debugdraw_on_unit", (target, text):
                self._label(self.commander.target(target).id, text)
            case "debugdraw_at", (x, y, text):
                self._label(self._on_map(x, y), text)
            case "forfeit", ():
                if not self._may_forfeit:
                    raise Refused("refusedByGame", "a ladder's game is played to its end")
                self.forfeited = True
            case "start_new_manager", ():
                if self.managers >= MOST_MANAGERS:
                    raise Refused("tooManyManagers")
                self.managers += 1
            case "cancel_unit", (target,):
                if target not in world.own:
                    raise Refused("wrongTarget" if world.roster.get(target) else "unknownTarget")
                return self.commander.cancellation(world.own[target])
            case _ if unit is None:
                raise Refused("wrongUnit")
            case "cancel", ():
                return self.commander.cancellation(unit)
            case "measure_path", (x, y):
                self.paths_asked[unit] = self._on_map(x, y)
            case "plan_route", (x, y):
                world.routes[unit.id] = Route(self._on_map(x, y), world.loop + ROUTE_LOOPS)
        return None

    def drop_labels(self, entities: Container[int]) -> None:
        """Those on what is gone."""
        for place in [place for place in self.labels if isinstance(place, int)]:
            if not (place in entities or self.world.roster.get(place)):
                self._label(place, "")

    def take_paths(self) -> dict[Unit, tuple[int, int]]:
        """Those that this frame is to measure. Each costs the game a search of the map."""
        oldest = list(islice(self.paths_asked, MOST_PATHS))
        return {unit: self.paths_asked.pop(unit) for unit in oldest}

    def actions(self) -> list[list[Command]]:
        """The commands of each action in this frame's request."""
        commands = chain.from_iterable(map(self._each_command, self._commands))
        return [[command, *self._merged.get(command, ())] for command in commands]

    def site_queries(self) -> list[query_pb2.RequestQueryBuildingPlacement]:
        """The game knows of obstacles that its grids do not show, so it has the last word."""
        return [
            query_pb2.RequestQueryBuildingPlacement(
                ability_id=command.ability_id,
                target_pos=common_pb2.Point2D(x=x, y=y),
            )
            for command, sites in self._placements()
            for x, y in sites
        ]

    def settle_sites(
        self, answers: Sequence[query_pb2.ResponseQueryBuildingPlacement]
    ) -> list[Failure]:
        """Moves each building to its best site that the game allows. Returns those left without."""
        placements = list(self._placements())
        asked = [(command, site) for command, sites in placements for site in sites]
        rejected = {
            question: error_name(answer.result)
            for question, answer in zip(asked, answers, strict=False)
            if answer.result != error_pb2.Success
        }
        failures = []
        for command, (first, *others) in placements:
            if (command, first) not in rejected:
                continue
            self.commander.planner.shun(first)
            rivals = [rival.order.point for rival, _ in placements if rival is not command]
            allowed = (s for s in others if (command, s) not in rejected and _is_apart(s, rivals))
            if site := next(allowed, None):
                command.order = command.order._replace(point=site)
            else:
                self._commands.remove(command)
                self.world.ledger.drop(command)
                failures.append(Failure(command, rejected[command, first], "noSite"))
        return failures

    def request(self) -> sc2api_pb2.RequestAction:
        request = sc2api_pb2.RequestAction()
        add, roster = request.actions.add, self.world.roster
        for command in self._commands:
            if not isinstance(command, Command):
                self.walks.add_commands(request, command[0])
                continue
            _, target_id, point, _ = command.order
            raw = add().action_raw.unit_command
            raw.ability_id = command.ability_id
            raw.unit_tags.append(command.performer.tag)
            if command.partner:
                raw.unit_tags.append(command.partner.tag)
            if command in self._merged:
                raw.unit_tags.extend(other.performer.tag for other in self._merged[command])
            if command.queued:
                raw.queue_command = True
            if target_id != NOBODY and (target := roster.get(target_id)):
                raw.target_unit_tag = target.tag
            elif point:
                place = raw.target_world_space_pos
                place.x, place.y = point
        for text in self._chat:
            chat = request.actions.add().action_chat
            chat.channel, chat.message = sc2api_pb2.ActionChat.Broadcast, text
        return request

    def conclude(self, response: sc2api_pb2.ResponseAction) -> list[Failure]:
        """Ends the frame, and returns the commands that the game refused at once."""
        results = response.result[:]
        all_went = results.count(error_pb2.Success) == len(results)
        failures = [
            Failure(command, error_name(result))
            for commands, result in zip(() if all_went else self.actions(), results, strict=False)
            if result != error_pb2.Success
            for command in commands
        ]
        for failure in failures:
            self.world.ledger.drop(failure.command)
        self._commands, self._merged, self._chat = [], {}, []
        return failures

    def learn_from(self, failure: Failure) -> None:
        if failure.command.verb == "build" and (site := failure.command.order.point):
            self.commander.planner.shun(site)

    def _each_command(self, sent: Command | tuple[Walks, OriginOf]) -> Iterator[Command]:
        if isinstance(sent, Command):
            yield sent
            return
        (ids, records), origin_of = sent
        for unit, record in zip(self.world.own.at(ids), records.tolist(), strict=True):
            (order,) = orders_of(self.world.table, record)
            self.world.ledger.take_walk(unit)
            held = (each for each in self.world.ledger.pending(unit) if each.order == order)
            yield next(held, None) or Command(unit, order, 0, origin=origin_of(unit.id, order))

    def _placements(self) -> Iterator[tuple[Command, list[Point]]]:
        for command in (each for each in self._commands if isinstance(each, Command)):
            ability, target, point, _ = command.order
            if ability.atom in ("build", "warpIn") and point and target == NOBODY:
                yield command, [point, *command.other_sites]

    def _on_map(self, x: int, y: int) -> tuple[int, int]:
        if not self.world.terrain.contains(x, y):
            raise Refused("offMap")
        return (x, y)

    def _label(self, place: int | tuple[int, int], text: str) -> None:
        length = self._label_length + len(text) - len(self.labels.get(place, ""))
        is_added = text and place not in self.labels
        if length > MOST_LABEL_TEXT or (is_added and len(self.labels) >= MOST_LABELS):
            raise Refused("tooMuchText")
        self._label_length = length
        if text:
            self.labels[place] = text
        else:
            self.labels.pop(place, None)


def merge_key(command: Command) -> Hashable:
    """Equal for commands that the game takes as one, and that all of their units then obey."""
    is_spell = command.order.ability.target != "none" and command.verb not in (*ERRANDS, "rally")
    if is_spell or command.verb in FOR_ONE:
        return command
    return (command.ability_id, command.order.target, command.order.point, command.queued)


def _is_apart(site: Point, others: Sequence[Point | None]) -> bool:
    """Far enough for any two buildings not to overlap."""
    return all(max(abs(site[0] - o[0]), abs(site[1] - o[1])) >= 5 for o in others if o)
