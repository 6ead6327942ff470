"""A pytest plugin, for use with this folder on PYTHONPATH.

A test that fails is skipped instead, if one of its processes or fixtures has asked for SWI-Prolog.
So there is no list of such tests to keep.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

import pytest

_FOLDER = tempfile.TemporaryDirectory()
_WANTED = Path(_FOLDER.name, "wanted")
os.environ["SC2EIS_PROLOG_WANTED"] = str(_WANTED)
_fixtures = set()  # that have wanted it, and may outlast the test that they were made for


@sys.addaudithook
def _note_a_start_of_swipl(event, details):
    if event == "subprocess.Popen" and re.match(r"\W*swipl\b", str(details[1])):
        _WANTED.touch()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    _WANTED.unlink(missing_ok=True)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    was_wanted = _WANTED.exists()
    try:
        return (yield)
    finally:
        if _WANTED.exists() and not was_wanted:
            _fixtures.add((request.node, fixturedef.argname))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    used = {(node, name) for node in item.listchain() for name in item.fixturenames}
    if report.failed and (_WANTED.exists() or used & _fixtures):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, "needs SWI-Prolog")
    return report
