"""A game with its participants: the clients that have joined it and the computer players."""

from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from s2clientprotocol import common_pb2, sc2api_pb2

from ..data.rulebook import RACES
from ..game import Game, SavedGame
from ..observation import queries
from ..opponents.computer import Computer
from ..opponents.controls import Controls
from ..terrain.maps import Map

_LONGEST_PATH = 260
_Type, _Difficulty = sc2api_pb2.PlayerType, sc2api_pb2.Difficulty
# Any greater difficulty is `hard`. `idle` needs no mind: its workers mine from the start.
_LEVELS = {
    _Difficulty.VeryEasy: None,
    _Difficulty.Easy: "easy",
    _Difficulty.Medium: "medium",
    _Difficulty.MediumHard: "medium",
}


def _race_played(race: common_pb2.Race.ValueType, seed: int, player: int) -> str:
    name = common_pb2.Race.Name(race)
    drawn = np.random.default_rng([seed, player, len(RACES)]).integers(len(RACES))
    return name if name in RACES else list(RACES)[drawn]


def setup_problem(setup: sc2api_pb2.RequestCreateGame) -> tuple[str, str] | None:
    """Why a game cannot be created: the name of the API's error, and the details."""
    if not (setup.local_map.map_path or setup.local_map.map_data or setup.battlenet_map_name):
        return "MissingMap", "Give local_map.map_path."
    if len(setup.local_map.map_path) > _LONGEST_PATH:
        return "InvalidMapPath", f"map_path may have {_LONGEST_PATH} characters."
    if not setup.player_setup:
        return "MissingPlayerSetup", "Give two players."
    types = [player.type for player in setup.player_setup]
    if len(types) != 2 or _Type.Participant not in types or _Type.Observer in types:
        return "InvalidPlayerSetup", "Give a participant and either a computer or a participant."
    for player in setup.player_setup:
        if player.type == _Type.Computer and player.race == common_pb2.Race.NoRace:
            return "InvalidPlayerSetup", "Give the computer a race."
    return None


def join_problem(request: sc2api_pb2.RequestJoinGame) -> tuple[str, str] | None:
    options = request.options
    if request.HasField("observed_player_id"):
        return "FeatureUnsupported", "The arena has no observers."
    if request.race == common_pb2.Race.NoRace:
        return "MissingParticipation", "Give a race."
    if not options.raw:
        return "MissingOptions", "Set options.raw: the arena has the raw interface only."
    if options.HasField("feature_layer") or options.HasField("render"):
        return "FeatureUnsupported", "The arena has no feature layers and no rendering."
    if options.raw_crop_to_playable_area:
        return "FeatureUnsupported", "The arena does not crop to the playable area."
    return None


def ports_of(request: sc2api_pb2.RequestJoinGame) -> list[int]:
    pairs = (request.server_ports, *request.client_ports)
    return [port for pair in pairs for port in (pair.game_port, pair.base_port)]


def has_ports(request: sc2api_pb2.RequestJoinGame) -> bool:
    """Whether it has the two of a server and the two of one client, all different."""
    ports = ports_of(request)
    return len(ports) == len({port for port in ports if 0 < port < 2**16}) == 4


@dataclass(eq=False)
class Participant:
    """A participant's place in a match."""

    player: int
    request: sc2api_pb2.RequestJoinGame
    stepped_to: int = 0  # the loop that it has asked to advance to
    knows_result: bool = False
    has_asked_for_result: bool = False


class SavedMatch(NamedTuple):
    game: SavedGame
    computers: dict[int, Computer]
    next_thoughts: dict[int, int]


class Match:
    def __init__(
        self, setup: sc2api_pb2.RequestCreateGame, terrain: Map, participants: list[Participant]
    ) -> None:
        self._setup = setup
        self._requests = {participant.player: participant.request for participant in participants}
        self.has_two_participants = len(participants) == 2
        self._races = {
            player: self._requests.get(player, entry).race
            for player, entry in enumerate(setup.player_setup, 1)
        }
        self.game = game = Game(
            terrain,
            [_race_played(race, setup.random_seed, id_) for id_, race in self._races.items()],
            listeners=self._requests,
            fog=not setup.disable_fog,
            latency=max(1, len(participants)),
            seed=setup.random_seed,
        )
        self._controls = {player: Controls(game, player) for player in self._races}
        self._next_thoughts = dict.fromkeys(self._races, 0)  # loops
        self.computers = {
            player: Computer(
                self._controls[player],
                level,
                sc2api_pb2.AIBuild.Name(entry.ai_build).lower().removesuffix("build"),
                np.random.default_rng([setup.random_seed, player]),
            )
            for player, entry in enumerate(setup.player_setup, 1)
            if entry.type == _Type.Computer and not terrain.triggers  # where it has no base
            if (level := _LEVELS.get(entry.difficulty, "hard"))
        }

    @property
    def loop(self) -> int:
        return self.game.loop

    def advance_to(self, loop: int) -> None:
        game, next_thoughts = self.game, self._next_thoughts
        while (now := game.loop) < loop and not game.results:
            for player, computer in self.computers.items():
                if now >= next_thoughts[player]:
                    next_thoughts[player] = now + computer.think(self._controls[player])
                    if computer.concedes:
                        game.surrender(player)
            game.advance_to(min([loop, *map(next_thoughts.__getitem__, self.computers)]))

    def observe(self, player: int) -> bytes:
        """A `Response`."""
        return self.game.observe(player, self._requests[player].options)

    def save(self) -> SavedMatch:
        return SavedMatch(self.game.save(), deepcopy(self.computers), dict(self._next_thoughts))

    def load(self, saved: SavedMatch) -> None:
        self.game.load(saved.game)
        self.computers, self._next_thoughts = deepcopy(saved.computers), dict(saved.next_thoughts)

    def game_info(self, player: int) -> sc2api_pb2.ResponseGameInfo:
        game = self.game
        info = sc2api_pb2.ResponseGameInfo(
            map_name=game.terrain.name,
            local_map_path=self._setup.local_map.map_path,
            start_raw=queries.start_raw(game.world, game.terrain, player),
            options=self._requests[player].options,
        )
        for other, entry in enumerate(self._setup.player_setup, 1):
            name = self._requests.get(other, entry).player_name
            info.player_info.add(
                player_id=other,
                type=entry.type,
                race_requested=self._races[other],
                race_actual=game.races[other] if other == player else None,
                difficulty=entry.difficulty if entry.type == _Type.Computer else None,
                # Protobuf reads a name that is not UTF-8 as bytes, and will not write it again.
                player_name=name.decode(errors="replace") if type(name) is bytes else name or None,
            )
        return info
