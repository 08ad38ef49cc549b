"""The calibration of win chances: each is compared with new fights that `trained` plays to the end."""

import math
import random
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from scipy import stats

import sparring
from benchmarks.common import Names, held_out, print_header, print_row
from sparring.agents.advice.advice import Adviser
from sparring.agents.arena.tally import Z_95
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.battle import code_for, raw_state
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.fight import SETTLE, Fight, Play, copy_fight, outcome_for, side_of
from sparring.envs.jit.arrays import Doubles
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record, Ref


class Simulator(Record):
    play: Play
    player: Ref[Player]
    fork: Ref[Fight]


@kernel
def _play_on(simulator: Simulator, fight: Fight, move: int, seed: int, scores: Doubles) -> None:
    fork = simulator.fork
    for number in range(len(scores)):
        copy_fight(fork, fight)
        seed_dice(fork, seed + number)
        simulator.play(fork, move)
        while not fork.over:
            simulator.play(fork, pick_move(simulator.player, fork, 0))
        scores[number] = (1 + outcome_for(fork, side_of(fight, fight.decider))) / 2


def simulated(battle: sparring.Battle, move: sparring.Move | None, fights: int, seed: int) -> NDArray[np.float64]:
    """The decider's score in each of some fights that go on from a move. They share no code with advice's own."""
    (encounter, fight), scores = raw_state(battle), np.empty(fights)
    ruleset = encounter.ruleset
    simulator = new(
        Simulator, play=ruleset.play.quiet, player=adviser("trained").compiled(ruleset), fork=new(ruleset.record)
    )
    _play_on(simulator, fight.record, code_for(battle, move) if move else SETTLE, seed, scores)
    return scores


def adviser(name: str, seed: int = 0) -> Adviser:
    npc = sparring.agent(name, seed)
    assert isinstance(npc, Adviser)
    return npc


def position(encounter: str | Path, rng: random.Random) -> sparring.Battle:
    """A decision drawn uniformly from one fight of `trained` against `tactician`."""
    battle, decisions = sparring.Battle(encounter, rng.getrandbits(32)), []
    agents = rng.sample([sparring.agent("trained"), sparring.agent("tactician", 0)], 2)
    while decision := battle.decision:
        decisions.append(battle.copy())
        battle.play(agents[decision.side].choose(battle))
    return rng.choice(decisions) if decisions else position(encounter, rng)


def advice(encounters: Sequence[str | Path], positions: int, fights: int, seed: int) -> None:
    """At each position, play so many fights after the best move, and as many after one other."""
    rng, npc, rows, seconds = random.Random(seed), adviser("expert", seed), [], []
    for number in range(positions):
        battle, start = position(encounters[number % len(encounters)], rng), time.process_time()
        ranked = npc.advise(battle)
        seconds.append(time.process_time() - start)
        for each in (ranked[0], rng.choice(ranked[1:])):
            scores = simulated(battle, each.move, fights, rng.getrandbits(62))
            rows.append((each.win_chance, each.uncertainty, scores.mean(), np.mean(scores == 0.5)))
    predicted, uncertainty, observed, draws = np.array(rows).T
    gaps = []
    for decile in np.array_split(np.argsort(predicted), 10):
        gaps.append(abs(predicted[decile].mean() - observed[decile].mean()))
        print(f"predicted {predicted[decile].mean():6.1%}, observed {observed[decile].mean():6.1%}")
    print(f"{100 * np.mean(gaps):.1f} points apart on average over deciles, for {len(rows)} moves")
    # As in a score test. The fights' own variance would claim no error at all whenever one side wins every one.
    errors = np.sqrt(np.maximum(predicted * (1 - predicted) - draws / 4, 0) / fights)
    covered = np.abs(predicted - observed) <= np.hypot(uncertainty, Z_95 * errors)
    for kind, part in (("all", slice(None)), ("the best", slice(0, None, 2)), ("the other", slice(1, None, 2))):
        low, high = stats.binomtest(int(covered[part].sum()), len(covered[part])).proportion_ci()
        share, median = f"{covered[part].mean():.1%} ({low:.1%} to {high:.1%})", np.median(uncertainty[part])
        print(f"of {kind} moves, {share} are within their uncertainty, whose median is {median:.1%}")
    print(f"advice takes {np.median(seconds):.2f} CPU seconds, and at most {max(seconds[1:]):.2f}")


def starts(encounters: Sequence[str], fights: int, seed: int) -> None:
    """The first side's chance at the start of each encounter, with playouts and without."""
    npc, misses = adviser("trained"), []
    npc.win_chance(sparring.Battle(encounters[0], seed), playouts=1)  # Loads the compiled code.
    print_header("encounter", f"{fights:,} fights", "`win_chance`", "CPU s", "with no playouts")
    for encounter in encounters:
        battle, start = sparring.Battle(encounter, seed), time.process_time()
        if not battle.decision:
            continue
        chance, seconds = npc.win_chance(battle), time.process_time() - start
        scores, instant = simulated(battle, None, fights, seed), npc.win_chance(battle, playouts=0)
        played = 1 - scores.mean() if battle.decision.side else scores.mean()
        margin = Z_95 * scores.std() / math.sqrt(fights)
        print_row(
            f"`{encounter}`", f"{played:.1%} ± {100 * margin:.1f}", f"{chance:.1%}", f"{seconds:.2f}", f"{instant:.1%}"
        )
        misses.append((abs(chance - played), abs(instant - played)))
    worst, worst_instant = 100 * np.max(misses, axis=0)
    print(f"`win_chance` is at most {worst:.1f} points off, and with no playouts {worst_instant:.1f}")


def main(
    ruleset: str,
    parts: Names = None,
    generated: bool = False,
    positions: int = 192,
    fights: int = 400,
    start_fights: int = 2000,
    seed: int = 0,
) -> None:
    """The parts are `advice`, on the held-out fights, and `starts`, on the shipped ones.

    Tune with --generated, which gives either part --positions generated fights instead.
    """
    tuning = [f"{ruleset}/random:{seed * positions + number}" for number in range(positions * generated)]
    for part in parts or ("advice", "starts"):
        if part == "advice":
            advice(tuning or held_out(ruleset), positions, fights, seed)
        elif part == "starts":
            shipped = [*shipped_encounters([ruleset])]
            starts(tuning or shipped, start_fights, seed)
        else:
            raise typer.BadParameter(f"There is no part {part!r}. Choose from: advice, starts.")


if __name__ == "__main__":
    typer.run(main)
