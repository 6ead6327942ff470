"""How each of our processes is started, and what it sets for itself."""

import atexit
import gc
import os
import subprocess
import sys

LONGEST_LINE = 2**24  # bytes, from a child
# Or on Windows a child that is still loading would answer the user's Ctrl-C with a traceback.
DEAF_TO_CTRL_C = subprocess.CREATE_NEW_PROCESS_GROUP if sys.platform == "win32" else 0
# On Windows a virtual environment's python.exe only starts the real one. As multiprocessing does,
# we start that ourselves, so that the process which we measure, await and kill is the one at work.
_SKIPS_LAUNCHER = sys.platform == "win32" and sys.prefix != sys.base_prefix


def python_command(module: str, argument: str) -> list[str]:
    """With -P, a student's random.py in the working folder cannot stand in for Python's."""
    python = vars(sys)["_base_executable"] if _SKIPS_LAUNCHER else sys.executable
    return [python, "-P", "-m", f"{__package__}.{module}", argument]


def child_variables() -> dict[str, str]:
    environment = {"__PYVENV_LAUNCHER__": sys.executable} if _SKIPS_LAUNCHER else {}
    return os.environ | environment | {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}


def tune_process() -> None:
    """It must come before the import of gRPC or NumPy."""
    # gRPC's fork handlers can hang the start of a child, and its log repeats our own errors.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each process
    # A frame makes thousands of short-lived tuples and no cycles, so collecting often is waste.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # and so is a last collection of all that was imported
