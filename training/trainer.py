"""The training loop: collect a rollout, learn from it, refresh the league, and now and then save."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from sparring.agents.batched import BatchedAgent
from sparring.agents.neural.weights import Weights
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import is_generator
from sparring.envs.core.errors import SparringError
from sparring.envs.jit.arrays import Bytes2D, Floats2D
from sparring.training.export import export
from sparring.training.recipe import scripts_for
from sparring.training.runs.checkpoint import FORMAT, Checkpoint, Header, Progress, damaged
from sparring.training.runs.run import CHECKPOINT, LOGS, POLICY, Run
from sparring.training.sb3.imitation import DAggerWrapper
from sparring.training.sb3.league import League, LeagueEnv
from sparring.training.sb3.policy import PointerPolicy
from sparring.training.sb3.ppo import build_ppo
from sparring.training.selfplay.collector import OneSide, RolloutCollector
from sparring.training.selfplay.update import Refiner

SAVE_SECONDS = 15
MOMENTS = ("exp_avg", "exp_avg_sq")
FINE_TUNING_LR_SCALE = 0.25
"""The share of refinement's learning rate for a network that is trained already."""

SAMPLED_FIGHTS, SAMPLED_STEPS, SAMPLE_STRIDE = 128, 128, 4


def checked_device(name: str) -> torch.device:
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError):
        raise SparringError(f"--device: torch cannot use {name!r} on this machine. Try cpu, or auto.") from None
    return device


def sample_positions(pool: Pool, seed: int) -> tuple[Floats2D, Bytes2D]:
    """Observations and masks from play that is half scripted and half random."""
    players = [agent(scripts_for(pool.ruleset)[-1], seed), agent("random", seed)]
    env = LeagueEnv(pool, SAMPLED_FIGHTS, players, [1, 1])
    env.seed(seed)
    env.reset()
    views = []
    for step in range(SAMPLED_STEPS):
        scripted, at_random = (env.actions_of(BatchedAgent(player, pool.ruleset)) for player in players)
        env.step(np.where(env.rows % 2, scripted, at_random))
        if step % SAMPLE_STRIDE == 0:
            views.append(env.batch.observe(env.rows, version=None))
    observations, masks = map(np.concatenate, zip(*views, strict=True))
    return observations, masks


