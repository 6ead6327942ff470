"""What can stand at a place in a program or a test, and what the word there means."""

from collections.abc import Sequence

from lsprotocol.types import CompletionItemKind as Kind

from ...agents.documentation import Comment
from . import prolog_text, symbols
from .prolog_text import Call
from .scope import Scope
from .symbols import Symbol


class InProlog:
    def __init__(self, scope: Scope, offset: int, built_ins: Sequence[tuple[str, int]]) -> None:
        self._scope, self._text, self._built_ins = scope, scope.source.text, built_ins
        self._token = prolog_text.token_at(self._text, offset)
        is_word = self._token and self._token.kind == "word"
        self.span = (
            (self._token.start, self._token.end) if self._token and is_word else (offset,) * 2
        )
        self._calls = [c for c in prolog_text.calls_around(self._text, self.span[0]) if c.name]

    def choices(self) -> list[Symbol]:
        """The likeliest first. What a library keeps to itself is left out."""
        if self._token and self._token.kind in ("comment", "quoted", "number"):
            return []
        names = self._argument_names() if self._call.is_blank else []
        if (fitting := self._fitting()) is not None:
            return [*fitting, *names]
        own = [each for each in self._scope.predicates() if not each.library]
        return [*own, *self._predicates(), *([] if self._scope.is_goal else symbols.all_atoms())]

    def meanings(self) -> list[Symbol]:
        if not self._token or self._token.kind not in ("word", "quoted"):
            return []
        if self._call.name == "include":
            return self._included_file()
        word, arity = self._token.text.strip("'"), prolog_text.arity_at(self._text, self._token)
        if prolog_text.is_argument_name(self._text, self._token):
            return [each for each in self._argument_names() if each.name == word][:1]
        own = self._scope.predicates()
        documented = {(s.library, s.name, len(s.sorts)) for s in symbols.library_predicates()}
        own = [s for s in own if (s.library, s.name, len(s.sorts)) not in documented]
        atoms = [] if arity or self._scope.is_goal else symbols.all_atoms()
        groups = (self._fitting() or [], own, self._predicates(), atoms, symbols.actions())
        named = [[each for each in group if each.name == word] for group in groups]
        exact = ([each for each in group if len(each.sorts) == arity] for group in named)
        return next(filter(None, [*exact, *named]), [])

    @property
    def _call(self) -> Call:
        return self._calls[-1] if self._calls else Call("")

    def _predicates(self) -> list[Symbol]:
        built_ins = [
            Symbol(name, Kind.Function, f"{name}/{arity}", None, [""] * arity)
            for name, arity in self._built_ins
            if name.isidentifier()
        ]
        if self._scope.is_goal:
            return built_ins
        tests = symbols.unit_test_language() if self._scope.is_test else []
        agents = [*symbols.percepts(), *symbols.language(), *symbols.library_predicates()]
        return [*tests, *agents, *built_ins]

    def _callees(self) -> list[Symbol]:
        """The declarations of the term that this place is in. The program's own has none."""
        known = [*self._predicates(), *symbols.actions()]
        return [each for each in known if each.name == self._call.name]

    def _argument_names(self) -> list[Symbol]:
        terms = (each.declaration for each in self._callees() if each.declaration)
        return [argument for term in terms for argument in symbols.arguments(term)]

    def _fitting(self) -> list[Symbol] | None:
        """The values of this argument, or None if it can be anything."""
        call = self._call
        if call.name == "library":
            return symbols.libraries()
        if call.name == "include":
            folder = self._scope.source.path.parent
            files = [each for each in self._scope.programs if each.parent == folder]
            return [Symbol(each.stem, Kind.File, each.name) for each in files]
        if call.argument_name:
            named = (each for each in self._argument_names() if each.name == call.argument_name)
            sorts = {each.sorts[0] for each in named}
        else:
            sorts = {sort for each in self._callees() for sort in each.sorts[call.position :][:1]}
        if not sorts - {""} or self._scope.is_goal:
            return None
        if "action" in sorts:
            return symbols.actions()
        return [
            each for sort in sorted(sorts) for each in symbols.atoms(sort, self._scope.managers)
        ]

    def _included_file(self) -> list[Symbol]:
        start = self._text.rfind("\n", 0, self.span[0]) + 1
        line = self._text[start:].partition("\n")[0]
        names = (name for _, name in prolog_text.loads(line))
        paths = filter(None, (self._scope.included(name, self._scope.source) for name in names))
        return [Symbol(path.stem, Kind.File, path.name, Comment("", path, 1)) for path in paths]
