"""Checks what a study is given, and puts its site on the network: on loopback, or behind TLS."""

import asyncio
import socket
import sqlite3
import ssl
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import TypeVar

from ...agents.read_bot import load_bot
from ...errors import UserError
from ...match.player import Player
from ...match.scenario.model import load_scenario
from ...viewer.serving import LOOPBACK, open_browser, serving
from .data.erasure import compact
from .data.store import Store, terms_of
from .rounds import Materials
from .server import Study
from .survey import SURVEY, load_survey
from .texts import CONSENT, DEBRIEF, PLAYER_CONSENT, read_text

_LOCAL = (LOOPBACK, "localhost", "::1")
_EVERYWHERE = ("0.0.0.0", "::")
T = TypeVar("T")


def gather(
    bots: Sequence[Path],
    scenarios: Sequence[Path],
    survey: Path | None,
    texts: Mapping[str, Path | None],
    game: str,
    show: Callable[[str], None],
) -> Materials:
    loaded = [load_scenario(path) for path in scenarios]
    for scenario in loaded:
        if scenario.start:
            remedy = "a round runs in real time, so set its scene with [[units]]"
            raise scenario.mistake("a study cannot start from a recording", remedy, "start")
    own = {name: read_text(path) for name, path in texts.items() if path}
    if survey:
        own[SURVEY] = load_survey(survey).model_dump_json()
    for bot in bots:  # now, and not with a participant waiting
        command = [sys.executable, "-P", "-X", "utf8", "-m", "sc2eis", "check", "--", bot]
        checked = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if checked.returncode:
            raise UserError(checked.stderr.strip())
    return Materials(
        _by_name((Player.of(bot).name, bot) for bot in map(load_bot, bots)),
        _by_name((scenario.name, scenario) for scenario in loaded),
        own,
        game,
        show,
    )


def run_study(
    materials: Materials, data: Path, listen: str, certificate: Path | None, key: Path | None
) -> None:
    """Serves until Ctrl-C."""
    host, _, port = listen.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise UserError(f"--listen takes HOST:PORT, such as 0.0.0.0:8437, not {listen!r}.")
    host = host.strip("[]")
    tls = _tls(certificate, key) if certificate or key or host not in _LOCAL else None

    async def serve(store: Store) -> None:
        study = Study(materials, store)
        async with AsyncExitStack() as stack:
            try:
                origin = await stack.enter_async_context(serving(study.app, host, int(port), tls))
            except OSError as error:
                raise UserError(f"Cannot listen on {listen}: {error.strerror}.") from None
            _take_up(store, materials)
            if host in _EVERYWHERE:
                origin = f"https://{socket.gethostname()}:{origin.rpartition(':')[2]}"
            materials.show(f"The experimenter's page is {origin}/{study.token}/")
            materials.show(f"The data goes to {data}. Ctrl-C stops the server.")
            _name_default_texts(store, materials.show)
            open_browser(f"{origin}/{study.token}/")
            await study.enrolment.run()

    with closing(Store(data, create=True)) as store:
        _check_rounds_to_come(store, materials)
        asyncio.run(serve(store))


def _check_rounds_to_come(store: Store, materials: Materials) -> None:
    needs: dict[str, dict[str, None]] = {}  # the participants, in order, by what is wrong
    for row in store.rounds():
        try:
            if row["status"] in ("planned", "playing"):
                materials.plan(terms_of(row), row["bot"])
        except UserError as error:
            needs.setdefault(str(error), {})[row["participant"]] = None
    if needs:
        lines = [f"{lack} Rounds to come need it, for {', '.join(needs[lack])}." for lack in needs]
        remedy = "Name the bots and scenarios as before, or begin another study with --data FILE."
        raise UserError("\n".join([f"Cannot go on with {store.path}.", *lines, remedy]))


def _take_up(store: Store, materials: Materials) -> None:
    """Once the port is ours, so that a second server changes nothing under the first."""
    try:
        store.keep_texts(materials.texts)
    except sqlite3.Error as error:
        raise UserError(f"Cannot write to {store.path}: {error}.") from None
    compact(store, materials.show)  # after an erasure that was cut short, or made by version 1


def _name_default_texts(store: Store, show: Callable[[str], None]) -> None:
    unset = (name for name in (CONSENT, PLAYER_CONSENT, DEBRIEF) if not store.text(name))
    if options := ", ".join(f"--{name.replace('_', '-')}" for name in unset):
        show(f"People read the default text where you have given none: {options}.")


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext:
    if not (certificate and key):
        raise UserError(
            "TLS needs both --tls-cert and --tls-key, and any address but loopback needs TLS, "
            "or others could read the links and the answers."
        )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError:
        raise UserError(f"{certificate} and {key} are not a PEM certificate and its key.") from None
    return context


def _by_name(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    named: dict[str, T] = {}
    for name, thing in pairs:
        if name in named:
            raise UserError(f"Two are named {name}, and the data could not tell them apart.")
        named[name] = thing
    return named
