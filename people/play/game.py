"""One game with a person in it, for `play --human`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from ...connector.options import Options
from ...errors import UserError
from ...match.alongside import alongside
from ...match.plan import Plan, Stage
from ...match.player import Player
from ...ontology.model import RACES, game_clock
from ...proto.environment_pb2 import Settings
from ...viewer.serving import new_token, open_browser, serving, site
from . import shares
from .page_relay import Relay
from .person_host import Controls
from .questions import Question
from .tab import PAGE, WEB, Tab

_RACE = Question(name="race", text="Your race", choices={race: race.title() for race in RACES})


def with_human(plan: Plan, share: str) -> Plan:
    """With the share `all`, the plan's own bot becomes the opponent."""
    own, options = plan.own, replace(plan.options, realtime=True)
    if share != shares.ALL and not own.bot:
        raise UserError(f"--human {share} needs a bot to share the side with: sc2eis play BOT")
    if share == shares.ALL and own.bot:
        chosen = (options.against, options.enemy_race, options.enemy_build)
        if plan.rival or chosen != (Options.against, Options.enemy_race, Options.enemy_build):
            raise UserError(
                "With --human all, BOT is the opponent. Leave out BOT, or else --against, "
                "--enemy-race, --enemy-build and --scenario."
            )
        plan, own = replace(plan, rival=own), Player(None)
        options = replace(options, against="rival")
    person = replace(own, settings=own.settings or Settings(race=RACES[0]), guests=own.guests + 1)
    questions = [] if own.settings else [_RACE]
    return replace(plan, own=person, options=options).accompanied(partial(_page, share, questions))


@asynccontextmanager
async def _page(share: str, questions: list[Question], stage: Stage) -> AsyncIterator[None]:
    tab, token, side = Tab(), new_token(), stage.sides[0]

    async def take_part() -> None:
        """A game in real time is not created until all its hosts have come."""
        text = f"You command {shares.WORDS[share]}."
        answers = await tab.ask(
            "start", "Ready to play?", text, "Start", questions, with_controls=True
        )
        if race := answers.get(_RACE.name):
            (await side.settings()).race = str(race)
        tab.tell("Starting…")
        await tab.play(Relay(Controls(side, shares.kinds_in(share)), share, may_resign=True))

    app = site([token], [WEB])
    app.router.add_get("/{token}/", PAGE)
    app.router.add_get("/{token}/socket", tab.serve)
    async with serving(app) as origin:
        stage.children.show(f"Play at {origin}/{token}/ The game waits until you press Start.")
        open_browser(f"{origin}/{token}/")
        try:
            async with alongside(take_part()):
                yield
        finally:
            if result := stage.result:
                text = f"The game ended at {game_clock(result.game_loop)}."
                await tab.dismiss(result.result.capitalize(), text)
            else:
                await tab.dismiss("The game was broken off", "The terminal says why.")
