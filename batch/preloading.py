"""What each of a job's processes loads before it is forked, so that a batch pays for it once.

Nothing here may leave a thread running, open a gRPC channel or server, or read a bot. A fork must
play just as a process that was started anew, so Prolog gets only what every host loads first.
"""

from collections.abc import Iterable
from importlib import import_module

from ..match.processes.children import ARENA, HOST, RECORDER
from ..match.processes.forking import start_server
from ..match.scenario import JUDGE
from ..match.unit_tests.process import TESTER
from ..ontology.names import unit_kinds

JOB, SERIES_GAME = (f"{__package__}.{module}:run" for module in ("job_process", "series_game"))


def start_servers(roles: Iterable[str]) -> None:
    """Unless they are running."""
    for role in roles:
        start_server(role, f"{__name__}:{PRELOADS[role].__name__}")


def job() -> None:
    _import("..batch.job_process", "..batch.series_game")
    _import("..match.match", "..match.scenario.opening")
    _import("scipy.sparse.csgraph", "scipy.spatial")
    _bot_readers()


def arena() -> None:
    from ..arena.server.websocket import prepare

    _import("..match.processes.roles")
    prepare()


def host() -> None:
    _client("..match.hosting", "..match.processes.confinement", "..agents.goal.programs")
    _bot_readers()
    _prolog()


def judge() -> None:
    from ..match.scenario.judge import welcome

    welcome()
    _client()
    _prolog()


def tester() -> None:
    from ..match.unit_tests.possibilities import welcome

    welcome()
    _import("..match.unit_tests.runner")
    host()


def recorder() -> None:
    _client("..viewer.recording.recorder", "uuid")  # pydantic leaves that until it first writes


PRELOADS = {
    JOB: job,
    SERIES_GAME: job,
    ARENA: arena,
    HOST: host,
    JUDGE: judge,
    RECORDER: recorder,
    TESTER: tester,
}


def _client(*modules: str) -> None:
    _import("..match.processes.roles", *modules)
    _import("grpc._channel")  # which gRPC leaves until the first channel


def _bot_readers() -> None:
    from ..agents.goal.parser.syntax import lark_parser

    _import("..agents.goal.parser.whole_bot")
    lark_parser()
    unit_kinds()


def _prolog() -> None:
    from ..agents.runtime.prolog import Runtime

    unit_kinds()
    Runtime().stop_collector_thread()


def _import(*modules: str) -> None:
    for module in modules:
        import_module(module, __package__)
