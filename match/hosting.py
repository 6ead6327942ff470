"""A Prolog host, from a bot's folder to the end of the game."""

import sys
from collections.abc import Collection
from pathlib import Path

from grpc import StatusCode

from ..agents.host import PrologHost
from ..agents.limits import enforce_memory_limit
from ..bots.mas_toml import load_bot
from ..bots.mistakes import Mistake
from ..client import ClientError, Environment
from ..errors import Fault, UserError
from ..ontology.names import EVERYONE, GROUPS, respell, suggestion, unit_kinds


def _show(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Hosting:
    """Loads the bot, and raises UserError for its mistakes."""

    def __init__(self, folder: Path, traced: Collection[str] = (), quiet: bool = False) -> None:
        self.bot = load_bot(folder)
        if not self.bot.programs:
            raise UserError(
                f"{self.bot.path}:1: error: no program is named\n"
                '      = add a table [agents] with a line such as scv = "worker.pl"'
            )
        kinds = [*unit_kinds(), *GROUPS, EVERYONE, *self.bot.settings.managers]
        traced = [name if name.isdecimal() else _known(name, kinds, "--trace") for name in traced]
        self.host = PrologHost(self.bot, _show, traced)
        for warning in () if quiet else self.host.warnings:
            _show(f"{warning}\n")

    def unsimulated(self) -> list[Mistake]:
        """Warnings for what the bot asks for that only the real game can do."""
        from ..arena.coverage import unsimulated  # loads much that a host does not need

        remedy = "the arena refuses it; on the real game it is sent like any other action"
        return [
            Mistake(
                f"the arena does not simulate {product or verb}", remedy, *place, is_warning=True
            )
            for (verb, product), place in self.host.requests.items()
            if (verb, product) in unsimulated()
        ]

    def spreadable_keys(self) -> list[str]:
        """The keys whose agents need not take turns, so that any host may run them."""
        return [key for key in self.bot.programs if not self.host.takes_turns(key)]

    def run(
        self,
        address: str,
        token: str | None,
        *,
        name: str,
        only: Collection[str] | None = None,
        tls_root: Path | None = None,
    ) -> None:
        enforce_memory_limit()
        keys = list(self.bot.programs)
        controls = keys if only is None else [_known(key, keys, "--only") for key in only]
        with Environment(address, token, tls_root) as environment:
            try:
                stream = environment.attach(
                    name, controls, prolog=True, ignored=self.host.ignored()
                )
            except ClientError as error:
                if error.code == StatusCode.UNAVAILABLE:
                    raise Fault(f"No connector answers at {address}: {error}") from None
                raise UserError(f"The connector turned this host away: {error}") from None
            try:
                outcome = self.host.run(stream)
            except ClientError as error:
                raise Fault(f"The connection to the connector was lost: {error}") from None
        if not outcome:
            raise Fault("The connector ended the match before the game was over.")


def _known(spelling: str, known: Collection[str], option: str) -> str:
    if name := respell(spelling, known):
        return name
    close = suggestion(spelling, known)
    remedy = f" Did you mean {close}?" if close else ""
    raise UserError(f"{option} {spelling}: this bot has no such kind of entity.{remedy}")
