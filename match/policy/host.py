"""The host of a bot's policies."""

from pathlib import Path

from ...agents.bots.bot import Bot
from ...agents.read_bot import load_bot
from ...client import Environment, Team
from ...errors import UserError
from ...ontology.names import EVERYONE
from ...proto.options_pb2 import LOCAL
from ...proto.terms import PERCEPTS
from ..processes.heartbeat import Heartbeat, announce
from .file import Policy
from .squads import Squads


def host(heartbeat: Heartbeat, bot: str, is_marked: bool) -> None:
    policies = Policies(load_bot(Path(bot)))
    address, token, _ = heartbeat.orders.get()
    policies.run(address, token, "policy")
    if is_marked:
        announce(refusals=[])


class Policies:
    """Raises BotError. Kinds that name one file fight side by side."""

    def __init__(self, bot: Bot) -> None:
        if not bot.policies:
            raise UserError(f"{bot.path} names no policy.")
        self._files = {kind: source.path for kind, source in bot.policies.items()}
        policies = {source.path: Policy.of(source) for source in bot.policies.values()}
        self._squads = {path: Squads(policy.layout, policy) for path, policy in policies.items()}

    def run(self, address: str, token: str, name: str, tls_root: Path | None = None) -> None:
        unread = [percept.name for percept in PERCEPTS.values() if percept.scope == LOCAL]
        with Environment(address, token, tls_root) as environment:
            team = Team(environment.attach(name, self._files, ignored={EVERYONE: unread}))
            for _ in team:
                self._act(team)

    def _act(self, team: Team) -> None:
        entities = {path: [] for path in self._squads}
        for entity in team.entities.values():
            kind = next(kind for kind in entity.description.kinds if kind in self._files)
            entities[self._files[kind]].append(entity)
        for path, squads in self._squads.items():
            squads.act(team, entities[path])
