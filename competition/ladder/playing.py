"""An entry's game: the connector, the host and the recorder as threads of one process."""

import argparse
import asyncio
import json
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...client import ClientError, Environment, Team
from ...connector.game.game import Game
from ...connector.game.link import connect
from ...connector.game.options import MOST_MINUTES, ladder_ports
from ...connector.options import Options
from ...connector.result import Result
from ...connector.service.lobby import Lobby
from ...connector.service.service import Service
from ...errors import Fault, exit_on_fault
from ...match.hosting import Hosting
from ...match.side import Side
from ...ontology.model import game_clock
from ...viewer.recording.file import add_result
from ...viewer.recording.recorder import record
from .data_folder import begin_log
from .direct_channel import DirectChannel

BOT_FOLDER, DATA_FOLDER = "bot", "data"
_PATIENCE = 600  # seconds; the ladder has limits of its own, and an opponent may be slow


def main(entry: Path) -> None:
    started, given = time.monotonic(), _arguments()
    log = begin_log(entry / DATA_FOLDER, given.OpponentId)
    with exit_on_fault():
        try:
            result = _play(entry / BOT_FOLDER, given, log.with_suffix(".rec"))
        except Fault:
            raise
        except Exception as error:  # so that the log has it
            traceback.print_exc()
            raise Fault from error
        print(f"{result.result.capitalize()} at {game_clock(result.game_loop)}", file=sys.stderr)
        print(json.dumps(result.as_json(time.monotonic() - started)), file=sys.stderr)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Joins a game that a ladder has made.")
    parser.add_argument("--GamePort", type=int, required=True)
    parser.add_argument("--StartPort", type=int, required=True)
    parser.add_argument("--LadderServer", default="127.0.0.1")
    parser.add_argument("--OpponentId", default="")
    parser.add_argument("--RealTime", action="store_true")
    parser.add_argument("--Minutes", type=float, default=MOST_MINUTES, help="for a trial")
    return parser.parse_known_args()[0]


def _play(bot: Path, given: argparse.Namespace, recording: Path) -> Result:
    hosting = Hosting(bot)
    options = Options(
        "rival",
        minutes=given.Minutes,
        realtime=given.RealTime,
        timeout=_PATIENCE,
        start_port=given.StartPort,
    )
    lobby = Lobby(options, lambda news: None)
    lobby.init(hosting.bot.settings)
    service, loop = Service(lobby), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    channel = partial(DirectChannel, service, loop)
    recorder = _start_recorder(
        channel(), recording, f"ladder game against {given.OpponentId or '?'}"
    )
    host = f"[{given.LadderServer}]" if ":" in given.LadderServer else given.LadderServer
    joining = _join(Side(lobby, service, "", ""), f"ws://{host}:{given.GamePort}/sc2api")
    game = asyncio.run_coroutine_threadsafe(joining, loop)
    try:
        hosting.run(channel(), "", name="prolog")  # in this thread, as SWI-Prolog needs
    except Exception:
        if not lobby.state.killed:  # or else the game says why
            traceback.print_exc()
            _stand_by(channel())
    try:
        result = game.result()
    finally:
        recorder.join()
    if recording.exists():
        with suppress(OSError):
            add_result(recording, {"result": result.result, "digest": result.tally.digest})
    return result


async def _join(side: Side, url: str) -> Result:
    options = side.lobby.options
    try:
        async with connect(url, options.timeout) as link:
            game = Game(link, options)
            await game.create(await side.settings())
            return await side.play(game, ladder_ports(options.start_port or 0), lambda _: None)
    finally:
        side.lobby.close()


def _start_recorder(channel: Any, path: Path, title: str) -> threading.Thread:
    ready = threading.Event()

    def run() -> None:
        try:
            record(path, {"title": title, "terms": None}, [(channel, "")], True, ready.set)
        except Fault as fault:
            print(f"{fault} The game goes on.", file=sys.stderr)
        finally:
            ready.set()

    (thread := threading.Thread(target=run, daemon=True)).start()
    ready.wait()
    return thread


def _stand_by(channel: Any) -> None:
    """To stop would be to lose, and the units may yet win on their last orders."""
    print("The agents have stopped. The game goes on without them.", file=sys.stderr)
    with suppress(ClientError):
        for _ in Team(Environment(channel, "").attach("standby")):
            pass
