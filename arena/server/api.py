"""The API's states and requests, for all clients of one arena."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from s2clientprotocol import query_pb2, sc2api_pb2
from s2clientprotocol.sc2api_pb2 import Request, Response

from ...ontology.model import LOOPS_PER_SECOND
from .. import BUILD, LEVEL_MAP, VERSION
from ..data import api_data
from ..observation import queries
from ..orders import debug
from ..terrain import map_loading
from ..terrain.maps import Map
from .hindsight import Hindsight
from .installation import Installation
from .match import Match, Participant, SavedMatch, has_ports, join_problem, ports_of, setup_problem

Status = sc2api_pb2.Status

_log = logging.getLogger(__name__)
_NO_REPLAY = "The sc2eis arena records no replays: the replay file holds only this note."
_VERSION = {"game_version": VERSION, "data_version": "sc2eis-arena"}
_BURST = 64  # loops between chances for other clients to be heard during a long step
_PARTING_SECONDS = 1
_ANYTIME = (Status.launched, Status.init_game, Status.in_game, Status.ended)
_PLAYING, _JOINED = (Status.in_game,), (Status.in_game, Status.ended)
_ALLOWED = {
    "ping": _ANYTIME,
    "quit": _ANYTIME,
    "available_maps": _ANYTIME,
    "create_game": (Status.launched, Status.ended),
    "join_game": (Status.launched, Status.init_game),
    "leave_game": _JOINED,
    "data": _JOINED,
    "game_info": _JOINED,
    "observation": _JOINED,
    "query": _JOINED,
    "save_replay": _JOINED,
    "restart_game": _JOINED,
    "quick_load": _JOINED,
    "quick_save": _PLAYING,
    "action": _PLAYING,
    "step": _PLAYING,
    "debug": _PLAYING,
}


class Misuse(Exception):
    """A request that is answered with nothing but this message."""


@dataclass(eq=False)
class Client:
    participant: Participant | None = None
    has_played: bool = False
    has_quit: bool = False


class Host:
    def __init__(
        self, preset: sc2api_pb2.RequestCreateGame | None, installation: Installation | None = None
    ) -> None:
        if preset and (problem := setup_problem(preset)):
            raise ValueError(problem[1])
        self._preset, self._installation = preset, installation
        self._setup = _prepared(preset) if preset else None
        self._creator: Client | None = None
        self._participants: list[Participant] = []
        self._match: Match | None = None
        self._saved: SavedMatch | None = None
        self._clock: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._quitting = False
        self.hindsight: Hindsight | None = None  # only if its owner has asked for it

    @property
    def is_done(self) -> bool:
        """A client has quit, and no other is still playing."""
        return self._quitting and not self._participants

    @property
    def has_game(self) -> bool:
        return self._setup is not None

    @property
    def awaits_two(self) -> bool:
        """Whether its game is for two participants, of whom neither has joined."""
        return bool(
            self._setup and len(_participant_ids(self._setup[0])) == 2 and not self._participants
        )

    @property
    def match(self) -> Match:
        assert self._match
        return self._match

    def load(self, saved: SavedMatch) -> None:
        self.match.load(saved)
        self.hindsight = self.hindsight and Hindsight()
        self._play(self.match)

    def status(self, client: Client) -> Status.ValueType:
        if client.has_quit:
            return Status.quit
        if client.participant and self._match:
            # Between its steps, a player's game stands still, even if the other has left.
            is_over = self._match.game.results and (client.participant.knows_result or self._clock)
            return Status.ended if is_over else Status.in_game
        return Status.init_game if self._setup else Status.launched

    async def respond(self, client: Client, request: Request) -> bytes:
        """A `Response`. A handler fills in its part of that, or gives more of it as bytes."""
        response, more = Response(), None
        try:
            name = request.WhichOneof("request") or ""
            self._check_allowed(client, name)
            getattr(response, name).SetInParent()
            handler = getattr(self, f"_{name}")
            more = await handler(client, getattr(request, name), getattr(response, name))
            if client.participant and self._match and name in ("step", "observation", "debug"):
                client.participant.knows_result = bool(self._match.game.results)
        except (Misuse, debug.Unsupported) as error:
            response = Response(error=[str(error)])
        response.id, response.status = request.id, self.status(client)
        return response.SerializeToString() + (more or b"")

    def leave(self, client: Client) -> None:
        """A client that leaves gives up the game. The last to leave clears the arena."""
        if client is self._creator:
            self._creator = None
        if not client.participant:
            return
        self._participants.remove(client.participant)
        if self._match:
            self._match.game.surrender(client.participant.player)
            if not self._participants:
                if self._clock:
                    self._clock.cancel()
                self._match = self._saved = self._clock = None
                self._setup = _prepared(self._preset) if self._preset else None
        client.participant = None
        self._announce()

    def _check_allowed(self, client: Client, name: str) -> None:
        if name not in _ALLOWED:
            raise Misuse(f"The arena does not support '{name}'." if name else "Empty request.")
        status = self.status(client)
        if status in _ALLOWED[name]:
            return
        # Clients match these texts, which are the game's own.
        if status == Status.ended and _ALLOWED[name] == _PLAYING:
            raise Misuse("Game has already ended")
        if Status.in_game in _ALLOWED[name]:
            raise Misuse(
                "Not in a game" if client.has_played else "A game has not been started yet"
            )
        allowed = " or ".join(map(Status.Name, _ALLOWED[name]))
        raise Misuse(f"'{name}' needs the state {allowed}, but it is {Status.Name(status)}.")

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def _part(self, condition: Callable[[], object]) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(condition), _PARTING_SECONDS)

    def _joined(self, client: Client) -> tuple[Match, Participant]:
        assert self._match
        assert client.participant
        return self._match, client.participant

    def _alone(self, client: Client, name: str) -> Match:
        match, _ = self._joined(client)
        if match.has_two_participants:
            raise Misuse(f"'{name}' is only for a game against the computer.")
        return match

    def _play(self, match: Match) -> None:
        """From the loop at which the match stands."""
        assert self._setup
        self._match = match
        self._advance(match, match.loop)
        for participant in self._participants:
            participant.stepped_to, participant.knows_result = match.loop, False
        if self._clock:
            self._clock.cancel()
        if self._setup[0].realtime:
            self._clock = asyncio.create_task(self._keep_time(match))
        self._announce()

    def _advance(self, match: Match, loop: int) -> None:
        match.advance_to(loop)
        if self.hindsight:
            self.hindsight.note(match.game)

    async def _keep_time(self, match: Match) -> None:
        start = time.monotonic() - match.loop / LOOPS_PER_SECOND
        while not match.game.results:
            await asyncio.sleep(start + (match.loop + 1) / LOOPS_PER_SECOND - time.monotonic())
            self._advance(match, match.loop + 1)
            self._announce()

    async def _ping(
        self, client: Client, request: object, response: sc2api_pb2.ResponsePing
    ) -> None:
        response.MergeFrom(sc2api_pb2.ResponsePing(data_build=BUILD, base_build=BUILD, **_VERSION))

    async def _available_maps(
        self, client: Client, request: object, response: sc2api_pb2.ResponseAvailableMaps
    ) -> None:
        own = ["Arena.SC2Map", f"{LEVEL_MAP}.SC2Map"]
        response.local_map_paths.extend(
            self._installation.map_paths() if self._installation else own
        )

    async def _quit(self, client: Client, request: object, response: object) -> None:
        self.leave(client)
        client.has_quit = self._quitting = True

    async def _leave_game(self, client: Client, request: object, response: object) -> None:
        """Waits for the other player, whose game python-sc2 kills once this one has left."""
        self.leave(client)
        await self._part(lambda: not self._participants)

    async def _save_replay(
        self, client: Client, request: object, response: sc2api_pb2.ResponseSaveReplay
    ) -> None:
        """Many bots ask for one as the game ends, and an error would crash them."""
        _log.info(_NO_REPLAY)
        response.data = _NO_REPLAY.encode()

    async def _create_game(
        self,
        client: Client,
        request: sc2api_pb2.RequestCreateGame,
        response: sc2api_pb2.ResponseCreateGame,
    ) -> None:
        if problem := setup_problem(request):
            error, response.error_details = problem
            response.error = response.Error.Value(error)
            return
        try:
            if self._installation and self._installation.lacks(request.local_map):
                raise ValueError("map_path file doesn't exist.")
            setup = _prepared(request)
        except ValueError as error:
            response.error = response.Error.Value("InvalidMapPath")
            response.error_details = str(error)
            return
        if any(participant is not client.participant for participant in self._participants):
            raise Misuse("The other player has not left the last game.")
        self.leave(client)
        self._setup, self._creator = setup, client
        self._announce()

    async def _join_game(
        self,
        client: Client,
        request: sc2api_pb2.RequestJoinGame,
        response: sc2api_pb2.ResponseJoinGame,
    ) -> None:
        if problem := join_problem(request):
            error, response.error_details = problem
            response.error = response.Error.Value(error)
            return
        # The second of two players may come before the first has created the game.
        if not self._setup and not has_ports(request):
            raise Misuse(
                "Must first start a game with CreateGame or specify ports to join another "
                "client's game"
            )
        await self._until(lambda: self._setup)
        assert self._setup
        setup, terrain = self._setup
        taken = {participant.player for participant in self._participants}
        free = [player for player in _participant_ids(setup) if player not in taken]
        if self._match or not free:
            problem = "GameFull", "The game has all of its players."
        elif len(_participant_ids(setup)) == 2 and not has_ports(request):
            problem = "MissingPorts", "Two participants need server_ports and one client_ports."
        elif any(
            ports_of(participant.request) != ports_of(request) for participant in self._participants
        ):
            problem = "NetworkError", "The other participant has given other ports."
        if problem:
            error, response.error_details = problem
            response.error = response.Error.Value(error)
            return
        if self._installation and self._installation.is_damaged(setup.local_map):
            self._setup = None  # without a word, as the game does
            return
        # The game's creator is the first participant, whoever joins first.
        player = free[0 if self._creator in (None, client) else -1]
        client.participant, client.has_played = Participant(player, request), True
        self._participants.append(client.participant)
        if len(free) == 1:
            self._play(Match(setup, terrain, self._participants))
        await self._until(lambda: self._match)
        response.player_id = player

    async def _restart_game(self, client: Client, request: object, response: object) -> None:
        self._alone(client, "restart_game")
        assert self._setup
        self._play(Match(*self._setup, self._participants))

    async def _quick_save(self, client: Client, request: object, response: object) -> None:
        self._saved = self._alone(client, "quick_save").save()

    async def _quick_load(self, client: Client, request: object, response: object) -> None:
        self._alone(client, "quick_load")
        if not self._saved:
            raise Misuse("Nothing has been saved: send 'quick_save' first.")
        self.load(self._saved)

    async def _data(
        self, client: Client, request: sc2api_pb2.RequestData, response: sc2api_pb2.ResponseData
    ) -> None:
        response.CopyFrom(api_data.game_data(request))

    async def _game_info(
        self, client: Client, request: object, response: sc2api_pb2.ResponseGameInfo
    ) -> None:
        match, participant = self._joined(client)
        response.CopyFrom(match.game_info(participant.player))

    async def _observation(
        self,
        client: Client,
        request: sc2api_pb2.RequestObservation,
        response: object,
    ) -> bytes:
        match, participant = self._joined(client)
        if self._clock:
            await self._until(lambda: match.loop >= request.game_loop or match.game.results)
        if self._installation and match.game.results:
            # A ladder's proxy now kills this arena, though the other player's game is in it too.
            participant.has_asked_for_result = True
            self._announce()
            await self._part(lambda: all(each.has_asked_for_result for each in self._participants))
        return match.observe(participant.player)

    async def _query(
        self, client: Client, request: query_pb2.RequestQuery, response: query_pb2.ResponseQuery
    ) -> None:
        match, participant = self._joined(client)
        response.CopyFrom(queries.answer(match.game.world, participant.player, request))

    async def _action(
        self, client: Client, request: sc2api_pb2.RequestAction, response: sc2api_pb2.ResponseAction
    ) -> None:
        match, participant = self._joined(client)
        response.result.extend(match.game.act(participant.player, request.actions))

    async def _debug(
        self, client: Client, request: sc2api_pb2.RequestDebug, response: object
    ) -> None:
        match, participant = self._joined(client)
        match.game.debug(participant.player, request.debug)

    async def _step(
        self, client: Client, request: sc2api_pb2.RequestStep, response: sc2api_pb2.ResponseStep
    ) -> None:
        match, participant = self._joined(client)
        if self._clock:
            raise Misuse("A real-time game cannot be stepped.")
        participant.stepped_to = match.loop + max(1, request.count)
        while not match.game.results:
            agreed = min(other.stepped_to for other in self._participants)
            self._advance(match, min(agreed, match.loop + _BURST))
            if match.loop == agreed:
                break
            await asyncio.sleep(0)
        self._announce()
        await self._until(lambda: match.loop >= participant.stepped_to or match.game.results)
        response.simulation_loop = match.loop


def _participant_ids(setup: sc2api_pb2.RequestCreateGame) -> list[int]:
    entries = enumerate(setup.player_setup, 1)
    return [player for player, entry in entries if entry.type == sc2api_pb2.PlayerType.Participant]


def _prepared(request: sc2api_pb2.RequestCreateGame) -> tuple[sc2api_pb2.RequestCreateGame, Map]:
    """The request with a seed for certain, and its map."""
    setup = sc2api_pb2.RequestCreateGame(random_seed=secrets.randbits(32))
    setup.MergeFrom(request)
    return setup, map_loading.requested(setup)
