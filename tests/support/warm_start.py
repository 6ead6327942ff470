"""What the forks of preloaded.py have from their start. Only their server imports this."""

import gc
from importlib import import_module

from typer.main import get_command

from sc2eis.batch import preloading
from sc2eis.cli.main import app

MODULES = """
    preloaded lone_host
    sc2eis.agents.testing.suite sc2eis.batch.series sc2eis.cli.post_mortem
    sc2eis.classroom.grading.class_grading sc2eis.classroom.new_bot sc2eis.competition.contest
    sc2eis.match.recording sc2eis.match.resuming sc2eis.match.watching sc2eis.people.study.serving
"""

for module in MODULES.split():
    import_module(module)
preloading.job()
preloading.host()
# Typer loads more at its first arguments.
get_command(app).commands["play"].make_context("play", ["bot", "--seed", "1"])
gc.freeze()
