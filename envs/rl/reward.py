"""What a learner is paid for: as users write it, and as the compiled step works it out."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeAlias

import numpy as np
from pydantic import Field, field_validator

from sparring.envs.battle.batch import Pool
from sparring.envs.core.errors import FieldError, quoted, suggest
from sparring.envs.core.fight import MOVE_STRIDE, Fight, has, outcome_for
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.encounters.encounter import Encounter, verbs_by_word
from sparring.envs.encounters.io.spelling import folded
from sparring.envs.encounters.spec import Name, Spec, validated
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer, records_in
from sparring.envs.jit.records import NOBODY, Float64, Int8, Int64, Record, dtype_of

Amount: TypeAlias = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
Amounts: TypeAlias = Annotated[dict[Name, Amount], Field(max_length=200)]


class Reward(Spec):
    win: Amount = 1.0
    """Paid for a win, and taken for a loss."""
    standing: Amounts = {}  # noqa: RUF012  Pydantic copies it.
    """By fighter's id: paid at the end, if that fighter is still in the fight."""
    down: Amounts = {}  # noqa: RUF012
    """The same, if that fighter is out."""
    verbs: Amounts = {}  # noqa: RUF012
    """By the words of `rules.ban`: paid each time the learner picks such a move."""
    rounds: Amount = 0.0
    """Paid as each new round begins."""

    @field_validator("verbs")
    @classmethod
    def _respelled(cls, verbs: dict[str, float]) -> dict[str, float]:
        if len(words := {folded(word): amount for word, amount in verbs.items()}) < len(verbs):
            raise ValueError("names a verb twice, in two spellings. Keep one.")
        return words

    def check(self, encounters: Sequence[Encounter]) -> None:
        """Refuse a verb that their ruleset lacks, and a fighter who is in none of them."""
        ids = sorted({fighter for encounter in encounters for fighter in encounter.ids})
        for field in ("standing", "down"):
            for fighter in (fighter for fighter in getattr(self, field) if fighter not in ids):
                problem = f"{encounters[0].origin} has no fighter {quoted(fighter)}. {suggest(fighter, ids)}"
                raise FieldError(f"reward.{field}", problem)
        words = verbs_by_word(encounters[0].ruleset)
        for word in (word for word in self.verbs if word not in words):
            raise FieldError("reward.verbs", f"there is no verb {quoted(word)}. {suggest(word, sorted(words))}")

    def reach(self, rounds: int) -> float:
        """About the most that a fight of so many rounds can pay or cost, if it has one paid move a round."""
        goals = (
            max(abs(self.standing.get(each, 0)), abs(self.down.get(each, 0))) for each in self.standing | self.down
        )
        return abs(self.win) + sum(goals) + rounds * (abs(self.rounds) + max(map(abs, self.verbs.values()), default=0))


RewardSource: TypeAlias = Reward | Mapping[str, Any] | None


class Goal(Record):
    """What one fighter's fate pays."""

    standing: Float64
    down: Float64


class SideReward(Record):
    win: Float64
    rounds: Float64
    goals: Ptr[Goal]
    verbs: Annotated[list[Float64], MAX_VERBS]


class RewardView(Record):
    sides: Annotated[list[SideReward], 2]
    goal_count: Int64
    fighters: Ptr[Int8]  # For each encounter, each goal's fighter, or NOBODY.


@rule
def final_reward(view: RewardView, fight: Fight, encounter: int, side: int) -> float:
    reward = view.sides[side]
    paid = reward.win * outcome_for(fight, side)
    for number in range(view.goal_count):
        fighter = view.fighters[encounter * view.goal_count + number]
        if fighter != NOBODY:
            goal = reward.goals[number]
            paid += goal.standing if has(fight.standing | fight.awaited, fighter) else goal.down
    return paid


@rule
def step_reward(view: RewardView, side: int, mover: int, move: int, rounds_begun: int) -> float:
    reward = view.sides[side]
    return reward.rounds * rounds_begun + (reward.verbs[move // MOVE_STRIDE] if side == mover else 0.0)


class Rewards:
    """Each side's Reward, for the encounters that a batch of so many rows can hold."""

    def __init__(self, source: RewardSource | Sequence[RewardSource], pool: Pool, rows: int) -> None:
        is_pair = isinstance(source, list | tuple) and len(source) == 2
        self.sides = [_parsed(each) for each in (source if is_pair else [source] * 2)]  # type: ignore[union-attr]
        self.check(pool.encounters)
        self._ids = sorted({fighter for reward in self.sides for fighter in (*reward.standing, *reward.down)})
        self._fighters = np.full((len(pool.encounters) + rows, len(self._ids)), NOBODY, np.int8)
        for number, encounter in enumerate(pool.encounters):
            self.find_fighters(number, encounter)

    def check(self, encounters: Sequence[Encounter]) -> None:
        for reward in self.sides:
            reward.check(encounters)

    def find_fighters(self, number: int, encounter: Encounter) -> None:
        self._fighters[number] = [encounter.ids.index(each) if each in encounter.ids else NOBODY for each in self._ids]

    def view(self, ruleset: Ruleset) -> RewardView:
        view = new(RewardView, goal_count=len(self._ids), fighters=pointer(self._fighters))
        for side, reward in enumerate(self.sides):
            goals = [(reward.standing.get(each, 0), reward.down.get(each, 0)) for each in self._ids]
            packed = view.sides[side]
            packed.win, packed.rounds = reward.win, reward.rounds
            packed.goals = records_in(np.array(goals, dtype_of(Goal)), Goal)
            for word, amount in reward.verbs.items():
                for verb in verbs_by_word(ruleset)[word]:
                    packed.verbs[verb] += amount
        return view


def _parsed(source: object) -> Reward:
    try:
        return validated(Reward, {} if source is None else source)
    except FieldError as error:
        raise FieldError(f"reward.{error.field}".rstrip("."), error.problem) from None
