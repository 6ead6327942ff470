"""One participant and one second player, from the welcome through each round and its survey."""

import asyncio

from ...connector.outlet import News
from ...errors import Fault
from ..human import shares
from ..human.seat import Seat
from .design import Terms
from .rounds import Materials, play_round
from .store import Row, Store, terms_of
from .survey import HUMAN, Survey

WARNING_SECONDS = 3  # for the second player to take hold of the mouse
_STAND_BY = "Stay at this screen. If a round is yours, it starts a few seconds after it says so."


class Session:
    """Nothing that the participant is shown, or waits for, may depend on who is unseen.

    So every round needs the second player to be there, and none needs them to do anything.
    """

    def __init__(self, row: Row, materials: Materials, store: Store) -> None:
        self.name: str = row["participant"]
        self.links: dict[str, str] = {who: row[f"{who}_link"] for who in ("participant", "player")}
        self.problem = ""  # why the last round was broken off, for the experimenter
        self._survey = Survey.model_validate_json(row["survey"])
        self._materials, self._store, self._news = materials, store, News()
        self.participant, self.player = Seat(), Seat(self._news.announce)

    async def run(self) -> None:
        """Goes on from wherever the data says that the session is."""
        rounds = self._store.rounds(self.name)
        terms, total = terms_of(rounds[0]), rounds[-1]["number"]
        async with asyncio.TaskGroup() as group:
            briefing = group.create_task(self._brief_player(terms))
            while round_ := self._next_round():
                title = f"Round {round_['number']} of {total}"
                if round_["status"] == "planned":
                    await self._play(round_, title, briefing)
                elif round_["status"] == "playing":
                    self._store.interrupt(round_["round"])
                else:
                    questions = self._survey.about(terms.role)
                    form = f"survey {round_['number']}"
                    answers = await self.participant.ask(
                        form, f"{title} is over", "", "Submit", questions
                    )
                    self._store.answer(round_["round"], answers)
            briefing.cancel()
        for seat in (self.participant, self.player):
            await seat.dismiss("Thank you", "That was the last round. You can close this window.")

    def _next_round(self) -> Row | None:
        rounds = self._store.rounds(self.name)
        return next((r for r in rounds if r["status"] not in ("answered", "interrupted")), None)

    async def _brief_player(self, terms: Terms) -> None:
        text = (
            f"In some rounds you are a participant's {terms.role}, and in others a bot may be. "
            f"You command {shares.WORDS[shares.REST[terms.share]]}."
        )
        await self.player.ask("welcome", "You are the second player", text, "Ready")
        self.player.tell("Waiting for the participant", _STAND_BY)

    async def _play(self, round_: Row, title: str, briefing: asyncio.Task[None]) -> None:
        terms, participant, player = terms_of(round_), self.participant, self.player
        rounds = self._store.rounds(self.name)
        attempt = sum(other["number"] == round_["number"] for other in rounds)
        text = (
            f"{'This round was broken off, and starts afresh. ' * (attempt > 1)}"
            f"You command {shares.WORDS[terms.share]}. Your {terms.role} is a person or a bot, "
            f"and you will be asked which. The round lasts up to {_duration(terms.minutes)}."
        )
        await participant.ask(f"ready {round_['number']}.{attempt}", title, text, "Ready")
        participant.tell(title, "Starting. This may take a moment.")
        await briefing
        await self._news.until(lambda: player.is_taken)
        if round_["unseen"] == HUMAN:
            player.tell(f"{title} is yours", "It is about to start.")
        else:
            player.tell(f"A bot plays {title.lower()}", _STAND_BY)
        await asyncio.sleep(WARNING_SECONDS)
        self._store.begin(round_["round"])
        self.problem = ""
        try:
            await play_round(round_, participant, player, self._materials, self._store)
        except Fault as fault:
            self.problem = str(fault) or "The bot has a mistake, which the terminal shows."
            self._materials.show(f"{self.name}: {title.lower()} was broken off. {fault}")
        player.tell("Waiting for the participant", _STAND_BY)


def _duration(minutes: float) -> str:
    return f"{minutes:g} minutes" if minutes > 1 else f"{round(60 * minutes)} seconds"
