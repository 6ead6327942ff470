"""The frame loop: observe, tell the hosts, carry out their replies, step."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from s2clientprotocol import debug_pb2

from ..actions.corrections import Corrections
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
from .service.host import USABLE, Host
from .service.lobby import Lobby
from .service.scenes import Subject
from .service.watcher import Watcher

# In real time, replies that come within half a frame still act in that frame.
REALTIME_WAIT = STEP / LOOPS_PER_SECOND / 2
FAREWELL_WAIT = 5  # seconds for clients to take the last frame


class Connector:
    """Plays one joined game."""

    def __init__(self, game: Game, world: World, lobby: Lobby, settings: pb.Settings) -> None:
        self._game, self.world, self.lobby, self._settings = game, world, lobby, settings
        self.tally = Tally()
        self._facts = GlobalFacts(world)
        self._entities = Entities(world, settings)
        self._dispatcher = Dispatcher(world, len(settings.managers))
        self._capabilities = self._dispatcher.commander.capabilities
        self._corrections = Corrections(world, self._capabilities)
        self._replies = Replies(self._dispatcher, lobby.relations, self.tally, settings)
        self._input_log = InputLog(lobby, game, self.tally)
        self._showing: asyncio.Task[None] | None = None
        self._has_drawn = False
        self.seconds = 0.0  # of processor time, for the work whose amount the player decides
        self.outcome: pb.Outcome | None = None

    @staticmethod
    async def of(game: Game, lobby: Lobby, settings: pb.Settings) -> "Connector":
        data, info, first = await game.data(), await game.info(), await game.observe()
        world = World(data, info, first, first_id=len(settings.managers) + 1)
        return Connector(game, world, lobby, settings)

    async def play(self, on_frame: Callable[["Connector"], None]) -> Result:
        lobby, game = self.lobby, self._game
        lobby.welcome = self._welcome()
        lobby.news.announce()
        await lobby.news.until(lambda: lobby.is_full or lobby.killed)
        self._share_out()
        if not lobby.killed:
            lobby.set_state(pb.PAUSED)
            if not lobby.options.paused:
                lobby.set_state(pb.RUNNING)
        while True:
            await self._hold_while_paused()
            started = time.monotonic()
            self.outcome = self._outcome()
            await self._play_frame()
            on_frame(self)
            if self.outcome:
                await self._finish_showing()
                break
            if self._settings.game_speed and not (game.realtime or self._input_log.is_replaying):
                await asyncio.sleep(started + STEP / self._settings.game_speed - time.monotonic())
            await self._hold_while_paused()
            if not (lobby.killed or self._dispatcher.forfeited):
                await self._advance()
        await game.leave(resigning=self._dispatcher.forfeited and not game.outcome)
        return self._result(self.outcome)

    def _welcome(self) -> pb.Welcome:
        facts = knowledge(self.world.catalog.tree)
        return pb.Welcome(
            seed=self._settings.seed,
            knowledge=[KNOWLEDGE[field].wrap(Knowledge, row) for field, row in facts],
            capabilities=self._capabilities.messages(),
        )

    async def _hold_while_paused(self) -> None:
        """A game in lockstep also waits for a host that has gone to be replaced."""
        lobby = self.lobby
        await lobby.news.until(
            lambda: (
                lobby.killed
                or (lobby.state == pb.RUNNING and (lobby.is_full or self._game.realtime))
            )
        )

    def _outcome(self) -> pb.Outcome | None:
        if self._game.outcome:
            return self._game.outcome
        if self._dispatcher.forfeited:
            return pb.DEFEAT
        time_is_up = self.world.loop >= round(self.lobby.options.minutes * 60 * LOOPS_PER_SECOND)
        return pb.UNDECIDED if time_is_up or self.lobby.killed else None

    def _share_out(self) -> None:
        self._entities.update(self._dispatcher.managers)
        self.lobby.share_out(self._entities.by_id)

    async def _advance(self) -> None:
        self.lobby.stepping = True
        try:
            for cheat in self._input_log.cheats():
                await self._game.cheat(cheat)
            observation = await self._game.advance()
            await self._finish_showing()
            self._replies.report(self.world.update(observation))
            await ask_for_grid(self._game, self.world)
        finally:
            self.lobby.stepping = False
            self.lobby.news.announce()

    async def _play_frame(self) -> None:
        lobby, outcome = self.lobby, self.outcome
        await self._finish_showing()
        if outcome:
            self.world.won = None if outcome == pb.UNDECIDED else outcome == pb.VICTORY
        watchers = [watcher for watcher in lobby.watchers if watcher.is_awaited]
        await self._await_clients([*lobby.hosts, *watchers], last=bool(outcome))
        cheats = self._input_log.open_frame(self.world.observation)
        self._apply_replies(early=True)  # those of free hosts that came while the game stepped
        asked = await self._tell_clients()
        if self._game.realtime and not outcome:
            await lobby.news.until(lambda: not _thinking(asked), REALTIME_WAIT)
        else:
            await self._await_clients(asked, last=bool(outcome))
        self._apply_replies(early=False)
        inputs = None
        if not outcome:
            self._replies.notes_deeds = any(watcher.wishes.deeds for watcher in lobby.watchers)
            self._replies.close_frame(self.world.loop)
            await self._send_commands()
            await self._draw()
            inputs = self._input_log.close_frame()
        self._show_scene(cheats, inputs)

    async def _await_clients(self, clients: Sequence[Host | Watcher], last: bool) -> None:
        """Waits for the stepped ones. All get a moment for the last frame, so none misses it."""
        lobby = self.lobby
        if last:
            while not await lobby.news.until(lambda: not _thinking(clients), FAREWELL_WAIT):
                if lobby.state != pb.PAUSED:
                    break
            return
        stepped = [client for client in clients if client.flow.stepped]
        while not await lobby.news.until(
            lambda: lobby.killed or self._game.realtime or not _thinking(stepped), seconds=0.5
        ):
            lobby.check_overdue()
        lobby.check_overdue()

    async def _tell_clients(self) -> list[Host]:
        """Sends a frame to each host that has answered its last, and returns those."""
        lobby, world = self.lobby, self.world
        self._input_log.pass_on_news()
        self._share_out()
        ready = [host for host in lobby.hosts if host.flow.ready]
        subscribers = [unit for host in ready for unit in host.receivers[USABLE].values()]
        await ask_for_percepts(self._game, world, subscribers, self._dispatcher.take_paths())
        await ask_for_corrections(self._game, world, self._corrections)
        self._facts.new_frame()
        self._replies.blackboard.expire(world.loop)
        for host in lobby.hosts:
            host.note_events(self._facts)
        is_traced = any(watcher.wishes.traces for watcher in lobby.watchers)
        for host in ready:
            host.next_frame.tracing = lobby.tracings if is_traced else 0
            host.note_revisions(self._capabilities.revisions)
            with self._charged():
                host.send_frame(world, self._facts, self._replies.blackboard, self.outcome)
        for watcher in lobby.watchers:
            watcher.look(self._facts, lobby.entities)
        if lobby.watchers and self._replies.scene is None:
            self._replies.scene = pb.Scene()
        return ready

    def _apply_replies(self, early: bool) -> None:
        hosts = self.lobby.hosts
        for host, reply in self._input_log.turns(early):
            with self._charged():
                self._replies.apply(host, reply, hosts, self.world.loop, acting=not self.outcome)

    @contextmanager
    def _charged(self) -> Iterator[None]:
        started = time.thread_time()
        yield
        self.seconds += time.thread_time() - started

    async def _send_commands(self) -> None:
        game, dispatcher = self._game, self._dispatcher
        self._replies.report(await ask_for_sites(game, dispatcher))
        request = dispatcher.request()
        if request.actions:
            self.tally.note_actions(self.world.loop, request)
            self._replies.report(dispatcher.conclude(await game.act(request)))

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

    def _show_scene(self, cheats: list[str], inputs: pb.Inputs | None) -> None:
        """The work is put off until the game steps, when this process would only wait."""
        events, watchers, world = self._replies.scene, self.lobby.watchers, self.world
        self._replies.scene = pb.Scene() if watchers else None
        if events is None:
            return

        async def show() -> None:
            died = [unit.id for unit in world.roster.lost if unit.type.group]
            events.MergeFrom(pb.Scene(cheats=cheats, died=died, inputs=inputs))
            events.loop, events.outcome = world.loop, self.outcome or pb.OUTCOME_UNSPECIFIED
            blackboard, labels = self._replies.blackboard, self._dispatcher.labels
            for watcher in watchers:
                watcher.show(events, Subject(world, self.lobby.entities, blackboard, labels))

        self._showing = asyncio.create_task(show())

    async def _finish_showing(self) -> None:
        if self._showing:
            await self._showing
            self._showing = None

    def _result(self, outcome: pb.Outcome) -> Result:
        units = Counter(
            unit.type.atom
            for unit in self.world.own.values()
            if unit.is_entity and not unit.hallucination
        )
        return Result(
            result=pb.Outcome.Name(outcome).lower(),
            game_loop=self.world.loop,
            agents_started=self.lobby.relations.started,
            agents_peak=self.lobby.relations.peak,
            units=dict(sorted(units.items())),
            tally=self.tally,
            seed=self._settings.seed,
            cheats=list(self._game.cheats),
            notices=self._game.notices,
        )


def _thinking(clients: Sequence[Host | Watcher]) -> bool:
    return any(client.flow.thinking for client in clients)
