"""The post-mortem as lines of the summary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from ..connector.post_mortem.figures import PILED_UP, Figures
from ..ontology.model import LOOPS_PER_SECOND, game_clock

MOST_SPANS, MOST_FIGHTS, MOST_TYPES, MOST_RULES, MOST_FAILURES = 3, 4, 3, 6, 5
MOST_STEPS = 4
RULE_WIDTH = 50
SKIRMISH = 0.1  # of the largest fight


def topic(title: str, lines: Iterable[str]) -> list[str]:
    """Nothing that a bot has written may drive the terminal."""
    return [
        f"  {'' if number else title:<9}" + "".join(c if c.isprintable() else " " for c in line)
        for number, line in enumerate(lines)
    ]


def game_lines(figures: Figures, loops: int) -> list[str]:
    """A topic with nothing to tell is left out."""
    return [
        *topic("Supply", _supply(figures["supply_blocked"], loops)),
        *topic("Unspent", _unspent(figures["unspent"])),
        *topic("Idle", _idle(figures["idle_workers"], figures["idle_production"])),
        *topic("Army", _army(figures)),
        *topic("Fights", _fights(figures["fights"])),
        *topic("Unmet", unmet_lines(figures["unmet_steps"])),
        *topic("Unfired", unfired_lines(figures["unfired"])),
        *topic("Failures", failure_lines(figures["failures"])),
    ]


def duration(seconds: float) -> str:
    return game_clock(round(round(seconds) * LOOPS_PER_SECOND + 0.5))


def _supply(blocked: Figures, loops: int) -> Iterator[str]:
    if seconds := blocked["seconds"]:
        longest = sorted(blocked["spans"], key=lambda s: s["from"] - s["to"])[:MOST_SPANS]
        spans = ", ".join(f"{_span(s)} at {s['cap']}" for s in blocked["spans"] if s in longest)
        share = min(1, seconds * LOOPS_PER_SECOND / loops)
        which = "longest " * (len(longest) < len(blocked["spans"]))
        yield f"blocked for {duration(seconds)}, {share:.0%} of the game: {which}{spans}"


def _unspent(unspent: Figures) -> Iterator[str]:
    line = f"{unspent['minerals']} minerals and {unspent['gas']} gas on average"
    if (since := unspent["piled_up_at"]) is not None:
        line += f"; {PILED_UP} at {game_clock(since)}, and at most {_peak(unspent)}"
    if unspent["peak"]:
        yield line


def _idle(workers: Figures, production: Figures) -> Iterator[str]:
    if workers["share"] >= 0.005:
        yield f"workers {workers['share']:.0%} of their time, and at most {_peak(workers)}"
    if production["share"] >= 0.005:
        shares = [f"{name} {share:.0%}" for name, share in production["by_type"].items()]
        yield f"production {production['share']:.0%} of its time: {', '.join(shares)}"


def _army(figures: Figures) -> Iterator[str]:
    army, parts = figures["army"], []
    if army["peak"]:
        parts.append(f"worth at most {_peak(army)}")
    if figures["lost"] or figures["killed"]:
        parts = parts or ["none"]
        parts.append(f"in all, lost {figures['lost']} and killed {figures['killed']}")
    if parts:
        yield "; ".join(parts)


def _fights(fights: Sequence[Figures]) -> Iterator[str]:
    """The first that mattered, which often decides the others, and then the largest."""
    least = SKIRMISH * max(map(_traded, fights), default=0)
    serious = [fight for fight in fights if _traded(fight) >= least]
    chosen = [*serious[:1], *sorted(serious[1:], key=_traded, reverse=True)][:MOST_FIGHTS]
    for fight in (each for each in serious if each in chosen):
        place = "" if fight["x"] is None else f" near {fight['x']},{fight['y']}"
        yield f"{_span(fight)}{place}: an army of {fight['army']} against {fight['enemy_army']}"
        for verb in ("lost", "killed"):
            if fight[verb]:
                yield f"  {verb} {fight[verb]}{_units(fight[f'{verb}_units'])}"
    if more := len(fights) - len(chosen):
        yield f"and {more} more"


def _traded(fight: Figures) -> int:
    return fight["lost"] + fight["killed"]


def _units(counts: Mapping[str, int]) -> str:
    named = [f"{number} {name}" for name, number in counts.items()][:MOST_TYPES]
    if more := sum([*counts.values()][MOST_TYPES:]):
        named.append(f"{more} more")
    return f": {', '.join(named)}" if named else ""


def unmet_lines(items: Sequence[Figures]) -> Iterator[str]:
    reached = (each for each in items if each["reached"])
    steps = [
        f"step {supply}: {', '.join(each['item'] for each in some)}"
        for supply, some in groupby(reached, lambda each: each["supply"])
    ]
    yield from steps[:MOST_STEPS]
    if (more := len(steps) - MOST_STEPS) > 0:
        yield f"and {more} more"
    if later := dict.fromkeys(str(each["supply"]) for each in items if not each["reached"]):
        yield f"supply never reached step {', '.join([*later][:MOST_STEPS])}" + (
            " and later" * (len(later) > MOST_STEPS)
        )


def unfired_lines(rules: Sequence[Figures]) -> Iterator[str]:
    """First those whose action was skipped, since they came nearest."""
    tried = sorted((rule for rule in rules if rule["had_agent"]), key=lambda r: not r["skipped"])
    for rule in tried[:MOST_RULES]:
        text = rule["text"]
        text = text if len(text) <= RULE_WIDTH else f"{text[: RULE_WIDTH - 3]}..."
        skipped = f"  (always skipped: {', '.join(rule['skipped'])})" if rule["skipped"] else ""
        yield f"{rule['file']}:{rule['line']}  {text}{skipped}"
    if rest := tried[MOST_RULES:]:
        rest.sort(key=lambda rule: (rule["file"], rule["line"]))
        files = groupby(rest, lambda rule: rule["file"])
        places = [f"{file}:{','.join(str(r['line']) for r in some)}" for file, some in files]
        yield f"and {_first_of(places)}"
    if files := dict.fromkeys(rule["file"] for rule in rules if not rule["had_agent"]):
        yield f"no agent ran {_first_of([*files])}"


def failure_lines(failures: Sequence[Figures]) -> Iterator[str]:
    for each in failures[:MOST_FAILURES]:
        place = f"{each['file']}:{each['line']}  " if each["file"] else ""
        when = f"{each['times']} times from" if each["times"] > 1 else "at"
        what = f"{each['action']} was refused" if each["action"] else "an error"
        yield f"{place}{what} {when} {game_clock(each['first_at'])}: {each['reason']}"
    if (more := len(failures) - MOST_FAILURES) > 0:
        yield f"and {more} more"


def _first_of(places: Sequence[str]) -> str:
    more = len(places) - MOST_RULES
    return " ".join(places[:MOST_RULES]) + f" and {more} more files" * (more > 0)


def _span(span: Figures) -> str:
    return f"{game_clock(span['from'])}-{game_clock(span['to'])}"


def _peak(figure: Figures) -> str:
    return f"{figure['peak']} at {game_clock(figure['peak_at'])}"
