"""A gRPC channel to a service in this process, for where no port may be opened."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message
from grpc.aio import EOF  # pyright: ignore[reportAttributeAccessIssue]


class DirectChannel:
    """The service runs in `loop`, and each client in another thread."""

    def __init__(self, service: object, loop: asyncio.AbstractEventLoop) -> None:
        self._service, self._loop = service, loop
        self._calls: list[_Call] = []

    def unary_unary(self, path: str, **conversions: Any) -> Callable[..., Any]:
        return lambda request, metadata: self._call(path, request).done.result()

    def stream_stream(self, path: str, **conversions: Any) -> Callable[..., Any]:
        return lambda requests, metadata: self._call(path, None).fed_with(requests)

    def close(self) -> None:
        for call in self._calls:
            call.cancel()

    def _call(self, path: str, request: Message | None) -> "_Call":
        method = getattr(self._service, path.rpartition("/")[2])
        self._calls.append(call := _Call(method, request, self._loop))
        return call


class _Refusal(grpc.RpcError):
    def __init__(self, code: grpc.StatusCode, details: str) -> None:
        self.code, self.details = lambda: code, lambda: details


class _Call:
    """The service takes it for its context, and the client for its stream of responses."""

    def __init__(self, method: Any, request: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._is_open = loop, threading.Event()
        self._requests: asyncio.Queue[Any] = asyncio.Queue()
        self._responses: SimpleQueue[Message | None] = SimpleQueue()
        self.done: Future[Any] = asyncio.run_coroutine_threadsafe(method(request, self), loop)
        self.done.add_done_callback(lambda _: (self._responses.put(None), self._is_open.set()))
        self.add_done_callback, self.cancel = self.done.add_done_callback, self.done.cancel
        self.initial_metadata = self._is_open.wait

    async def read(self) -> Any:
        return await self._requests.get()

    async def write(self, response: Message) -> None:
        """A copy, since the service may go on to change it."""
        self._responses.put(type(response).FromString(response.SerializeToString()))

    async def send_initial_metadata(self, metadata: object) -> None:
        self._is_open.set()

    async def abort(self, code: grpc.StatusCode, details: str) -> NoReturn:
        raise _Refusal(code, details)

    def fed_with(self, requests: Iterator[Message]) -> "_Call":
        def feed() -> None:
            with suppress(RuntimeError):  # the loop has closed
                for request in requests:
                    self._loop.call_soon_threadsafe(self._requests.put_nowait, request)
                self._loop.call_soon_threadsafe(self._requests.put_nowait, EOF)

        threading.Thread(target=feed, daemon=True).start()
        return self

    def __iter__(self) -> Iterator[Message]:
        yield from iter(self._responses.get, None)
        self._responses.put(None)  # for the next who reads
        if not self.done.cancelled():
            self.done.result()
