"""Who takes part in a match, and the state that it is in."""

import math
import time
from collections.abc import Callable

from ...errors import Fault, UserError
from ...proto import environment_pb2 as pb
from .. import options
from ..entities import Entity
from ..game.options import CHEATS
from ..options import Options
from .flow_control import News
from .host import Host
from .relations import Relations
from .watcher import Watcher

_LONGEST_GAP = 2  # seconds between two looks at the clients, while this process runs


class StateError(Exception):
    """The match is in no state for this."""


class Lobby:
    def __init__(self, terms: Options, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.options = terms
        self.news = News()
        self.state, self._state_since = pb.INITIALIZING, 0.0
        self._resumed_at = self._checked_at = -math.inf
        self.stepping = False  # a pause takes hold once this is over
        self.settings: pb.Settings | None = None
        self.welcome: pb.Welcome | None = None  # known once the game is joined
        self.hosts: list[Host] = []  # by name, which is the order that their replies apply in
        self.knocks = 0  # how many hosts have asked to attach
        self.watchers: list[Watcher] = []
        self.tracings = 0  # how many watchers have asked for traces
        self.cheats: list[str] = []  # asked for, and not yet carried out
        self.relations = Relations()
        self.entities: dict[int, Entity] = {}
        self._hosts_changed = False

    @property
    def killed(self) -> bool:
        return self.state == pb.KILLED

    @property
    def is_full(self) -> bool:
        return len(self.hosts) >= self.options.hosts

    def init(self, settings: pb.Settings) -> None:
        if self.settings is not None:
            raise StateError("this match has its Settings already")
        options.check(settings)
        self.settings = self.options.applied_to(settings)
        self.news.announce()

    def next_states(self) -> list[pb.State]:
        """The SC2 API has no way to pause a game that runs in real time."""
        if self.state == pb.PAUSED:
            return [pb.RUNNING, pb.KILLED]
        if self.state == pb.RUNNING and not self.options.realtime:
            return [pb.PAUSED, pb.KILLED]
        return [] if self.killed else [pb.KILLED]

    def request_state(self, state: pb.State) -> None:
        if state not in self.next_states():
            wanted = pb.State.Name(state) if state in pb.State.values() else state
            allowed = " or ".join(map(pb.State.Name, self.next_states())) or "nothing"
            raise StateError(
                f"{pb.State.Name(self.state)} can change to {allowed}, not to {wanted}"
            )
        if self.state == pb.PAUSED:
            self._resumed_at = time.monotonic()
        self.set_state(state)

    def set_state(self, state: pb.State) -> None:
        if state != self.state:
            self.state, self._state_since = state, time.monotonic()
            for host in self.hosts:
                host.flow.outgoing.put_nowait(pb.ConnectorMessage(state_change={"state": state}))
            self.news.announce()

    def request_cheat(self, name: str) -> None:
        if name not in CHEATS:
            raise UserError(f"{name!r} is not a cheat; there are {', '.join(CHEATS)}")
        if not self.options.may_cheat:
            raise StateError("this match allows no cheats")
        self.cheats.append(name)

    def was_paused(self) -> bool:
        """Now, or so lately that the game may not have had its time to answer."""
        return self.state == pb.PAUSED or time.monotonic() - self._resumed_at < self.options.timeout

    def check_overdue(self) -> None:
        """Time spent in a pause does not count, nor that in which this process was stopped."""
        before, self._checked_at = self._checked_at, time.monotonic()
        if self._checked_at - before > _LONGEST_GAP:
            self._state_since = self._checked_at
        deadline = self._checked_at - self.options.timeout
        for client in (*self.hosts, *self.watchers) if self.state == pb.RUNNING else ():
            flow = client.flow
            if flow.stepped and flow.thinking and max(flow.asked_at, self._state_since) < deadline:
                raise Fault(
                    f"{client.title} did not answer within {self.options.timeout:g} seconds."
                )

    async def until_hosts_are_near(self) -> None:
        await self.news.until(lambda: self.knocks >= self.options.hosts or self.killed)

    async def attach(self, attach: pb.Attach) -> Host:
        self.knocks += 1
        self.news.announce()
        await self.news.until(lambda: self.welcome is not None or self.killed)
        if self.killed or self.settings is None or self.welcome is None:
            raise StateError("the match is over")
        if not attach.name or any(host.name == attach.name for host in self.hosts):
            raise UserError(f"the host name {attach.name!r} is empty or taken")
        for kind in attach.controls:
            options.check_kind(kind, self.settings)
        host = Host(attach, self.news)
        greeting = pb.ConnectorMessage(welcome=self.welcome)
        greeting.welcome.host_key = host.key
        host.flow.outgoing.put_nowait(greeting)
        self._set_hosts([*self.hosts, host])
        self._tell(f"{host.title} has attached.")
        return host

    def detach(self, host: Host) -> None:
        self._set_hosts([other for other in self.hosts if other is not host])
        host.flow.thinking = False
        if not self.killed:
            self._tell(f"{host.title} has gone. It, or another, can attach again.")

    def share_out(self, entities: dict[int, Entity]) -> None:
        """Gives each entity to the host that names it most specifically, or among several by id."""
        if entities is self.entities and not self._hosts_changed:
            return
        self.entities, self._hosts_changed = entities, False
        takers: dict[str, list[Host]] = {}
        for host in self.hosts:
            for kind in host.controls:
                takers.setdefault(kind, []).append(host)
        shares: dict[Host, list[Entity]] = {host: [] for host in self.hosts}
        for entity in entities.values():
            named = [takers[kind] for kind in entity.kinds if kind in takers]
            overriding = [host for hosts in named for host in hosts if host.overrides]
            if hosts := overriding[:1] or next(iter(named), None):
                shares[hosts[entity.id % len(hosts)]].append(entity)
        for host, share in shares.items():
            host.take_on(share)
        self.relations.prune(self.hosts)

    def close(self) -> None:
        self.set_state(pb.KILLED)
        for watcher in self.watchers:
            watcher.flush()
        for client in (*self.hosts, *self.watchers):
            client.flow.outgoing.put_nowait(None)

    def _set_hosts(self, hosts: list[Host]) -> None:
        self.hosts, self._hosts_changed = sorted(hosts, key=lambda host: host.name), True
        self.news.announce()
