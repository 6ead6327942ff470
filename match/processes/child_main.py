"""The entry point of a match's other processes, such as the arena or a host."""

import json
import signal
import sys
from pkgutil import resolve_name

from ...errors import exit_on_fault
from .heartbeat import Heartbeat
from .process_settings import tune_process


def prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    tune_process()


def run(order: str) -> None:
    role, seconds, arguments = json.loads(order)
    with exit_on_fault():
        heartbeat = Heartbeat(seconds)
        resolve_name(role)(heartbeat, **arguments)


if __name__ == "__main__":
    prepare()
    run(sys.argv[1])
