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
from . import eis_queries
from .lobby import Lobby
from .relations import RelationError
from .state import StateError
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
        self.match: eis_queries.Match | None = None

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
            if self._lobby.state.killed:
                raise StateError("the match is over")
            watcher = Watcher(first, self._lobby.news)
        self._lobby.watchers.add(watcher)
        try:
            await context.send_initial_metadata(())  # tells the client that it will miss nothing
            while (scene := await watcher.flow.outgoing.get()) is not None:
                await context.write(scene)
                if await context.read() is EOF:
                    break
                watcher.flow.answer(None)
        finally:
            self._lobby.watchers.all.remove(watcher)
            watcher.flow.answer(None)

    async def Init(self, request: pb.Settings, context: ServicerContext) -> pb.Overview:
        async with _as_status(context):
            self._lobby.init(request)
        return self._overview()

    async def SetState(self, request: pb.StateChange, context: ServicerContext) -> pb.Overview:
        state = self._lobby.state
        async with _as_status(context):
            state.request(request.state)
        await self._lobby.news.until(lambda: not (state.stepping and state.now == pb.PAUSED))
        return self._overview()

    async def Describe(self, request: pb.DescribeRequest, context: ServicerContext) -> pb.Overview:
        return self._overview()

    async def Relate(self, request: pb.RelateRequest, context: ServicerContext) -> pb.Overview:
        for host in self._lobby.hosts.all:
            if host.key == request.host_key:
                async with _as_status(context):
                    self._lobby.hosts.relations.apply(host, request.relation)
                return self._overview()
        await context.abort(StatusCode.PERMISSION_DENIED, "no attached host has that key")

    async def Query(self, request: pb.QueryRequest, context: ServicerContext) -> pb.QueryResponse:
        entity = self._lobby.hosts.entities.get(request.entity)
        if self.match is None:
            await context.abort(StatusCode.FAILED_PRECONDITION, "the game has not begun")
        if request.entity and not entity:
            await context.abort(StatusCode.NOT_FOUND, f"there is no entity {request.entity}")
        return pb.QueryResponse(value=eis_queries.read(self.match, entity, request.property))

    async def Inspect(self, request: Inquiry, context: ServicerContext) -> Insight:
        for host in () if self._lobby.state.killed else self._lobby.hosts.of(request.entity):
            if host.inspectable:
                return await host.inquire(request) or await context.abort(
                    StatusCode.UNAVAILABLE, "the agent's host has gone"
                )
        await context.abort(StatusCode.NOT_FOUND, f"no host answers for entity {request.entity}")

    async def Cheat(self, request: pb.CheatRequest, context: ServicerContext) -> pb.Overview:
        async with _as_status(context):
            self._lobby.request_cheat(request.name)
        return self._overview()

    def _overview(self) -> pb.Overview:
        lobby, hosts = self._lobby, self._lobby.hosts
        host_of = {entity: host.name for host in hosts.all for entity in host.entities}
        members = [
            pb.Overview.Member(
                entity=entity.message(),
                host=host_of.get(id_),
                agents=hosts.relations.agents_of(id_),
            )
            for id_, entity in hosts.entities.items()
        ]
        return pb.Overview(
            state=lobby.state.now,
            next_states=lobby.state.next_states(),
            loop=self.match.world.loop if self.match else 0,
            entities=members,
            agents=hosts.relations.entities_of,
            version=CONTRACT_VERSION,
            settings=lobby.settings,
        )
