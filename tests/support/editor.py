"""An editor: pygls's client, with `sc2eis lsp` on its stdio."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from urllib.parse import quote

from lsprotocol import types
from pygls.lsp.client import LanguageClient

CURSOR = "§"


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("editor", "1")
        self.findings, self._versions, self._news = {}, {}, {}

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.findings[params.uri] = [*params.diagnostics]
            self._news.setdefault(params.uri, asyncio.Event()).set()

    @property
    def pid(self):
        return self._server.pid

    def type(self, path, text):
        """Opens the file if need be, and saves nothing."""
        version = self._versions[path] = self._versions.get(path, 0) + 1
        self.forget_news()
        if version == 1:
            item = types.TextDocumentItem(uri(path), "prolog", version, text)
            return self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        document = types.VersionedTextDocumentIdentifier(version, uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, path):
        del self._versions[path]
        self.forget_news()
        document = types.TextDocumentIdentifier(uri(path))
        self.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def close_all(self):
        for path in [*self._versions]:
            self.close(path)

    def forget_news(self):
        self._news.clear()

    async def next_findings(self, path):
        """The first since the last edit."""
        await asyncio.wait_for(self._news.setdefault(uri(path), asyncio.Event()).wait(), 60)
        return self.findings[uri(path)]

    async def findings_with(self, path, words):
        """Waits for those that have the words, or with None for there to be none."""
        while not (
            words and words in str(found)
            if (found := await self.next_findings(path))
            else not words
        ):
            self._news[uri(path)].clear()
        return found

    async def ask(self, method, path, text):
        """About the place of CURSOR."""
        self.type(path, text.replace(CURSOR, ""))
        *above, line = re.split("\r?\n", text.partition(CURSOR)[0])
        position = types.Position(len(above), len(line.encode("utf-16-le")) // 2)
        kind = getattr(types, f"{method.title()}Params")
        params = kind(text_document=types.TextDocumentIdentifier(uri(path)), position=position)
        return await self.protocol.send_request_async(f"textDocument/{method}", params)


def uri(path):
    return f"file://{quote(path.as_posix())}" if path.as_posix()[0] == "/" else path.as_uri()


@asynccontextmanager
async def editor():
    client = Editor()
    await client.start_io(sys.executable, "-P", "-m", "sc2eis", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    try:
        yield client
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()
