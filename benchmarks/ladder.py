"""Plays an entry against a python-sc2 bot from both seats, through AI Arena's earlier proxy.

pip install --no-deps rust-arenaclient==0.2.4
python benchmarks/ladder.py ENTRY.zip
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

from portpicker import pick_unused_port
from rust_ac import GameConfig, Server, Supervisor  # pyright: ignore[reportMissingImports]
from timing.tables import heading, row

from sc2eis.arena.server.install import install
from sc2eis.connector.game.options import STEP
from sc2eis.ontology.model import game_clock

OPPONENT = Path(__file__).with_name("players") / "ladder_opponent.py"
_PATIENCE = 30  # seconds for a request, as on the ladder


class Config(GameConfig):
    def to_json(self) -> str:
        """The package leaves the limit out, which the proxy takes for 0."""
        return json.dumps(json.loads(super().to_json()) | {"MaxFrameTime": _PATIENCE})


async def play(scripts: dict[str, Path], replay: Path) -> list[object]:
    """The cells of a row. The package's own launcher of bots works only on Windows."""
    port, bots = pick_unused_port(), {}
    arguments = [f"--GamePort={port}", f"--StartPort={port}", "--LadderServer=127.0.0.1"]
    game = Config("AcropolisLE", *scripts, replay_name=str(replay))
    proxy, supervisor = Server(f"127.0.0.1:{port}"), Supervisor(f"127.0.0.1:{port}", game)
    with ExitStack() as running:
        proxy.run()
        running.callback(proxy.kill)
        await supervisor.start_game()
        for name, script in scripts.items():  # seats go by the order of joining
            bots[name] = subprocess.Popen([sys.executable, script, *arguments], cwd=script.parent)
            running.callback(bots[name].kill)
            if not await supervisor.wait_for_bot(_PATIENCE):
                raise SystemExit(f"{script} has not joined.")
        result = await supervisor.wait_for_result()
        _, status, usage = os.wait4(bots["entry"].pid, 0)
    if status or not result.game_time:
        raise SystemExit(f"A bot has failed:{result}")
    # The proxy gives seconds for each game loop.
    means = dict(zip(scripts, (result.bot1_avg_frame, result.bot2_avg_frame), strict=True))
    processor = (usage.ru_utime + usage.ru_stime) / result.game_time
    seconds = (means["entry"], processor, means["marines"])
    times = [f"{each * STEP * 1000:.1f}" for each in seconds]
    return [result.winner, game_clock(result.game_time), *times]


def main(entry: Path, folder: Path) -> None:
    install(folder / "game")
    os.environ.update(SC2PATH=str(folder / "game"), SC2_PROXY_BIN="SC2_x64")
    with ZipFile(entry) as archive:
        archive.extractall(folder / "entry")
    bots = [("entry", folder / "entry" / "run.py"), ("marines", OPPONENT)]
    rows = [asyncio.run(play(dict(seats), folder / "replay")) for seats in (bots, bots[::-1])]
    columns = ("Seat", "Winner", "Time", "Mean ms", "Processor ms", "The opponent's mean ms")
    heading("A frame of the entry", *columns)
    for seat, cells in enumerate(rows, 1):
        row(seat, *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entry", type=Path)
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args().entry, Path(temporary))
