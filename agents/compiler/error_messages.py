"""Puts the runtime's problems into words, each with a remedy."""

import re
from collections.abc import Iterable

from ...ontology.names import GROUPS, suggestion
from ...proto.terms import ACTIONS
from ..bots.mistakes import did_you_mean
from ..runtime.limits import LIMITS
from .library_names import offering
from .vocabulary import Words

WARNINGS = {"singleton", "no_rules", "hook_arity", "used_too_early"}

# The message and the remedy, with the problem's subjects as {0} and {1}.
_FIXED = {
    "action_as_goal": (
        "{0} is an action, not a goal",
        "make it the head of a rule: act({0}) :- Conditions.",
    ),
    "bad_directive": (
        "the directive {0} is not allowed",
        "programs may use dynamic Name/Arity, include(File), table Name/Arity and op/3",
    ),
    "built_in": ("{0} is built in, and cannot be defined or changed", "choose another name"),
    "comma_for_neck": (
        "this clause starts with goals, not with a head",
        "the clause above may end in a full stop where a comma belongs",
    ),
    "directive": ("the format {0} has a directive that is unknown or not allowed", "use ~w or ~q"),
    "forbidden": (
        "{0} is not allowed in the sandbox",
        "agents keep state with insert/1, and have no files, clock, shell or modules",
    ),
    "hook_arity": ("{0} is never run by itself", "did you mean {1}?"),
    "name_and_minus": (
        "Prolog reads the :- in {0}:-{1} as the neck of a rule",
        "put a space after the colon: {0}: -{1}",
    ),
    "no_rules": ("this program never does anything", "give it a rule for act/1, event or init"),
    "not_arithmetic": (
        "{0} has no numeric value",
        "a predicate gives no result; bind a variable first, as in count(scv, N), N < 3",
    ),
    "not_a_goal": ("{0} is not a goal", "write a predicate here"),
    "not_a_head": ("{0} cannot start a clause", "start with a name in lower case"),
    "not_dynamic": ("{0} is defined by rules, so it cannot be changed", "add :- dynamic {0}."),
    "prolog": ("{0}", ""),
    "read_only": (
        "{0} is a percept or knowledge, which only the game can change",
        "read it directly, or give your own predicate another name",
    ),
    "singleton": (
        "the variable {0} appears only once in this clause",
        "check its spelling, or write _ if any value will do",
    ),
    "thrown": ("nothing caught the exception {0}", ""),
    "unsent": ("this agent is sent {0}, which its program never reads, only while traced", ""),
    "unbound": ("{0}", "bind each variable before arithmetic or a comparison uses it"),
    "unground": ("{0} has an unbound variable", "bind every variable in the rule's body"),
    "unsubscribed": (
        "{1} does not subscribe to the percept {0}",
        'in mas.toml, add "{0}" to the list for {1} under [percepts]',
    ),
}
_SYNTAX = {
    "operator_expected": "a comma or a full stop is probably missing here",
    "end_of_file": "end the last clause with a full stop",
    "operator_clash": "the clause before may end in a comma where a full stop belongs",
    "empty_brackets": "leave them out",
    "cannot_start_term": "check the brackets and commas",
}
# What people who know other languages write.
_HABITS = {
    "<=": "write =< for at most",
    "!=": r"write \= for terms that differ, or =\= for numbers",
    r"^\s*(//|#)": "a comment starts with %",
    "[\u201c\u201d\u2018\u2019]": "use straight quotes",
    r"&&|\|\|": "write a comma for and, and a semicolon for or",
    r"\bif\b.*\bthen\b": "write a rule as act(Action) :- Conditions.",
    r"\b(?!is\b|mod\b)[a-z]\w* \(": "leave out the space before the opening bracket",
}
_SORTS = {
    "unitType": "a unit type",
    "typeOrGroup": "a unit type or a group",
    "entityType": "a unit type or a manager",
    "upgrade": "an upgrade",
    "ability": "an ability",
    "usable": "an ability",
    "purchase": "a unit type or an upgrade",
    "integer": "an id",
    "cell": "a coordinate",
    "boolean": "true or false",
}


