"""Turns the plan of a match into that of a scenario."""

import math
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from ...agents.read_bot import load_bot
from ...connector.game.options import STEP
from ...errors import UserError
from ...ontology.model import LOOPS_PER_SECOND
from ...proto.environment_pb2 import Settings
from ..plan import Plan, Stage
from ..player import Player
from ..processes import saver
from . import JUDGE
from .model import Objective, Scenario
from .toml_reading import offset_of
from .verdicts import Verdict

if TYPE_CHECKING:
    from ...connector.game.game import Game


def without_a_say(player: Player) -> Player:
    """Keeps what a bot is, and drops what it wishes of the match, such as a cheat or a map."""
    if (wished := player.settings) is None:
        return player
    kept = Settings(race=wished.race, managers=wished.managers, subscriptions=wished.subscriptions)
    return replace(player, settings=kept)


def set_up(plan: Plan, scenario: Scenario) -> Plan:
    """The scenario decides all but the seed, if the plan has one."""
    if plan.game == "arena":
        scenario.check_map()
    if plan.game == "sc2" and scenario.terrain:
        raise scenario.mistake("the real game has no drawn maps", "play on the arena", "terrain")
    own = without_a_say(plan.own)
    if scenario.race and own.settings is None:
        own = replace(own, settings=Settings(race=scenario.race))
    if scenario.race and own.settings and own.settings.race != scenario.race:
        raise UserError(
            f"{scenario.name} is for {scenario.race}, and this bot plays {own.settings.race}."
        )
    options = replace(
        plan.options,
        against=scenario.against if scenario.rival else scenario.against.lower(),
        enemy_race=scenario.enemy_race,
        map=scenario.map_setting(),
        seed=scenario.seeds[0] if plan.options.seed is None else plan.options.seed,
    )
    rival = scenario.rival and Player.of(load_bot(scenario.rival))
    plan = replace(plan, own=own, rival=rival, options=options)
    if scenario.start and scenario.recording:
        from ..resuming import from_moment

        plan = from_moment(plan, scenario.recording, scenario.start.at)
    earlier = plan.options.prelude

    async def prelude(game: "Game") -> None:
        from .opening import prepare

        if earlier:
            await earlier(game)
        await prepare(game, scenario, options.seed or 0)

    minutes = _loop(scenario, scenario.minutes * 60) / LOOPS_PER_SECOND / 60
    return replace(plan, options=replace(plan.options, prelude=prelude, minutes=minutes))


def judged(plan: Plan, scenario: Scenario) -> Plan:
    """The result gets the findings `scenario`, `score`, `out_of` and `objectives`."""

    @asynccontextmanager
    async def judging(stage: Stage) -> AsyncIterator[None]:
        side, seconds = stage.sides[0], plan.options.timeout
        judge = await stage.children.enlist("The judge", JUDGE)
        judge.tell(*_brief(scenario), side.address, side.token, stage.plan.checkpoints)
        for warning in (await judge.announcement(seconds))["warnings"]:
            stage.children.show(f"{warning}\n")
        if stage.plan.checkpoints:
            stage.savers[saver.JUDGE] = saver.Saver(judge, side=0)
        yield
        outcomes = (await judge.announcement(seconds))["verdicts"]
        verdicts = [
            Verdict(objective.name, objective.points, met, loop, why, objective.hint)
            for objective, (met, loop, why) in zip(scenario.objectives, outcomes, strict=True)
        ]
        score, most = sum(v.points for v in verdicts if v.met), sum(v.points for v in verdicts)
        assert stage.result
        stage.result.findings.update(
            scenario=scenario.name, score=score, out_of=most, objectives=[*map(asdict, verdicts)]
        )
        stage.result.remarks.append(f"{scenario.name}: {score:g} of {most:g} points")
        stage.result.remarks.extend(f"  {line}" for v in verdicts for line in v.lines())

    return plan.accompanied(judging) if scenario.objectives else plan


def _loop(scenario: Scenario, seconds: float) -> int:
    """That of the first frame at or after a time, which counts from the scenario's start."""
    loops = (seconds + (scenario.start.at if scenario.start else 0)) * LOOPS_PER_SECOND
    return STEP * math.ceil(round(loops / STEP, 6))


def _times(scenario: Scenario, objective: Objective) -> tuple[int, int, int]:
    """Its after, by and lasting in loops."""
    after = _loop(scenario, objective.after)
    by = _loop(scenario, scenario.minutes * 60 if objective.by is None else objective.by)
    # Rounding to frames, and the frame of the set-up, may leave a little less time than is written.
    room = max(0, by - max(after, _loop(scenario, 0) + STEP))
    return after, by, min(room, round(objective.lasting * LOOPS_PER_SECOND))


def _brief(scenario: Scenario) -> tuple[object, ...]:
    """As `judge` reads it."""
    source = scenario.source

    def line(*place: str | int) -> int:
        offset = offset_of(source, place)
        opening = re.compile(r"""\s*("{3}|'{3})\n""").match(source.text, offset)
        return source.line_at(opening.end() if opening else offset)

    charges = [
        (
            each.mode,
            each.condition,
            line("objectives", index, each.mode),
            *_times(scenario, each),
        )
        for index, each in enumerate(scenario.objectives)
    ]
    return str(source.path), source.text, scenario.rules, line("rules"), charges
