"""Training's progress, with the live score."""

import time

from sparring.agents.arena.progress_bar import ProgressBar
from sparring.agents.neural.network import NetworkAgent
from sparring.training.recipe import scripts_for
from sparring.training.runs.evaluation import evaluate
from sparring.training.trainer import Trainer

SCORE_SECONDS = 5
SLOWING_SECONDS = 400
"""A long run changes slowly, and is scored less often."""
LINE_SECONDS = 20
LIVE_FIGHTS = 400


class Display(ProgressBar):
    """A bar on a terminal, and otherwise a line now and then. Both go to stderr."""

    def __init__(self, trainer: Trainer, quiet: bool = False) -> None:
        super().__init__(quiet)
        self._trainer = trainer
        self._score, self._scored_at, self._printed_at = "", -float("inf"), time.monotonic()

    def update(self) -> None:
        trainer, progress = self._trainer, self._trainer.progress
        if time.monotonic() - self._scored_at >= SCORE_SECONDS * (1 + progress.seconds / SLOWING_SECONDS):
            self._score, self._scored_at = self._live_score(), time.monotonic()
        status = f"{progress.stage}, {progress.steps / 1e6:.2f}M steps, {self._score}"
        self.show(trainer.done, status)
        if not self.console.is_terminal and time.monotonic() - self._printed_at >= LINE_SECONDS:
            self.console.print(f"{trainer.done:4.0%} {status}", markup=False, emoji=False, soft_wrap=True)
            self._printed_at = time.monotonic()

    def _live_score(self) -> str:
        """From a short match that has dice of its own, so that watching never changes a run."""
        trainer, env = self._trainer, self._trainer.league.env
        if name := trainer.run.exploit:
            # The rival may be slow, or keep state. The training fights are all against it anyway.
            score = trainer.scores.get(env.episodes.opponents[0].name)
            return f"{score:.0%} v {name} while exploring" if score is not None else self._score
        learner = NetworkAgent("learner", trainer.network.weights())
        rival = scripts_for(env.pool.ruleset)[-1]
        played = evaluate(trainer.run, env.pool, learner, rival, LIVE_FIGHTS, trainer.progress.steps, workers=1)
        trainer.model.logger.record(f"score/{rival}", played["score"])
        low, high = played["interval"]
        status = f"{played['score']:.0%} ±{50 * (high - low):.0f} v {rival}"
        if "reward" not in played:
            return status
        trainer.model.logger.record(f"reward/{rival}", played["reward"])
        return f"{status}, reward {played['reward']:.2f}"
