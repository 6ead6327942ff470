"""Plays one round, and records its trajectory.

A round is the same match whoever is unseen: the bot is loaded and attached, and so is the second
person's host. All that differs is whether that host takes the bot's entities from it. Processes,
settings and the time that it takes to start are thus alike by construction.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from ...agents.bots.bot import Bot
from ...connector.options import Options
from ...errors import UserError
from ...match.alongside import alongside
from ...match.plan import Plan, Stage
from ...match.player import Player
from ...match.playing import play_match
from ...match.scenario.match_plan import set_up, without_a_say
from ...match.scenario.model import Scenario
from ...ontology.model import LOOPS_PER_SECOND
from ...ontology.names import EVERYONE
from ...proto.environment_pb2 import Settings
from ..play import shares
from ..play.page_relay import Relay
from ..play.person_host import Controls
from ..play.tab import Tab
from .data.store import Row, Store, terms_of
from .data.trajectory import Trajectory
from .design import Terms
from .survey import HUMAN


@dataclass(frozen=True)
class Materials:
    """What a study was started with."""

    bots: Mapping[str, Bot]
    scenarios: Mapping[str, Scenario]
    texts: Mapping[str, str]  # the researcher's own, with the survey as JSON
    game: str
    show: Callable[[str], None]

    def plan(self, terms: Terms, bot_name: str) -> Plan:
        """Raises UserError for what does not go together."""
        if bot_name not in self.bots:
            raise UserError(f"This study was started without the bot {bot_name}.")
        if terms.scenario and terms.scenario not in self.scenarios:
            raise UserError(f"This study was started without the scenario {terms.scenario}.")
        bot = without_a_say(Player.of(self.bots[bot_name]))
        scenario, is_opposed = self.scenarios.get(terms.scenario), terms.share == shares.ALL
        limits = Settings(action_rate=terms.action_rate, reaction_ms=terms.reaction_ms)
        options = Options(terms.against, seed=terms.seed, realtime=True, imposed=limits)
        alone = Player(Settings(race=(scenario and scenario.race) or terms.race), guests=1)
        plan = Plan(alone if is_opposed else replace(bot, guests=2), None, self.game, options)
        if scenario:
            plan = set_up(plan, scenario)
        options = replace(plan.options, minutes=terms.minutes)
        if is_opposed:
            plan = replace(plan, rival=replace(bot, guests=1))
            options = replace(options, against="rival")
        return replace(plan, options=options)


async def play_round(
    round_: Row, participant: Tab, player: Tab, materials: Materials, store: Store
) -> None:
    """Raises Fault if the match fails."""
    terms, relays = terms_of(round_), list[Relay]()

    @asynccontextmanager
    async def people(stage: Stage) -> AsyncIterator[None]:
        sides = stage.sides[: 2 if terms.share == shares.ALL else 1]
        is_human = round_["unseen"] == HUMAN
        seen = Controls(sides[0], shares.kinds_in(terms.share))
        unseen = Controls(sides[-1], [EVERYONE] * is_human, suffix="-unseen")
        relays.extend([Relay(seen, terms.share), Relay(unseen, shares.REST[terms.share])])
        async with (
            Trajectory(store, round_["round"], seen.name).following(sides),
            alongside(participant.play(relays[0])),
            alongside(player.play(relays[1]) if is_human else unseen.run()),
        ):
            yield

    result = await play_match(
        materials.plan(terms, round_["bot"]).accompanied(people), materials.show
    )
    loops = {
        "seconds": result.game_loop,
        "participant_away": relays[0].away,
        "unseen_away": relays[1].away,
    }
    seconds = {name: round(number / LOOPS_PER_SECOND, 2) for name, number in loops.items()}
    store.finish(round_["round"], result=result.result, **seconds)
