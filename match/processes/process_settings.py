"""How each of our processes is started, and what it sets for itself."""

import atexit
import gc
import os
import sys

LONGEST_LINE = 2**24  # bytes, from a child


def python_command(module: str, argument: str) -> list[str]:
    """With -P, a student's random.py in the working folder cannot stand in for Python's."""
    return [sys.executable, "-P", "-m", f"{__package__}.{module}", argument]


def child_variables() -> dict[str, str]:
    return os.environ | {"PYTHONUTF8": "1"}


def tune_process() -> None:
    """It must come before the import of gRPC or NumPy."""
    # gRPC's fork handlers can hang the start of a child, and its log repeats our own errors.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each process
    # A frame makes thousands of short-lived tuples and no cycles, so collecting often is waste.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # and so is a last collection of all that was imported
