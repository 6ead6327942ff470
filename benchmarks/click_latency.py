"""Times how soon a right click in the browser shows as an order."""

import os
import random
import shutil
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from person import STOPWATCH, Person, announced

CLICKS = 40
# The time from a press to the frame in which the connector gives a unit that order.
ECHO = """(window.echo = new Promise((stop) => addEventListener("pointerdown", (press) => {
    const poll = setInterval(() => {
        if (!game.selection.some((unit) => unit.target_x === %s && unit.target_y === %s)) return;
        clearInterval(poll);
        stop(performance.now() - press.timeStamp);
    }, 2);
}, { capture: true, once: true })), null)"""


def main() -> None:
    os.environ["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c pass %s'
    drawn, echoed, chance = [], [], random.Random(1)
    with sync_playwright() as playwright, announced("play", "--human", "all") as game:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"),
            args=["--disable-background-networking"],
        )
        page = chromium.new_page(viewport={"width": 1366, "height": 768})
        person = Person(page, game.url)
        page.get_by_label("Terran").check()
        person.press("Start")
        person.until("game.isOn && game.mine.every((unit) => game.cardOf(unit).length)")
        (hall,) = person.units("commandCenter")
        person.box(hall["x"], hall["y"], 9)
        for click in range(CLICKS):
            x, y = hall["x"] + 12 + click % 2, hall["y"] + click % 5
            person.read(STOPWATCH)
            person.read(ECHO % (x, y))
            time.sleep(chance.random() / 5)  # to fall anywhere between two frames
            person.click(x, y, "right")
            drawn.append(page.evaluate("stopwatch")["milliseconds"])
            echoed.append(page.evaluate("echo"))
    for name, times in (("Drawn", drawn), ("Confirmed", echoed)):
        print(f"{name}: median {median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
