"""Writes a GOAL system and a test of it from a seed.

Each ends by itself and prints the same in every run. None touches a difference that docs/goal.md
lists. With an odd seed the agent is under test. With an even one it lives an ordinary life, and a
second agent is tested on the messages that it gets from the first.
"""

from dataclasses import dataclass
from pathlib import Path
from random import Random

KNOWLEDGE = """\
:-dynamic p/1, q/1.
:- dynamic(r/1, got/1).
both(X) :- p(X), q(X).
lone(X):-p(X), not (q(X)), X\\=-1.
next(X, Y) :- Y is X mod 3 -(-1).
% Holds each third time that it is asked, and later always. It ends a loop without an action.
third(Key) :- gensym(Key, A), atom_concat(Key, Digits, A), atom_number(Digits, N),
    (N mod 3=:=0 -> true ; N>20).
"""
ACTIONS = """\
use facts as knowledge.
define shift(X) as internal with pre{ p(X), next(X, Y) } post{ not(p(X)), p(Y) }
define pair(X, Y) as internal with pre{ X=<Y, \\+(p(X), q(Y)) } post{ q(X), not(q(Y)) }
define pick as internal with pre{ q(X) } post{ p(X) }
"""
MACROS = """\
define open(X) as a-goal(p(X)).
define paired(X) as bel(p(X)), bel(q(Y), Y>=X).
"""
SHOW = """module show {
    listall L <- bel(p(X)) do print(said(p, L)).
    listall L <- bel(q(X)) do print(said(q, L)).
    listall L <- goal(p(X)) do print(said(wants, L)).
    forall goal(p(X), q(Y)) do print(said(wants, X, Y)).
    if bel(setof(X, r(X), L)) then print(said(r, L)).
    listall L <- (_).sent(m(X)) do { if bel(msort(L, Sorted)) then print(said(mail, Sorted)). }
}"""
# Whatever is drawn, these come to the same.
SHUFFLED = {
    "random linearrandom": "if bel(not(r(0))) then insert(r(0)).\nif bel(r(0)) then delete(r(0)).",
    "randomall linearallrandom": "forall bel(p(X)) do insert(r(X)).\nif true then insert(r(9)).",
}
JUDGE = """use facts as knowledge. order = linearall.
module listen {
    forall (_).sent(note(X)) do insert(got(X)).
    if (Who).sent(bye), bel(findall(X, got(X), L), sort(L, Set))
        then print(said(Who, Set)) + exit-module.
    if true then sleep(20).
}"""


@dataclass
class Module:
    name: str
    parameters: list[str]


