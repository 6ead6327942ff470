"""What each of a job's processes loads before it is forked, so that a batch pays for it once.

Nothing here may start a thread, open a gRPC channel or server, or read a bot.
"""

from importlib import import_module

from ..match.processes.children import ARENA, HOST
from ..match.processes.forking import start_server
from ..match.recording import RECORDER
from ..match.scenario.match_plan import JUDGE
from ..ontology.names import unit_kinds
from .job import Job

JOB = f"{__package__}.job_process:run"


def start_servers(job: Job) -> None:
    """Those that the job needs, unless they are running."""
    preloads = {JOB: connector, ARENA: arena, HOST: host}
    if job.scenario:
        preloads[JUDGE] = judge
    if job.terms.recording != "none":
        preloads[RECORDER] = recorder
    for role, preload in preloads.items():
        start_server(role, f"{__name__}:{preload.__name__}")


def connector() -> None:
    _import("batch.job_process", "match.match", "match.scenario.opening")
    import_module("scipy.sparse.csgraph")
    import_module("scipy.spatial")
    unit_kinds()


def arena() -> None:
    _import("match.processes.roles", "arena.server.websocket")


def host() -> None:
    _import("match.processes.roles", "match.processes.confinement", "match.hosting")
    _prolog()


def judge() -> None:
    _import("match.scenario.judge")
    _prolog()


def recorder() -> None:
    _import("match.processes.roles", "viewer.recording.recorder")


def _prolog() -> None:
    from ..agents.runtime.prolog import Runtime

    unit_kinds()
    Runtime().stop_collector_thread()


def _import(*modules: str) -> None:
    for module in modules:
        import_module(f"..{module}", __package__)
