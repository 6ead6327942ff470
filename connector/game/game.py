"""One player's game from creation to leaving, over the SC2 API."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from s2clientprotocol import debug_pb2, query_pb2, raw_pb2, sc2api_pb2

from ...errors import UserError
from ...proto.environment_pb2 import DEFEAT, TIE, UNDECIDED, VICTORY, Outcome, Settings
from .link import ConnectionLost, GameError, GameLink, RequestError
from .options import (
    BUILDS,
    CHEATS,
    DEFAULT_MAP,
    OPPONENTS,
    STEP,
    GameOptions,
    game_race,
    is_drawing,
)

_OUTCOMES = {sc2api_pb2.Victory: VICTORY, sc2api_pb2.Defeat: DEFEAT, sc2api_pb2.Tie: TIE}
_INTERFACE = sc2api_pb2.InterfaceOptions(
    raw=True, score=True, show_cloaked=True, show_burrowed_shadows=True, raw_affects_selection=False
)
_OBSERVATION = sc2api_pb2.Request(observation=sc2api_pb2.RequestObservation())
LOADING = 6  # how many times longer than other requests loading a map may take
LADDER_TIE = 80_640  # the loop after which a ladder calls a tie, by hanging up


class Game:
    unsaved = ("_link", "_options", "_created_on")  # by a checkpoint

    def __init__(self, link: GameLink, options: GameOptions) -> None:
        self._link, self._options = link, options
        self.realtime = options.realtime
        self.outcome: Outcome | None = None
        self.notices: list[str] = []
        self.cheats: dict[str, None] = {}  # all that have been used, in order
        self.withheld: Sequence[int] = (0, 0)  # minerals and gas that observations leave out
        self.armies: list[set[int]] = []  # the own and the enemy's tags, if their death ends it
        self._history: list[dict[str, Any]] = []
        self._new_cheats: list[str] = []
        self._created_on = ""  # the map's path, unless someone else has created the game
        self._last = sc2api_pb2.ResponseObservation()

    async def create(self, settings: Settings, map_path: str = "") -> None:
        """Does nothing if someone else has created the game. A ladder's proxy does not say so."""
        link = self._link
        await link.ask(ping=sc2api_pb2.RequestPing())
        if link.status in (sc2api_pb2.launched, sc2api_pb2.ended) and not self._options.start_port:
            creation = creation_request(settings, self._options, map_path)
            _check("create", await link.ask(create_game=creation, slowness=LOADING))
            self._created_on = creation.local_map.map_path

    async def join(self, settings: Settings, ports: Sequence[int] = ()) -> None:
        """Two players meet through four ports. A game that is running is taken as it is."""
        if self._link.status != sc2api_pb2.in_game:
            race = game_race(settings.race, f"own {settings.seed}")
            join = sc2api_pb2.RequestJoinGame(race=race, options=_INTERFACE, player_name="sc2eis")
            if ports:
                join.server_ports.game_port, join.server_ports.base_port = ports[:2]
                join.client_ports.add(game_port=ports[2], base_port=ports[3])
            _check("join", await self._link.ask(join_game=join, slowness=LOADING))
            if self._link.status == sc2api_pb2.launched:  # which is all that the game says of it
                raise UserError(
                    f"The game did not start. Its map {self._created_on} may be damaged, as by a "
                    "wrong password when it was unpacked, or be for a later version of the game."
                )

    async def cheat(self, name: str) -> None:
        self.cheats[name] = None
        self._new_cheats.append(name)
        await self.debug(debug_pb2.DebugCommand(game_state=CHEATS[name]))

    def take_history(self) -> tuple[list[dict[str, Any]], list[str]]:
        """The requests that have changed the game since the last call, and the cheats in them."""
        taken = self._history, self._new_cheats
        self._history, self._new_cheats = [], []
        return taken

    async def repeat(self, request: sc2api_pb2.Request) -> None:
        """It comes from a file, so it may do no more than a player can."""
        if (name := request.WhichOneof("request")) in ("action", "debug", "step"):
            await self._change(**{name: getattr(request, name)})

    async def data(self) -> sc2api_pb2.ResponseData:
        everything = sc2api_pb2.RequestData(
            ability_id=True, unit_type_id=True, upgrade_id=True, buff_id=True, effect_id=True
        )
        return await self._link.ask(data=everything)

    async def info(self) -> sc2api_pb2.ResponseGameInfo:
        info = await self._link.ask(game_info=sc2api_pb2.RequestGameInfo())
        if not info.start_raw.pathing_grid.data:
            raise GameError("The game sent no map. It must be joined with the raw interface.")
        return info

    async def grids(self) -> raw_pb2.StartRaw | None:
        """As they are now, unless the game is over."""
        info = await self._unless_over(game_info=sc2api_pb2.RequestGameInfo())
        return info and info.start_raw

    async def advance(self, loops: int = STEP) -> sc2api_pb2.ResponseObservation:
        if self.realtime:
            return await self.observe(self._last.observation.game_loop + loops)
        # A ladder's proxy may hold a second answer back for 40 ms, by Nagle's algorithm.
        ahead = None if self._options.start_port else _OBSERVATION
        await self._change(then=ahead, step=sc2api_pb2.RequestStep(count=loops))
        return await self.observe()

    async def observe(self, loop: int | None = None) -> sc2api_pb2.ResponseObservation:
        """Also sets the outcome, once there is one."""
        seen = await self._unless_over(observation=sc2api_pb2.RequestObservation(game_loop=loop))
        over = seen is None or self._link.status == sc2api_pb2.ended
        if over and not (seen and seen.player_result):
            # The result may come one observation after the end.
            seen = await self._unless_over(observation=sc2api_pb2.RequestObservation()) or seen
        if seen and seen.HasField("observation"):
            self._last = seen
            if any(self.withheld):
                purse = seen.observation.player_common
                purse.minerals = max(0, purse.minerals - self.withheld[0])
                purse.vespene = max(0, purse.vespene - self.withheld[1])
        player = self._last.observation.player_common.player_id
        for entry in seen.player_result if seen else ():
            if entry.player_id == player:
                self.outcome = _OUTCOMES.get(entry.result, UNDECIDED)
        if self.armies and seen and self.outcome is None:
            self._follow_armies({*seen.observation.raw_data.event.dead_units})
        if over and self.outcome is None:
            self.outcome = UNDECIDED
            self.notices.append("The game ended without saying who won.")
        return self._last

    async def act(self, request: sc2api_pb2.RequestAction) -> sc2api_pb2.ResponseAction:
        return await self._change(action=request) or sc2api_pb2.ResponseAction()

    async def query(self, request: query_pb2.RequestQuery) -> query_pb2.ResponseQuery:
        return await self._unless_over(query=request) or query_pb2.ResponseQuery()

    async def debug(self, command: debug_pb2.DebugCommand) -> None:
        if self._options.start_port:  # a ladder allows none
            return
        send = self._unless_over if command.HasField("draw") else self._change
        await send(debug=sc2api_pb2.RequestDebug(debug=[command]))

    async def leave(self, resigning: bool) -> None:
        """The replay is saved first, since it is gone afterwards."""
        if path := self._options.replay:
            try:
                replay = await self._link.ask(save_replay=sc2api_pb2.RequestSaveReplay())
                path.write_bytes(replay.data)
                self.notices.append(f"The replay is in {path}.")
            except (GameError, OSError) as error:
                self.notices.append(f"No replay was saved. {error}")
        # A ladder takes leaving for surrender, and may hang on it once the game is over.
        if resigning or self._created_on:
            with suppress(GameError):  # the result stands
                await self._link.ask(leave_game=sc2api_pb2.RequestLeaveGame())

    def _follow_armies(self, dead: set[int]) -> None:
        has_lost, has_won = (bool(army) and army <= dead for army in self.armies)
        self.armies = [army - dead for army in self.armies]
        if has_lost or has_won:
            self.outcome = TIE if has_lost and has_won else VICTORY if has_won else DEFEAT

    async def _change(self, then: sc2api_pb2.Request | None = None, **request: Any) -> Any:
        self._history.append(request)
        return await self._unless_over(then=then, **request)

    async def _unless_over(self, **request: Any) -> Any:
        """Any request may be the one to find that the game has ended."""
        if self.outcome:
            return None  # a ladder's proxy has hung up by now
        try:
            return await self._link.ask(**request)
        except ConnectionLost:
            if not (self._options.start_port and self._last.observation.game_loop > LADDER_TIE):
                raise
            self.outcome = TIE
            return None
        except RequestError as error:
            if self._link.status != sc2api_pb2.in_game or "already ended" in str(error):
                return None
            if "step" in request:
                raise GameError(
                    f"{error} If the game runs in real time, pass --realtime."
                ) from None
            raise


