"""Plays an exported policy with ONNX Runtime. It needs no torch."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sparring.agents.neural.policy_file import ABSENT, INPUTS, OUTPUTS, PolicySpec, positions, read_policy
from sparring.envs.battle.agent import Agent, move_at
from sparring.envs.battle.batch import Batch
from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.action_space import write_mask
from sparring.envs.core.errors import IllegalMove, InvalidFile
from sparring.envs.core.fight import Fight, Observe
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Bytes2D, Floats2D, Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import pointer

ROWS_A_CALL = 256
"""Larger batches are cut up, which keeps the runtime's working memory small and in the cache."""
ONLY_FATAL_LOGS = 4


@kernel
def view_fight(observe: Observe, fight: Fight, observation: Floats2D, mask: Bytes2D) -> None:
    observe(fight, pointer(observation), fight.decider)
    write_mask(fight, pointer(mask), mask.shape[1] // fight.count, fight.count)


def view_of(battle: Battle) -> tuple[Floats2D, Bytes2D]:
    """The decider's observation and mask, as a batch of one."""
    if battle.decision is None:
        raise IllegalMove("The fight is over: there is no move to choose.")
    encounter, fight = raw_state(battle)
    ruleset, slots = encounter.ruleset, len(encounter.ids)
    observation = np.zeros((1, ruleset.observation_size(slots)), np.float32)
    mask = np.empty((1, len(ruleset.verb_names) * slots), np.int8)
    view_fight(ruleset.observe, fight.record, observation, mask)
    return observation, mask


class _Translation:
    """Between a ruleset's features and verbs today, and those of a file from another day."""

    def __init__(self, spec: PolicySpec, ruleset: Ruleset, slots: int) -> None:
        self.features = ruleset.feature_columns(spec.fight_features, spec.fighter_features, slots)
        verbs = positions(spec.verbs, ruleset.verb_names)
        self.shared = np.repeat(verbs != ABSENT, slots)
        self.actions = (verbs[:, None] * slots + np.arange(slots)).ravel()[self.shared]

    def inputs(self, observations: Floats2D, masks: Bytes2D) -> tuple[Floats2D, Bytes2D]:
        file_masks = np.zeros((len(masks), len(self.shared)), np.int8)
        file_masks[:, self.shared] = masks[:, self.actions]
        return observations.take(self.features, axis=1), file_masks

    def probabilities(self, answer: Floats2D, masks: Bytes2D) -> Floats2D:
        known = np.zeros(masks.shape, np.float32)
        known[:, self.actions] = answer[:, self.shared]
        known *= masks
        # Where every legal verb is newer than the file, they are all as good as each other.
        known = np.where(known.any(axis=1, keepdims=True), known, masks)
        return known / known.sum(axis=1, keepdims=True)


class PolicyAgent(Agent):
    """Plays the move to which a policy file gives the highest probability."""

    def __init__(self, path: str | os.PathLike[str], content: bytes | None = None, seed: int | None = None) -> None:
        """`content` spares reading the path. The seed is unused, since the play is not random."""
        self.name = os.fspath(path)
        self.content = read_policy(Path(path)) if content is None else content
        try:
            self._session = _open(self.content)
            self.spec = PolicySpec.from_properties(self._session.get_modelmeta().custom_metadata_map)
        except InvalidFile as error:
            raise InvalidFile(f"{self.name}: {error}") from None
        self._translations: dict[tuple[Ruleset, int], _Translation | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # The content travels too: another machine has no such file.
        return PolicyAgent, (self.name, self.content)

    def compiled(self, ruleset: Ruleset) -> None:
        """There is no Player, but whoever asks learns of a wrong ruleset before any fight begins."""
        self._check(ruleset)

    def choose(self, battle: Battle) -> Move:
        encounter, _ = raw_state(battle)
        [action] = self._best(encounter.ruleset, *view_of(battle))
        return move_at(battle, action, len(encounter.ids))

    def act(self, batch: Batch, rows: Integers) -> Integers:
        actions = np.empty(len(rows), np.int64)
        for start in range(0, len(rows), ROWS_A_CALL):
            part = slice(start, start + ROWS_A_CALL)
            actions[part] = self._best(batch.pool.ruleset, *batch.observe(rows[part], version=None))
        return actions

    def evaluate(
        self, ruleset: Ruleset, observations: Floats2D, masks: Bytes2D
    ) -> tuple[Floats2D, NDArray[np.float32]]:
        """The probability of each action, and each position's value to the decider, in -1..1."""
        translation = self._translation(ruleset, masks.shape[1] // len(ruleset.verb_names))
        if translation is None:
            return self._run(observations, masks)
        probabilities, values = self._run(*translation.inputs(observations, masks))
        return translation.probabilities(probabilities, masks), values

    def _best(self, ruleset: Ruleset, observations: Floats2D, masks: Bytes2D) -> Integers:
        probabilities, _ = self.evaluate(ruleset, observations, masks)
        actions = probabilities.argmax(axis=1)
        chosen = np.arange(len(actions)), actions
        if not (masks[chosen].all() and np.isfinite(probabilities[chosen]).all()):
            raise InvalidFile(f"{self.name}: gives no legal move, so its weights are damaged. Export it again.")
        return actions

    def _check(self, ruleset: Ruleset) -> None:
        try:
            self.spec.check_fits(ruleset)
        except InvalidFile as error:
            raise InvalidFile(f"{self.name}: {error}") from None

    def _translation(self, ruleset: Ruleset, slots: int) -> _Translation | None:
        if (ruleset, slots) not in self._translations:
            self._check(ruleset)
            current = self.spec == PolicySpec.of(ruleset)
            self._translations[ruleset, slots] = None if current else _Translation(self.spec, ruleset, slots)
        return self._translations[ruleset, slots]

    def _run(self, observations: Floats2D, masks: Bytes2D) -> tuple[Floats2D, NDArray[np.float32]]:
        try:
            probabilities, values = self._session.run(OUTPUTS, dict(zip(INPUTS, (observations, masks), strict=True)))
            return probabilities.reshape(masks.shape), values.reshape(len(masks))
        except Exception as error:  # The runtime's errors share no narrower base.
            problem = "does not take the features and verbs that it lists. Export it again."
            raise InvalidFile(f"{self.name}: {problem}") from error


def _open(content: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = ONLY_FATAL_LOGS
    try:
        return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:
        problem = "is cut short, damaged or not an ONNX model. Copy it again, or make one with `sparring train`."
        raise InvalidFile(problem) from error
