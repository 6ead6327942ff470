"""A Prolog host, from a bot's folder to the end of the game."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

from grpc import StatusCode

from ..agents.host import PrologHost
from ..agents.read_bot import load_bot
from ..agents.runtime.limits import enforce_memory_limit
from ..client import ClientError, Environment
from ..errors import Fault, UserError
from ..ontology.names import EVERYONE, GROUPS, respell, suggestion, unit_kinds


def _show(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Hosting:
    """Loads the bot, and raises UserError for its mistakes."""

    def __init__(self, folder: Path, traced: Collection[str] = (), quiet: bool = False) -> None:
        self.bot = load_bot(folder)
        if not (self.bot.programs or self.bot.policies):
            raise UserError(
                f"{self.bot.path}:1: error: no program is named\n"
                '      = add a table [agents] with a line such as scv = "worker.pl"'
            )
        kinds = [*unit_kinds(), *GROUPS, EVERYONE, *self.bot.settings.managers]
        self._traced = [n if n[-1:].isdecimal() else _known(n, kinds, "--trace") for n in traced]
        self._quiet, self.host = quiet, PrologHost(self.bot, _show, self._traced)
        for warning in () if quiet else self.host.warnings:
            _show(f"{warning}\n")

    def spreadable_keys(self) -> list[str]:
        """The keys whose agents need not take turns, so that any host may run them."""
        return self.host.programs.spreadable

    def run(
        self,
        address: str | Any,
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
                self._agree_on_settings(environment)
                stream = environment.attach(
                    name,
                    controls,
                    reads=self.host.programs.reading.arguments(),
                    ignored=self.host.programs.ignored,
                    inspector=self.host.inspect,
                    traces_globals=self.host.programs.CONVERTS_PERCEPTS,
                )
            except ClientError as error:
                if error.code == StatusCode.UNAVAILABLE:
                    raise Fault(f"No connector answers at {address}: {error}") from None
                remedy = " Give it another with --name." if "host name" in str(error) else ""
                raise UserError(f"The connector turned this host away: {error}.{remedy}") from None
            try:
                outcome = self.host.run(stream)
            except ClientError as error:
                raise Fault(f"The connection to the connector was lost: {error}") from None
        if not outcome:
            raise Fault("The connector ended the match before the game was over.")
        if self._traced and not (self.host.population.has_traced or self._quiet):
            _show(f"No agent of the host {name!r} matched --trace {' '.join(self._traced)}.")

    def _agree_on_settings(self, environment: Environment) -> None:
        """Gives the connector this bot's Settings, or checks that those it has will do."""
        ours = self.bot.settings
        try:
            theirs = environment.init(ours).settings
        except ClientError as error:
            if error.code != StatusCode.FAILED_PRECONDITION:
                raise
            theirs = environment.describe().settings
        lacking = [f"the race {ours.race}"] * (ours.race != theirs.race)
        lacking += [f"the manager {name}" for name in ours.managers if name not in theirs.managers]
        lacking += [
            f"the percept {name} for {kind}"
            for kind, percepts in ours.subscriptions.items()
            for name in percepts.names
            if name not in theirs.subscriptions[kind].names
        ]
        if lacking:
            raise UserError(
                f"The connector was started with other settings, which lack {lacking[0]}. "
                "Start `sc2eis serve` again with this bot."
            )


def _known(spelling: str, known: Collection[str], option: str) -> str:
    if name := respell(spelling, known):
        return name
    close = suggestion(spelling, known)
    remedy = f" Did you mean {close}?" if close else ""
    raise UserError(f"{option} {spelling}: this bot has no such kind of entity.{remedy}")
