"""A scripted person at the page, who acts through the mouse and the keyboard alone."""

import contextlib
import re

from driving import running
from playwright.sync_api import expect

SMALL = {"width": 900, "height": 560}  # drawing without a graphics card is slow
# The time from a press to the next picture that holds its order.
STOPWATCH = """
(window.stopwatch = new Promise((stop) => addEventListener("pointerdown", ({ timeStamp }) => {
    const [overlay, before] = [game.map.overlay, game.marks.at(-1)];
    let pictures = 0;
    game.map.overlay = (pen) => {
        const isShown = game.marks.at(-1) !== before;
        overlay(pen);
        pictures++;
        if (isShown) stop({ pictures, milliseconds: performance.now() - timeStamp });
    };
}, { capture: true, once: true })), null)"""


@contextlib.contextmanager
def announced(*arguments, **options):
    """Runs a command, and gives its process with the `url` that it prints."""
    with running(*arguments, **options) as process:
        said = ""
        while not (found := re.search(r"https?://\S+/", said)):
            said += (line := process.stderr.readline())
            assert line, said
        process.url = found[0]
        yield process


class Person:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)

    @classmethod
    def beside(cls, page, url):
        """In a window of their own, where a lost connection is no error."""
        window = page.context.new_page()
        window.set_viewport_size(SMALL)
        window.on("pageerror", lambda error: page.errors.append(error.stack))
        return cls(window, url)

    def debrief(self):
        expect(self.page.get_by_role("columnheader", name="Who played")).to_be_visible()
        rows = self.page.locator("#sheet tr:has(td)").all()
        return [row.locator("td").all_text_contents() for row in rows]

    def read(self, expression):
        """Looks at the page's game, where a person would look at the picture."""
        return self.page.evaluate(f"import('./play.js').then(({{game}}) => {expression})")

    def until(self, condition):
        wait = "new Promise((done) => setTimeout(done, 30))"
        self.page.evaluate(
            f"""async () => {{
                const {{game}} = await import('./play.js'), end = Date.now() + 60000;
                while (!({condition})) {{
                    if (Date.now() > end) throw new Error('it never happened');
                    await {wait};
                }}
            }}"""
        )

    def press(self, name):
        self.page.bring_to_front()  # a window at the back draws only once a second
        self.page.get_by_role("button", name=name, exact=True).click()

    def consents(self, answer="I agree"):
        self.page.get_by_role("radio", name=answer).check()
        self.press("Continue")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def units(self, type_, side="self"):
        everything = self.read("[...game.world.units.values()]")
        return [unit for unit in everything if (unit["type"], unit["side"]) == (type_, side)]

    def pixel(self, x, y, view="map"):
        box = self.page.locator(f"#{view}").bounding_box()
        left, top = self.read(f"game.{view}.toScreen({x}, {y})")
        return box["x"] + left, box["y"] + top

    def click(self, x, y, button="left", view="map"):
        self.page.mouse.click(*self.pixel(x, y, view), button=button)

    def click_on(self, unit, button="left"):
        self.click(unit["x"], unit["y"], button)

    def box(self, x, y, reach):
        self.page.mouse.move(*self.pixel(x + reach, y + reach))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(x - reach, y - reach))
        self.page.mouse.up()

    def selected(self):
        return self.read("[...game.map.selected]")
