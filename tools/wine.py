"""Runs the tests with Windows Python under Wine. It needs Wine, micromamba and Chromium.

python tools/wine.py [--swipl FOLDER] [PYTEST ARGS]

FOLDER holds SWI-Prolog for Windows. Without one, the tests that need it are skipped.
"""

import argparse
import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = Path.home() / ".cache" / "sc2eis-wine"  # not in the clone, since a prefix links to /
PYTHON = HOME / "venv" / "Scripts" / "python.exe"
VARIABLES = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # NumPy crashes with Wine's own C library, and a debugger would keep a crashed process waiting.
    # The mount manager would be asked about every file, which is a third of a process's start.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mountmgr.sys=d",
    "PYTHONPATH": "",
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",  # pytest's would name the files as Linux does
}
# Wine 8 lacks functions that are called by Python 3.12, and by wheels with a newer Rust or Node.js.
VERSION = "3.11"
OLD_ENOUGH = ("pydantic==2.7.0", "cryptography==42.0.5", "hypothesis<6.140", "playwright==1.51.0")
PROLOG_KEY = r"HKLM\Software\SWI\Prolog"  # which its installer writes
CHROMIUM = "chromium-headless-shell"


def wine(*command: str | Path, check: bool = True) -> int:
    """Under Wine, Python refuses a file as a standard stream, so its output goes through a pipe."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        try:
            status = subprocess.run(
                ["wine", *command], input=b"", stdout=relay.stdin, stderr=relay.stdin, cwd=ROOT
            ).returncode
        finally:
            # A process that a test has left behind would hold the pipe open.
            subprocess.run(["wineserver", "--kill"], check=False)
    if check and status:
        sys.exit(f"This failed under Wine: {subprocess.list2cmdline(command)}")
    return status


def ensure_python() -> None:
    """As dev.py does, it makes a virtual environment, whose python.exe only starts the real one."""
    stamp, base = HOME / "installed.txt", HOME / "python"
    wanted = repr([ROOT, OLD_ENOUGH, (ROOT / "pyproject.toml").read_bytes()])
    digest = hashlib.sha256(wanted.encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    if not PYTHON.exists():
        source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
        create = ["micromamba", "create", "-y", "-q", "-p", base, *source, f"python={VERSION}"]
        subprocess.run(create, check=True)
        shutil.rmtree(base / "lib")  # laid out for Linux, and to Wine the same name as Lib
        wine("reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
        wine(base / "python.exe", "-m", "venv", f"Z:{HOME / 'venv'}")
    wine(PYTHON, "-m", "pip", "install", "-q", "--no-compile", "-e", ".[dev]", *OLD_ENOUGH)
    stamp.write_text(digest)


@contextmanager
def chromium() -> Iterator[str]:
    """Linux's own, which shows the pages that the Windows processes serve. Gives its address."""
    command = [CHROMIUM, "--disable-gpu", "--disable-quic", "--disable-background-networking"]
    command += ["--remote-debugging-port=0", *["--no-sandbox"] * (os.geteuid() == 0)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as it:
        assert it.stderr
        try:
            address = next(found[0] for line in it.stderr if (found := re.search("ws://.*", line)))
            threading.Thread(target=it.stderr.read, daemon=True).start()
            yield address
        finally:
            os.killpg(it.pid, signal.SIGKILL)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("--swipl", type=Path)
    given, pytest_arguments = parser.parse_known_args()
    if missing := [name for name in ("wine", "micromamba", CHROMIUM) if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    if given.swipl and not (given.swipl / "bin" / "libswipl.dll").is_file():
        sys.exit(f"{given.swipl} has no bin/libswipl.dll, so it is not SWI-Prolog for Windows.")
    os.environ.update(VARIABLES)
    ensure_python()
    home = f"Z:{given.swipl.resolve()}".replace("/", "\\") if given.swipl else ""
    wine("reg", "add", PROLOG_KEY, "/v", "home", "/d", home, "/f")
    wine(PYTHON, "-P", "-m", "sc2eis", "arena", "compile")
    # In a worker, since on Windows a test that times out ends its whole process.
    pytest = ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile"]
    if given.swipl:
        os.environ["WINEPATH"] = rf"{home}\bin"
        suites = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("tests/**/test_*.pl"))
        wine("swipl", "-q", "--on-error=status", "-g", "run_tests", "-t", "halt", *suites)
    else:
        os.environ["PYTHONPATH"] = f"Z:{ROOT / 'tests/support/without_prolog'}"
        pytest += ["-p", "prolog_skipping"]
    with chromium() as os.environ["SC2EIS_CHROMIUM"]:
        return wine(PYTHON, *pytest, *pytest_arguments, check=False)


if __name__ == "__main__":
    sys.exit(main())
