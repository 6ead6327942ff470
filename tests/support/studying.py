"""A study's server, and clients of it that need no browser."""

import csv
import shutil
import time
from pathlib import Path

from driving import sc2eis, write_bot
from person import announced

# The side's only building is a bunker. Salvaging it ends the round, however slow the machine is.
SCENARIO = """
race = "terran"
minutes = 3
minerals = 300
remove = ["worker", "building"]
units = [
    { type = "bunker" },
    { type = "scv", aside = 4 },
    { type = "marine", aside = -4 },
]
"""
ANSWERS = {"verdict": "bot", "confidence": 2, "quality": 3, "why": ""}
# Made by the release that wrote version 1, with the materials below, and killed during a round.
VERSION_1 = Path(__file__).with_name("version1.sqlite")
FINISHED, MISSED, IN_SURVEY, NOT_BEGUN, IN_ROUND = (
    "p35f19bf4",
    "p2bbe6419",
    "p12f1e121",
    "p111ee106",
    "p87c3199a",
)


def write_materials(folder, program):
    (folder / "drill.toml").write_text(SCENARIO, encoding="utf-8")
    mas = 'race = "terran"\nmanagers = ["mastermind"]\n[agents]\n"*" = "all.pl"\n'
    write_bot(folder / "impostor", mas, all=program)


def copy_version_1(folder):
    write_materials(folder, "act(hold) :- self(_, marine), condition(idle).")
    return shutil.copyfile(VERSION_1, folder / "study.sqlite")


def traces(folder, *words):
    """The files under a folder that hold any of the words."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(w.encode() in path.read_bytes() for w in words)]


def study(folder, *options, port=0):
    arguments = ("impostor", "--scenario", "drill.toml", "--listen", f"127.0.0.1:{port}")
    return announced("study", *arguments, *options, cwd=folder)


def exported(folder, name="out"):
    """The rows of both tables."""
    done = sc2eis("study-export", "study.sqlite", name, cwd=folder)
    assert done.returncode == 0, done.stderr
    return [read_csv(folder / name / f"{table}.csv") for table in ("rounds", "trajectories")]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


async def enrol(http, experimenter, unseen, rounds=1, **terms):
    """Gives the participant's link and the second player's."""
    terms = {"scenario": "drill", "minutes": 3} | terms
    design = {"unseen": unseen, "rounds": rounds, "terms": terms}
    name = (await (await http.post(f"{experimenter}sessions", json=design)).json())["name"]
    return await links_of(http, experimenter, name)


async def links_of(http, experimenter, name):
    sessions = await (await http.get(f"{experimenter}sessions")).json()
    (links,) = (session["links"] for session in sessions if session["name"] == name)
    return [f"{experimenter.rsplit('/', 2)[0]}/{links[who]}/" for who in ("participant", "player")]


class Client:
    """Speaks to the server as the page does, and keeps all that it is sent."""

    def __init__(self, socket):
        self.socket, self.received, self.units, self.screen = socket, [], {}, {}
        self.refusals = set()

    @classmethod
    async def at(cls, http, link):
        return cls(await http.ws_connect(f"{link}socket", max_msg_size=0))

    @classmethod
    async def agreeing(cls, http, link):
        client = await cls.at(http, link)
        await client.answer("consent", {"consent": "agreed"})
        return client

    async def until(self, condition):
        while not condition():
            message = await self.socket.receive_json(timeout=90)
            self.received.append(message)
            self.screen = message.get("screen", self.screen)
            self.refusals.add(message.get("frame", {}).get("refused"))
            for unit in message.get("frame", {}).get("units", ()):
                self.units.setdefault(unit["id"], {}).update(unit)

    async def answer(self, form, answers=None):
        await self.until(lambda: self.screen.get("form", "").startswith(form))
        await self.socket.send_json({"form": self.screen["form"], "answers": answers or {}})

    async def start(self):
        """Gives the seconds from Ready to the game's first frame."""
        await self.answer("ready")
        pressed = time.monotonic()
        await self.until(lambda: self.units)
        return time.monotonic() - pressed

    def id_of(self, type_):
        return next((id_ for id_, unit in self.units.items() if unit["type"] == type_), None)

    async def order(self, type_, verb, **fields):
        await self.socket.send_json(
            {"order": {"units": [self.id_of(type_)], "verb": verb, **fields}}
        )

    async def finish(self):
        await self.order("bunker", "salvage")
        await self.until(lambda: "form" in self.screen)
