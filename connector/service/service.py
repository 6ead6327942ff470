"""The gRPC service, which passes calls on to the lobby."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from grpc import StatusCode
from grpc.aio import EOF, ServicerContext  # pyright: ignore[reportAttributeAccessIssue]

from ...errors import UserError
from ...proto import environment_pb2 as pb
from ...proto.environment_pb2_grpc import EnvironmentServicer
from ...proto.minds_pb2 import Inquiry, Insight
from . import properties
from .lobby import Lobby, StateError
from .relations import RelationError
from .watcher import Watcher

CONTRACT_VERSION = 1


@asynccontextmanager
async def _as_status(context: ServicerContext) -> AsyncIterator[None]:
    try:
        yield
    except (UserError, RelationError) as error:
        await context.abort(StatusCode.INVALID_ARGUMENT, str(error))
    except StateError as error:
        await context.abort(StatusCode.FAILED_PRECONDITION, str(error))


class Service(EnvironmentServicer):
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.match: properties.Match | None = None

    async def Host(self, request_iterator: Any, context: ServicerContext) -> None:
        async with _as_status(context):
            first: Any = await context.read()
            if first is EOF or not first.HasField("attach"):
                raise UserError("a host's first message must be an Attach")
            host = await self._lobby.attach(first.attach)
            try:
                while (message := await host.flow.outgoing.get()) is not None:
                    await context.write(message)
                    if message.HasField("frame"):
                        answer: Any = await context.read()
                        if answer is EOF:
                            break
                        if not answer.HasField("reply"):
                            raise UserError("a Frame must be answered with a Reply")
                        host.flow.answer(answer.reply)
                    elif message.HasField("inquiry"):
                        answer = await context.read()
                        if answer is EOF:
                            break
                        host.inquiries.popleft().put_nowait(answer.insight)
            finally:
                for waiting in host.inquiries:
                    waiting.put_nowait(None)
                self._lobby.detach(host)

    async def Watch(self, request_iterator: Any, context: ServicerContext) -> None:
        async with _as_status(context):
            first: Any = await context.read()
            if first is EOF:
                return
            if self._lobby.killed:
                raise StateError("the match is over")
            watcher = Watcher(first, self._lobby.news)
        self._lobby.watchers.append(watcher)
        self._lobby.tracings += watcher.wishes.traces
        try:
            await context.send_initial_metadata(())  # tells the client that it will miss nothing
            while (scene := await watcher.flow.outgoing.get()) is not None:
                await context.write(scene)
                if await context.read() is EOF:
                    break
                watcher.flow.answer(None)
        finally:
            self._lobby.watchers.remove(watcher)
            watcher.flow.answer(None)

    async def Init(self, request: pb.Settings, context: ServicerContext) -> pb.Overview:
        async with _as_status(context):
            self._lobby.init(request)
        return self._overview()

    async def SetState(self, request: pb.StateChange, context: ServicerContext) -> pb.Overview:
        lobby = self._lobby
        async with _as_status(context):
            lobby.request_state(request.state)
        await lobby.news.until(lambda: not (lobby.stepping and lobby.state == pb.PAUSED))
        return self._overview()

    async def Describe(self, request: pb.DescribeRequest, context: ServicerContext) -> pb.Overview:
        return self._overview()

    async def Relate(self, request: pb.RelateRequest, context: ServicerContext) -> pb.Overview:
        for host in self._lobby.hosts:
            if host.key == request.host_key:
                async with _as_status(context):
                    self._lobby.relations.apply(host, request.relation)
                return self._overview()
        await context.abort(StatusCode.PERMISSION_DENIED, "no attached host has that key")

    async def Query(self, request: pb.QueryRequest, context: ServicerContext) -> pb.QueryResponse:
        entity = self._lobby.entities.get(request.entity)
        if self.match is None:
            await context.abort(StatusCode.FAILED_PRECONDITION, "the game has not begun")
        if request.entity and not entity:
            await context.abort(StatusCode.NOT_FOUND, f"there is no entity {request.entity}")
        return pb.QueryResponse(value=properties.read(self.match, entity, request.property))

    async def Inspect(self, request: Inquiry, context: ServicerContext) -> Insight:
        for host in () if self._lobby.killed else self._lobby.hosts:
            if request.entity in host.entities and host.inspectable:
                return await host.inquire(request) or await context.abort(
                    StatusCode.UNAVAILABLE, "the agent's host has gone"
                )
        await context.abort(StatusCode.NOT_FOUND, f"no host answers for entity {request.entity}")

    async def Cheat(self, request: pb.CheatRequest, context: ServicerContext) -> pb.Overview:
        async with _as_status(context):
            self._lobby.request_cheat(request.name)
        return self._overview()

    def _overview(self) -> pb.Overview:
        lobby = self._lobby
        host_of = {entity: host.name for host in lobby.hosts for entity in host.entities}
        members = [
            pb.Overview.Member(
                entity=entity.message(),
                host=host_of.get(id_),
                agents=lobby.relations.agents_of(id_),
            )
            for id_, entity in lobby.entities.items()
        ]
        return pb.Overview(
            state=lobby.state,
            next_states=lobby.next_states(),
            loop=self.match.world.loop if self.match else 0,
            entities=members,
            agents=lobby.relations.entities_of,
            version=CONTRACT_VERSION,
            settings=lobby.settings,
        )
