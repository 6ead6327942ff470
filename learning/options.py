"""An environment's options, which have SMAC's names and defaults."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..arena.battles.battle import Battle, Rewards
from ..arena.battles.layout import Layout
from ..match.scenario.model import Scenario
from ..ontology.model import LOOPS_PER_SECOND
from ..ontology.names import suggestion
from .errors import LearningError


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    game: str | None = None  # None for the arena in this process
    map: str | None = None  # in place of the scenario's
    n_units: int | None = None
    n_enemies: int | None = None
    episode_limit: Annotated[int, Field(gt=0)] | None = None
    heuristic_ai: bool = False
    continuing_episode: bool = False
    replay_dir: str = ""
    replay_prefix: str = ""

    step_mul: int = 8
    move_amount: float = 2
    state_last_action: bool = True
    # These two are on for random units, as in SMACv2.
    use_unit_ranges: bool | None = None
    obs_own_pos: bool | None = None

    reward_sparse: bool = False
    reward_only_positive: bool = True
    reward_scale: bool = True
    reward_scale_rate: float = 20
    reward_death_value: Annotated[float, Field(ge=0)] = 10
    reward_negative_scale: float = 0.5
    reward_win: Annotated[float, Field(ge=0)] = 200
    reward_defeat: float = 0

    # What EPyMARL's and PyMARL's configurations pass. Any other value would be another benchmark.
    common_reward: Literal[True] = True
    reward_scalarisation: Any = None
    difficulty: Literal["7", 7] = "7"
    game_version: None = None
    debug: Literal[False] = False
    heuristic_rest: Literal[False] = False
    obs_all_health: Literal[True] = True
    obs_own_health: Literal[True] = True
    obs_instead_of_state: Literal[False] = False
    obs_last_action: Literal[False] = False
    obs_pathing_grid: Literal[False] = False
    obs_terrain_height: Literal[False] = False
    obs_timestep_number: Literal[False] = False
    state_timestep_number: Literal[False] = False

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        try:
            return cls(**given)
        except ValidationError as errors:
            error = errors.errors()[0]
        name = str(error["loc"][0])
        if name in cls.model_fields:
            raise LearningError(f"{name} cannot be {given[name]!r}. {error['msg']}.")
        close = suggestion(name, cls.model_fields)
        raise LearningError(f"There is no option {name}." + f" Did you mean {close}?" * bool(close))

    def layout(self, scenario: Scenario) -> Layout:
        is_drawn = scenario.random_units is not None
        try:
            return Layout(
                allies=scenario.count_of("own"),
                enemies=scenario.count_of("enemy"),
                ally_types=scenario.types_of("own"),
                enemy_types=scenario.types_of("enemy"),
                step_mul=self.step_mul,
                move_amount=self.move_amount,
                use_unit_ranges=is_drawn if self.use_unit_ranges is None else self.use_unit_ranges,
                obs_own_pos=is_drawn if self.obs_own_pos is None else self.obs_own_pos,
                state_last_action=self.state_last_action,
            )
        except ValueError as error:
            raise LearningError(f"{scenario.name} cannot be an environment: {error}.") from None

    def limit(self, scenario: Scenario) -> int:
        """In steps. A battle lasts as long in game time, whatever their length."""
        loops = scenario.minutes * 60 * LOOPS_PER_SECOND
        return self.episode_limit or max(1, round(loops / self.step_mul))

    def apply(self, battle: Battle, scenario: Scenario) -> None:
        battle.episode_limit, battle.heuristic_ai = self.limit(scenario), self.heuristic_ai
        battle.rewards.regrowth = not scenario.random_units
        for name in Rewards.__annotations__.keys() - {"regrowth"}:
            setattr(battle.rewards, name, getattr(self, f"reward_{name}"))
