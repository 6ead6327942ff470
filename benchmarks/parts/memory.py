"""Memory over one game hour, with 40 marines alive and 10,000 births and deaths."""

import json
from argparse import Namespace

from players.commands import CHASE, prolog
from servers.swarm import Swarm, opening
from timing.frames import run
from timing.tables import heading, row

FRAMES, BIRTHS = 20160, 10_000


async def measure(options: Namespace) -> None:
    done = await run(prolog(CHASE), Swarm(await opening(), 40, FRAMES, BIRTHS / FRAMES))
    early, late = done.megabytes.values()
    agents = json.loads(done.output)["agents_started"]
    heading("One game hour", "Agents started", "MB after ten minutes", "MB at the end", "Growth")
    row(agents, f"{early:.1f}", f"{late:.1f}", f"{late / early - 1:+.1%}")
