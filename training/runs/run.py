"""A run's settings, and the folder that holds it."""

import json
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from sparring.agents.neural.policy_file import check_version
from sparring.envs.battle.sources import Source, is_generator, load_encounter
from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.files import read_document, write_atomically
from sparring.envs.encounters.spec import Spec, validated
from sparring.training.recipe import Recipe, Stage

FORMAT = 1
MAX_MINUTES = 100_000
MAX_STEPS = 10**12

SETTINGS = "run.json"
CHECKPOINT = "checkpoint.npz"
POLICY = "policy.onnx"
RESULT = "result.json"
LOGS = "tensorboard"


class Length(Spec):
    minutes: float | None = Field(default=None, gt=0, le=MAX_MINUTES)
    steps: int | None = Field(default=None, ge=1, le=MAX_STEPS)

    @model_validator(mode="after")
    def _has_one_measure(self) -> Self:
        if (self.minutes is None) == (self.steps is None):
            raise ValueError("Give either minutes or steps, not both.")
        return self

    def done(self, steps: int, seconds: float) -> float:
        return min(1.0, seconds / 60 / self.minutes if self.minutes else steps / (self.steps or 1))


class Run(Spec):
    format: int = FORMAT
    encounter: str
    """As the user named it."""
    fight: dict[str, Any] | None = None
    """The encounter written out, so that the run outlives its file. None for a generator."""
    recipe: Recipe
    seed: int = Field(ge=0)
    length: Length
    exploit: str | None = None
    """The one agent that is played against, in place of the recipe's opponents."""
    start: str | None = None
    """The policy that is fine-tuned, as the user named it."""
    side: Literal[0, 1] | None = None
    """The one side that is learnt. By default, both."""

    def stage_at(self, steps: int, seconds: float, reached: Stage) -> tuple[Stage, float]:
        """The stage that is due, never one before `reached`, and the part of it that remains.

        A trained network has nothing to gain from imitation, and PPO would make its critic worse. Refinement
        needs compiled opponents, and one side's gain to be the other's loss. So it serves neither an exploiter, nor
        a reward that both sides are paid.
        """
        imitation, refinement, done = self.recipe.imitation, self.recipe.refinement, self.length.done(steps, seconds)
        refinable = not self.exploit and (self.side is not None or self.recipe.reward is None)
        imitated, refined = 0 if self.start else imitation.share, refinement.share if refinable else 0
        if reached == "imitation" and done < imitated and (steps < imitation.most_steps or imitated == 1):
            return "imitation", 1 - done / imitated
        if not refined:
            return "ppo", min(1, (1 - done) / (1 - imitated)) if imitated < 1 else 1
        if reached != "refinement" and not self.start and done < 1 - refined and steps < refinement.after_steps:
            return "ppo", min(
                1, (1 - refined - done) / max(1 - refined - imitated, 1e-9), 1 - steps / refinement.after_steps
            )
        return "refinement", min(1, (1 - done) / refined)

    def source(self) -> Source:
        return self.fight or self.encounter

    def write(self, folder: Path) -> None:
        write_atomically(folder / SETTINGS, json.dumps(self.model_dump(mode="json"), indent=2) + "\n")

    @classmethod
    def read(cls, folder: Path) -> Self:
        data = read_document(folder / SETTINGS)
        try:
            check_version(data.get("format") if isinstance(data, dict) else None, FORMAT)
            run = validated(cls, data)
            if run.fight:
                load_encounter(run.fight)
        except InvalidFile as error:
            raise InvalidFile(f"{folder / SETTINGS}: {error}") from None
        return run


def written_out(encounter: str) -> dict[str, Any] | None:
    if is_generator(encounter):
        return None
    return load_encounter(encounter).spec.model_dump(mode="json", exclude_unset=True)


def files_of(folder: Path) -> list[Path]:
    """All that training has put in a folder, and nothing else."""
    paths = [folder / name for name in (CHECKPOINT, POLICY, RESULT, SETTINGS)]
    return [path for path in (*paths, *(folder / LOGS).glob("events.out.tfevents.*")) if path.is_file()]
