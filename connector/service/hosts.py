"""The attached hosts, and which of them runs each entity."""

from ...errors import UserError
from ..entities import Entity
from .host import Host
from .relations import Relations


class Hosts:
    def __init__(self, expected: int) -> None:
        self.expected = expected
        self.all: list[Host] = []  # by name, which is the order that their replies apply in
        self.entities: dict[int, Entity] = {}
        self.relations = Relations()
        self._have_changed = False

    @property
    def are_all_there(self) -> bool:
        return len(self.all) >= self.expected

    def of(self, entity: int) -> list[Host]:
        """One at most."""
        return [host for host in self.all if entity in host.entities]

    def add(self, host: Host) -> None:
        if not host.name or any(other.name == host.name for other in self.all):
            raise UserError(f"the host name {host.name!r} is empty or taken")
        self.all, self._have_changed = sorted([*self.all, host], key=lambda each: each.name), True

    def remove(self, host: Host) -> None:
        self.all, self._have_changed = [other for other in self.all if other is not host], True

    def share_out(self, entities: dict[int, Entity]) -> None:
        """Gives each entity to the host that names it most specifically, or among several by id."""
        if entities is self.entities and not self._have_changed:
            return
        self.entities, self._have_changed = entities, False
        takers = {kinds: self._takers(kinds) for kinds in {e.kinds for e in entities.values()}}
        shares: dict[Host, list[Entity]] = {host: [] for host in self.all}
        for entity in entities.values():
            if hosts := takers[entity.kinds]:
                shares[hosts[entity.id % len(hosts)]].append(entity)
        for host, share in shares.items():
            host.take_on(share)
        self.relations.prune(self.all)

    def _takers(self, kinds: tuple[str, ...]) -> list[Host]:
        named = [[host for host in self.all if kind in host.controls] for kind in kinds]
        overriding = [host for hosts in named for host in hosts if host.overrides]
        return overriding[:1] or next(filter(None, named), [])
