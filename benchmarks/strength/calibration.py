"""Do the advice's win chances come true? Each is set against fresh fights that `trained` plays to the end.

python -m benchmarks.strength.calibration exalted
"""

import argparse
import random
import time

import numpy as np
from numpy.typing import NDArray

import sparring
from benchmarks.strength.opponents import held_out
from sparring.agents.advice.advice import Adviser
from sparring.agents.arena.tally import Z_95
from sparring.agents.batched import BatchedAgent
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.batch import Pool
from sparring.envs.jit.records import NOBODY
from sparring.envs.rl.episodes import Episodes


def position(encounter: str, dice: random.Random) -> sparring.Battle:
    """A decision drawn evenly from one fight of `trained` against `tactician`."""
    battle, met = sparring.Battle(encounter, dice.getrandbits(32)), []
    agents = dice.sample([sparring.agent("trained"), sparring.agent("tactician", 0)], 2)
    while decision := battle.decision:
        met.append(battle.copy())
        battle.play(agents[decision.side].choose(battle))
    return dice.choice(met)


def simulated(battle: sparring.Battle, move: sparring.Move, fights: int, dice: random.Random) -> NDArray[np.float64]:
    """The decider's score in each of some fights that go on from a move."""
    assert battle.decision
    pool, rows = Pool(battle.to_dict()), np.arange(fights)
    episodes, trained = Episodes(pool, fights, []), BatchedAgent(sparring.agent("trained"), pool.ruleset)
    episodes.reset([dice.getrandbits(62) for _ in rows])
    episodes.actions[:] = action_for(battle, move, pool.slots)
    winners, running = np.full(fights, NOBODY), np.ones(fights, np.bool_)
    while running.any():
        episodes.step()
        winners[running] = episodes.batch.headers["winner"][running]
        running &= ~episodes.over
        episodes.actions[running] = trained.act(episodes.batch, rows[running])
    return np.where(winners == NOBODY, 0.5, winners == battle.decision.side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset")
    parser.add_argument("--positions", type=int, default=192)
    parser.add_argument("--fights", type=int, default=100, help="after each advised move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    dice, paths, npc = random.Random(options.seed), held_out(options.ruleset), sparring.agent("expert", options.seed)
    assert isinstance(npc, Adviser)
    rows, seconds = [], []
    for number in range(options.positions):
        battle, start = position(str(paths[number % len(paths)]), dice), time.process_time()
        advice = npc.advise(battle)
        seconds.append(time.process_time() - start)
        for each in (advice[0], dice.choice(advice[1:])):
            scores = simulated(battle, each.move, options.fights, dice)
            error = np.std(scores, ddof=1) / np.sqrt(len(scores))
            rows.append((each.win_chance, np.mean(scores), each.uncertainty, error))
    said, found, uncertainty, errors = np.array(rows).T
    gaps = []
    for decile in np.array_split(np.argsort(said), 10):
        gaps.append(abs(said[decile].mean() - found[decile].mean()))
        print(f"said {said[decile].mean():6.1%}, found {found[decile].mean():6.1%}")
    covered = np.abs(said - found) <= np.hypot(uncertainty, Z_95 * errors)
    print(f"{100 * np.mean(gaps):.1f} points apart on average over deciles, for {len(rows)} moves")
    print(
        f"{covered.mean():.0%} are within their uncertainty, whose median is {100 * np.median(uncertainty):.1f} points"
    )
    print(f"advice takes {np.median(seconds):.2f} CPU seconds, and at most {max(seconds[1:]):.2f}")


if __name__ == "__main__":
    main()
