"""Puts the service on the network: on loopback or behind TLS, and always behind a token."""

import ipaddress
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import grpc

from ...errors import UserError
from ...proto import environment_pb2
from ...proto.environment_pb2_grpc import add_EnvironmentServicer_to_server
from .service import Service

SERVICE_NAME = environment_pb2.DESCRIPTOR.services_by_name["Environment"].full_name
LARGEST_REPLY = 16 * 2**20  # bytes


@dataclass(frozen=True)
class Endpoint:
    listen: str = "127.0.0.1:0"
    certificate: Path | None = None
    key: Path | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(16))


class _TokenCheck(grpc.aio.ServerInterceptor):
    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {token}".encode()

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        offered = dict(handler_call_details.invocation_metadata).get("authorization", "")
        if secrets.compare_digest(offered.encode(), self._expected):
            return await continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(self._turn_away)

    @staticmethod
    async def _turn_away(requests: Any, context: Any) -> Any:
        await context.abort(
            grpc.StatusCode.UNAUTHENTICATED, "the match's token is missing or wrong"
        )


@asynccontextmanager
async def serving(service: Service, endpoint: Endpoint) -> AsyncIterator[str]:
    """Gives the address that it listens on."""
    # Not above, since a ladder entry has neither, and never listens.
    from grpc_health.v1 import health, health_pb2, health_pb2_grpc
    from grpc_reflection.v1alpha import reflection

    server = grpc.aio.server(
        interceptors=[_TokenCheck(endpoint.token)],
        options=[
            ("grpc.so_reuseport", 0),  # or a second server would get half of the calls
            ("grpc.max_receive_message_length", LARGEST_REPLY),
            ("grpc.http2.max_ping_strikes", 0),  # clients may ping as often as they like
        ],
    )
    add_EnvironmentServicer_to_server(service, server)
    doctor = health.aio.HealthServicer()  # pyright: ignore[reportAttributeAccessIssue]
    await doctor.set(SERVICE_NAME, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(doctor, server)
    names = (SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME)
    reflection.enable_server_reflection(names, server)
    address = _bind(server, endpoint)
    await server.start()
    try:
        yield address
    finally:
        await server.stop(grace=1)


def _bind(server: grpc.aio.Server, endpoint: Endpoint) -> str:
    host, _, port = endpoint.listen.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise UserError(
            f"--listen takes HOST:PORT, such as 127.0.0.1:50051, not {endpoint.listen!r}."
        )
    if not (endpoint.certificate and endpoint.key):
        if endpoint.certificate or endpoint.key or not _is_loopback(host):
            raise UserError(
                "TLS needs both --tls-cert and --tls-key, and any address but loopback needs TLS."
            )
        credentials = None
    else:
        pair = (endpoint.key.read_bytes(), endpoint.certificate.read_bytes())
        credentials = grpc.ssl_server_credentials([pair])
    try:
        if credentials:
            return f"{host}:{server.add_secure_port(endpoint.listen, credentials)}"
        return f"{host}:{server.add_insecure_port(endpoint.listen)}"
    except RuntimeError:
        causes = "the port is in use, or the address is not this computer's"
        tls = ", or the certificate and key do not match" if credentials else ""
        raise UserError(f"Cannot listen on {endpoint.listen}: {causes}{tls}.") from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
