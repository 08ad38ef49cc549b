"""Recipes: every setting of a training run but its fight, its length and its seed."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from sparring.agents.defaults import can_play
from sparring.agents.search.one_ply import MAX_SAMPLES
from sparring.configs import CONFIGS
from sparring.envs.core.errors import FieldError, InvalidFile, suggest
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.catalog import check_format
from sparring.envs.encounters.io.files import read_document
from sparring.envs.encounters.io.spelling import normalized
from sparring.envs.encounters.spec import Prose, Spec, validated
from sparring.envs.jit.simd import LANES
from sparring.envs.rl.reward import Reward

MAX_ROLLOUT = 262_144
MAX_SHARE = 1000
MAX_WIDTH = 512

Script = Literal["random", "greedy", "tactician"]
Stage = Literal["imitation", "ppo", "refinement"]
Share = Annotated[float, Field(ge=0, le=MAX_SHARE)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, le=0.1)]


class Imitation(Spec):
    share: Fraction = 0.07
    """The part of the run, from its start, that is spent imitating. 0 leaves it out."""
    most_steps: int = Field(default=500_000, ge=0)
    """A long run stops imitating after so many steps, whatever its share."""
    teacher: Script = "tactician"
    learning_rate: Rate = 0.003
    batch_size: int = Field(default=512, ge=2, le=MAX_ROLLOUT)
    smoothing: Fraction = 0.05
    """The probability left spread over all legal moves, so that PPO still tries them."""


class Ppo(Spec):
    """MaskablePPO's arguments, by its own names."""

    n_envs: int = Field(default=1024, ge=2, le=16_384)
    n_steps: int = Field(default=32, ge=1, le=4096)
    batch_size: int = Field(default=2048, ge=2, le=MAX_ROLLOUT)
    n_epochs: int = Field(default=1, ge=1, le=20)
    learning_rate: Rate = 0.001
    """At the start. It falls in a straight line to 0 at the end of the run."""
    gamma: Fraction = 0.997
    gae_lambda: Fraction = 0.85
    clip_range: float = Field(default=0.2, gt=0, le=1)
    ent_coef: Fraction = 0.01
    vf_coef: float = Field(default=1.0, ge=0, le=100)
    max_grad_norm: float = Field(default=0.5, gt=0, le=1000)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        rollout = self.n_envs * self.n_steps
        if rollout > MAX_ROLLOUT:
            raise ValueError(f"n_envs times n_steps is {rollout:,}. The limit is {MAX_ROLLOUT:,}.")
        if rollout % self.batch_size:
            raise ValueError(f"batch_size should divide n_envs times n_steps, which is {rollout:,}.")
        return self


class Refinement(Spec):
    share: Fraction = 0.9
    """The part of the run, up to its end, that is spent on this stage. 0 leaves it out."""
    after_steps: int = Field(default=1_000_000, ge=0)
    """A long run begins this stage after so many steps, whatever its share."""
    samples: int = Field(default=16_384, ge=64, le=MAX_ROLLOUT)
    batch_size: int = Field(default=1024, ge=64, le=MAX_ROLLOUT)
    throws: int = Field(default=4, ge=1, le=MAX_SAMPLES)
    learning_rate: Rate = 0.004
    trace: Fraction = 0.93
    entropy: Fraction = 0.004
    policy_weight: float = Field(default=3.0, ge=0, le=1000)
    tactician: Fraction = 0.3
    new_fights: int = Field(default=32, ge=0, le=256)
    exploration: float = Field(default=0.06, ge=0, le=0.5)
    revisit_weight: float = Field(default=0, ge=0, le=100)
    workers: int = Field(default=1, ge=1, le=256)


class Opponents(Spec):
    """Shares of the fights, in proportion to each other."""

    current: Share = 0.3
    past: Share = 0.2
    scripts: dict[Script, Share] = {"tactician": 0.35, "greedy": 0.12, "random": 0.03}  # noqa: RUF012
    snapshots: int = Field(default=6, ge=1, le=32)
    """How many past selves are kept."""
    snapshot_every: int = Field(default=10, ge=1, le=100_000)
    """In rollouts."""

    @model_validator(mode="after")
    def _has_someone(self) -> Self:
        if not self.current + self.past + sum(self.scripts.values()):
            raise ValueError("every share is 0. Give some opponent a share.")
        return self


class Recipe(Spec):
    format: Literal[1] = 1
    description: Prose | None = None
    width: int = Field(default=64, ge=LANES, le=MAX_WIDTH, multiple_of=LANES)
    """Of a fighter's embedding. The context is twice as wide."""
    threads: int = Field(default=1, ge=1, le=256)
    """For torch. A run repeats exactly only with the same number."""
    imitation: Imitation = Imitation()
    ppo: Ppo = Ppo()
    opponents: Opponents = Opponents()
    refinement: Refinement = Refinement()
    reward: Reward | None = None
    """What the learner is paid for. By default, only the result."""

    def fitted_to(self, ruleset: Ruleset) -> Self:
        """Without the scripts that a ruleset lacks. `random` takes their share of the league."""
        known, fields = scripts_for(ruleset), self.model_dump()
        if self.imitation.teacher not in known:
            fields["imitation"] |= {"share": 0, "teacher": "random"}
        if "tactician" not in known:
            fields["refinement"]["tactician"] = 0
        shares = fields["opponents"]["scripts"]
        for name in [name for name in shares if name not in known]:
            shares["random"] = min(shares.get("random", 0) + shares.pop(name), MAX_SHARE)
        return self.model_validate(fields)


def scripts_for(ruleset: Ruleset) -> list[str]:
    """The scripted agents that can play a ruleset, the weakest first."""
    return [name for name in get_args(Script) if can_play(name, ruleset)]


def shipped_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONFIGS / "recipes").glob("*.yaml"))}


def load_recipe(name: str) -> Recipe:
    """A shipped recipe by its name, or a file. What it leaves out is as in `default`."""
    shipped = shipped_recipes()
    path = shipped.get(name, Path(name))
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises on an overlong name.
        raise InvalidFile(f"{name}: no such file or shipped recipe. {suggest(name, shipped)}")
    data = read_document(path)
    try:
        data = normalized(data, Recipe)
        check_format(data)
        return validated(Recipe, {**data, "format": 1})
    except FieldError as error:
        raise InvalidFile(f"{name}: {error}") from None
