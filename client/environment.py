"""A connection to a connector: EIS's management calls, and the Host and Watch streams."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

import grpc

from ..errors import Fault
from ..proto import environment_pb2 as pb
from ..proto.environment_pb2_grpc import EnvironmentStub
from ..proto.minds_pb2 import Inquiry, Insight

Inspector = Callable[[Inquiry], Insight]
TOKEN_VARIABLE = "SC2EIS_TOKEN"
# Pings find a connector that hangs, which a silent stream cannot tell from one that is paused.
KEEPALIVE = [
    ("grpc.keepalive_time_ms", 5_000),
    ("grpc.keepalive_timeout_ms", 15_000),
    ("grpc.http2.ping_timeout_ms", 15_000),
    ("grpc.http2.max_pings_without_data", 0),
]


class ClientError(Fault):
    """The connector has turned a call down, or cannot be reached."""

    def __init__(self, code: grpc.StatusCode, details: str) -> None:
        super().__init__(details)
        self.code = code


@contextmanager
def _as_client_error() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise ClientError(error.code(), error.details() or "") from None


class Environment:
    """The token defaults to $SC2EIS_TOKEN. For TLS, `tls_root` is the certificate to trust.

    An open channel can stand in for the address.
    """

    def __init__(
        self, address: str | Any, token: str | None = None, tls_root: Path | None = None
    ) -> None:
        # A snapshot of a large game passes gRPC's default limit, and a proxy has no business here.
        options = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
        options += KEEPALIVE
        if not isinstance(address, str):
            self._channel = address
        elif tls_root:
            credentials = grpc.ssl_channel_credentials(tls_root.read_bytes())
            self._channel = grpc.secure_channel(address, credentials, options)
        else:
            self._channel = grpc.insecure_channel(address, options)
        self._stub = EnvironmentStub(self._channel)
        token = os.environ.get(TOKEN_VARIABLE, "") if token is None else token
        self._metadata = (("authorization", f"Bearer {token.strip()}"),)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def init(self, settings: pb.Settings) -> pb.Overview:
        return self._call(self._stub.Init, settings)

    def start(self) -> pb.Overview:
        return self._call(self._stub.SetState, pb.StateChange(state=pb.RUNNING))

    def pause(self) -> pb.Overview:
        return self._call(self._stub.SetState, pb.StateChange(state=pb.PAUSED))

    def kill(self) -> pb.Overview:
        return self._call(self._stub.SetState, pb.StateChange(state=pb.KILLED))

    def describe(self) -> pb.Overview:
        return self._call(self._stub.Describe, pb.DescribeRequest())

    def relate(self, host: "HostStream", relation: pb.Relation) -> pb.Overview:
        request = pb.RelateRequest(host_key=host.welcome.host_key, relation=relation)
        return self._call(self._stub.Relate, request)

    def query(self, name: str, entity: int = 0) -> str | None:
        response = self._call(self._stub.Query, pb.QueryRequest(property=name, entity=entity))
        return response.value if response.HasField("value") else None

    def inspect(self, inquiry: Inquiry) -> Insight:
        return self._call(self._stub.Inspect, inquiry)

    def cheat(self, name: str) -> pb.Overview:
        return self._call(self._stub.Cheat, pb.CheatRequest(name=name))

    def attach(
        self,
        name: str,
        controls: Iterable[str] = ("*",),
        *,
        free: bool = False,
        prolog: bool = False,
        ignored: Mapping[str, Iterable[str]] | None = None,
        reads: Mapping[str, Iterable[str]] | None = None,
        overrides: bool = False,
        inspector: Inspector | None = None,
        traces_globals: bool = False,
    ) -> "HostStream":
        """Returns once the game is ready."""
        attach = pb.Attach(name=name, controls=controls, free=free, prolog=prolog)
        attach.overrides, attach.inspectable = overrides, inspector is not None
        attach.traces_globals = traces_globals
        for kind, percepts in (ignored or {}).items():
            attach.ignored[kind].names.extend(percepts)
        if reads is not None:
            attach.reading.SetInParent()
            for percept, arguments in reads.items():
                attach.reading.percepts[percept].names.extend(arguments)
        return HostStream(self._open(self._stub.Host, pb.HostMessage(attach=attach)), inspector)

    def watch(
        self,
        percepts: Iterable[str] = (),
        *,
        stepped: bool = False,
        **wishes: Any,
    ) -> Iterator[pb.Scene]:
        """Returns once the connector knows of the watcher. `wishes` are fields of WatchRequest.

        With `by_second`, the game goes on while the watcher works.
        """
        request = pb.WatchRequest(stepped=stepped, percepts=percepts, **wishes)
        stream = self._open(self._stub.Watch, request)
        stream.responses.initial_metadata()

        def scenes() -> Iterator[pb.Scene]:
            try:
                for scene in stream:
                    if request.by_second:
                        stream.send(pb.WatchRequest())
                    yield from scene.earlier
                    yield scene
                    if not request.by_second:
                        stream.send(pb.WatchRequest())
            finally:
                stream.close()

        return scenes()

    def _call(self, method: Any, request: Any) -> Any:
        with _as_client_error():
            return method(request, metadata=self._metadata)

    def _open(self, method: Any, first: Any) -> "_Stream":
        requests: SimpleQueue[Any] = SimpleQueue()
        requests.put(first)
        return _Stream(requests, method(iter(requests.get, None), metadata=self._metadata))


class _Stream:
    def __init__(self, requests: SimpleQueue[Any], responses: Any) -> None:
        self.send, self.responses = requests.put, responses
        responses.add_done_callback(lambda _: requests.put(None))  # ends gRPC's sending thread

    def __iter__(self) -> Iterator[Any]:
        with _as_client_error():
            yield from self.responses

    def close(self) -> None:
        self.responses.cancel()


class HostStream:
    """The raw stream of one host. Iterate over its frames, and answer each with `reply`."""

    def __init__(self, stream: _Stream, inspector: Inspector | None) -> None:
        self._stream, self._inspector = stream, inspector
        self._messages: Iterator[pb.ConnectorMessage] = iter(stream)
        self.welcome = next(self._messages).welcome
        self.state = pb.INITIALIZING  # as last announced

    def __iter__(self) -> Iterator[pb.Frame]:
        for message in self._messages:
            if message.HasField("frame"):
                yield message.frame
            elif self._inspector and message.HasField("inquiry"):
                self._stream.send(pb.HostMessage(insight=self._inspector(message.inquiry)))
            else:
                self.state = message.state_change.state

    def reply(self, reply: pb.Reply) -> None:
        self._stream.send(pb.HostMessage(reply=reply))

    def close(self) -> None:
        self._stream.close()
