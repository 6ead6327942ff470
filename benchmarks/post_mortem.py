"""The processor time that the post-mortem's figures take of a game's frames, in the connector."""

import argparse
import asyncio
import time
from pathlib import Path

from sc2eis.agents.read_bot import load_bot
from sc2eis.connector.options import Options
from sc2eis.connector.post_mortem.history import History
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.playing import play_match
from sc2eis.world.world import World


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", type=Path)
    parser.add_argument("--against", default="hard")
    parser.add_argument("--minutes", type=float, default=10)
    arguments = parser.parse_args()
    note, noting, frames = History.note, list[float](), list[float]()

    def timed(self: History, world: World, is_last: bool) -> None:
        started = time.thread_time()
        note(self, world, is_last)
        noting.append(time.thread_time() - started)
        frames.append(time.process_time())

    History.note = timed
    options = Options(arguments.against, minutes=arguments.minutes)
    plan = Plan(Player.of(load_bot(arguments.bot)), options=options)
    result = asyncio.run(play_match(plan, lambda line: None))
    started = time.thread_time()
    result.tally.post_mortem()
    summing, whole = time.thread_time() - started, frames[-1] - frames[0]
    print(f"{len(frames)} frames, with up to {result.agents_peak} agents")
    print(f"A frame: {1e6 * sum(noting) / len(frames):.0f} µs of {1e6 * whole / len(frames):.0f}")
    print(f"At the end: {1e3 * summing:.1f} ms")


if __name__ == "__main__":
    main()
