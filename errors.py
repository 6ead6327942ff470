"""The kinds of expected error, and how they end a process: in a message, not a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Fault(Exception):
    """Something has gone wrong that is not the user's doing."""

    exit_status = 1


class UserError(Fault):
    """A mistake in what the user wrote or asked for."""

    exit_status = 2


class OverBudget(Fault):
    """A marked bot has done all the work that it may."""

    exit_status = 3


@contextmanager
def exit_on_fault() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        if str(fault):  # empty if another process has said it already
            print(fault, file=sys.stderr, flush=True)
        raise SystemExit(fault.exit_status) from None
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        raise SystemExit(130) from None
