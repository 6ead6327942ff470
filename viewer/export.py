"""A recording as one HTML file that needs nothing else, or as a page on loopback."""

import asyncio
import hashlib
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from ..errors import UserError
from .recording.file import Recording
from .serving import POLICY, WEB, new_token, open_browser, sending, serving, site, web_files

_MARK = '<meta name="generator" content="sc2eis">'


def write_html(recording_path: Path, out_path: Path, heading: dict[str, str] | None = None) -> None:
    """Replaces no file but an earlier export, and that only once the new one is whole.

    `heading` has a `title` and a `verdict` to show in place of the recording's title and result.
    """
    page = _page(Recording(recording_path).for_page(heading))
    draft = out_path.parent / f"{out_path.name}.{new_token()}"
    try:
        if out_path.exists() and not _is_export(out_path):
            raise UserError(f"{out_path} exists, and is no page of sc2eis's. Choose another name.")
        try:
            draft.write_text(page, "utf-8", newline="\n")
            draft.replace(out_path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {out_path}: {error.strerror}.") from None


async def show(recording_path: Path, tell: Callable[[str], None]) -> None:
    """Runs until it is cancelled."""
    frames, token = Recording(recording_path).for_page(), new_token()

    async def send_frames(request: web.Request) -> web.Response:
        return web.Response(body=frames, headers={"Content-Encoding": "gzip"})

    app = site([token])
    app.router.add_get("/{token}/", sending(WEB / "index.html"))
    app.router.add_get("/{token}/frames", send_frames)
    async with serving(app) as origin:
        tell(f"The recording is at {origin}/{token}/ until you press Ctrl-C.")
        open_browser(f"{origin}/{token}/")
        await asyncio.Future()


def _is_export(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or _MARK.encode() in start


def _page(frames: bytes) -> str:
    files = web_files(WEB)
    modules = {name: _module(path) for name, path in files.items() if path.suffix == ".js"}
    styles = {
        n: _address("text/css", p.read_bytes()) for n, p in files.items() if p.suffix == ".css"
    }
    imports = json.dumps({"imports": modules})
    digest = b64encode(hashlib.sha256(imports.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src data:; script-src data: 'sha256-{digest}'; {POLICY}"
    start = _address("text/javascript", b'import "viewer.js";')
    replacements = {
        _MARK: f'{_MARK}\n<meta http-equiv="Content-Security-Policy" content="{policy}">',
        **styles,
        '<script type="module" src="viewer.js"></script>': (
            f'<script type="importmap">{imports}</script>\n'
            f'<script type="application/gzip" id="frames">{b64encode(frames).decode()}</script>\n'
            f'<script type="module" src="{start}"></script>'
        ),
    }
    page = (WEB / "index.html").read_text("utf-8")
    for old, new in replacements.items():
        page = page.replace(old, new)
    return page


def _module(path: Path) -> str:
    """One in a data: address can import others only by bare names, through an import map."""
    folder = path.parent.relative_to(WEB).as_posix()
    text = re.sub(
        r'(?<=from ")\.\.?/[^"]+',
        lambda relative: posixpath.normpath(f"{folder}/{relative[0]}"),
        path.read_text("utf-8"),
    )
    return _address("text/javascript", text.encode())


def _address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};charset=utf-8;base64,{b64encode(content).decode()}"