def creation_request(
    settings: Settings, options: GameOptions, map_path: str = ""
) -> sc2api_pb2.RequestCreateGame:
    """`map_path` is where a game that we launched has the map that the settings name."""
    opponent = sc2api_pb2.PlayerSetup(type=sc2api_pb2.Participant)
    if options.against in OPPONENTS:
        opponent.type, opponent.difficulty = sc2api_pb2.Computer, OPPONENTS[options.against]
        opponent.race = game_race(settings.enemy_race, f"enemy {settings.seed}")
        opponent.ai_build = BUILDS[options.enemy_build]
    return sc2api_pb2.RequestCreateGame(
        local_map=_local_map(settings.map, map_path, options.against in OPPONENTS),
        player_setup=[sc2api_pb2.PlayerSetup(type=sc2api_pb2.Participant), opponent],
        random_seed=settings.seed,
        realtime=options.realtime,
        disable_fog=not options.fog or None,
    )


def _local_map(name: str, map_path: str, is_alone: bool) -> sc2api_pb2.LocalMap:
    if is_drawing(name):
        return sc2api_pb2.LocalMap(map_path="Drawn.SC2Map", map_data=name.encode())
    named = Path((name or DEFAULT_MAP).removesuffix(".SC2Map") + ".SC2Map")
    # The game may be on another disk. A second player's game would not get the bytes, though.
    if not map_path and is_alone and named.is_file():
        return sc2api_pb2.LocalMap(map_path=named.name, map_data=named.read_bytes())
    return sc2api_pb2.LocalMap(map_path=map_path or str(named))


def _check(verb: str, response: Any) -> None:
    if response.HasField("error"):
        code = type(response).Error.Name(response.error)
        remedy = " Give --map an installed map, or a map's file." if "Map" in code else ""
        raise UserError(f"Could not {verb} the game ({code}). {response.error_details}{remedy}")
