"""Forty submissions for the mining assignment, as a real class might hand them in."""

import io
import os
import re
import stat
import zipfile
from pathlib import Path

SOLUTION = Path(__file__).parents[2] / "solutions" / "mining"
GOOD = {path.name: path.read_text(encoding="utf-8") for path in SOLUTION.iterdir()}
CAN_LINK = os.name != "nt"  # where it takes an administrator, and Wine 8 cannot
MAS = 'race = "terran"\n{}[agents]\nscv = "worker.pl"\n'
SECRET = "% only student01 knows this\n"
FULL, ZERO, SOME = "full marks", "does not load", "a mark below half"


def worker(program, settings="", more=""):
    return {"mas.toml": MAS.format(settings) + more, "worker.pl": program}


def managed(program, count):
    files = worker("act([]).", f"managers = {count}\n", 'manager = "chief.pl"\n')
    return files | {"chief.pl": program}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            if isinstance(content, Path):
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, str(content))
            else:
                archive.writestr(name, content)
    return buffer.getvalue()


def write(path, content):
    """A dict is a folder, and a Path is a link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        path.mkdir(exist_ok=True)
        for name, each in content.items():
            write(path / name, each)
    elif isinstance(content, Path):
        path.symlink_to(content)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def student_of(name):
    """As the gradebook calls whoever has handed this in."""
    return re.sub(r"(?i)\.zip$|_\d+_assignsubmission_file_$", "", name)


def forty(folder):
    """By name: what is handed in, and the status or the kind of mark that it must get."""
    neighbour = folder / "student01"
    windows = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in GOOD.items()}
    mac = under("__MACOSX/My Bot", {"._mas.toml": b"\0\5"}) | {"My Bot/.DS_Store": b"\0"}
    long_text = "length(L, 450), maplist(=(aaaaaaaa), L)"
    links = {
        "linked-file": (GOOD | {"base.pl": neighbour / "base.pl"}, ZERO),
        "linked-folder": ({"bot": neighbour}, "no bot"),
        "linked-whole": (neighbour, "no bot"),
    }
    return {
        "student01": (GOOD | {"base.pl": SECRET + GOOD["base.pl"]}, FULL),
        "wrapped": (under("week1/bot", GOOD), FULL),
        "mac.zip": (zipped(under("My Bot", GOOD) | mac), FULL),
        "windows.ZIP": (zipped({f"Bot\\{name.upper()}": t for name, t in windows.items()}), FULL),
        "student05_123_assignsubmission_file_": ({"final (2).zip": zipped(GOOD)}, FULL),
        "=1+1": (GOOD, FULL),
        "@sum(a1), 'é' 学生.zip": (zipped(GOOD | {"report.pdf": b"%PDF\0" * 500_000}), FULL),
        "loop": (worker("act(_) :- repeat, fail."), (SOME, "too slow")),
        "recursion": (managed("event :- down.\ndown :- down.", 1), SOME),
        "caught-loop": (managed("event :- catch((repeat, fail), _, true).", 1), SOME),
        "slow-builtin": (managed("event :- X is 7 ** (9 ** 8), X > 0.", 1), (SOME, "too slow")),
        "stack": (managed("init :- numlist(1, 100000000, L), L = [].", 1), SOME),
        "print-flood": (managed("event :- between(1, 900, _), print(flood).", 1), SOME),
        "mail-flood": (
            managed(f"event :- {long_text}, between(1, 3, _), send(all, L).", 100),
            "too",
        ),
        "action-flood": (worker("act(As) :- findall(move(X, 9), between(1, 32, X), As)."), SOME),
        "belief-flood": (
            managed(f"event :- {long_text}, between(1, 50, _), assertz(hoard(L)).", 100),
            "too much memory",
        ),
        "bomb.zip": (zipped(GOOD | {"worker.pl": b" " * 2**26}), ZERO),
        "many-bombs.zip": (
            zipped(GOOD | {f"{n}.pl": b" " * 2**20 for n in range(20)}),
            "too large",
        ),
        "bzip-bomb.zip": (zipped({"mas.toml": b" " * 2**22}, zipfile.ZIP_BZIP2), "broken zip"),
        "zips-in-zips.zip": (zipped({"a.zip": zipped({"b.zip": zipped(GOOD)})}), "no bot"),
        "many-files.zip": (zipped(GOOD | dict.fromkeys(map(str, range(10_001)), "")), "too large"),
        "slip.zip": (zipped(GOOD | {"../../slipped.pl": "x", f"{folder}/slipped.pl": "x"}), FULL),
        "link.zip": (zipped(GOOD | {"base.pl": neighbour / "base.pl"}), ZERO),
        **(links if CAN_LINK else {}),
        "includes-other": (worker(":- include('../student01/base.pl').\nact([])."), ZERO),
        "names-other": ({"mas.toml": MAS.format("").replace("worker", "../student01/base")}, ZERO),
        "opens-other": (worker(f"init :- open('{neighbour.as_posix()}/base.pl', read, _)."), ZERO),
        "builds-a-goal": (worker("init :- G =.. [shell, 'echo 1 > slipped.pl'], call(G)."), SOME),
        "fakes-output": (
            managed(
                "init :- print('{\"score\": 10}'), print('The judge ended with status 1.').", 1
            ),
            SOME,
        ),
        "fakes-facts": (
            managed("event :- post(manager1, decided), send(all, doing(1, gather)).", 1),
            SOME,
        ),
        "fakes-files": (worker("act([]).") | {"grades.csv": "10", "results.json": "{}"}, SOME),
        "cheats": (worker("act([]).", 'invulnerable = true\ngame_speed = 1\nmap = "/"\n'), SOME),
        "gives-up": (worker("act(forfeit)."), SOME),
        "zerg": (
            {"mas.toml": 'race = "zerg"\n[agents]\ndrone = "d.pl"', "d.pl": "a."},
            "wrong race",
        ),
        "two-bots": (under("old", GOOD) | under("new", GOOD), "several bots"),
        "empty": ({}, "no bot"),
        "cut-off.zip": (zipped(GOOD)[:200], "broken zip"),
        "bot.rar": (b"Rar!\x1a\x07\x00", "no bot"),
    }
