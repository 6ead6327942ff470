"""One participant and one second player, from consent through each round to the debrief."""

import asyncio
import hashlib

from ...connector.service.flow_control import News
from ...errors import Fault
from ..play import shares
from ..play.questions import Question
from ..play.tab import Tab
from .data.erasure import erasing
from .data.store import AGREED, DECLINED, Row, Store, terms_of
from .debrief import who_played
from .design import PARTICIPANT, PLAYER, Who
from .rounds import Materials, play_round
from .survey import HUMAN, Survey
from .texts import CONSENT, DEBRIEF, PLAYER_CONSENT, default_text, filled_in

WARNING_SECONDS = 3  # for the second player to take hold of the mouse
_STAND_BY = "Stay at this screen. If a round is yours, it starts a few seconds after it says so."
_NO_PLAYER = (
    "Waiting for the second player, who is not connected or has not pressed Ready. Every round "
    "needs them there, whether they play it or a bot does. If this lasts, tell the researcher."
)
_PLAYED_BEFORE = (
    "\n\nThis session began before it had this page. If you do not agree, the rounds that you have "
    "played in it so far are erased."
)
_STILL_FREE = "You can still have your data erased, with Withdraw or by asking the researcher."
_AGREEMENT = Question(
    name="consent",
    text="Do you agree to take part?",
    choices={AGREED: "I agree", DECLINED: "I do not agree"},
)


class _Declined(Exception):
    pass


class Session:
    """Until the debrief, nothing the participant sees or waits for may depend on who is unseen.

    So every round needs the second player to be there, and none needs them to do anything.
    """

    def __init__(self, row: Row, materials: Materials, store: Store) -> None:
        self.name: str = row["participant"]
        self.problem = ""  # why the last round was broken off, for the experimenter
        self.awaits_player = False
        self._survey = Survey.model_validate_json(row["survey"])
        self._materials, self._store, self._news = materials, store, News()
        rounds = store.rounds(self.name)
        self._terms, self._total = terms_of(rounds[0]), rounds[-1]["number"]
        # The pseudonym is not for the second player, who may know whose it is.
        self.tabs: dict[Who, Tab] = {
            PARTICIPANT: Tab(pseudonym=self.name),
            PLAYER: Tab(self._news.announce, pseudonym=""),
        }
        self.links: dict[Who, str] = {
            who: link for who in self.tabs if (link := row[f"{who}_link"])
        }

    async def run(self) -> None:
        """Goes on from wherever the data says that the session is."""
        self._store.interrupt(self.name)
        while self.next_round():
            try:
                async with asyncio.TaskGroup() as group:
                    briefing = group.create_task(self._brief_player())
                    await self._lead_participant(briefing)
                    briefing.cancel()
            except* _Declined:
                pass  # a survey may be left, if it was the second player
        await asyncio.gather(*map(self._dismiss, self.tabs))

    def next_round(self) -> Row | None:
        return next(iter(self._rounds("planned", "playing", "played")), None)

    def debrief(self) -> tuple[str, list[list[str]]]:
        """Its text and its table, which are empty if no round has begun."""
        table = who_played(self._store.rounds(self.name))
        return self._text(DEBRIEF) if table else "", table

    async def _lead_participant(self, briefing: asyncio.Task[None]) -> None:
        await self._get_consent(PARTICIPANT, CONSENT)
        while round_ := self.next_round():
            title = f"Round {round_['number']} of {self._total}"
            if round_["status"] == "planned":
                await self._play(round_, title, briefing)
            else:
                form, questions = f"survey {round_['number']}", self._survey.about(self._terms.role)
                answers = await self.tabs[PARTICIPANT].ask(
                    form, f"{title} is over", "", "Submit", questions
                )
                self._store.answer(round_["round"], answers)

    async def _brief_player(self) -> None:
        if not self._rounds("planned"):
            return await self._dismiss(PLAYER)
        await self._get_consent(PLAYER, PLAYER_CONSENT)
        text = (
            f"In some rounds you are a participant's {self._terms.role}, and in others a bot may "
            f"be. You command {shares.WORDS[shares.REST[self._terms.share]]}."
        )
        if self._store.begun(self.name, PARTICIPANT):
            text += " The session was interrupted, and goes on once you press Ready again."
        player = self.tabs[PLAYER]
        await player.ask("welcome", "You are the second player", text, "Ready", with_controls=True)
        player.tell("Waiting for the participant", _STAND_BY)

    async def _get_consent(self, who: Who, text_name: str) -> None:
        """Raises _Declined. Nothing is kept of one who declines but that answer."""
        store, name = self._store, self.name
        if not store.consent(name, who):
            text = self._text(text_name) + _PLAYED_BEFORE * bool(store.begun(name, who))
            # A page sends its answer again after a restart, and it must not count for another text.
            form = f"consent {hashlib.sha256(text.encode()).hexdigest()[:16]}"
            answers = await self.tabs[who].ask(
                form, "Before you take part", text, "Continue", [_AGREEMENT]
            )
            store.add_consent(name, who, str(answers[_AGREEMENT.name]), text)
        if store.consent(name, who) == DECLINED:
            if store.begun(name, who):
                async with erasing(store, name, who, self._materials.show):
                    store.erase_rounds(name, who)
            store.stop(name, who)
            raise _Declined

    async def _play(self, round_: Row, title: str, briefing: asyncio.Task[None]) -> None:
        terms, (participant, player) = self._terms, self.tabs.values()
        rounds = self._store.rounds(self.name)
        attempt = sum(other["number"] == round_["number"] for other in rounds)
        text = (
            f"{'This round was broken off, and starts afresh. ' * (attempt > 1)}"
            f"You command {shares.WORDS[terms.share]}. Your {terms.role} is a person or a bot, "
            f"and you will be asked which. The round lasts up to {terms.length}."
        )
        form = f"ready {round_['number']}.{attempt}"
        await participant.ask(form, title, text, "Ready", with_controls=True)
        await self._wait_for_player(title, briefing)
        participant.tell(title, "Starting. This may take a moment.")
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
            self._store.interrupt(self.name)
        player.tell("Waiting for the participant", _STAND_BY)

    async def _wait_for_player(self, title: str, briefing: asyncio.Task[None]) -> None:
        participant, player = self.tabs.values()
        if briefing.done() and player.is_taken:
            return
        participant.tell(title, _NO_PLAYER)
        self.awaits_player = True
        try:
            await briefing
            await self._news.until(lambda: player.is_taken)
        finally:
            self.awaits_player = False

    async def _dismiss(self, who: Who) -> None:
        if who not in self.links:
            return  # they have withdrawn, and been told so
        tab, (text, table) = self.tabs[who], self.debrief()
        if self._store.consent(self.name, who) == DECLINED:
            title, notice = "You are not taking part", "Only that answer is kept."
        elif self._rounds("cancelled", "erased"):
            title, notice = "This session has ended", "No more rounds will be played."
        else:
            title, notice = "Thank you", "That was the last round."
        if who == PARTICIPANT and table:
            await tab.dismiss(title, f"{notice} {_STILL_FREE}\n\n{text}", table)
        else:
            await tab.dismiss(title, f"{notice} You can close this window.")

    def _rounds(self, *statuses: str) -> list[Row]:
        return [row for row in self._store.rounds(self.name) if row["status"] in statuses]

    def _text(self, name: str) -> str:
        return filled_in(self._store.text(name) or default_text(name), self._terms, self._total)
