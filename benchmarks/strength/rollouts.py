"""Plays a position out many times, with `tactician` on both sides."""

from typing import NamedTuple

import numpy as np

from sparring import Battle
from sparring.agents.compiled import script_or_random
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.battle import code_for, raw_state
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.fight import SETTLE, Fight, Play, copy_fight, outcome_for, side_of
from sparring.envs.jit.arrays import Doubles
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new


class Rollouts(NamedTuple):
    scores: Doubles
    """For the side that owes the decision. A draw is a half."""
    last_rounds: Doubles


@kernel
def _play_out(
    play: Play, script: Player, start: Fight, move: int, fight: Fight, seed: int, scores: Doubles, rounds: Doubles
) -> None:
    for number in range(len(scores)):
        copy_fight(fight, start)
        seed_dice(fight, seed + number)
        play(fight, move)
        while not fight.over:
            play(fight, pick_move(script, fight, 0))
        scores[number] = (1 + outcome_for(fight, side_of(start, start.decider))) / 2
        rounds[number] = fight.round


def roll_out(battle: Battle, count: int, seed: int, move: str | None = None) -> Rollouts:
    """After a first move, if one is given. With the same count and seed, every move meets the same dice."""
    encounter, fight = raw_state(battle)
    script, code = script_or_random(encounter.ruleset, "tactician"), code_for(battle, move) if move else SETTLE
    results = Rollouts(np.empty(count), np.empty(count))
    _play_out(encounter.ruleset.play.quiet, script, fight.record, code, new(fight.kind), seed * count, *results)
    return results
