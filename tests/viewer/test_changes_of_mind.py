"""Beliefs reach the page as changes, which cost the same however much an agent believes."""

import json
import random
import timeit

import pytest
from driving import ROOT

from sc2eis.proto.environment_pb2 import Scene
from sc2eis.viewer.export import write_html
from sc2eis.viewer.recording.frames import FrameEncoder

FEW, MANY, CYCLES = 190, 19_000, 480
LOAD = """async (lines) => {
    const { FrameLog } = await import("game/frame_log.js"), [first, ...rest] = lines;
    window.log = new FrameLog();
    log.add(first, JSON.parse(first));
    const started = performance.now();
    for (const line of rest) log.add(line, JSON.parse(line));
    return performance.now() - started;
}"""


@pytest.fixture
def load(page, tmp_path):
    """Gives scenes to a `log` of the page's own code, and returns the milliseconds taken."""
    write_html(ROOT / "tests" / "viewer" / "version1.rec", tmp_path / "game.html")
    page.goto((tmp_path / "game.html").as_uri())

    def load(scenes):
        return page.evaluate(LOAD, [*map(json.dumps, map(FrameEncoder().frame, scenes))])

    return load


def scene(deleted=(), added=(), program=""):
    beliefs = {"deleted": deleted, "added": added}
    return Scene(traces=[{"minds": [{"entity": 1, "program": program, "bases": {"b": beliefs}}]}])


def one_change_a_cycle(size, cycles):
    beliefs, chance = [f"seen({n},0)" for n in range(size)], random.Random(1)
    yield scene(added=beliefs, program="worker.pl")
    for cycle in range(1, cycles):
        n = chance.randrange(size)
        old, beliefs[n] = beliefs[n], f"seen({n},{cycle})"
        yield scene([old], [beliefs[n]])


def test_the_page_holds_what_the_agent_does_at_each_frame(page, load):
    chance, beliefs, held, scenes = random.Random(1), [], [], []
    for cycle in range(150):
        is_reborn = cycle in (0, 100)
        beliefs = [] if is_reborn else beliefs
        deleted = chance.sample(beliefs, min(len(beliefs), chance.choice([0, 1, 5, 200])))
        added = [f"p({chance.randrange(300)})" for _ in range(chance.choice([0, 1, 5, 300]))]
        for fact in deleted:
            beliefs.remove(fact)
        held.append([*(beliefs := beliefs + added)])
        scenes.append(scene([*deleted, "never(held)"], added, "worker.pl" * is_reborn))
    load(scenes)
    order = chance.sample(range(150), 150)
    shown = page.evaluate("(is) => is.map((i) => log.at(i).minds.get(1).bases.get('b').all)", order)
    assert shown == [held[index] for index in order]
    assert max(map(len, held)) > 1000


def test_recording_a_change_costs_no_more_among_many_beliefs():
    def seconds(size):
        encoder, (first, *rest) = FrameEncoder(), one_change_a_cycle(size, CYCLES)
        encoder.frame(first)
        return timeit.timeit(lambda: [*map(encoder.frame, rest)], number=1)

    few, many = (min(seconds(size) for _ in range(5)) for size in (FEW, MANY))
    assert many < 4 * few


def test_opening_a_change_costs_little_more_among_many_beliefs(load):
    scenes = ([*one_change_a_cycle(size, 10 * CYCLES)] for size in (FEW, MANY))
    few, many = (min(load(each) for _ in range(3)) for each in scenes)
    assert many < 6 * few, (few, many)
