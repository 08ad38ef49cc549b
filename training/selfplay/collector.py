"""Collects the next rollout on other threads while the last is learnt from.

A rollout is cut into sections, each with its own fight and noise. So it is the same whichever threads play them.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sparring.agents.compiled import script_or_random
from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.weights import Weights
from sparring.agents.search.one_ply import make_lookahead
from sparring.agents.search.utility import Payoff
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.core.errors import SparringError
from sparring.envs.jit.memory import new, records_in
from sparring.envs.jit.records import NOBODY, dtype_of
from sparring.envs.rl.reward import Reward, Rewards
from sparring.envs.rl.step_kernels import opponent_table
from sparring.training.recipe import Refinement
from sparring.training.selfplay.fight_stream import FightStream
from sparring.training.selfplay.revisits import make_revisits
from sparring.training.selfplay.rollouts import RolloutState, Step, play_rollout
from sparring.training.selfplay.samples import SampleBuffer
from sparring.training.selfplay.standoffs import make_standoff

SECTION_SAMPLES = 512
STEPS_A_SAMPLE = 16
USUAL_ROUNDS = 15
"""A reward is scaled so that a fight of this length cannot pay more than a win would."""


@dataclass
class Rollout:
    buffer: SampleBuffer
    steps: int = 0


@dataclass(frozen=True)
class OneSide:
    """In place of self-play: the policy keeps to a side, against agents that are drawn by their shares."""

    side: int
    opponents: Sequence[tuple[Agent, float]]
    reward: Reward | None


class RolloutCollector:
    """With `endless`, its pool is a generator's, and gives way to a stream of training fights."""

    def __init__(
        self, pool: Pool, settings: Refinement, seed: int, endless: bool, one_side: OneSide | None = None
    ) -> None:
        self._pool, self._settings, self._one_side = pool, settings, one_side
        self._stream = FightStream(pool, seed, settings.new_fights) if endless and settings.new_fights else None
        self._seeds = np.random.SeedSequence(seed).generate_state(max(settings.samples // SECTION_SAMPLES, 1)).tolist()
        self._buffers = [SampleBuffer(pool.ruleset, settings.samples, len(self._seeds)) for _ in range(2)]
        self._states: list[RolloutState] = []

    def collect(self, weights: Weights) -> Rollout:
        with self.collecting(weights) as rollout:
            return rollout

    @contextmanager
    def collecting(self, weights: Weights) -> Iterator[Rollout]:
        """The rollout is whole when the block ends, and valid until the one after the next begins."""
        compiled = CompiledWeights(weights)
        self._states = self._states or [self._new_state(compiled, seed) for seed in self._seeds]
        for state in self._states:
            compiled.install(state.look.network)
        if self._stream:
            self._stream.publish()
        self._buffers.reverse()
        rollout = Rollout(self._buffers[0])
        jobs = list(zip(self._states, rollout.buffer.sections, strict=True))
        with ThreadPoolExecutor(self._settings.workers) as workers:
            futures = [workers.submit(play_rollout.unchecked, *job) for job in jobs]
            yield rollout
            if self._stream:
                self._stream.draw()
            # This thread is free now, and takes from the back of the queue.
            steps = [
                play_rollout.unchecked(*job) if future.cancel() else future.result()
                for job, future in zip(jobs[::-1], futures[::-1], strict=True)
            ]
        if not all(steps):
            origin = self._pool.encounters[0].origin
            raise SparringError(f"{origin}: ends before anyone has a choice, so there is nothing to learn from it.")
        rollout.steps = sum(steps)

    def _new_state(self, weights: CompiledWeights, seed: int) -> RolloutState:
        ruleset, settings = self._pool.ruleset, self._settings
        state = new(RolloutState, pool=(self._stream or self._pool).view, noise=seed, gae_lambda=settings.trace)
        state.fight, state.prefers_close_fights = new(ruleset.record, over=True), self._stream is not None
        state.look = make_lookahead(weights.network(ruleset), ruleset, settings.throws)
        self._seat_players(state)
        state.exploration = settings.exploration
        state.revisits = make_revisits(ruleset, 0 if self._one_side else settings.revisit_weight)  # They are self-play.
        state.most_steps = STEPS_A_SAMPLE * settings.samples // len(self._seeds)
        state.steps = records_in(np.empty(state.most_steps, dtype_of(Step)), Step)
        return state

    def _seat_players(self, state: RolloutState) -> None:
        ruleset, one_side, share = self._pool.ruleset, self._one_side, self._settings.tactician
        if not one_side:
            state.learner_side, state.opponents = NOBODY, opponent_table([share, 1 - share])
            state.opponents[0].player = script_or_random(ruleset, "tactician")
            state.standoff = make_standoff(ruleset)
            return
        agents, shares = zip(*one_side.opponents, strict=True)
        state.learner_side, state.opponents = one_side.side, opponent_table(shares)
        for index, agent in enumerate(agents):
            state.opponents[index].player = agent.compiled(ruleset)
        if reward := one_side.reward:
            view, scale = Rewards(reward, self._pool, rows=0).view(ruleset), 1 / (reward.reach(USUAL_ROUNDS) or 1)
            state.look.payoff = new(Payoff, reward=view, side=one_side.side, scale=scale)
