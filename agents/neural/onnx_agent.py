"""Plays an exported policy with ONNX Runtime. It needs no torch."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sparring.agents.neural.policy_file import ABSENT, INPUTS, OUTPUTS, PolicySpec, positions, read_policy
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch
from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Bytes2D, Floats2D, Integers

ROWS_A_CALL = 256
"""Larger batches are cut up, which keeps the runtime's working memory small and in the cache."""
ONLY_FATAL_LOGS = 4


def view_of(battle: Battle, slots: int | None = None) -> tuple[Floats2D, Bytes2D]:
    """The decider's observation and mask, with all of today's features, as a batch of one."""
    observation, mask = battle.observe(slots, version=None)
    return observation[None], mask[None]


class _Translation:
    """Between a ruleset's features and verbs today, and those of a file from another day or with other slots."""

    def __init__(self, spec: PolicySpec, ruleset: Ruleset, slots: int, file_slots: int) -> None:
        shared, verbs = np.arange(min(slots, file_slots)), positions(spec.verbs, ruleset.verb_names)
        self.features = ruleset.feature_columns(spec.fight_features, spec.fighter_features, len(shared))
        self.padding, self.file_size = (file_slots - len(shared)) * len(spec.fighter_features), len(verbs) * file_slots
        known = np.flatnonzero(verbs != ABSENT)[:, None]
        self.actions, self.file_actions = (verbs[known] * slots + shared).ravel(), (known * file_slots + shared).ravel()

    def inputs(self, observations: Floats2D, masks: Bytes2D) -> tuple[Floats2D, Bytes2D]:
        file_masks = np.zeros((len(masks), self.file_size), np.int8)
        file_masks[:, self.file_actions] = masks[:, self.actions]
        features = observations.take(self.features, axis=1)
        return np.pad(features, [(0, 0), (0, self.padding)]) if self.padding else features, file_masks

    def probabilities(self, answer: Floats2D, masks: Bytes2D) -> Floats2D:
        known = np.zeros(masks.shape, np.float32)
        known[:, self.actions] = answer[:, self.file_actions]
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
        self.slots = _fixed_slots(self._session, self.spec)
        """The most fighters that it takes, if its size is fixed."""
        floats = any(each.name == INPUTS[1] and each.type == "tensor(float)" for each in self._session.get_inputs())
        self.mask_type = np.dtype(np.float32 if floats else np.int8)
        self._translations: dict[tuple[Ruleset, int], _Translation | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # The content travels too: another machine has no such file.
        return PolicyAgent, (self.name, self.content)

    def compiled(self, ruleset: Ruleset) -> None:
        """There is no Player, but whoever asks learns of a wrong ruleset before any fight begins."""
        self._check(ruleset)

    def choose(self, battle: Battle) -> Move:
        encounter, _ = raw_state(battle)
        self._check_size(encounter.ruleset, len(encounter.ids))
        [action] = self._best(encounter.ruleset, *view_of(battle))
        return battle.move_for(action)

    def act(self, batch: Batch, rows: Integers) -> Integers:
        self._check_size(batch.pool.ruleset, batch.headers["count"][rows].max(initial=0))
        actions = np.empty(len(rows), np.int64)
        for start in range(0, len(rows), ROWS_A_CALL):
            part = slice(start, start + ROWS_A_CALL)
            actions[part] = self._best(batch.pool.ruleset, *batch.observe(rows[part], version=None))
        return actions

    def try_out(self, ruleset: Ruleset) -> None:
        """Have it choose in a position that means nothing, to find damage that opening the file does not show."""
        slots = self.slots or 2
        observations = np.ones((1, ruleset.observation_size(slots)), np.float32)
        self._best(ruleset, observations, np.ones((1, len(ruleset.verb_names) * slots), np.int8))

    def evaluate(
        self, ruleset: Ruleset, observations: Floats2D, masks: Bytes2D
    ) -> tuple[Floats2D, NDArray[np.float32]]:
        """The probability of each action, and each position's value to the decider, in -1..1."""
        translation = self._translation(ruleset, masks.shape[1] // len(ruleset.verb_names))
        if translation is None:
            return self.run(observations, masks)
        probabilities, values = self.run(*translation.inputs(observations, masks))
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

    def _check_size(self, ruleset: Ruleset, fighters: int) -> None:
        if self.slots and fighters > self.slots:
            self._check(ruleset)
            raise InvalidFile(
                f"{self.name}: takes {self.slots} fighters; this fight has {fighters}. Train it with slots={fighters}, "
                "or use PointerPolicy on observations that are not normalised, which takes any number."
            )

    def _translation(self, ruleset: Ruleset, slots: int) -> _Translation | None:
        if (ruleset, slots) not in self._translations:
            self._check(ruleset)
            same = self.spec == PolicySpec.of(ruleset) and self.slots in (None, slots)
            translation = None if same else _Translation(self.spec, ruleset, slots, self.slots or slots)
            self._translations[ruleset, slots] = translation
        return self._translations[ruleset, slots]

    def run(self, observations: Floats2D, masks: Bytes2D) -> tuple[Floats2D, NDArray[np.float32]]:
        """The same, in the file's own features and verbs."""
        try:
            inputs = observations, masks.astype(self.mask_type, copy=False)
            probabilities, values = self._session.run(OUTPUTS, dict(zip(INPUTS, inputs, strict=True)))
            return probabilities.reshape(masks.shape), values.reshape(len(masks))
        except Exception as error:  # The runtime's errors share no narrower base.
            problem = "does not take the features and verbs that it lists. Export it again."
            raise InvalidFile(f"{self.name}: {problem}") from error


def _fixed_slots(session: Any, spec: PolicySpec) -> int | None:
    """None if the observation may have any length, or has one that fits no roster and will be refused."""
    sizes = [each.shape[-1] for each in session.get_inputs() if each.name == INPUTS[0] and each.shape]
    rosters = range(2, MAX_FIGHTERS + 1)
    return next((n for n in rosters if sizes == [len(spec.fight_features) + n * len(spec.fighter_features)]), None)


def _open(content: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = ONLY_FATAL_LOGS
    try:
        return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:
        problem = "is cut short, damaged or not an ONNX model. Copy it again, or make one with `sparring train`."
        raise InvalidFile(problem) from error
