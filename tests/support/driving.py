"""Ways for tests to use the product: a connector in this process, and the command line."""

import contextlib
import ctypes
import json
import os
import queue
import re
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import preloaded
import psutil
from scripted import in_background

from sc2eis.client import Environment, Team
from sc2eis.connector.options import Options
from sc2eis.connector.service.server import Endpoint
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.playing import play_match
from sc2eis.proto.environment_pb2 import Settings
from sc2eis.proto.terms import DECLARATION_OF, REASON_ATOMS

ROOT = Path(__file__).parents[2]
SC2EIS = [sys.executable, "-P", "-m", "sc2eis"]
WINDOWS = sys.platform == "win32"
UNDER_WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
# Options for a process that is to get a Ctrl-C, which must not reach us too.
OWN_TERMINAL = (
    {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}
)
_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


@contextlib.contextmanager
def connector(game, settings=None, endpoint=None, **options):
    """Gives an Environment, with its `address`, its `token` and the future `result`."""
    lines = queue.SimpleQueue()
    endpoint = endpoint or Endpoint()
    with contextlib.ExitStack() as stack:
        url, terms = stack.enter_context(game.serving()), Options(**options)
        plan = Plan(Player(settings, guests=terms.hosts), None, url, terms, endpoint=endpoint)
        result = stack.enter_context(in_background(play_match(plan, lines.put)))
        address = re.search(r"on (\S+)", lines.get(timeout=20))[1]
        environment = stack.enter_context(Environment(address, endpoint.token))
        environment.address, environment.token, environment.result = address, endpoint.token, result
        yield environment


class Driver:
    """One host that controls everything, a frame at a time."""

    def __init__(self, game, environment, **team_options):
        self.game, self.environment = game, environment
        self.team = Team(environment.attach("test"), **team_options)
        self._frames = iter(self.team)
        self.refusals = []
        self.step()

    def step(self, frames=1):
        for _ in range(frames):
            self.frame = next(self._frames)
            self.refusals += self.frame.refusals
        return self.frame

    def finish(self):
        for _ in self._frames:
            pass
        return self.environment.result.result(20)

    def entity(self, unit):
        """The entity of a raw unit, or None."""
        tags = {self.environment.query("tag", id_): e for id_, e in self.team.entities.items()}
        return tags.get(str(unit.tag))

    def rows(self, percept, holder=None):
        return [DECLARATION_OF[percept].row(fact) for fact in (holder or self.team).all(percept)]

    def reasons(self):
        return [REASON_ATOMS[refusal.reason] for refusal in self.refusals]


def settings(*percepts, race="terran", **fields):
    return Settings(race=race, subscriptions={"*": {"names": percepts}}, **fields)


@contextlib.contextmanager
def driving(game, *percepts, options=None, own_agents=False, **fields):
    with connector(game, settings(*percepts, **fields), **options or {}) as environment:
        yield Driver(game, environment, own_agents=own_agents)


def write_bot(folder, mas, **programs):
    """Each keyword is a program, written to NAME.pl."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {"mas.toml": mas} | {f"{name}.pl": text for name, text in programs.items()}
    for name, text in files.items():
        (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def sc2eis(*arguments, timeout=200, **options):
    """See `running` for the options."""
    with running(*arguments, **options) as process:
        texts = process.communicate(timeout=timeout)
    done = subprocess.CompletedProcess(arguments, process.returncode, *texts)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def play(bot, *arguments, frames=None, **options):
    """Gives the JSON result, with the lines that agents printed as `said`."""
    length = [] if frames is None else ["--minutes", (frames - 1) * 4 / 1344]
    done = sc2eis("play", bot, "--json", *length, *arguments, **options)
    assert done.returncode == 0, done.stderr
    said = re.findall(r"^\[\d+:\d+ (\w+)\] (.*)$", done.stderr, re.M)
    return json.loads(done.stdout) | {"stderr": done.stderr, "said": said}


@contextlib.contextmanager
def started(*command, **options):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [str(part) for part in command], stdout=pipe, stderr=pipe, encoding="utf-8", **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def press_ctrl_c(process):
    """As a terminal does, to all in it. The process was started with OWN_TERMINAL."""
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _CTRL_C, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)


def interpreter(process):
    """On Windows a virtual environment's python.exe only starts the real one."""
    found = psutil.Process(process.pid)
    while WINDOWS and sys.prefix != sys.base_prefix and found.pid == process.pid:
        with contextlib.suppress(OSError):  # Wine's, while a process starts
            found = next((c for c in found.children() if "sc2eis" in c.cmdline()), found)
    return found


@contextlib.contextmanager
def running(*arguments, cwd=None, variables=None, **options):
    """Gives the process of a command of sc2eis, with `variables` added to ours.

    It is a fork, which saves most of a second, unless there are options for Popen, such as a whole
    `env`. For a command that starts as a user's does, with children of its own, use `started`.
    """
    variables = os.environ | (variables or {})
    if options or not preloaded.IS_AVAILABLE:
        with started(*SC2EIS, *arguments, cwd=cwd, **{"env": variables} | options) as process:
            yield process
        return
    with preloaded.Command([*map(str, arguments)], cwd, variables) as process:
        try:
            yield process
        finally:
            process.kill()


def agents(bot, server, *options):
    return running("agents", bot, "--connect", server.address, "--token", server.token, *options)


@contextlib.contextmanager
def served(*arguments):
    """Runs `sc2eis serve`, and gives its process with `address`, `token` and hosts' `variables`."""
    with running("serve", "--json", *arguments) as process:
        line = process.stderr.readline()
        process.address, process.token = re.fullmatch(
            r"Listening on (\S+) with the token (\S+)\n", line
        ).groups()
        process.variables = {"SC2EIS_TOKEN": process.token}
        process.env = os.environ | process.variables
        yield process


def result_of(process):
    output, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    return json.loads(output)
