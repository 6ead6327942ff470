"""Sets everything up, then runs a command. It needs only Python's standard library.

python dev.py play examples/terran   play a game; any other sc2eis command works too
python dev.py test [PYTEST ARGS]     run the linter, the type checker and the tests
python dev.py test -m slow           the same, with the long tests that those leave out
python dev.py bench [PART ...]       measure speed and memory
python dev.py generate               rewrite the stubs and the reference
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))
PYTHONS = ("3.13", "3.12", "3.11", "3.14")  # the supported ones, in order of preference
OWN_PROLOG = ROOT / ".swipl"  # where conda-forge's build goes
COMPILE_ARENA = ("-P", "-m", "sc2eis", "arena", "compile")
DOWNLOAD = "https://www.swi-prolog.org/download/stable"


def say(text: str) -> None:
    print(f"dev.py: {text}", file=sys.stderr, flush=True)


def set_up(*command: str) -> bool:
    """Runs a step of the set-up. Its output goes to stderr, so that --json stays clean."""
    say("running " + subprocess.list2cmdline(command))
    return subprocess.run(command, stdout=sys.stderr, cwd=ROOT, check=False).returncode == 0


def give_up(text: str) -> NoReturn:
    say(text)
    sys.exit(1)


def supported_python() -> str:
    if f"{sys.version_info.major}.{sys.version_info.minor}" in PYTHONS:
        return sys.executable
    for version in PYTHONS:
        if path := shutil.which(f"python{version}") or launched_python(version):
            return path
    give_up("sc2eis needs Python 3.11 to 3.14. Get it from https://www.python.org/downloads/")


def launched_python(version: str) -> str | None:
    """On Windows, python.org's installer puts the launcher `py` on PATH, and no `python3.12`."""
    if not (launcher := shutil.which("py")):
        return None
    command = [launcher, f"-{version}", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
    found = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return None if found.returncode else found.stdout.decode().strip()


def ensure_package(for_development: bool) -> None:
    """A stamp records what is installed, so that a second run starts at once."""
    stamp = VENV / "installed.txt"
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    enough = [f"{digest} dev"] if for_development else [f"{digest} dev", digest]
    if stamp.exists() and Path(PYTHON).exists() and stamp.read_text() in enough:
        return
    if not set_up(supported_python(), "-m", "venv", str(VENV)):
        give_up(
            "could not make the virtual environment. On Debian: sudo apt-get install python3-venv"
        )
    # The tests compile what they import, which is a small part of what is installed.
    target = ["--no-compile", "-e", ".[dev]"] if for_development else ["-e", "."]
    if not set_up(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *target):
        give_up("pip could not install sc2eis. Its own message is above.")
    if not for_development:  # the tests do it beside their other checks
        set_up(PYTHON, *COMPILE_ARENA)
    stamp.write_text(enough[-1])


def find_prolog() -> dict[str, str] | None:
    """The environment in which pyswip finds SWI-Prolog 9 or later, if that is installed."""
    folders = [
        OWN_PROLOG / "bin",
        OWN_PROLOG / "Library/bin",
        *map(Path, os.get_exec_path()),
        Path("/Applications/SWI-Prolog.app/Contents/MacOS"),
        Path(os.environ.get("PROGRAMFILES", "/"), "swipl/bin"),
    ]
    for folder in folders:
        if swipl := shutil.which("swipl", path=str(folder)):
            command = [swipl, "--dump-runtime-variables"]
            dump = subprocess.run(command, capture_output=True, text=True, check=False).stdout
            facts = dict(re.findall(r'(\w+)="(.*)";', dump))
            if int(facts.get("PLVERSION", 0)) >= 90000:
                variables = {"PATH": os.pathsep.join([str(folder), *os.get_exec_path()])}
                if Path(facts.get("PLLIBSWIPL", "")).is_file():
                    variables.update(
                        LIBSWIPL_PATH=facts["PLLIBSWIPL"], SWI_HOME_DIR=facts["PLBASE"]
                    )
                return variables
    return None


def prolog_installers() -> list[list[list[str]]]:
    """The ways to install SWI-Prolog that this computer offers, each a list of commands."""
    ways = []
    if commands := apt_install("swi-prolog-nox"):
        ways.append(commands)
    if brew := shutil.which("brew"):
        ways.append([[brew, "install", "swi-prolog"]])
    if winget := shutil.which("winget"):
        terms = ["--accept-source-agreements", "--accept-package-agreements"]
        ways.append([[winget, "install", "--exact", "--id", "SWI-Prolog.SWI-Prolog", *terms]])
    for conda in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
        channel = ["--override-channels", "-c", "conda-forge"]
        ways.append([[conda, "create", "-y", "-q", "-p", str(OWN_PROLOG), *channel, "swi-prolog"]])
    return ways


def apt_install(*packages: str) -> list[list[str]]:
    """The commands for it, if this computer and this user can run them."""
    if not shutil.which("apt-get") or (prefix := root_prefix()) is None:
        return []
    apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    return [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", *packages]]


def root_prefix() -> list[str] | None:
    """What to put before a command that needs root, or None if this user cannot run one."""
    if os.geteuid() == 0:
        return []
    sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    return sudo if shutil.which("sudo") else None


def ensure_prolog() -> dict[str, str]:
    if variables := find_prolog():
        return variables
    say("SWI-Prolog 9 or later is missing, so I am about to install it.")
    for commands in prolog_installers():
        for command in commands:
            set_up(*command)  # an update that fails in part need not stop the install
        if variables := find_prolog():
            return variables
    by_hand = {
        "linux": "sudo apt-get install swi-prolog-nox",
        "darwin": "brew install swi-prolog",
        "win32": "winget install --exact --id SWI-Prolog.SWI-Prolog",
    }.get(sys.platform, "conda install -c conda-forge swi-prolog")
    give_up(f"could not install SWI-Prolog 9. Run\n\n    {by_hand}\n\nor get it from {DOWNLOAD}")


def ensure_chromium() -> None:
    """The tests take the one on PATH, or else Playwright's own."""
    shell = "chromium-headless-shell"  # which is lighter than the whole browser
    if any(map(shutil.which, (shell, "chromium", "chromium-browser", "google-chrome"))):
        return
    for command in apt_install(shell, "fonts-dejavu-core"):
        set_up(*command)
    if not shutil.which(shell):
        set_up(PYTHON, "-m", "playwright", "install", "chromium")


def names_a_bot(arguments: list[str]) -> bool:
    """Tells `test BOT ...`, which is for sc2eis, from pytest's arguments."""
    path = Path(arguments[0]).resolve() if arguments else ROOT
    return path.exists() and path != ROOT and ROOT / "tests" not in (path, *path.parents)


def test(pytest_arguments: list[str]) -> int:
    # The tests start many processes, which would each compile their imports if none may cache them.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    swipl = shutil.which("swipl") or "swipl"
    suites = sorted(str(path) for path in (ROOT / "tests").rglob("test_*.pl"))
    checks = [
        [PYTHON, *COMPILE_ARENA],
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "basedpyright"],
        [
            swipl,
            "--on-error=status",
            "--on-warning=status",
            "-g",
            "run_tests",
            "-t",
            "halt",
            *suites,
        ],
    ]
    workers = str((os.cpu_count() or 1) + 1)  # many tests wait for much of their time
    pytest = [PYTHON, "-m", "pytest", "-q", "-n", workers, "--dist", "worksteal", *pytest_arguments]

    def fails(check: list[str]) -> bool:
        return subprocess.run(check, cwd=ROOT, check=False).returncode != 0

    with ThreadPoolExecutor() as meanwhile:
        browser = meanwhile.submit(ensure_chromium)
        failed = list(compress(checks, meanwhile.map(fails, checks)))
        browser.result()
    failed += filter(fails, [pytest])
    for check in failed:
        say("failed: " + subprocess.list2cmdline(check))
    return 1 if failed else 0


def hand_over(*command: str) -> int:
    if not WINDOWS:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and acts on it
    return subprocess.run(command, check=False).returncode


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    command, rest = arguments[0], arguments[1:]
    os.environ.update(ensure_prolog())
    tests_itself = command == "test" and not names_a_bot(rest)
    ensure_package(for_development=tests_itself or command == "generate")
    if tests_itself:
        return test(rest)
    scripts = {"bench": "benchmarks/speed.py", "generate": "tools/generate.py"}
    if command in scripts:
        return hand_over(PYTHON, str(ROOT / scripts[command]), *rest)
    return hand_over(PYTHON, "-P", "-m", "sc2eis", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
