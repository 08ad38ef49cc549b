"""The calibration of advice: each win chance is compared with new fights that `trained` plays to the end."""

import random
import time

import numpy as np
import typer
from numpy.typing import NDArray

import sparring
from benchmarks.common import held_out
from sparring.agents.advice.advice import Adviser
from sparring.agents.arena.tally import Z_95
from sparring.agents.batched import BatchedAgent
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.batch import Pool
from sparring.envs.jit.records import NOBODY
from sparring.envs.rl.episodes import Episodes


def position(encounter: str, rng: random.Random) -> sparring.Battle:
    """A decision drawn uniformly from one fight of `trained` against `tactician`."""
    battle, decisions = sparring.Battle(encounter, rng.getrandbits(32)), []
    agents = rng.sample([sparring.agent("trained"), sparring.agent("tactician", 0)], 2)
    while decision := battle.decision:
        decisions.append(battle.copy())
        battle.play(agents[decision.side].choose(battle))
    return rng.choice(decisions)


def simulated(battle: sparring.Battle, move: sparring.Move, fights: int, rng: random.Random) -> NDArray[np.float64]:
    """The decider's score in each of some fights that go on from a move."""
    assert battle.decision
    pool, rows = Pool(battle.to_dict()), np.arange(fights)
    episodes, trained = Episodes(pool, fights, []), BatchedAgent(sparring.agent("trained"), pool.ruleset)
    episodes.reset([rng.getrandbits(62) for _ in rows])
    episodes.actions[:] = action_for(battle, move, pool.slots)
    winners, running = np.full(fights, NOBODY), np.ones(fights, np.bool_)
    while running.any():
        episodes.step()
        winners[running] = episodes.batch.headers["winner"][running]
        running &= ~episodes.over
        episodes.actions[running] = trained.act(episodes.batch, rows[running])
    return np.where(winners == NOBODY, 0.5, winners == battle.decision.side)


def main(ruleset: str, positions: int = 192, fights: int = 100, seed: int = 0) -> None:
    """At each position, play so many fights after the best move, and as many after one other."""
    rng, paths, npc = random.Random(seed), held_out(ruleset), sparring.agent("expert", seed)
    assert isinstance(npc, Adviser)
    rows, seconds = [], []
    for number in range(positions):
        battle, start = position(str(paths[number % len(paths)]), rng), time.process_time()
        advice = npc.advise(battle)
        seconds.append(time.process_time() - start)
        for each in (advice[0], rng.choice(advice[1:])):
            scores = simulated(battle, each.move, fights, rng)
            error = np.std(scores, ddof=1) / np.sqrt(len(scores))
            rows.append((each.win_chance, np.mean(scores), each.uncertainty, error))
    predicted, observed, uncertainty, errors = np.array(rows).T
    gaps = []
    for decile in np.array_split(np.argsort(predicted), 10):
        gaps.append(abs(predicted[decile].mean() - observed[decile].mean()))
        print(f"predicted {predicted[decile].mean():6.1%}, observed {observed[decile].mean():6.1%}")
    covered = np.abs(predicted - observed) <= np.hypot(uncertainty, Z_95 * errors)
    print(f"{100 * np.mean(gaps):.1f} points apart on average over deciles, for {len(rows)} moves")
    print(f"{covered.mean():.0%} are within their uncertainty, whose median is {np.median(uncertainty):.1%}")
    print(f"advice takes {np.median(seconds):.2f} CPU seconds, and at most {max(seconds[1:]):.2f}")


if __name__ == "__main__":
    typer.run(main)
