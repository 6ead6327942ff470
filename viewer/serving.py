"""What all of sc2eis's pages share: a token in the path, one origin, and the files in web/."""

import secrets
import subprocess
import sys
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from ssl import SSLContext

from aiohttp import web
from aiohttp.typedefs import Handler

WEB = Path(__file__).with_name("web")
LOOPBACK = "127.0.0.1"
_LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")
# Not from `mimetypes`, which on Windows takes them from the registry, often wrongly.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# With trusted types the browser itself refuses to make markup of a string.
POLICY = "img-src 'self' data:; base-uri 'none'; require-trusted-types-for 'script'"
_HEADERS = {
    "Content-Security-Policy": f"default-src 'self'; frame-ancestors 'none'; {POLICY}",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def new_token() -> str:
    return secrets.token_hex(16)


def sending(path: Path) -> Handler:
    async def send(request: web.Request) -> web.Response:
        return web.Response(text=path.read_text("utf-8"), content_type=_TYPES[path.suffix])

    return send


def web_files(*folders: Path) -> dict[str, Path]:
    """By their paths within the folders."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }


def site(tokens: Collection[str], folders: Iterable[Path] = ()) -> web.Application:
    """An application whose routes must all start with `/{token}/`. `tokens` may grow later.

    The files of web/ and of `folders` are served side by side, as `/{token}/PATH`.
    """

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        offered = request.path.split("/")[1].encode(errors="replace")
        if not any(secrets.compare_digest(offered, token.encode()) for token in tokens):
            raise web.HTTPForbidden(text="Open the whole address that sc2eis printed.")
        if not _is_own_origin(request):
            raise web.HTTPForbidden(text="Only sc2eis's own page may ask this.")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    app = web.Application(middlewares=[guard])
    app.on_response_prepare.append(add_headers)
    for name, path in web_files(WEB, *folders).items():
        app.router.add_get(f"/{{token}}/{name}", sending(path))
    return app


def _is_own_origin(request: web.Request) -> bool:
    """Without TLS, a name other than loopback's may be another site's that now points here."""
    origin = f"{request.scheme}://{request.host}"
    return request.headers.get("Origin", origin) == origin and (
        request.secure or request.url.host in _LOOPBACK_NAMES
    )


@asynccontextmanager
async def serving(
    app: web.Application, host: str = LOOPBACK, port: int = 0, ssl: SSLContext | None = None
) -> AsyncIterator[str]:
    """Gives the origin, such as http://127.0.0.1:8000. Any address but loopback needs `ssl`."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, ssl_context=ssl).start()
        name = f"[{host}]" if ":" in host else host
        yield f"{'https' if ssl else 'http'}://{name}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def open_browser(url: str) -> None:
    """From a process of its own, so that a browser can write to none of our streams."""
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "webbrowser", "-t", url]
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
