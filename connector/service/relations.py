"""Agents, and their many-to-many relation with entities."""

from collections import defaultdict

from ...proto.environment_pb2 import Relation
from .host import Host


class RelationError(Exception):
    """EIS's AgentException, EntityException and RelationException."""


class Relations:
    def __init__(self) -> None:
        self._host_of: dict[str, Host] = {}
        self.entities_of: dict[str, list[int]] = {}
        self._agents_of: dict[int, list[str]] = defaultdict(list)
        self.started = self.peak = 0

    def agents_of(self, entity: int) -> list[str]:
        return self._agents_of.get(entity, [])

    def is_registered(self, host: Host, agent: str) -> bool:
        return self._host_of.get(agent) is host

    def apply(self, host: Host, relation: Relation) -> None:
        agent, entity = relation.agent, relation.entity
        if relation.change == Relation.REGISTER:
            if not agent or agent in self._host_of:
                raise RelationError(f"the agent name {agent!r} is empty or taken")
            self._host_of[agent], self.entities_of[agent] = host, []
            self.started += 1
            self.peak = max(self.peak, len(self._host_of))
            return
        frees = relation.change == Relation.FREE
        if (agent or not frees) and not self.is_registered(host, agent):
            raise RelationError(f"this host has no agent {agent!r}")
        if relation.change == Relation.UNREGISTER:
            self._free_agent(host, agent)
            del self._host_of[agent], self.entities_of[agent]
        elif frees and agent and not entity:
            self._free_agent(host, agent)
        elif entity not in host.entities:
            raise RelationError(f"this host has no entity {entity}")
        elif not frees:
            if entity not in self.entities_of[agent]:
                self.entities_of[agent].append(entity)
                self._agents_of[entity].append(agent)
        elif not agent:
            for each in list(self.agents_of(entity)):
                self._free(host, each, entity)
        elif entity in self.entities_of[agent]:
            self._free(host, agent, entity)
        else:
            raise RelationError(f"the agent {agent!r} is not associated with entity {entity}")

    def prune(self, hosts: list[Host]) -> None:
        """Drops the agents of hosts that have gone, and the entities that a host no longer has."""
        for agent, host in list(self._host_of.items()):
            for entity in [
                e for e in self.entities_of[agent] if e not in host.entities or host not in hosts
            ]:
                self._dissociate(agent, entity)
            if host not in hosts:
                del self._host_of[agent], self.entities_of[agent]

    def forget_agents(self) -> None:
        """They are about to be registered again, which is no new start."""
        self.started -= len(self._host_of)
        self.prune([])

    def _free_agent(self, host: Host, agent: str) -> None:
        for entity in list(self.entities_of[agent]):
            self._free(host, agent, entity)

    def _free(self, host: Host, agent: str, entity: int) -> None:
        self._dissociate(agent, entity)
        if entity not in self._agents_of:
            host.next_frame.freed.append(entity)

    def _dissociate(self, agent: str, entity: int) -> None:
        self.entities_of[agent].remove(entity)
        self._agents_of[entity].remove(agent)
        if not self._agents_of[entity]:
            del self._agents_of[entity]
