"""What the process that has started an arena can ask of it, and no player can."""

import asyncio
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from threading import Thread
from typing import Any

from .api import Host
from .hindsight import Hindsight


def _save(host: Host) -> str:
    return b64encode(pickle.dumps(host.match.save())).decode()


def _load(host: Host, saved: str) -> None:
    """The asker vouches for it: neither pickle nor the compiled rules check what they are given."""
    host.load(pickle.loads(b64decode(saved)))


def _keep_hindsight(host: Host) -> None:
    host.hindsight = Hindsight()


def _take_hindsight(host: Host, most: int) -> object:
    return host.hindsight.take(most) if host.hindsight else []


# Each takes the host and the order's arguments, and gives what JSON can hold.
_ORDERS: dict[str, Callable[..., object]] = {
    "save": _save,
    "load": _load,
    "keep_hindsight": _keep_hindsight,
    "take_hindsight": _take_hindsight,
}


def take_orders(host: Host, receive: Callable[[], Any], send: Callable[[object], None]) -> None:
    """Answers each order, a name with its arguments, between two of the players' requests."""
    loop = asyncio.get_running_loop()

    def answer(name: str, *arguments: object) -> None:
        send(_ORDERS[name](host, *arguments))

    def listen() -> None:
        while True:
            loop.call_soon_threadsafe(answer, *receive())

    Thread(target=listen, daemon=True).start()
