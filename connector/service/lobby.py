"""Where clients join a match, and where the match waits for them."""

from collections.abc import Callable, Sequence

from ...errors import UserError
from ...proto import environment_pb2 as pb
from .. import options
from ..game.options import CHEATS
from ..options import Options
from .flow_control import FlowControl, News
from .host import Host
from .hosts import Hosts
from .state import MatchState, StateError
from .watchers import Watchers

FAREWELL_WAIT = 5  # seconds for clients to take the last frame


class Lobby:
    def __init__(self, terms: Options, tell: Callable[[str], None]) -> None:
        self.options, self._tell = terms, tell
        self.news = News()
        self.state = MatchState(terms, self._announce)
        self.hosts, self.watchers = Hosts(terms.hosts), Watchers()
        self.settings: pb.Settings | None = None
        self.cheats: list[str] = []  # asked for, and not yet carried out
        self._welcome: pb.Welcome | None = None  # known once the game is joined
        self._arrivals = 0  # how many hosts have asked to attach

    def init(self, settings: pb.Settings) -> None:
        if self.settings is not None:
            raise StateError("this match has its Settings already")
        options.check(settings)
        self.settings = self.options.applied_to(settings)
        self.news.announce()

    def request_cheat(self, name: str) -> None:
        if name not in CHEATS:
            raise UserError(f"{name!r} is not a cheat; there are {', '.join(CHEATS)}")
        if not self.options.may_cheat:
            raise StateError("this match allows no cheats")
        self.cheats.append(name)

    async def attach(self, attach: pb.Attach) -> Host:
        self._arrivals += 1
        self.news.announce()
        await self.until(lambda: self._welcome is not None)
        if self.state.killed or self.settings is None:
            raise StateError("the match is over")
        for kind in attach.controls:
            options.check_kind(kind, self.settings)
        self.hosts.add(host := Host(attach, self.news))
        greeting = pb.ConnectorMessage(welcome=self._welcome)
        greeting.welcome.host_key = host.key
        host.flow.outgoing.put_nowait(greeting)
        self.news.announce()
        self._tell(f"{host.flow.title} has attached.")
        return host

    def detach(self, host: Host) -> None:
        self.hosts.remove(host)
        host.flow.thinking = False
        self.news.announce()
        if not self.state.killed:
            self._tell(f"{host.flow.title} has gone. It, or another, can attach again.")

    async def admit_hosts(self, welcome: pb.Welcome) -> None:
        self._welcome = welcome
        self.news.announce()
        await self.until(lambda: self.hosts.are_all_there)

    def start(self) -> None:
        if not self.state.killed:
            self.state.change(pb.PAUSED)
            if not self.options.paused:
                self.state.change(pb.RUNNING)

    def close(self) -> None:
        self.state.change(pb.KILLED)
        for watcher in self.watchers.all:
            watcher.flush()
        for client in self._clients():
            client.outgoing.put_nowait(None)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Or until the match is killed."""
        return await self.news.until(lambda: self.state.killed or condition(), seconds)

    async def until_hosts_are_near(self) -> None:
        await self.until(lambda: self._arrivals >= self.hosts.expected)

    async def until_running(self) -> None:
        """A game in lockstep also waits for a host that has gone to be replaced."""
        hosts, realtime = self.hosts, self.options.realtime
        await self.until(lambda: self.state.now == pb.RUNNING and (hosts.are_all_there or realtime))

    async def until_answered(self, clients: Sequence[FlowControl], is_last: bool) -> None:
        """Waits for the stepped ones. All get a moment for the last frame, so none misses it."""
        if is_last:
            while not await self.news.until(lambda: have_answered(clients), FAREWELL_WAIT):
                if self.state.now != pb.PAUSED:
                    break
            return
        stepped = [client for client in clients if client.stepped and not self.options.realtime]
        while not await self.until(lambda: have_answered(stepped), seconds=0.5):
            self.state.check_overdue(self._clients())
        self.state.check_overdue(self._clients())

    def _clients(self) -> list[FlowControl]:
        return [client.flow for client in (*self.hosts.all, *self.watchers.all)]

    def _announce(self, state: pb.State) -> None:
        for host in self.hosts.all:
            host.flow.outgoing.put_nowait(pb.ConnectorMessage(state_change={"state": state}))
        self.news.announce()


def have_answered(clients: Sequence[FlowControl]) -> bool:
    return not any(client.thinking for client in clients)
