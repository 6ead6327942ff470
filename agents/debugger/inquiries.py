"""Puts what inquiries.pl and why_not.pl find into words."""

import json

from ...proto.minds_pb2 import Insight
from ..bots.mistakes import Mistake
from ..compiler.programs import Programs
from ..runtime.prolog import Record

_HOLDS = {
    "act": "All its goals hold, and its action is possible.",
    "event": "All its goals hold.",
    "init": "All its goals hold.",
    "rule": "All its conditions hold, and so does any precondition.",
}
_INACTIVE = {
    "suspended": "The agent is suspended, and takes no cycles.",
    "retired": "The agent has used up its processor time, and takes no more cycles.",
}
_NOT_TRIED = "The last cycle did not try it:"


def refusal_of(mistake: Mistake) -> Insight:
    return Insight(lines=filter(None, (mistake.message, mistake.remedy)), failed=True)


def error_text(programs: Programs, site: str, kind: str, *subjects: str) -> str:
    """On one line, with its place."""
    message = programs.mistake(site, kind, *subjects).message
    return f"{_place(programs, site)}: {message}" if site.isdecimal() else message


def insight(records: list[Record], programs: Programs) -> Insight:
    match records:
        case []:
            return Insight(lines=["false"])
        case [["problem", kind, *subjects]]:
            return refusal_of(programs.mistake("", kind, *subjects))
        case [["no_rule"]]:
            return Insight(lines=["This agent's program has no such rule."], failed=True)
        case [["solution", *_], *_]:
            more = f"and more: these are the first {len(records) - 1}"
            lines = (more if k == "more" else ", ".join(texts) or "true" for k, *texts in records)
            return Insight(lines=lines)
    found = Insight()
    for record in records:
        found.MergeFrom(_on_goals(record, programs) or Insight(lines=[_on_cycle(record, programs)]))
    return found


def _on_goals(record: Record, programs: Programs) -> Insight | None:
    match record:
        case ["fails", site, goal, *bindings]:
            lines = [f"{goal} fails", *([f"with {', '.join(bindings)}"] if bindings else [])]
            return Insight(lines=lines, goal=goal, line=programs.place(int(site))[1])
        case ["because", site, goal, *bindings]:
            values = f", with {', '.join(bindings)}" if bindings else ""
            place = f" at {_place(programs, site)}" if site.isdecimal() else ""
            return Insight(lines=[f"as {goal} fails{place}{values}"])
        case ["more_ways", count]:
            return Insight(lines=[f"and so on, in {count} more clauses or branches"])
        case ["raises", *error]:
            place, remedy = error_text(programs, *error), programs.mistake(*error).remedy
            return Insight(lines=filter(None, [f"It ends in an error at {place}", remedy]))
        case ["skipped", action, reason]:
            return Insight(lines=[f"All its goals hold, but {action} is skipped: {reason}"])
        case ["holds", hook]:
            return Insight(lines=[_HOLDS[hook]])
    return None


def _on_cycle(record: Record, programs: Programs) -> str:
    match record:
        case ["inactive", state]:
            return _INACTIVE.get(state, "The agent has ended.")
        case ["erred", *error]:
            return f"In the last cycle it ended in an error at {error_text(programs, *error)}"
        case ["fired"]:
            return "It fired in the last cycle."
        case ["tried"]:
            return "It did not fire when the last cycle tried it. Something has changed since."
        case ["born"]:
            return "It runs in an agent's first cycle only."
        case ["after_error", rule, *error]:
            within = f" in the rule at {_place(programs, rule)}" if rule.isdecimal() else ""
            return f"{_NOT_TRIED} an error{within} came first. {error_text(programs, *error)}"
        case ["after_action", rule]:
            return f"{_NOT_TRIED} the rule at {_place(programs, rule)} gave the action first."
        case ["after_cut", rule]:
            return f"{_NOT_TRIED} a cut in the rule at {_place(programs, rule)} ended the search."
        case ["passed_over", site, tried, fired]:
            reason = _passed_over(int(site), json.loads(tried), json.loads(fired), programs)
            return f"{_NOT_TRIED} {reason}."
    raise ValueError(record)


def _passed_over(site: int, tried: list[int], fired: list[int], programs: Programs) -> str:
    """A GOAL module is a file, and a rule may stand within others."""
    ends = {first: last for rules in programs.rules.values() for first, last in rules}
    module = programs.place(site)[0]
    tried = [each for each in tried if programs.place(each)[0] == module]
    outer = max((each for each in tried if each < site <= ends[each]), default=None)
    rivals = [
        each for each in fired if each in tried and (outer is None or outer < each <= ends[outer])
    ]
    if rivals:
        return f"the rule at {_place(programs, rivals[0])} fired first"
    if outer is not None:
        return f"it stands within the rule at {_place(programs, outer)}, which did not get to it"
    return "its module ended first" if tried else "its module did not run"


def _place(programs: Programs, site: int | str) -> str:
    source, line = programs.place(int(site))
    return f"{programs.file_name(source.path)}:{line}"
