"""A game with its seats: the clients that have joined it and the computer players."""

from dataclasses import dataclass

import numpy as np
from s2clientprotocol import common_pb2, raw_pb2, sc2api_pb2

from . import maps, queries
from .game import Game
from .observer import Observer
from .opponents import Easy
from .rules import RACES

_Type, _Difficulty = sc2api_pb2.PlayerType, sc2api_pb2.Difficulty
# `idle` needs no mind: its workers mine from the start.
OPPONENTS = {_Difficulty.VeryEasy: None, _Difficulty.Easy: Easy}


def race_played(race: common_pb2.Race.ValueType) -> str | None:
    """The race that a request for this one gives, or None if it is not simulated."""
    name = common_pb2.Race.Name(race)
    if name == "Random":
        return next(iter(RACES))
    return name if name in RACES else None


def setup_problem(setup: sc2api_pb2.RequestCreateGame) -> tuple[str, str] | None:
    """Why a game cannot be created: the name of the API's error, and the details."""
    if not setup.local_map.map_path and not setup.battlenet_map_name:
        return "MissingMap", "Give local_map.map_path; any name plays as a generated map."
    if not setup.player_setup:
        return "MissingPlayerSetup", "Give two players."
    types = [player.type for player in setup.player_setup]
    if len(types) != 2 or _Type.Participant not in types or _Type.Observer in types:
        return "InvalidPlayerSetup", "Give a participant and either a computer or a participant."
    for player in setup.player_setup:
        if player.type == _Type.Computer and player.difficulty not in OPPONENTS:
            return (
                "InvalidPlayerSetup",
                "The arena's opponents are VeryEasy (idle) and Easy (easy).",
            )
        if player.type == _Type.Computer and not race_played(player.race):
            return "InvalidPlayerSetup", race_problem(player.race)
    return None


def race_problem(race: common_pb2.Race.ValueType) -> str:
    return f"The arena simulates {', '.join(RACES)} only, not {common_pb2.Race.Name(race)}."


@dataclass(eq=False)
class Seat:
    """A participant's place in a match."""

    player: int
    request: sc2api_pb2.RequestJoinGame
    stepped_to: int = 0  # the loop that it has asked to advance to


class Match:
    def __init__(self, setup: sc2api_pb2.RequestCreateGame, seats: list[Seat]) -> None:
        self._setup = setup
        self._requests = {seat.player: seat.request for seat in seats}
        self._races = {
            player: self._requests.get(player, entry).race
            for player, entry in enumerate(setup.player_setup, 1)
        }
        self.game = game = Game(
            maps.generate(setup.random_seed),
            [race_played(race) or "" for race in self._races.values()],
            fog=not setup.disable_fog,
        )
        self._observers = {
            s.player: Observer(game.state, s.player, s.request.options) for s in seats
        }
        self._computers = {
            player: mind(game, player, np.random.default_rng([setup.random_seed, player]))
            for player, entry in enumerate(setup.player_setup, 1)
            if entry.type == _Type.Computer and (mind := OPPONENTS[entry.difficulty])
        }

    @property
    def loop(self) -> int:
        return self.game.state.loop

    def advance_to(self, loop: int) -> None:
        while self.loop < loop and not self.game.results:
            for player, computer in self._computers.items():
                if self.loop % computer.THINKING_INTERVAL == 0:
                    for command in computer.think():
                        raw = raw_pb2.ActionRaw(unit_command=command)
                        self.game.act(player, sc2api_pb2.Action(action_raw=raw))
            self.game.tick()

    def observe(self, player: int, response: sc2api_pb2.ResponseObservation) -> None:
        self._observers[player].observe(response)
        for player_id, result in self.game.results.items():
            response.player_result.add(player_id=player_id, result=result)

    def game_info(self, player: int) -> sc2api_pb2.ResponseGameInfo:
        state = self.game.state
        info = sc2api_pb2.ResponseGameInfo(
            map_name=state.map.name,
            local_map_path=self._setup.local_map.map_path,
            start_raw=queries.start_raw(state, player),
            options=self._requests[player].options,
        )
        for other, entry in enumerate(self._setup.player_setup, 1):
            info.player_info.add(
                player_id=other,
                type=entry.type,
                race_requested=self._races[other],
                race_actual=state.players[other].race if other == player else None,
                difficulty=entry.difficulty if entry.type == _Type.Computer else None,
                player_name=self._requests.get(other, entry).player_name or None,
            )
        return info