def explain(kind: str, subjects: list[str], words: Words, line: str) -> tuple[str, str]:
    """A problem's message and remedy, given the line that it is on."""
    match kind, subjects:
        case "syntax", [what]:
            remedy = _SYNTAX.get(what, "check the brackets, quotes, commas and full stops")
            remedy = next((fix for habit, fix in _HABITS.items() if re.search(habit, line)), remedy)
            return f"syntax error: {what.replace('_', ' ')}", remedy
        case "limit", [name]:
            return f"the limit of {LIMITS[name]} was passed", LIMITS[name].remedy
        case "initial_beliefs", []:
            remedy = "facts of a predicate that is never changed are knowledge, which has no limit"
            return f"each agent would start with more than {LIMITS['beliefs']}", remedy
        case "not_a_list", [sort, value]:
            return f"{value} is not a list", how_to_test(sort, value)
        case "word", ["unitType" | "entityType", group] if group in GROUPS:
            return f"{group} is a group, not a type", f"take any Type, and test isA(Type, {group})"
        case "word", [sort, value]:
            otherwise = "see the reference" if sort in words else "a variable starts with a capital"
            remedy = did_you_mean(unquoted(value), words.get(sort, ()), otherwise)
            return f"{value} is not {_SORTS.get(sort, f'a {sort}')}", remedy
        case "wrong_verb", [verb, product, rights]:
            remedy = f"did you mean {rights.split()[0]}?" if rights else "see the reference"
            return f"no unit can {verb} a {product}", remedy
        case "unknown_predicate", [name, _] if name.removesuffix("/0") in words["condition"]:
            return (
                f"unknown predicate {name}",
                f"did you mean condition({name.removesuffix('/0')})?",
            )
        case "forbidden", [name] if re.match("print|write|tab|put|display|portray", name):
            return (
                f"{name} is not allowed in the sandbox",
                'print with print/1 or format("~w~n", [X])',
            )
        case "unknown_predicate", [indicator, _] if library := offering(indicator):
            return f"unknown predicate {indicator}", f"add :- use_module(library({library}))."
        case "unknown_predicate", [indicator, known]:
            otherwise = f"define it, or if it is a belief add :- dynamic {indicator}."
            return f"unknown predicate {indicator}", nearest(
                indicator, known.split("\t"), otherwise
            )
        case "unknown_argument", [name, wrong, known]:
            guess = did_you_mean(unquoted(wrong), known.split("\t"), "")
            return f"{name} has no argument named {wrong}", f"{guess} {_names(known)}".strip()
        case "repeated_argument", [name, twice, known]:
            return f"{name} is given its {twice} twice", _names(known)
        case "unnamed_argument", [name, known]:
            return f"each argument of {name} must be name: Value, or none", _names(known)
        case "used_too_early", [variable, test]:
            message = f"{unquoted(variable)} is not bound yet when {test} needs it"
            return message, "goals run from left to right, so put the goal that binds it first"
        case "unknown_action", [action]:
            known = [*map(repr, ACTIONS.values()), "queued/1"]
            otherwise = "write several actions as a list" if "," in action else "see the reference"
            remedy = nearest(action.partition("(")[0] + "/", known, otherwise)
            return f"{action} is not an action", remedy
        case _:
            subjects = [unquoted(s) if kind == "singleton" else s for s in subjects]
            subjects = ['"*"' if subject == "*" else subject for subject in subjects]
            message, remedy = _FIXED[kind]
            return message.format(*subjects), remedy.format(*subjects)


def how_to_test(sort: str, element: str) -> str:
    if sort == "upgrade":
        return f"to test one upgrade, write researched(Done), memberchk({element}, Done)"
    own = f"; for this unit, write condition({element})" * (sort == "condition")
    return f"take the list as a variable, and test memberchk({element}, List){own}"


def _names(known: str) -> str:
    return "its names are " + known.replace("\t", ", ")


def unquoted(text: str) -> str:
    return text.strip("'\"")


def nearest(indicator: str, known: Iterable[str], otherwise: str) -> str:
    by_name: dict[str, list[str]] = {}
    for each in dict.fromkeys(known):
        by_name.setdefault(each.rpartition("/")[0].strip(), []).append(each)
    close = suggestion(unquoted(indicator.rpartition("/")[0]), by_name)
    return f"did you mean {' or '.join(by_name[close])}?" if close else otherwise
