"""Where the machine code is kept. This module loads quickly."""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import llvmlite

from ...errors import Fault

_ARENA = Path(__file__).parents[1]
_SOURCES = (
    ".", "battles", "compiler", "data", "observation", "orders", "state", "systems", "terrain",
    "../ontology",
)  # fmt: skip
_NOTICE = "Compiling the arena, which takes a minute or two and is done only once."


def _warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def machine_code(tell: Callable[[str], None] = _warn) -> Path:
    """Of several processes that find it missing, one compiles it and the others wait."""
    path = _ARENA / "__pycache__" / _file_name()
    if path.exists():
        return path
    from filelock import FileLock
    from platformdirs import user_cache_path

    if not os.access(path.parent if path.parent.exists() else _ARENA, os.W_OK):
        path = user_cache_path("sc2eis") / path.relative_to(path.anchor)
    if not path.exists():
        tell(_NOTICE)
        with FileLock(path.with_name("rules.lock")):
            if not path.exists():
                _compile(path)
    return path


def _compile(path: Path) -> None:
    command = [sys.executable, "-P", "-m", f"{__package__}.build", str(path)]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # so that it finds this copy
    if subprocess.run(command, stdin=subprocess.DEVNULL, env=variables, check=False).returncode:
        raise Fault("The arena could not be compiled. The cause is above.")


@cache
def _file_name() -> str:
    """Two systems may share a clone, as Windows and WSL do, and each keeps a file of its own."""
    digest = hashlib.sha256(f"{llvmlite.__version__} {platform.machine()}".encode())
    for folder in _SOURCES:
        for source in sorted((_ARENA / folder).iterdir()):
            if source.suffix in (".py", ".toml"):
                digest.update(source.read_bytes())
    return f"rules-{sys.platform}-{digest.hexdigest()[:16]}.o"
