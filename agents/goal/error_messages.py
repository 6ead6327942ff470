"""Puts the problems of GOAL programs into words."""

import re

from ...ontology.names import suggestion
from ...proto.terms import ACTIONS, KNOWLEDGE, PERCEPTS
from ..bots.mistakes import did_you_mean
from ..compiler.error_messages import nearest, unquoted
from .brood_war.names import name_of, spellings
from .parser.use_clauses import ONTOLOGY

# The message and the remedy, with the problem's subjects as {0} and {1}.
_WARNINGS = {
    "all_build": (
        "every worker will obey this rule at once, for as long as the money lasts",
        "let a manager choose one worker, and send the order to it alone",
    ),
    "foreign_name": ("{0} names something that StarCraft II lacks", "the action is not sent"),
    "hook_parameters": ("nothing binds the parameters of {0} when it runs as the {1} module", ""),
    "named_percept": (
        "GOAL takes no arguments by name, so this never holds",
        "give all the arguments of {0} in order, with _ for those that you do not need",
    ),
    "repeated": ("{0} is given twice, and only the first counts", "remove one"),
    "unknown_receiver": ("no agent or channel is called {0}", ""),
    "unreachable_goal": (
        "no belief can match the goal {0}",
        "nothing inserts it, so only drop can remove it",
    ),
    "unused": ("{0} is never used", ""),
}
_ERRORS = {
    "bad_directive": ("the directive {0} is not allowed", "GOAL has only :- dynamic Name/Arity."),
    "knowledge_and_belief": (
        "{0} is knowledge, and cannot be a belief too",
        "state its first facts in a file that is used as beliefs",
    ),
    "learning": ("learning ({0}) is not supported", ""),
    "nested_macro": ("a macro cannot use the macro {0}", "write out its condition"),
    "no_receiver": ("this message has no receiver", "write (name).send(...) or all.send(...)"),
    "not_a_fact": ("{0} is not a goal without variables", "rules belong in a knowledge file"),
    "not_parameters": ("the parameters of {0} must be variables", "test them in its rules"),
    "planning": ("planning ({0}) is not supported", "write one post"),
    "unbound_variable": ("nothing binds the variable {0}", "bind it in the condition"),
    "unground": ("{0} has an unbound variable", "bind every variable in the condition"),
    "unknown_condition": (
        "{0} is no macro of this file",
        "a condition is made of bel, goal, a-goal, goal-a, percept, sent and macros",
    ),
    "unused_module": ("this test does not use a module {0}", "add: use {0} as module."),
}
ENDINGS = {
    "finished": "{0} has left its main module and ended, so it no longer acts for {1}",
    "error": "an error has ended {0}, so {1} goes through the launch policy again",
    "uninitialised": "{0} did not get through its init module, so it never acts for {1}",
}
REMARKS = {"unused", "unreachable_goal"}
WARNINGS = {*_WARNINGS, "unknown_percept", "foreign_action", "misspelt", "used_too_early"}


def explain(kind: str, subjects: list[str]) -> tuple[str, str] | None:
    """None for a problem that Prolog programs have too."""
    match kind, subjects:
        case "bad_option", [word, choices]:
            options = choices.split("\t")
            remedy = did_you_mean(word, options, f"write one of {', '.join(options)}")
            return f"{word} is not known here", remedy
        case "misspelt", [atom]:
            close = suggestion(atom, dict(spellings()))
            return f"no percept says {atom}", f"write {name_of(close)!r}" if close else ""
        case "built_in", ["'[|]'/2"]:
            return "a list is not a fact", "leave out its square brackets"
        case "unknown_percept", [indicator, known]:
            remedy = nearest(indicator, known.split("\t"), "")
            return f"there is no percept {indicator}, so this never holds", remedy
        case "foreign_action", [indicator]:
            remedy = nearest(
                indicator, map(repr, ACTIONS.values()), "it may be meant `as internal`"
            )
            return f"StarCraft II has no action {indicator}", remedy
        case "unspecified_action", [indicator, known]:
            otherwise = "define it in an .act2g or a .mod2g, and name that in a use clause"
            remedy = nearest(indicator, known.split("\t"), otherwise)
            return f"{indicator} is no specified action and no module", remedy
        case "unknown_predicate", [indicator, known]:
            return f"{indicator} is not defined or declared", _how_to_define(indicator, known)
        case "forbidden", [name] if re.match("assert|retract", name):
            return f"{name} is not allowed in GOAL", "use the actions insert and delete"
    if wording := _WARNINGS.get(kind) or _ERRORS.get(kind):
        subjects = [*map(unquoted, subjects)] if kind == "unbound_variable" else subjects
        return wording[0].format(*subjects), wording[1].format(*subjects)
    return None


def _how_to_define(indicator: str, known: str) -> str:
    if indicator in map(repr, KNOWLEDGE.values()):
        return f"write: use {ONTOLOGY} as knowledge."
    declare = f"if it is a belief, add :- dynamic {indicator}. to the knowledge"
    if indicator in map(repr, PERCEPTS.values()):
        return f"ask for a percept with percept(...); {declare}"
    return nearest(indicator, known.split("\t"), declare)


def looks_like_condition(text: str) -> bool:
    return re.search(r"\b(bel|goal|goal-a|percept|sent[:?!]?)\s*\(", text) is not None
