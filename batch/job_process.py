"""The process that plays one job, in a folder that holds the job's files and no others."""

import asyncio
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..agents.read_bot import load_bot
from ..connector.options import Options, check
from ..errors import Fault, UserError
from ..match.plan import Plan
from ..match.player import Player
from ..match.playing import play_match
from ..match.processes.heartbeat import Heartbeat, announce
from ..match.recording import recorded
from ..match.scenario.match_plan import judged, set_up, without_a_say
from ..match.scenario.model import Scenario, load_scenario
from ..match.scenario.verdicts import Verdict
from . import unit_test_job
from .budget import Budget, default_budget
from .job import MOST_OUTPUT, Forfeit, Report, Terms
from .remote import RECORDING

if TYPE_CHECKING:
    from ..connector.connector import Connector

LARGEST_RECORDING = 64 * 2**20


def run(
    heartbeat: Heartbeat,
    folder: str,
    entries: dict[str, str],
    terms: dict[str, Any],
) -> None:
    """Announces a report, or fails if the bots are not to blame for there being none."""
    os.chdir(folder)  # so that messages and recordings name no path of this computer
    heartbeat.clean_up = lambda: shutil.rmtree(folder, ignore_errors=True)
    paths = {name: Path(name, entry) for name, entry in entries.items()}
    if "tests" in paths:
        report = asyncio.run(unit_test_job.report(paths["bot"], paths["tests"]))
    else:
        report = _JobGame(Terms(**terms), paths).play()
    announce(report=report.as_json())


class _JobGame:
    def __init__(self, terms: Terms, paths: dict[str, Path]) -> None:
        self._terms, self._recording = terms, Path(RECORDING)
        self._scenario = load_scenario(paths["scenario"]) if "scenario" in paths else None
        if self._scenario and terms.minutes is not None:
            self._scenario = self._scenario.model_copy(update={"minutes": terms.minutes})
        self._bots = [paths[name] for name in ("bot", "rival") if name in paths]
        self._output, self._loop, self._is_clean = "", -1, False

    def play(self) -> Report:
        """Tracing minds is work that the bot has not asked for, so it must never decide a game."""
        report = self._play()
        if self._terms.recording != "full" or self._loop < 0 or self._is_clean:
            return report
        traced = self._recording.read_bytes() if self._recording.exists() else None
        self._recording.unlink(missing_ok=True)
        self._terms = replace(self._terms, recording="public")
        self._output, self._loop = "", -1
        plain = self._play()
        if traced and (plain.digest, plain.verdicts) == (report.digest, report.verdicts):
            self._recording.write_bytes(traced)
        return plain

    def _play(self) -> Report:
        players, scenario = [], self._scenario
        for side, path in enumerate(self._bots):
            try:
                bot = load_bot(path)
                check(bot.settings)
            except (UserError, RecursionError, ValueError) as error:
                output = str(error)[:MOST_OUTPUT]
                return Report(forfeit=Forfeit("does not load", side=side), output=output)
            if scenario and scenario.race not in (None, bot.settings.race):
                detail = f"it plays {bot.settings.race}, not {scenario.race}"
                return Report(forfeit=Forfeit("wrong race", detail))
            players.append(without_a_say(Player.of(bot)))
        plan = self._plan(players, scenario)
        seconds = (scenario and scenario.processor_seconds) or default_budget(plan.options.minutes)
        budget = Budget(len(players), seconds)
        plan = budget.imposed_on(plan)
        # A slow bot must reach its budget before anything times out, even on a busy computer.
        plan = replace(plan, options=replace(plan.options, timeout=30 * seconds + 60))
        return self._played((judged(plan, scenario) if scenario else plan), budget)

    def _plan(self, players: list[Player], scenario: Scenario | None) -> Plan:
        terms, (own, *rivals) = self._terms, players
        options = Options("rival" if rivals else "idle", seed=terms.seed)
        plan = Plan(own, next(iter(rivals), None), options=options)
        if terms.minutes is not None:
            plan = replace(plan, options=replace(options, minutes=terms.minutes))
        if scenario:
            plan = set_up(plan, scenario)
        if terms.recording != "none":
            # Checkpoints would open only where the job has run.
            plan = recorded(plan, self._recording, terms.recording == "full", checkpoints=False)
        return plan

    def _played(self, plan: Plan, budget: Budget) -> Report:
        try:
            result = asyncio.run(play_match(plan.accompanied(budget), self._show, self._on_frame))
        except Fault:
            # Until some Prolog has run here, a crash may as well be the installation's.
            has_prolog = self._loop >= 0 or bool(self._scenario and self._scenario.objectives)
            if (forfeit := budget.forfeit) and (forfeit.is_certain or has_prolog):
                self._recording.unlink(missing_ok=True)
                return Report(loop=max(0, self._loop), forfeit=forfeit, output=self._output)
            if self._loop < 0:
                print(self._output, end="", file=sys.stderr)
            raise
        if self._recording.exists() and self._recording.stat().st_size > LARGEST_RECORDING:
            self._recording.unlink()
        self._is_clean = not result.tally.agent_errors  # passing an agent's limit is one
        objectives: Any = result.findings.get("objectives", ())
        return Report(
            result.result,
            result.game_loop,
            tuple(Verdict(**each) for each in objectives),
            output=self._output,
            repeatable=result.tally.repeatable,
            digest=result.tally.digest,
            unrepeatable_sides=result.unrepeatable_sides,
            refusals=tuple(budget.refusals) if self._scenario else (),
        )

    def _show(self, line: str) -> None:
        if len(self._output) < MOST_OUTPUT:
            self._output += f"{line[:1000]}\n"
            self._output += "(and more)\n" * (len(self._output) >= MOST_OUTPUT)

    def _on_frame(self, connector: "Connector") -> None:
        self._loop = connector.world.loop
