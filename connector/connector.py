"""The frame loop: perceive, ask the hosts, act, step, observe."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from s2clientprotocol import debug_pb2

from ..actions.corrections_from_game import Corrections
from ..actions.dispatch import Dispatcher
from ..ontology.knowledge import knowledge
from ..ontology.model import LOOPS_PER_SECOND
from ..percepts.providers import GlobalFacts
from ..proto import environment_pb2 as pb
from ..proto.knowledge_pb2 import Knowledge
from ..proto.terms import KNOWLEDGE
from ..world.world import World
from .entities import Entities
from .game.drawing import drawing
from .game.game import Game
from .game.options import STEP
from .game.queries import ask_for_corrections, ask_for_grid, ask_for_percepts, ask_for_sites
from .input_log import InputLog
from .replies import Replies
from .result import Result, Tally
from .resuming import ResumedInputLog
from .service.host import USABLE, Host
from .service.lobby import Lobby, have_answered
from .service.scenes import Subject

# In real time, replies that come within half a frame still act in that frame.
REALTIME_WAIT = STEP / LOOPS_PER_SECOND / 2


class Connector:
    """Plays one joined game."""

    unsaved = ("_lobby", "_settings", "_input_log")  # by a checkpoint

    def __init__(self, game: Game, world: World, lobby: Lobby, settings: pb.Settings) -> None:
        self._game, self.world, self._lobby, self._settings = game, world, lobby, settings
        self.hosts, self._watchers, self.tally = lobby.hosts, lobby.watchers, Tally()
        self._facts = GlobalFacts(world)
        self._entities = Entities(world, settings)
        self._dispatcher = Dispatcher(world, len(settings.managers), not lobby.options.start_port)
        self._capabilities = self._dispatcher.commander.capabilities
        self._corrections = Corrections(world, self._capabilities)
        self._replies = Replies(self._dispatcher, self.hosts, self._watchers, self.tally, settings)
        if (script := lobby.options.script) and not script.afresh:
            self._input_log = ResumedInputLog(lobby, game, self.tally, script)
        else:
            self._input_log = InputLog(lobby, game, self.tally)
        self._has_drawn = False
        self._is_cut_short = False  # then the last frame has nothing new
        self.seconds = 0.0  # of processor time, for the work whose amount the player decides
        self.outcome: pb.Outcome | None = None

    @staticmethod
    async def of(game: Game, lobby: Lobby, settings: pb.Settings) -> "Connector":
        data, info, first = await game.data(), await game.info(), await game.observe()
        world = World(data, info, first, first_id=len(settings.managers) + 1)
        return Connector(game, world, lobby, settings)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def settings(self) -> pb.Settings:
        return self._settings

    @property
    def dispatcher(self) -> Dispatcher:
        return self._dispatcher

    def parts(self) -> dict[str, object]:
        """A checkpoint has all that these hold, and restores them in place."""
        own = {"connector": self, "game": self._game, "tally": self.tally, "hosts": self.hosts}
        hosts = {f"host {host.name}": host for host in self.hosts.all}
        return own | hosts | {"watchers": self._watchers} | self._input_log.parts()

    def start_agents_afresh(self) -> None:
        """After a checkpoint, for a bot whose settings and hosts are new to the game."""
        self._entities.apply(self._settings)
        self.hosts.relations.forget_agents()
        self._share_out()

    async def play(
        self,
        on_frame: Callable[["Connector"], None],
        before_frame: Sequence[Callable[["Connector"], Awaitable[None]]] = (),
    ) -> Result:
        lobby, game = self._lobby, self._game
        await lobby.admit_hosts(self._welcome())
        self._share_out()
        lobby.start()
        while True:
            await lobby.until_running()
            for step in before_frame:
                await step(self)
            started = time.monotonic()
            await self._ask_hosts(await self._perceive())
            await self._act()
            self.tally.history.note(self.world, is_last=bool(self.outcome))
            self._show()
            on_frame(self)
            if self.outcome:
                break
            await self._keep_pace(started)
            await lobby.until_running()
            await self._step_and_observe()
        await self._watchers.finish_showing()
        await game.leave(resigning=self._dispatcher.forfeited and not game.outcome)
        return self._result(self.outcome)

    async def _perceive(self) -> list[Host]:
        """Sends a frame to each host that has answered its last, and returns those."""
        world, hosts, watchers = self.world, self.hosts, self._watchers
        if outcome := self._outcome():
            self.outcome = outcome
            world.won = None if outcome == pb.UNDECIDED else outcome == pb.VICTORY
        await watchers.finish_showing()
        awaited = (*hosts.all, *(watcher for watcher in watchers.all if watcher.is_awaited))
        await self._lobby.until_answered([each.flow for each in awaited], is_last=bool(outcome))
        self._input_log.open_frame(world.observation)
        self._apply_replies(early=True)
        self._share_out()
        ready = [host for host in hosts.all if host.flow.ready]
        subscribers = [unit for host in ready for unit in host.receivers[USABLE].values()]
        await ask_for_percepts(self._game, world, subscribers, self._dispatcher.take_paths())
        await ask_for_corrections(self._game, world, self._corrections)
        self._facts.new_frame()
        self._replies.blackboard.expire(world.loop)
        for host in () if self._is_cut_short else hosts.all:
            host.note_events(self._facts)
        for host in ready:
            host.next_frame.tracing = watchers.tracing
            host.note_revisions(self._capabilities.revisions)
            with self._charged():
                host.send_frame(world, self._facts, self._replies.blackboard, outcome)
        watchers.look(self._facts, hosts.entities)
        return ready

    async def _ask_hosts(self, hosts: list[Host]) -> None:
        asked = [host.flow for host in hosts]
        if self._game.realtime and not self.outcome:
            await self._lobby.news.until(lambda: have_answered(asked), REALTIME_WAIT)
        else:
            await self._lobby.until_answered(asked, is_last=bool(self.outcome))
        self._apply_replies(early=False)

    async def _act(self) -> None:
        game, dispatcher, replies = self._game, self._dispatcher, self._replies
        if self.outcome:
            return
        replies.close_frame(self.world.loop)
        replies.report(await ask_for_sites(game, dispatcher))
        if (request := dispatcher.request()).actions:
            self.tally.note_actions(self.world.loop, request)
            replies.report(dispatcher.conclude(await game.act(request)))
        await self._draw()
        self._input_log.close_frame()

    async def _step_and_observe(self) -> None:
        state = self._lobby.state
        if state.killed or self._dispatcher.forfeited:
            self._is_cut_short = True
            return
        state.stepping = True
        try:
            for cheat in self._input_log.take_cheats():
                await self._game.cheat(cheat)
            observation = await self._game.advance()
            await self._watchers.finish_showing()
            self._replies.report(self.world.update(observation))
            await ask_for_grid(self._game, self.world)
        finally:
            state.stepping = False
            self._lobby.news.announce()

    async def _keep_pace(self, started: float) -> None:
        if self._settings.game_speed and self._input_log.is_live and not self._game.realtime:
            await asyncio.sleep(started + STEP / self._settings.game_speed - time.monotonic())

    def _welcome(self) -> pb.Welcome:
        facts = knowledge(self.world.catalog.tree)
        return pb.Welcome(
            seed=self._settings.seed,
            knowledge=[KNOWLEDGE[field].wrap(Knowledge, row) for field, row in facts],
            capabilities=self._capabilities.messages(),
        )

    def _outcome(self) -> pb.Outcome | None:
        if self._game.outcome:
            return self._game.outcome
        if self._dispatcher.forfeited:
            return pb.DEFEAT
        time_is_up = self.world.loop >= round(self._lobby.options.minutes * 60 * LOOPS_PER_SECOND)
        return pb.UNDECIDED if time_is_up or self._lobby.state.killed else None

    def _share_out(self) -> None:
        self._entities.update(self._dispatcher.managers)
        self.hosts.share_out(self._entities.by_id)

    def _apply_replies(self, early: bool) -> None:
        for host, reply in self._input_log.turns(early):
            with self._charged():
                self._replies.apply(host, reply, self.world.loop, acting=not self.outcome)

    @contextmanager
    def _charged(self) -> Iterator[None]:
        started = time.thread_time()
        yield
        self.seconds += time.thread_time() - started

    async def _draw(self) -> None:
        """A drawing stays until the next, so an empty one is sent once to wipe it."""
        settings, labels = self._settings, self._dispatcher.labels
        wanted = bool(labels or settings.draw_mapinfo or settings.draw_unitinfo)
        if wanted or self._has_drawn:
            with self._charged():
                self._dispatcher.drop_labels(self._entities.by_id)
                draw = drawing(self.world, settings, labels)
            await self._game.debug(debug_pb2.DebugCommand(draw=draw))
        self._has_drawn = wanted

    def _show(self) -> None:
        if self._watchers.events is None:
            return
        world, log = self.world, self._input_log
        lost = () if self._is_cut_short else world.roster.lost
        summary = pb.Scene(
            loop=world.loop,
            outcome=self.outcome,
            cheats=log.cheats_used,
            died=[unit.id for unit in lost if unit.type.group],
            inputs=None if self.outcome else log.inputs,
        )
        if self.outcome and self._watchers.tracing:
            summary.post_mortem = json.dumps(self.tally.post_mortem())
        blackboard, labels = self._replies.blackboard, self._dispatcher.labels
        subject = Subject(
            world, self.hosts.entities, blackboard, labels, self.tally.history.samples[-1]
        )
        self._watchers.show_soon(subject, summary)

    def _result(self, outcome: pb.Outcome) -> Result:
        entities = self.world.entities().values()
        units = Counter(unit.type.atom for unit in entities if not unit.hallucination)
        return Result(
            result=pb.Outcome.Name(outcome).lower(),
            game_loop=self.world.loop,
            agents_started=self.hosts.relations.started,
            agents_peak=self.hosts.relations.peak,
            units=dict(sorted(units.items())),
            tally=self.tally,
            seed=self._settings.seed,
            cheats=list(self._game.cheats),
            notices=self._game.notices,
        )
