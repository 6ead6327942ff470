"""The requests of the Language Server Protocol, on stdin and stdout."""

from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ...agents.bots.mas_toml import FILE_NAME
from ...managers.libraries import LIBRARIES
from .diagnostics import Diagnostics
from .documents import Documents, path_of
from .in_mas_toml import InMasToml
from .in_prolog import InProlog
from .scope import Scope
from .symbols import Symbol

MOST_SHOWN = 6  # clauses or arities, in a hover


class Request:
    """A question about one place in a file."""

    def __init__(self, params: Any) -> None:
        self.documents = Documents(server.workspace)
        self.place: InMasToml | InProlog | None = None
        if not (path := path_of(params.text_document.uri)):
            return
        self.scope = Scope(self.documents.source(path), self.documents)
        offset = self.documents.offset(self.scope.source, params.position)
        if path.name.lower() == FILE_NAME:
            self.place = InMasToml(self.scope, offset)
        elif path.suffix.lower() != ".toml":
            self.place = InProlog(self.scope, offset, diagnostics.checker.built_ins)

    @property
    def meanings(self) -> list[Symbol]:
        return self.place.meanings() if self.place else []


# Whole texts, since a bot's files are small, and pygls takes a form feed for the end of a line.
server = LanguageServer("sc2eis", version("sc2eis"), types.TextDocumentSyncKind.Full)
diagnostics = Diagnostics(server)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def note_change(params: Any) -> None:
    if path := path_of(params.text_document.uri):
        diagnostics.note_change(path)


@server.feature(types.SHUTDOWN)
async def shut_down(params: None) -> None:
    await diagnostics.close()


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(['"', "("]))
def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    request = Request(params)
    if not (place := request.place):
        return []
    scope, items = request.scope, {}
    span = request.documents.span(scope.source, *place.span)
    quote = '"' if isinstance(place, InMasToml) and place.needs_quotes else ""
    for symbol in place.choices():
        is_name = symbol.kind == types.CompletionItemKind.Field
        text = f"{symbol.name}: " if is_name else f"{quote}{symbol.name}{quote}"
        item = types.CompletionItem(
            symbol.name,
            kind=symbol.kind,
            detail=symbol.signature,
            documentation=_markdown(symbol.about.text) if symbol.about else None,
            sort_text=f"{len(items):04}",
            text_edit=types.TextEdit(span, text),
            additional_text_edits=_loading(symbol, scope),
        )
        items.setdefault((text, "" if is_name else symbol.signature), item)
    return [*items.values()]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    texts = (
        f"`{each.signature}`{f' of `library({each.library})`' * bool(each.library)}"
        f"\n\n{each.about.text if each.about else ''}".strip()
        for each in Request(params).meanings[:MOST_SHOWN]
    )
    text = "\n\n---\n\n".join(dict.fromkeys(texts))
    return types.Hover(_markdown(text)) if text else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    request = Request(params)
    places = dict.fromkeys(
        (each.about.path, each.about.line) for each in request.meanings if each.about
    )
    documents = request.documents
    return [types.Location(documents.uri(p), documents.columns(n, "", 0, 0)) for p, n in places]


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def _loading(symbol: Symbol, scope: Scope) -> list[types.TextEdit] | None:
    """The directive that a library's predicate needs, if the program lacks it."""
    library = LIBRARIES.get(symbol.library)
    if not library or scope.is_test or any(each.path == library for each in scope.sources):
        return None
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    return [types.TextEdit(top, f":- use_module(library({symbol.library})).\n")]
