"""Ways to work the viewer's page."""

from playwright.sync_api import expect

from sc2eis.viewer.export import write_html


def viewer(page, expression):
    """Evaluates with the page's own `session` and `map`."""
    module = "viewer.js" if page.url.startswith("file:") else "./viewer.js"
    return page.evaluate(f"import('{module}').then(({{session, map}}) => {expression})")


def click_unit(page, unit_type):
    unit = f"[...session.world.units.values()].find((u) => u.type === '{unit_type}')"
    x, y = viewer(page, f"map.toScreen({unit}.x, {unit}.y)")
    page.locator("#map").click(position={"x": x, "y": y})
    expect(page.locator("#subject h2")).to_contain_text(unit_type)


def topic(page, name):
    page.get_by_role("tab", name=name).click()
    return page.locator("#topic")


def rule(page, place):
    return page.locator(".rule").filter(has=page.get_by_text(place, exact=True))


def ask(page, query):
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Enter")
    return page.locator("#answer")


def open_file(page, recording, folder):
    write_html(recording, folder / "game.html")
    page.goto((folder / "game.html").as_uri())
    expect(page.locator("#notice")).not_to_contain_text("Loading")
