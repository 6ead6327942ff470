"""A match that starts from a moment of a recording."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from google.protobuf.json_format import ParseDict, ParseError
from pydantic import BaseModel, Field, ValidationError

from ..agents.read_bot import load_bot
from ..arena import EDITION
from ..connector.game.input_playback import Script
from ..connector.game.options import BUILDS, CHEATS, STEP
from ..connector.result import Result
from ..errors import UserError
from ..ontology.model import LOOPS_PER_SECOND, game_clock
from ..proto.environment_pb2 import Settings
from ..viewer.recording.file import Recording
from .plan import Plan, Stage
from .player import Player


class _Terms(BaseModel):
    """As recording.py writes them."""

    settings: list[dict[str, object]]
    imposed: dict[str, object]
    against: str
    enemy_build: str = "random"
    rival: Path | None
    minutes: float
    hosts: int = Field(1, ge=1, le=32)
    cheats: list[str]
    realtime: bool
    staged: bool
    afresh: bool
    arena: int = 1


class Past:
    """A recording, and a moment in it. Raises UserError unless the game can be restored.

    Without `seconds`, the moment is that of its last checkpoint.
    """

    def __init__(self, path: Path, seconds: float | None) -> None:
        self._path, recording = path, Recording(path)
        if not recording.header.get("terms"):
            raise self._refusal("it was recorded without its agents' inputs")
        try:
            self.terms = terms = _Terms.model_validate(recording.header["terms"])
            self._imposed, *self._settings = (
                ParseDict(each, Settings(), ignore_unknown_fields=True)
                for each in (terms.imposed, *terms.settings)
            )
        except (ValidationError, ParseError):
            raise UserError(f"{path} is damaged.") from None
        if terms.realtime:
            raise self._refusal("it was played in real time, where no two games are alike")
        inputs, checkpoints = recording.inputs_and_checkpoints()
        self._inputs, self._header = inputs[: len(self._settings)], recording.header
        loops = sorted(set.intersection(*map(set, self._inputs))) if self._inputs else []
        if not loops:
            raise self._refusal("it ends before its first frame")
        cheats = {name for inputs in self._inputs[0].values() for name in inputs.cheats}
        if unknown := {*terms.cheats, *cheats} - {*CHEATS}:
            raise self._refusal(f"there is no cheat {min(unknown)!r}")
        if terms.enemy_build not in BUILDS:
            raise self._refusal(f"there is no build {terms.enemy_build!r}")
        self._checkpoints = [each for each in checkpoints if each.loop <= loops[-1]]
        if seconds is None and not self._checkpoints:
            raise UserError(f"{path} has no checkpoint. Choose a moment with --at.")
        last = max((each.loop for each in self._checkpoints), default=0)
        wanted = last if seconds is None else round(seconds * LOOPS_PER_SECOND, 6)
        if wanted >= loops[-1] + LOOPS_PER_SECOND:
            raise UserError(
                f"{path} ends at {game_clock(loops[-1] + STEP)}. Choose an earlier moment."
            )
        self._moment = next((loop for loop in loops if loop >= wanted), loops[-1])
        self._earlier = [each for each in self._checkpoints if each.loop <= self._moment]

    def resumed(self, plan: Plan, keep_beliefs: bool = False) -> Plan:
        """The agents relive the game up to the moment, and then decide for themselves.

        They start at a checkpoint if they can: if their bot is unchanged, or with `keep_beliefs`.
        """
        if self.terms.afresh:
            raise self._refusal("its own game started from a moment of another")
        if self.terms.staged != (plan.options.prelude is not None):
            remedy = (
                "a scenario, so name that again with"
                if self.terms.staged
                else "no scenario, so drop"
            )
            raise UserError(f"{self._path} is a recording of {remedy} --scenario.")
        if round(plan.options.minutes * 60 * LOOPS_PER_SECOND) < self._moment:
            raise UserError(
                f"The game would end before {game_clock(self._moment)}. Raise --minutes."
            )
        plan = self._restored(plan, afresh=False)
        for player, then in zip(plan.players, self._settings, strict=True):
            if player.settings and len(player.settings.managers) != len(then.managers):
                raise self._refusal(
                    f"its bot's managers were {list(then.managers)}, and with another number "
                    "of them every unit would have another id"
                )
        options = replace(plan.options, cheats=self.terms.cheats, imposed=self._imposed)
        plan = replace(plan, options=options)
        if not self._obstacle(plan):
            plan = replace(plan, checkpoints="restore", keeps_beliefs=keep_beliefs)
        return plan.accompanied(self._resuming)

    def afresh(self, plan: Plan) -> Plan:
        """The game is restored, and new agents of any bot of the same race start in it."""
        return self._restored(plan, afresh=True)

    def _obstacle(self, plan: Plan) -> str:
        """To starting at a checkpoint, as far as can be told before the game."""
        if plan.obstacle_to_checkpoints:
            return plan.obstacle_to_checkpoints
        if not self._earlier:
            return f"the recording has no checkpoint{' that early' * bool(self._checkpoints)}"
        return ""

    @asynccontextmanager
    async def _resuming(self, stage: Stage) -> AsyncIterator[None]:
        restoring = None
        if stage.plan.checkpoints == "restore":
            from .checkpoints.restoring import Restoring

            restoring = Restoring(stage, self._earlier, self._header["terms"])
        yield
        if not (result := stage.result):
            return
        obstacle, is_edited = self._obstacle(stage.plan) or "--record needs the whole game", False
        if restoring:
            obstacle, is_edited = restoring.obstacle, restoring.is_edited
        _report_start(result, None if obstacle else self._earlier[-1].loop, obstacle, is_edited)
        if script := stage.plan.own.script:
            _report_course(result, script)

    def _restored(self, plan: Plan, afresh: bool) -> Plan:
        if plan.options.realtime:
            raise UserError("A game in real time cannot start from a recording.")
        if plan.game == "arena" and self.terms.arena != EDITION:
            raise self._refusal(
                "it is from a release whose arena played by other rules. It still opens in the "
                "viewer. Record the game again"
            )
        players = [plan.own, *self._rivals(plan)]
        for player, then in zip(players, self._settings, strict=True):
            if player.settings and player.settings.race != then.race:
                raise self._refusal(f"it needs a bot that plays {then.race}")
        own, *rivals = (
            replace(player, script=Script(inputs, self._moment, afresh))
            for player, inputs in zip(players, self._inputs, strict=True)
        )
        then = self._settings[0]
        options = replace(
            plan.options,
            against=self.terms.against,
            enemy_race=then.enemy_race,
            enemy_build=self.terms.enemy_build,
            map=plan.options.map or self._map(then.map),
            seed=then.seed,
        )
        return replace(plan, own=own, rival=rivals[0] if rivals else None, options=options)

    def _rivals(self, plan: Plan) -> list[Player]:
        if len(self._settings) == 1:
            if plan.rival:
                raise self._refusal("it was played against the computer")
            return []
        if plan.rival:
            return [plan.rival]
        if not (self.terms.rival and (rival := self._path.parent / self.terms.rival).exists()):
            raise UserError(f"The opponent of {self._path} is not here. Name it with --against.")
        return [Player.of(load_bot(rival))]

    def _map(self, name: str) -> str:
        if not name.startswith("./"):
            return name
        if not (path := self._path.parent / name).exists():
            raise self._refusal(f"its map is missing. Put that at {path}")
        return str(path.resolve())

    def _refusal(self, reason: str) -> UserError:
        return UserError(f"{self._path} cannot be resumed: {reason}.")


def from_moment(plan: Plan, recording_path: Path, seconds: float) -> Plan:
    """The recording decides the map, seed and opponent. `minutes` still count from its start.

    The plan's prelude, if it has one, comes after the moment.
    """
    return Past(recording_path, seconds).afresh(plan)


def _report_start(result: Result, loop: int | None, why: str, is_edited: bool) -> None:
    result.findings["checkpoint"] = {"at": loop, "kept_beliefs": is_edited, "why_not": why or None}
    start = f"the game's start, because {why}"
    if loop is not None:
        start = f"the checkpoint at {game_clock(loop)}{', with the old beliefs' * is_edited}"
    result.remarks.append(f"  From     {start}")


def _report_course(result: Result, script: Script) -> None:
    result.findings["resumed"] = {"at": script.moment, "parted": script.parted}
    course = "went as recorded"
    if script.parted is not None:
        course = f"parted from the recording at {game_clock(script.parted)}"
    result.remarks.append(f"  Resumed  at {game_clock(script.moment)}, and {course}")
