"""What recording costs, and how quick the page is.

python benchmarks/viewer.py record [BOT] [MINUTES] [ROUNDS]
python benchmarks/viewer.py page [RECORDING]      without one, 400 marines chase 400
"""

import asyncio
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from swarm import Swarm, opening

from sc2eis.viewer.export import write_html

HERE = Path(__file__).parent
PLAY = [sys.executable, "-P", "-m", "sc2eis", "play", "--json"]
# Each ends when the page has drawn what it was asked for.
SEEK = """async (index) => {
  const { session } = await import("viewer.js"), started = performance.now();
  session.seek(index);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""
PLAYING = """async () => {
  const { session, map } = await import("viewer.js"), times = [];
  session.seek(Math.max(0, session.frameLog.last - 60));
  session.select([...session.world.minds.keys()].at(-1));
  map.fit();
  session.play();
  while (session.isPlaying) times.push(await new Promise(requestAnimationFrame));
  return [session.world.units.size, times.slice(1).map((time, i) => time - times[i])];
}"""


def record(
    folder: Path, bot: str = "examples/terran", minutes: str = "10", rounds: str = "3"
) -> None:
    path = folder / "game.rec"
    ways = {"plain": [], "recorded": ["--record", str(path)]}
    walls, processors, digests = {way: [] for way in ways}, {way: [] for way in ways}, set()
    for _ in range(int(rounds)):
        for way, options in ways.items():
            before, started = os.times(), time.perf_counter()
            command = [*PLAY, bot, "--against", "hard", "--minutes", minutes, *options]
            result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            walls[way].append(time.perf_counter() - started)
            processors[way].append(sum(os.times()[2:4]) - sum(before[2:4]))
            digests.add(result["digest"])
    for name, seconds in (("Wall", walls), ("Processor", processors)):
        plain, recorded = map(statistics.median, seconds.values())
        print(
            f"{name}: {plain:.1f} s plain, {recorded:.1f} s recorded, {recorded / plain - 1:+.0%}"
        )
    print(f"{path.stat().st_size / 1e6:.1f} MB; digests: {len(digests)}")


def page(folder: Path, recording: str = "") -> None:
    path = Path(recording) if recording else asyncio.run(_chase(folder / "chase.rec"))
    write_html(path, folder / "game.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        started = time.perf_counter()
        tab.goto((folder / "game.html").as_uri())
        tab.wait_for_selector("#notice:has-text('Result')", timeout=0)
        print(
            f"{path.stat().st_size / 1e6:.1f} MB, loaded in {time.perf_counter() - started:.1f} s"
        )
        units, gaps = tab.evaluate(PLAYING)
        rate, slow = 1000 / statistics.mean(gaps), statistics.quantiles(gaps, n=100)[94]
        print(f"{units} units: {rate:.0f} pictures a second, 95% within {slow:.0f} ms")
        last, chance = int(tab.get_attribute("#seek", "max") or 0), random.Random(1)
        seeks = [tab.evaluate(SEEK, chance.randint(0, last)) for _ in range(100)]
        print(f"Seeking: median {statistics.median(seeks):.0f} ms, at most {max(seeks):.0f} ms")


async def _chase(path: Path) -> Path:
    async with Swarm(await opening(), size=400, frames=336).serving() as url:
        command = [*PLAY, str(HERE / "chase"), "--game", url, "--record", str(path)]
        await asyncio.to_thread(subprocess.run, command, capture_output=True, check=True)
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"record": record, "page": page}[sys.argv[1]](Path(scratch), *sys.argv[2:])
