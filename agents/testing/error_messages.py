"""Puts the problems that only a test can have into words, each with a remedy."""

from ..compiler.error_messages import nearest

# They depend on the bot, and a lecturer's test must load beside any student's.
WARNINGS = {"unknown_given", "unknown_to_agents"}

_FIXED = {
    "duration": ("a test cannot wait for {0} seconds", "give a short time, or 0 for one cycle"),
    "fixed": ("{0} cannot be given", "agent/1, gameTime/1 and the tech tree decide such facts"),
    "include": ("a file of tests cannot load another", "ask the agent with believes/1"),
    "needs_agent": (
        "{0} is for agents, and a test is none",
        "put it inside given/1, or ask the agent with believes/1",
    ),
    "no_agent": ("this test has no agent yet", "start it with a goal such as agent(scv)"),
    "no_cycle": ("the agent has taken no cycle yet", "put cycle before this goal"),
    "no_such_belief": (
        "{0} is no percept, and no belief of this agent's program",
        "check its name and its number of arguments",
    ),
    "not_for_tests": ("a file of tests cannot define {0}", "write test(Name) :- Goals."),
    "not_givable": ("{0} cannot be given", "give a list of facts"),
    "not_started": ("this agent has no beliefs yet", "a GOAL agent starts in its first cycle"),
    "partial": ("{0} has an unbound variable", "give all of it, or _ for its default"),
    "shape": ("{1} is no {0} that a game could give", "work it out first, with is/2"),
    "test_head": ("this is never run as a test", "write test(Name), with no variable in Name"),
}
_UNKNOWN = {
    "unknown_given": "{0} is no percept, and no belief of this bot",
    "unknown_to_agents": "no program of this bot knows {0}",
}


def explain(kind: str, subjects: list[str]) -> tuple[str, str] | None:
    if kind in _UNKNOWN:
        indicator, known = subjects
        remedy = nearest(indicator, known.split("\t"), "check its name")
        return _UNKNOWN[kind].format(indicator), remedy
    if kind in _FIXED:
        message, remedy = _FIXED[kind]
        return message.format(*subjects), remedy
    return None
