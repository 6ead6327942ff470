"""A second wall round a host, behind the Prolog sandbox: Linux's Landlock, where the kernel has it.

It holds for the calling thread, which is the one that runs Prolog, and for all that this starts.
"""

import ctypes
import os
import struct
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

# From linux/landlock.h. The calls have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH, _NET_PORT = 1, 1, 2
_READ_FILE, _READ_DIR, _BIND_TCP, _CONNECT_TCP = 4, 8, 1, 2
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}  # how many each version has; later ones have 16
_SIGNALS_AND_SOCKETS = 3  # scopes
_NO_NEW_PRIVILEGES = 38  # for prctl

_PACKAGE = Path(__file__).parents[2]
# In a clone the package's folder also holds solutions, and maybe a class's submissions.
_OWN_CODE = ("agents", "client", "managers", "match", "ontology", "proto")
_SYSTEM = ("/usr/lib", "/lib", "/lib64", "/etc/ld.so.cache", "/proc/self", "/dev/urandom")


def landlock_version() -> int:
    """0 without it."""
    if sys.platform != "linux":
        return 0
    return max(0, ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, _ASK_VERSION))


def confine(port: int) -> None:
    """It can then only read code, and reach one port. Its bot must have been loaded."""
    if not (version := landlock_version()):
        return
    from pyswip import Prolog

    # The collector's thread would stay outside. It starts again when it is needed.
    (flags,) = list(Prolog.query("set_prolog_gc_thread(stop), current_prolog_flag(home, Home)"))
    libc = ctypes.CDLL(None, use_errno=True)

    def call(number: int, *arguments: int | bytes) -> int:
        words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
        if (result := libc.syscall(ctypes.c_long(number), *words)) < 0:
            raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
        return result

    handled = struct.pack(
        "QQQ",
        2 ** _FILE_RIGHTS.get(version, 16) - 1,
        (_BIND_TCP | _CONNECT_TCP) * (version >= 4),
        _SIGNALS_AND_SOCKETS * (version >= 6),
    )
    ruleset = call(_CREATE_RULESET, handled, len(handled), 0)
    for path in _needed(Path(flags["Home"])):
        with suppress(FileNotFoundError):
            place = os.open(path, os.O_PATH)
            rights = _READ_FILE | _READ_DIR * path.is_dir()
            call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
            os.close(place)
    if version >= 4:
        call(_ADD_RULE, ruleset, _NET_PORT, struct.pack("QQ", _CONNECT_TCP, port), 0)
    libc.prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _needed(prolog: Path) -> set[Path]:
    """Python's libraries one by one, since a folder on its path may be a home or a clone."""
    packages = [module for name, module in sys.modules.items() if "." not in name]
    folders = {Path(folder) for module in packages for folder in getattr(module, "__path__", ())}
    libraries = {folder for folder in folders if folder.resolve() != _PACKAGE.resolve()}
    own = {_PACKAGE / folder for folder in _OWN_CODE}
    return {prolog, Path(sysconfig.get_path("stdlib")), *libraries, *own, *map(Path, _SYSTEM)}