class Trainer:
    """One run in one folder. It carries on from the folder's checkpoint if there is one, or else from `start`."""

    def __init__(
        self, run: Run, folder: Path, rival: Agent | None = None, device: str = "cpu", start: Weights | None = None
    ) -> None:
        pool = Pool(run.source())
        recipe = run.recipe.fitted_to(pool.ruleset)
        self.run, self.folder = run.model_copy(update={"recipe": recipe}), folder
        saved = Checkpoint.read(folder / CHECKPOINT, pool.ruleset) if (folder / CHECKPOINT).exists() else None
        self.progress = saved.header.progress if saved else Progress()
        self.scores: dict[str, float] = {}
        """Against each opponent, in the last rollout."""
        # A resumed run must not meet the same dice again.
        seed = int(np.random.SeedSequence([run.seed, self.progress.steps]).generate_state(1)[0])

        torch.set_num_threads(recipe.threads)
        self.league = League(pool, recipe.ppo.n_envs, recipe.opponents, rival, seed, run.side, recipe.reward)
        self.model = build_ppo(self.league.env, recipe, seed, checked_device(device))
        assert isinstance(self.model.policy, PointerPolicy)
        self.network, self.optimizer = self.model.policy.network, self.model.policy.optimizer
        self.dagger = DAggerWrapper(self.league.env, agent(recipe.imitation.teacher, seed), recipe.imitation)
        one_side = None if run.side is None else OneSide(run.side, self.league.fixed, recipe.reward)
        endless = is_generator(run.source()) and not recipe.reward  # A reward knows only the pool's fighters.
        collector = RolloutCollector(pool, recipe.refinement, seed, endless, one_side)
        self.refiner = Refiner(collector, self.network, recipe.refinement, seed)
        self._positions = sample_positions(pool, seed)
        if saved:
            self._restore(saved)
        elif start:
            self.network.load(start)
        else:
            self.network.calibrate(torch.as_tensor(self._positions[0], device=self.model.device))
        self.league.begin(self.network.weights(), saved.snapshots if saved else ())

    @property
    def done(self) -> float:
        """The part of the run that is behind it, from 0 to 1."""
        return self.run.length.done(self.progress.steps, self.progress.seconds)

    def train(self, carry_on: Callable[[], bool] = lambda: True) -> None:
        """Train to the end of the run, or until `carry_on`, which is asked after each rollout, says no."""
        model, progress = self.model, self.progress
        model.set_logger(Logger(None, [TensorBoardOutputFormat(str(self.folder / LOGS))]))
        _, callback = model._setup_learn(total_timesteps=0)
        began, saved_at = time.monotonic() - progress.seconds, time.monotonic()
        try:
            while self.done < 1:
                progress.stage, remaining = self.run.stage_at(progress.steps, progress.seconds, progress.stage)
                if progress.stage == "refinement":
                    progress.steps += self._refine(remaining)
                else:
                    progress.steps += self._play_league(callback, remaining)
                progress.rollouts += 1
                progress.seconds = time.monotonic() - began
                wanted = carry_on()
                self._log()
                if not wanted:
                    break
                if time.monotonic() - saved_at >= SAVE_SECONDS:
                    self.save()
                    saved_at = time.monotonic()
            self.save()
        finally:
            model.logger.close()

    def _play_league(self, callback: BaseCallback, remaining: float) -> int:
        model, imitating = self.model, self.progress.stage == "imitation"
        model.collect_rollouts(
            self.dagger if imitating else self.league.env, callback, model.rollout_buffer, model.n_steps
        )
        if imitating:
            self.dagger.train(model)
        else:
            model.lr_schedule = lambda _: self.run.recipe.ppo.learning_rate * remaining
            model.train()
        self.league.update(self.network.weights(), self.progress.rollouts + 1)
        self.scores = self.league.env.take_scores()
        return model.n_steps * model.n_envs

    def _refine(self, remaining: float) -> int:
        self.scores = {}
        steps, measures = self.refiner.learn(remaining * (FINE_TUNING_LR_SCALE if self.run.start else 1))
        for name, measure in measures.items():
            self.model.logger.record(f"refinement/{name}", measure)
        return steps

    def _log(self) -> None:
        logger = self.model.logger
        for name, score in self.scores.items():
            logger.record(f"league/{name}", score)
        logger.record("time/steps_per_second", self.progress.steps / self.progress.seconds)
        logger.dump(self.progress.steps)

    def save(self) -> None:
        """Write the checkpoint, and the policy as it stands."""
        weights = self.network.weights()
        if not all(np.isfinite(array).all() for array in weights.values()):
            advice = f"Lower {self.progress.stage}.learning_rate."
            raise SparringError(f"Training has diverged, and this state was not saved. {advice}")
        states = {name: self.optimizer.state[each] for name, each in self.network.named_parameters()}
        states = {name: state for name, state in states.items() if state}
        moments = {key: {name: state[key].cpu().numpy() for name, state in states.items()} for key in MOMENTS}
        steps = max((int(state["step"]) for state in states.values()), default=0)
        header = Header(format=FORMAT, lexicon=self.network.spec, progress=self.progress, optimizer_steps=steps)
        Checkpoint(header, weights, dict(moments), list(self.league.snapshots)).write(self.folder / CHECKPOINT)
        about = {"seed": self.run.seed, "steps": self.progress.steps, "recipe": self.run.recipe.model_dump()}
        export(self.network, self.folder / POLICY, *self._positions, about)

    def _restore(self, saved: Checkpoint) -> None:
        shapes = {name: array.shape for name, array in self.network.weights().items()}
        learnt = {name: shapes[name] for name, _ in self.network.named_parameters()}
        expected = [(weights, shapes) for weights in (saved.network, *saved.snapshots)]
        expected += [(saved.moments.get(key, {}), learnt) for key in MOMENTS if saved.header.optimizer_steps]
        if any({name: array.shape for name, array in weights.items()} != wanted for weights, wanted in expected):
            raise damaged(self.folder / CHECKPOINT)
        self.network.load(saved.network)
        if not saved.header.optimizer_steps:
            return
        states = {
            index: {key: torch.tensor(saved.moments[key][name]) for key in MOMENTS}
            | {"step": torch.tensor(float(saved.header.optimizer_steps))}
            for index, name in enumerate(learnt)
        }
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": states})