class Generator:
    def __init__(self, seed: int) -> None:
        self._random, self._seed = Random(seed), seed
        self._agent, self._judge = f"agent{seed}", f"judge{seed}"
        self._is_tested = seed % 2 == 1
        self._files = {"facts.pl": KNOWLEDGE, "actions.act2g": ACTIONS}
        self._callable = [Module("show", []), Module("shuffled", [])]
        self._marks = 0
        self._may_pair = True

    def write(self, folder: Path) -> Path:
        """Returns the test."""
        self._add_modules()
        self._add_system()
        folder.mkdir(parents=True)
        for name, text in self._files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return folder / "system.test2g"

    def _one(self, *choices: str) -> str:
        return self._random.choice(choices)

    def _chance(self, odds: float) -> bool:
        return self._random.random() < odds

    def _value(self, bound: list[str]) -> str:
        return self._one(*bound) if bound and self._chance(0.7) else self._one("1", "2", "3")

    def _slot(self, bound: list[str]) -> str:
        """A value, or a new variable, which is added to those bound."""
        free = [name for name in "XYZUVW" if name not in bound]
        if free and self._chance(0.7):
            bound.append(free[0])
            return free[0]
        return self._value(bound)

    def _fact(self, bound: list[str]) -> str:
        return f"{self._one('p', 'q')}({self._value(bound)})"

    def _facts(self, bound: list[str], signed: bool = False) -> str:
        facts = dict.fromkeys(self._fact(bound) for _ in range(self._random.choice([1, 1, 2])))
        return ", ".join(f"not({f})" if signed and self._chance(0.25) else f for f in facts)

    def _query(self, bound: list[str]) -> str:
        predicate = self._one("p", "p", "q", "q", "both", "lone")
        match self._random.randrange(12):
            case 0 | 1 | 2 | 3:
                return f"bel({predicate}({self._slot(bound)}))"
            case 4:
                return f"bel(member({self._slot(bound)}, [3, 1, 3, 2]))"
            case 5:
                return f"bel(p({self._slot(bound)}) ; q(_), fail)"
            case 6 | 7 | 8:
                kind = self._one("goal", "goal", "a-goal", "goal-a", "self.goal", "this.goal")
                return f"{kind}({self._one('p', 'p', 'q', 'both')}({self._slot(bound)}))"
            case 9:
                return f"goal(p({self._slot(bound)}), q({self._slot(bound)}))"
            case _:
                sender = self._one("(_)", f"({self._agent})", "self")
                sent = self._one("sent", "sent", "sent:", "sent!", "sent?")
                second = f", m({self._value(bound)})" * (sent == "sent" and self._chance(0.3))
                return f"{sender}.{sent}(m({self._value(bound)}){second})"

    def _literal(self, bound: list[str], macros: bool) -> str:
        if self._chance(0.2):
            return f"not({self._query_of_bound(bound)})"
        if macros and self._chance(0.15):
            name = "paired" if self._may_pair else "open"
            self._may_pair = False
            return f"{name}({self._slot(bound)})"
        return "true" if self._chance(0.2) else self._query(bound)

    def _query_of_bound(self, bound: list[str]) -> str:
        while True:
            query = self._query(after := [*bound])
            if after == bound:
                return query

    def _condition(self, bound: list[str], macros: bool = True) -> str:
        return ", ".join(
            self._literal(bound, macros) for _ in range(self._random.choice([1, 1, 2]))
        )

    def _print(self, bound: list[str]) -> str:
        self._marks += 1
        return f"print(said({', '.join([str(self._marks), *bound])}))"

    def _call(self, module: Module, bound: list[str]) -> str:
        arguments = ", ".join(self._value(bound) for _ in module.parameters)
        return f"{module.name}({arguments})" if arguments else module.name

    def _specified(self, bound: list[str]) -> str:
        x, y = self._value(bound), self._value(bound)
        return self._one(f"shift({x})", f"pair({x}, {y})", "pick")

    def _action(self, bound: list[str]) -> str:
        match self._random.randrange(15):
            case 0 | 1 | 2:
                return f"{self._one('insert', 'insert', 'delete')}({self._facts(bound, True)})"
            case 3 | 4:
                return f"{self._one('adopt', 'adopt', 'self.adopt', 'drop')}({self._facts(bound)})"
            case 5 | 6:
                return self._specified(bound)
            case 7 | 8:
                to = self._one("self", f"({self._agent})", "(club)", f"([club, {self._agent}])")
                return (
                    f"{to}.{self._one('send', 'send', 'send!', 'send?')}(m({self._value(bound)}))"
                )
            case 9 if not self._is_tested:
                return f"({self._judge}).send(note({self._value(bound)}))"
            case 10:
                return self._print(bound)
            case _:
                return self._call(self._random.choice(self._callable), bound)

    def _actions(self, bound: list[str]) -> str:
        actions = [self._action(bound) for _ in range(self._random.choice([1, 1, 2]))]
        if self._chance(0.85):
            actions.insert(self._random.choice([0, len(actions), len(actions)]), self._print(bound))
        if self._chance(0.08):
            actions = [*actions[: self._random.randrange(3)], "exit-module"]
        return " + ".join(actions)

    def _rule(self, outer: list[str], depth: int = 0) -> str:
        self._may_pair |= depth == 0
        condition = self._condition(bound := [*outer])
        if self._chance(0.12):
            return f"listall L <- {condition} do {self._print(['L'])}."
        start = self._one("if {} then", "if {} then", "forall {} do").format(condition)
        if depth < 2 and self._chance(0.2):
            rules = (self._rule(bound, depth + 1) for _ in range(self._random.randint(1, 2)))
            return f"{start} {{ {' '.join(rules)} }}"
        return f"{start} {self._actions(bound)}."

    def _add_module(self, module: Module, first: str = "", **options: str) -> None:
        uses = ["facts as knowledge", "actions", *(each.name for each in self._callable)]
        for role in ("beliefs", "goals"):
            if module.name == "start" or self._chance(0.15):
                count = self._random.randint(1, 3) + 2 * (module.name == "start")
                facts = (
                    self._facts([]) if role == "goals" else self._fact([]) for _ in range(count)
                )
                self._files[f"{module.name}_{role}.pl"] = "".join(f"{fact}.\n" for fact in facts)
                uses.append(f"{module.name}_{role} as {role}")
        rules = [self._rule(module.parameters) for _ in range(self._random.randint(2, 5))]
        loops = module.name == "work" or options.get("exit", "") not in ("", "always")
        if loops:
            first += f"if bel(third({module.name}_{self._seed}_)) then exit-module."
        if module.name == "work" and not self._is_tested and self._chance(0.2):
            rules.append("if bel(both(X), Y is X // 0) then print(said(Y)).")
        if module.parameters == ["N"] and not loops and self._chance(0.5):
            rules.append(f"if bel(N > 2, M is N-1) then {module.name}(M) + {self._print(['N'])}.")
        parameters = f"({', '.join(module.parameters)})" * bool(module.parameters)
        self._files[f"{module.name}.mod2g"] = "\n".join([
            *(f"use {use}." for use in uses),
            *(f"{key} = {value}." for key, value in options.items() if value),
            f"{MACROS}module {module.name}{parameters} {{",
            *(f"    {rule}" for rule in filter(None, [first, *rules])),
            "}\n",
        ])  # fmt: skip

    def _add_modules(self) -> None:
        orders, rules = self._random.choice([*SHUFFLED.items()])
        head = "use facts as knowledge. order = {}.\n"
        self._files["show.mod2g"] = head.format("linearall") + SHOW
        self._files["shuffled.mod2g"] = (
            f"{head.format(self._one(*orders.split()))}module shuffled {{\n{rules}\n}}"
        )
        for number in range(self._random.randint(2, 3)):
            module = Module(f"part{number}", self._random.choice([[], ["N"], ["N"], ["X", "N"]]))
            self._add_module(
                module,
                order=self._one("", "", "linear", "linearall"),
                exit=self._one("", "", "", "always", "never", "noaction", "nogoals"),
                focus=self._one("", "", "none", "new", "select", "filter"),
            )
            self._callable.append(module)
        self._add_module(Module("start", []), "if true then subscribe(other, club).")
        self._add_module(Module("react", []), order=self._one("", "", "linear"))
        self._add_module(
            Module("work", []),
            order=self._one("", "linearall", "linearall"),
            exit=self._one("", "", "", "always", "noaction", "nogoals"),
        )
        farewell = f" + ({self._judge}).send(bye)" * (not self._is_tested)
        self._files["finish.mod2g"] = (
            f"use facts as knowledge. use show.\nmodule finish {{ if true then show{farewell}. }}"
        )

    def _test_condition(self, bound: list[str]) -> str:
        if self._chance(0.7):
            return self._condition(bound, macros=False)
        if self._chance(0.3):
            return f"{self._query(bound)}, not(done({self._specified(bound)}))"
        done = self._one("shift({})", "pair({}, _)").format(self._slot(bound))
        return f"done({done})" + f", {self._query(bound)}" * self._chance(0.4)

    def _check(self) -> str:
        bound: list[str] = []
        first = self._test_condition(bound)
        if self._chance(0.3):
            return f"{first} leadsto {self._test_condition(bound)}."
        return f"{self._one('always', 'never', 'never', 'eventually', 'eventually')} {first}."

    def _module_test(self, module: Module) -> list[str]:
        """Each check has a line of its own, which ends in the module's name."""
        parameters = ", ".join(f"P{n}" for n, _ in enumerate(module.parameters))
        pre, post = (
            [f"{word} {{ {self._condition([], macros=False)} }}"] * self._chance(0.3)
            for word in ("pre", "post")
        )
        checks = dict.fromkeys(self._check() for _ in range(self._random.randint(1, 2)))
        head = f"test {module.name}{f'({parameters})' * bool(parameters)} with"
        return [f"{line} % {module.name}" for line in (head, *pre, "in {", *checks, "}", *post)]

    def _add_system(self) -> None:
        hooks = {"start": "init", "work": "main", "finish": "shutdown"}
        hooks |= {"react": "event"} if self._chance(0.8) else {}
        uses = " ".join(f"use {name} as {hook}." for name, hook in hooks.items())
        system, launched = f"define {self._agent} as agent {{ {uses} }}\n", self._agent
        if self._is_tested:
            modules = [Module("work", []), *self._random.sample(self._callable[2:], 1)]
            tested = self._random.sample(modules, self._random.choice([1, 1, 2]))
            lines = [line for module in tested for line in self._module_test(module)]
            steps = [self._call(module, []) for module in modules]
            steps += [self._specified([]), f"insert({self._facts([])}) + show"]
            self._random.shuffle(steps)
            if self._chance(0.4):
                steps.append(f"work until {self._test_condition([])}")
            lines += [f"{self._agent} {{", *(f"    do {step}." for step in steps), "}"]
            names = ["actions", "show", *(module.name for module in modules)]
        else:
            self._files["listen.mod2g"] = JUDGE
            system += f"define {self._judge} as agent {{ use listen as main. }}\n"
            launched, names = f"{self._judge}, {self._agent}", ["listen"]
            post = self._one("bel(got({}))", "not(bel(got({})))").format(self._value([]))
            lines = ["test listen with", f"post {{ {post} }} % listen"]
            lines += [f"{self._judge} {{ do listen. }}"]
        self._files["system.mas2g"] = f"{system}launchpolicy {{ launch {launched}. }}\n"
        uses = f"use system. use facts as knowledge. use {', '.join(names)}.\ntimeout = 30."
        self._files["system.test2g"] = "\n".join([uses, *lines, ""])
