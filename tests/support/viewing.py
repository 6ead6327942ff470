"""A small bot that does one of everything that the viewer shows, and ways to watch it."""

import contextlib
import gzip
import json
import re

from driving import running, write_bot

MARKUP = "<img src=x onerror=alert(1)></script><b>"
MINUTES = 0.25
MAS = """
race = "terran"
managers = ["boss"]
agents = { boss = "boss.pl", commandCenter = "base.pl", scv = "worker.pl" }
percepts = { boss = ["died"], commandCenter = ["resources"], scv = ["own"] }
"""
BOSS = f"""
:- use_module(library(auctioneer)).
init :- post(motto, '{MARKUP}'), offer(sweep, scv), send(commandCenter, '{MARKUP}').
act(debugdraw('{MARKUP}')).
"""
BASE = f"""
:- dynamic mood/1, motto/1.
mood(eager).
motto('{MARKUP}').
init :- adopt(rich), write('{MARKUP}').
event :- gameTime(Now), Now > 2, mood(eager), delete(mood(_)), insert(mood(calm)).
event :- gameTime(Now), Now > 4, \\+ mood(sorry), insert(mood(sorry)), atom_length(_, _).
act(train(scv)) :-
    mood(eager),
    resources(Minerals, _, _, _), Minerals > 4000.
act(train(Type)) :- member(Type, [scv]), random(R), R < 2.
"""
# All turn on the worker with the lowest id.
WORKER = """
:- use_module(library(bidder)).
bid(sweep, _, Id) :- self(Id, _).
perform(sweep, []).
act(attack(9999)) :- gameTime(Now), Now < 0.1.
act(attack(Victim)) :-
    gameTime(Now), Now > 5, Now < 12,
    aggregate_all(min(Id), own(Id, scv, _, _), Victim), Victim = 2, \\+ self(Victim, _).
"""


def write_sample(folder, mas=MAS, **edits):
    return write_bot(folder, mas, **{"boss": BOSS, "base": BASE, "worker": WORKER} | edits)


def entries_of(recording):
    return [json.loads(line) for line in gzip.decompress(recording.read_bytes()).splitlines()]


def rewrite(path, entries):
    lines = (json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)
    path.write_bytes(gzip.compress("".join(lines).encode()))
    return path


@contextlib.contextmanager
def with_page(*arguments):
    """Runs sc2eis, and gives its process with the `url` that it prints."""
    with running(*arguments) as process:
        process.url = next_url(process)
        yield process


def next_url(process):
    said = []
    for line in process.stderr:
        said.append(line)
        if found := re.search(r"http://\S+", line):
            return found[0]
    raise AssertionError("".join(said))
