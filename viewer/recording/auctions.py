"""Adds `auctions` to the frames on their way to the page.

They follow from the messages, so a recording does not hold them, and any recording shows them.
"""

import json
import math

from ...managers.auction_tracker import PREFIX, Auctions

_SIGN = f'"{PREFIX}'.encode()


class AuctionReader:
    """Give it each line of one game in turn."""

    def __init__(self) -> None:
        self._auctions = Auctions()

    def add_to(self, line: bytes) -> bytes:
        if _SIGN not in line:
            return line
        frame = json.loads(line)
        heard = [news for each in frame.get("messages", ()) for news in self._auctions.hear(*each)]
        for news in heard:
            if not math.isfinite(news.get("value", 0)):  # JSON has no such numbers
                news["value"] = json.dumps(news["value"])
        return json.dumps(frame | {"auctions": heard}, separators=(",", ":")).encode() + b"\n"
