"""Writes syntax trees as the Prolog terms that compiler/source.pl lists."""

from collections.abc import Iterable
from typing import Any

from lark import Token, Transformer, v_args
from lark.tree import Meta

from ....proto.terms import prolog_atom
from ...bots.mistakes import Source
from .syntax import Node, start


def term(name: str, *arguments: object) -> str:
    texts = (
        f"[{','.join(map(str, each))}]" if isinstance(each, list) else str(each or "none")
        for each in arguments
    )
    return f"{name}({','.join(texts)})"


@v_args(meta=True)
class _Writer(Transformer[Token, Any]):
    def __init__(self, source: Source, first_site: int) -> None:
        super().__init__()
        self._text, self._first = source.text, first_site

    def _site(self, meta: Meta) -> str:
        return str(self._first + meta.start_pos)

    def _word(self, token: Token | None) -> str | None:
        return token and term("word", str(self._first + start(token)), prolog_atom(str(token)))

    def arguments(self, meta: Meta, _: list[Any]) -> str:
        inside = self._text[meta.start_pos + 1 : meta.end_pos - 1]
        return term("prolog", self._site(meta), prolog_atom(inside))

    braces = arguments

    def selector(self, _: Meta, children: list[Any]) -> str:
        (selector,) = children
        return selector.rstrip(".").strip() if isinstance(selector, Token) else selector

    def call(self, meta: Meta, children: list[Any]) -> str:
        selector, name, arguments = children
        return term("call", self._site(meta), selector, prolog_atom(str(name)), arguments)

    def negation(self, _: Meta, children: list[Any]) -> str:
        return term("not", *children)

    def done(self, _: Meta, children: list[Any]) -> str:
        return term("done", *children)

    def condition(self, _: Meta, children: list[Any]) -> list[str]:
        return children

    def actions(self, _: Meta, children: list[Any]) -> str:
        return term("actions", children)

    def block(self, _: Meta, children: list[Any]) -> str:
        return term("block", children)

    def rule(self, meta: Meta, children: list[Any]) -> str:
        kind, *variable, condition, body = children
        kind = term("listall", self._word(*variable)) if variable else kind
        return term("rule", self._site(meta), self._first + meta.end_pos, kind, condition, body)

    def option(self, _: Meta, children: list[Any]) -> str:
        return term("option", *map(self._word, children))

    def macro(self, _: Meta, children: list[Any]) -> str:
        name, parameters, condition = children
        return term("macro", self._word(name), parameters, condition)

    def mod2g(self, _: Meta, children: list[Any]) -> list[str]:
        *header, name, parameters, block = children
        return [*filter(None, header), term("module", self._word(name), parameters, block)]

    def specification(self, _: Meta, children: list[Any]) -> str:
        name, parameters, kind, pre, *posts = children
        pairs = [f"{self._word(k)}-{post}" for k, post in zip(posts[::2], posts[1::2], strict=True)]
        return term("action", self._word(name), parameters, self._word(kind), pre, pairs)

    def pre(self, meta: Meta, children: list[Any]) -> list[str]:
        return self._check(meta, "pre", children[0] or [])

    def post(self, meta: Meta, children: list[Any]) -> list[str]:
        return self._check(meta, "post", children[1] or [])

    def temporal(self, meta: Meta, children: list[Any]) -> list[str]:
        return self._check(meta, *children)

    def leadsto(self, meta: Meta, children: list[Any]) -> list[str]:
        return self._check(meta, term("leadsto", children[0]), children[1])

    def _check(self, meta: Meta, kind: str, condition: list[str]) -> list[str]:
        return [term("check", self._site(meta), kind, condition)]

    def during(self, _: Meta, children: list[Any]) -> list[str]:
        return _joined(children)

    def module_test(self, _: Meta, children: list[Any]) -> str:
        return term("test", children[:-3], _joined(children[-3:]))

    def step(self, meta: Meta, children: list[Any]) -> str:
        return term("step", self._site(meta), *children)

    def agent_test(self, _: Meta, children: list[Any]) -> str:
        names = [prolog_atom(str(each)) for each in children if isinstance(each, Token)]
        return term("run", names, children[len(names) :])

    def use(self, _: Meta, children: list[Any]) -> None:
        """The front end has dealt with it."""

    timeout = use

    def act2g(self, _: Meta, children: list[Any]) -> list[str]:
        return [*filter(None, children)]

    test2g = act2g


def _joined(lists: Iterable[list[str] | None]) -> list[str]:
    return [item for items in lists for item in items or ()]


def terms_of(source: Source, tree: Node, first_site: int) -> list[str]:
    return _Writer(source, first_site).transform(tree)
