"""Puts what inquiries.pl finds into words."""

from ...proto.minds_pb2 import Insight
from ..bots.mistakes import Mistake
from ..compiler.programs import Programs
from ..runtime.prolog import Record

_HOLDS = {
    "act": "All its goals hold, and its action is possible. It fires unless an earlier rule does.",
    "event": "All its goals hold.",
    "rule": "All its conditions hold, and so does any precondition. It fires if it is reached.",
    "init": "All its goals hold, but it runs in an agent's first cycle only.",
}


def refusal_of(mistake: Mistake) -> Insight:
    return Insight(lines=filter(None, (mistake.message, mistake.remedy)), failed=True)


def insight(records: list[Record], programs: Programs) -> Insight:
    match records:
        case []:
            return Insight(lines=["false"])
        case [["problem", kind, *subjects]]:
            return refusal_of(programs.mistake("", kind, *subjects))
        case [["no_rule"]]:
            return Insight(lines=["This agent's program has no such rule."], failed=True)
        case [["fails", site, goal, *bindings]]:
            lines = [f"{goal} fails", *([f"with {', '.join(bindings)}"] if bindings else [])]
            return Insight(lines=lines, goal=goal, line=programs.place(int(site))[1])
        case [["skipped", action, reason]]:
            return Insight(lines=[f"All its goals hold, but {action} is skipped: {reason}"])
        case [["cut", site]]:
            source, line = programs.place(int(site))
            place = f"{programs.file_name(source.path)}:{line}"
            return Insight(lines=[f"All its goals hold, but a cut in {place} ends the search."])
        case [["holds", hook]]:
            return Insight(lines=[_HOLDS[hook]])
    return Insight(
        lines=["..." if kind == "more" else ", ".join(texts) or "true" for kind, *texts in records]
    )
