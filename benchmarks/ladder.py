"""Plays an entry against a python-sc2 bot from both seats, through AI Arena's earlier proxy.

pip install --no-deps rust-arenaclient==0.2.4
python benchmarks/ladder.py ENTRY.zip
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path
from zipfile import ZipFile

from rust_ac import GameConfig, MatchRunner

from sc2eis.arena.server.install import install
from sc2eis.connector.game.options import STEP

OPPONENT = Path(__file__).with_name("players") / "ladder_opponent.py"


def main(entry: Path, folder: Path) -> None:
    install(folder / "game")
    os.environ["SC2PATH"] = str(folder / "game")
    with ZipFile(entry) as archive:
        archive.extractall(folder / "entry")
    (folder / "marines" / "data").mkdir(parents=True)
    shutil.copy(OPPONENT, folder / "marines" / "run.py")
    rows = ["| Seat | Winner | Time | Mean ms for a frame | The opponent's |", "|---" * 5 + "|"]
    for seat, names in enumerate([("entry", "marines"), ("marines", "entry")], 1):
        game = GameConfig("AcropolisLE", *names, replay_name=str(folder / "replay"))
        result = MatchRunner(folder).run_game(game)
        # The proxy gives seconds for each game loop.
        means = dict(zip(names, (result.bot1_avg_frame, result.bot2_avg_frame), strict=True))
        times = " | ".join(f"{means[name] * STEP * 1000:.1f}" for name in ("entry", "marines"))
        rows.append(f"| {seat} | {result.winner} | {result.game_time_formatted} | {times} |")
    for log in sorted((folder / "entry" / "data").glob("*.log")):
        print(log.read_text(encoding="utf-8")[:400])
    print(*rows, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entry", type=Path)
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args().entry, Path(temporary))
