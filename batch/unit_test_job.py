"""Runs a job's unit tests, and holds the bot to a budget as in a game."""

from pathlib import Path

from ..agents.runtime.limits import LIMITS
from ..errors import Fault, UserError
from ..match.scenario.verdicts import Verdict
from ..match.unit_tests.process import loading, outcome, tester
from .budget import Budget, default_budget
from .job import MOST_OUTPUT, Forfeit, Report


async def report(bot: Path, tests: Path) -> Report:
    """Raises UserError for a mistake in the tests, and Fault for what is nobody's."""
    budget, verdicts, complaints = Budget(1, default_budget(0)), [], []
    try:
        async with (
            tester(bot, [tests], complaints.append, budget.inferences) as host,
            budget.guarding(host),
        ):
            loaded = await loading(host)
            for _ in range(loaded.tests):
                name, _, _, failure = await outcome(host)
                verdicts.append(Verdict(name, 0, not failure, 0, failure[:MOST_OUTPUT]))
    except Fault as fault:
        if budget.forfeit:
            return Report(forfeit=budget.forfeit)
        raise Fault("\n".join([*complaints, str(fault)])) from None
    if loaded.bot_errors:
        return Report(forfeit=Forfeit("does not load"), output=loaded.bot_errors[:MOST_OUTPUT])
    if not verdicts:
        raise UserError(loaded.test_errors or f"{tests.name} has no test.")
    was_timed_out = any(str(LIMITS["time"]) in each.why for each in verdicts)
    return Report(verdicts=tuple(verdicts), repeatable=not was_timed_out)
