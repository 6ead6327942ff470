"""A side's Host and Watch streams, for a client in the connector's own event loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import grpc

from ...match.side import Side
from ...proto import environment_pb2 as pb
from ...proto.environment_pb2_grpc import EnvironmentStub

_OPTIONS = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]


class Stream:
    """Each message that it gives must be answered if the protocol says so."""

    def __init__(self, call: Any) -> None:
        self._call = call
        self.opened = call.initial_metadata

    async def send(self, message: pb.HostMessage | pb.WatchRequest) -> None:
        with suppress(asyncio.InvalidStateError):  # it has ended, as the next read will show
            await self._call.write(message)

    async def __aiter__(self) -> AsyncIterator[Any]:
        while (message := await self._call.read()) is not grpc.aio.EOF:  # pyright: ignore[reportAttributeAccessIssue]
            yield message


@asynccontextmanager
async def stream(side: Side, first: pb.HostMessage | pb.WatchRequest) -> AsyncIterator[Stream]:
    """Its block ends quietly if the match is broken off, since the match itself says why."""
    async with grpc.aio.insecure_channel(side.address, _OPTIONS) as channel:
        stub: Any = EnvironmentStub(channel)
        method = stub.Host if isinstance(first, pb.HostMessage) else stub.Watch
        opened = Stream(method(metadata=[("authorization", f"Bearer {side.token}")]))
        with suppress(grpc.RpcError):
            await opened.send(first)
            yield opened
