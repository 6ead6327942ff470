"""What a computer player spends on, in order of urgency."""

from ..data.rulebook import RACES
from .army import Army
from .intelligence import Intelligence
from .plans import Plan
from .purchases import Purchases
from .scene import KINDS_BY_NAME, Scene, supply_of

# A town hall or its larvae would never be free for these otherwise.
_BEFORE_WORKERS = ("OrbitalCommand", "Lair", "Hive", "Queen", "SpawningPool")
_CANCELS_UNTIL = 2.5  # the minute after which a rush no longer makes it give up a new base
_GROWTH, _GROWTH_WHEN_RUSHED = 4.5, 2  # workers a minute that come before any troops
_SPARE, _SPARE_WHEN_RUSHED = 450, 200  # minerals that count as a surplus
_MOST_PRODUCTION = 4  # buildings for each base
_LEAST_SHARE = 0.2  # of the enemy's army that it expects, of whatever it has seen a sign of
_MOSTLY = 0.6  # with this share of flyers against it, it makes only what shoots up


def spend(scene: Scene, buy: Purchases, plan: Plan, intelligence: Intelligence, army: Army) -> None:
    answers = [plan.answers[sign] for sign in intelligence.signs if sign in plan.answers]
    mix, wanted = _mix(plan, intelligence), army.troops_wanted(scene)
    is_rushed, is_attacked = intelligence.is_rushed, army.intruders > 1
    is_outmatched = intelligence.is_outmatched if plan.answers else is_attacked
    due = [(name, count) for minute, name, count in plan.steps if minute <= scene.minute]
    steps = [] if is_rushed else due

    if is_rushed and scene.minute < _CANCELS_UNTIL:
        buy.cancel_expansion()
    buy.supply()
    buy.have(step for answer in answers for step in answer.first)
    buy.have(step for step in steps if step[0] in _BEFORE_WORKERS)
    growth = 0 if is_attacked else _GROWTH_WHEN_RUSHED if is_rushed else _GROWTH
    buy.workers(min(plan.workers, round(12 + growth * scene.minute)))
    if not (is_rushed or is_attacked):
        buy.have(_overdue_base(scene, plan))
    guard = plan.guard * (scene.view.workers - 16) - supply_of(scene.troops)
    buy.army(mix, wanted if is_outmatched else guard)
    for name in filter(None, (answer.each_base for answer in answers)):
        buy.at_each_base(name)
    buy.workers(plan.workers)
    buy.have(step for answer in answers for step in answer.then)
    buy.have(steps)
    buy.army(mix, wanted)

    spare = _SPARE_WHEN_RUSHED if is_rushed else _SPARE
    is_expanding = buy.count[RACES[scene.controls.race].town_hall] > len(scene.halls)
    is_wasted = army.is_full(scene) or (is_expanding and plan.surplus == "Hatchery")
    if plan.surplus and buy.minerals > spare and not is_wasted:
        buy.have([(plan.surplus, _MOST_PRODUCTION * len(scene.halls))])
    if is_rushed and buy.minerals > spare:
        buy.have(due)


def _overdue_base(scene: Scene, plan: Plan) -> list[tuple[str, int]]:
    """Fear of an army may put off the second base by a minute, but not for ever."""
    second = RACES[scene.controls.race].town_hall, 2
    is_overdue = any(
        step[0] + 1 < scene.minute and tuple(step[1:]) == second for step in plan.steps
    )
    return [second] * is_overdue


def _mix(plan: Plan, intelligence: Intelligence) -> dict[str, float]:
    """The build's, with more of each answer the more the enemy's army calls for it."""
    mix = dict(plan.answers["rush"].army if intelligence.is_rushed else plan.army)
    total = sum(mix.values())
    for sign in intelligence.signs:
        if sign != "rush" and sign in plan.answers:
            answer = plan.answers[sign]
            weight = total * answer.weight * max(_LEAST_SHARE, intelligence.share(sign))
            for name, share in answer.army.items():
                mix[name] = mix.get(name, 0) + weight * share / sum(answer.army.values())
    if intelligence.share("air") > _MOSTLY:
        return {name: share for name, share in mix.items() if KINDS_BY_NAME[name].air_range}
    return mix
