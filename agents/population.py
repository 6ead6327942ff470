"""Which agents run on which entity.

Each has a key: its entity's id, with the agent's place among that entity's in the bits above.
"""

from collections.abc import Collection, Mapping

from ..proto import environment_pb2 as pb
from ..proto.terms import prolog_atom
from .compiler.programs import Agent, Programs
from .runtime.prolog import LARGEST_ID, atom_list


class Population:
    unsaved = ("_to_trace",)  # by a checkpoint

    def __init__(self, programs: Programs, to_trace: Collection[str]) -> None:
        self._programs, self._to_trace = programs, frozenset(to_trace)
        self.agents: dict[int, Agent] = {}
        self.traced: set[int] = set()
        self.has_traced = False
        self.modules_run: set[str] = set()
        self._entities: dict[int, pb.Entity] = {}
        self._keys: dict[int, list[int]] = {}  # by entity: of the records that it has had
        self._freed: list[int] = []
        self._gone: dict[int, str] = {}  # the names of those that have ended in this frame

    def update(self, frame: pb.Frame, reply: pb.Reply) -> tuple[list[int], list[str]]:
        """Returns the keys that are gone and the roles that have changed, for the runtime."""
        self._gone = {}
        ended = [key for id_ in frame.deleted for key in self._keys.pop(id_)]
        for key in ended:
            self._dismiss(key, reply)
        for id_ in frame.deleted:
            del self._entities[id_]
        for entity in frame.entities:
            self._entities.setdefault(entity.id, pb.Entity()).CopyFrom(entity)
        changed = dict.fromkeys([*self._freed, *(entity.id for entity in frame.entities)])
        self._freed = []
        entities = [self._entities[id_] for id_ in changed if id_ in self._entities]
        return ended, [role for entity in entities for role in self._roles(entity, reply)]

    def end(self, key: int, why: str, reply: pb.Reply) -> None:
        """An agent has ended by itself. An entity that this frees may get agents again."""
        if agent := self.agents.get(key):
            self._programs.note_end(agent, self._entities[key & LARGEST_ID], why)
        self._dismiss(key, reply)
        if self.agents.keys().isdisjoint(self._keys[key & LARGEST_ID]):
            self._freed.append(key & LARGEST_ID)

    def take_over(
        self, entity: pb.Entity, agents: Mapping[int, Agent], reply: pb.Reply
    ) -> list[str]:
        """These agents, by key, live on from a checkpoint. Returns their roles."""
        keys = self._keys[entity.id] = [*range(entity.id, max(agents) + 1, LARGEST_ID + 1)]
        for key, agent in agents.items():
            self._register(key, agent, reply)
            self._programs.take_over(agent, entity)
        return [self._role(key, entity) for key in keys]

    def renew_traces(self) -> None:
        """After a checkpoint, whose game may have traced others."""
        if self._to_trace or self.traced:
            self._freed += [key & LARGEST_ID for key in self.agents]

    def name_of(self, key: int) -> str:
        return self.agents[key].name if key in self.agents else self._gone.get(key, "team")

    def _roles(self, entity: pb.Entity, reply: pb.Reply) -> list[str]:
        keys = self._keys.setdefault(entity.id, [entity.id])
        present = [self.agents[key] for key in keys if key in self.agents]
        if (agents := self._programs.agents_for(entity, present)) is not present:
            for key in keys:
                self._dismiss(key, reply)
            keys += [entity.id + n * (LARGEST_ID + 1) for n in range(len(keys), len(agents))]
            for key, agent in zip(keys, agents, strict=False):
                self._register(key, agent, reply)
        return [self._role(key, entity) for key in keys]

    def _register(self, key: int, agent: Agent, reply: pb.Reply) -> None:
        self.agents[key] = agent
        self.modules_run.add(agent.module)
        reply.relations.add(change=pb.Relation.REGISTER, agent=agent.name)
        reply.relations.add(change=pb.Relation.ASSOCIATE, agent=agent.name, entity=key & LARGEST_ID)

    def _role(self, key: int, entity: pb.Entity) -> str:
        life = "none"
        self.traced.discard(key)
        if agent := self.agents.get(key):
            life = f"life({agent.number},{prolog_atom(agent.name)},{agent.module})"
            if not self._to_trace.isdisjoint((str(entity.id), agent.name, *entity.kinds)):
                self.traced.add(key)
                self.has_traced = True
        lists = f"{atom_list(entity.kinds)},{atom_list(self._programs.subscriptions(entity))}"
        flags = f"{entity.suspended},{key in self.traced}".lower()
        return f"role({key},{life},{lists},{flags})"

    def _dismiss(self, key: int, reply: pb.Reply) -> None:
        self.traced.discard(key)
        if agent := self.agents.pop(key, None):
            reply.relations.add(change=pb.Relation.UNREGISTER, agent=agent.name)
            self._gone[key] = agent.name
            self._programs.release(agent)
