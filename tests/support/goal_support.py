"""Writes GOAL bots for tests."""

import re
import textwrap

HOOKS = ("Init", "Event", "Main", "Shutdown")


def write_files(folder, text):
    """A line `--- NAME` starts each file."""
    _, *parts = re.split(r"(?m)^--- (\S+)\n", textwrap.dedent(text))
    for name, content in zip(parts[::2], parts[1::2], strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return parts[::2]


def write_agent(folder, name, text):
    """Each module uses all the agent's other files. Returns the agent's definition."""
    files = write_files(folder / name, text)
    roles = {"mod2g": "module", "act2g": "actionspec"}
    uses = [
        f"use {stem} as {roles.get(suffix, 'knowledge')}. "
        for stem, suffix in (file.split(".") for file in files)
        if stem not in HOOKS and (suffix in roles or stem == "K")
    ]
    for file in files:
        if file.endswith(".mod2g"):
            path = folder / name / file
            path.write_text("".join(uses) + path.read_text(encoding="utf-8"), encoding="utf-8")
    hooks = [f"use {name}.{hook} as {hook.lower()}." for hook in HOOKS if f"{hook}.mod2g" in files]
    return f"define {name} as agent {{ {' '.join(hooks)} }}\n"


def write_system(folder, agents, policy, settings='own_race="Terran"'):
    definitions = "".join(write_agent(folder, name, text) for name, text in agents.items())
    mas = f'use "c.jar" as environment with {settings}.\n{definitions}launchpolicy {{ {policy} }}\n'
    (folder / "bot.mas2g").write_text(mas, encoding="utf-8")
    return folder / "bot.mas2g"


def lines_by_agent(result):
    lines = {}
    for agent, text in result["said"]:
        lines.setdefault(agent, []).append(text)
    return lines
