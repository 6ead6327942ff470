"""Fixtures that give a real Chromium. conftest.py makes them known to all tests."""

import os
import shutil
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
OUTSIDE = os.environ.get("SC2EIS_CHROMIUM")  # the address of Linux's, for tests under Wine
LAPTOP = {"width": 1366, "height": 768}
# The shell has no window of its own to draw, which costs the others a second for each page.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def chromium():
    """Playwright keeps an event loop running in this thread, so it lasts for one module only.

    Within that module, give `asyncio.run` a thread of its own.
    """
    with sync_playwright() as playwright:
        if OUTSIDE:
            browser = playwright.chromium.connect_over_cdp(OUTSIDE)
        else:
            path = next(filter(None, map(shutil.which, _NAMES)), None)  # or else Playwright's own
            browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A laptop's window. An error in its console fails the test, unless taken out of `errors`."""
    context = chromium.new_context(viewport=LAPTOP)
    context.set_default_timeout(60_000)
    if OUTSIDE:  # it cannot open a file by the name that we have for it
        context.route(
            "file://**", lambda route: route.fulfill(path=url2pathname(route.request.url[5:]))
        )
    page = context.new_page()
    page.errors = []
    page.on("console", lambda entry: entry.type == "error" and page.errors.append(entry.text))
    page.on("pageerror", lambda error: page.errors.append(error.stack))
    yield page
    context.close()
    assert not page.errors, page.errors
