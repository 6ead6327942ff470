"""How quick the page is: `viewer.py [RECORDING]`. Without one, 400 marines chase 400."""

import asyncio
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from players.commands import CHASE, prolog
from playwright.sync_api import sync_playwright
from servers.swarm import Swarm, opening

from sc2eis.viewer.export import write_html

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


def page(folder: Path, recording: str = "") -> None:
    path = Path(recording) if recording else asyncio.run(_chase(folder / "chase.rec"))
    write_html(path, folder / "game.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
        )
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
        command = [sys.executable, "-P", *prolog(CHASE, "--record", str(path)), url]
        await asyncio.to_thread(subprocess.run, command, capture_output=True, check=True)
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        page(Path(scratch), *sys.argv[1:])
