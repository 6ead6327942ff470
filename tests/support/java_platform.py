"""A Java platform that a test steers, which has the EIS jar from EIS's own loader."""

import collections
import contextlib
import json
import os
import queue
import shutil
import subprocess
import threading
from functools import partial
from pathlib import Path

import pytest
from driving import ROOT, sc2eis

EIS = ROOT.parent / "shared" / "java" / "eis-0.7.0.jar"
QUICK_START = "-XX:TieredStopAtLevel=1"


class Thrown(Exception):
    """Its arguments are the Java class, the message, and an ActException's kind."""


def build(folder):
    if not (EIS.exists() and shutil.which("javac")):
        pytest.skip("this needs a JDK, and EIS in ../shared/java")
    done = sc2eis("eis-jar", "--eis", EIS, "--out", folder / "sc2eis.jar")
    assert done.returncode == 0, done.stderr
    console = Path(__file__).with_name("Console.java")
    subprocess.run(["javac", f"-J{QUICK_START}", "-cp", EIS, "-d", folder, console], check=True)
    return folder


class Platform:
    """Has the interface's methods. `begin` makes a call in a thread, and `finish` awaits it."""

    def __init__(self, process):
        self.process, self.events, self.called = process, [], set()
        self._answers = collections.defaultdict(queue.SimpleQueue)
        (self.methods,) = json.loads(process.stdout.readline())
        threading.Thread(target=self._read, daemon=True).start()

    def __getattr__(self, method):
        return partial(self.call, "main", method)

    def call(self, thread, method, *arguments, **parameters):
        self.begin(thread, method, *arguments, *({k: [v]} for k, v in parameters.items()))
        return self.finish(thread)

    def begin(self, thread, method, *arguments):
        self.called.add(method)
        self._answers[thread]
        line = json.dumps([thread, {method: arguments}], separators=(",", ":"))
        print(line, file=self.process.stdin, flush=True)

    def finish(self, thread, seconds=60):
        outcome, *parts = self._answers[thread].get(timeout=seconds)
        if outcome != "value":
            raise Thrown(outcome, *parts)
        return parts[0]

    def take_events(self):
        events, self.events = self.events, []
        return events

    def adopt(self, *entities):
        for entity in entities:
            self.registerAgent(entity)
            self.associateEntity(entity, entity)

    def perceive(self, agent, thread="main"):
        """What is added and what is deleted, for an agent with one entity."""
        ((_, update),) = self.call(thread, "getPercepts", agent)
        return update

    def _read(self):
        for line in self.process.stdout:
            thread, *parts = json.loads(line)
            if thread == "event":
                self.events.append((parts[0], *parts[1]))
            else:
                self._answers[thread].put(parts)


@contextlib.contextmanager
def platform(built, **options):
    path = os.pathsep.join(map(str, (EIS, built)))
    command = ["java", QUICK_START, "-cp", path, "Console", built / "sc2eis.jar"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            yield Platform(process)
        finally:
            process.kill()


def facts(percepts, name):
    return [percept[name] for percept in percepts if name in percept]
