"""For each tag and reaction of Momentum, a position in which rollouts show whether it is the best move.

Every legal move is played and then rolled out by `tactician` on both sides, with common random numbers.
"""

from pathlib import Path
from typing import Any

import numpy as np
import typer
import yaml
from scipy.stats import sem

from benchmarks.common import print_header, print_row
from sparring import Battle
from sparring.agents.arena.tally import Z_95
from sparring.agents.rulesets.momentum.scripts.tactician import pick
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.battle.battle import code_for, raw_state
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.fight import Fight, Play, copy_fight, side_of
from sparring.envs.jit.arrays import Doubles
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import NOBODY

POSITIONS = Path(__file__).with_suffix(".yaml")


@kernel
def roll_out(play: Play, script: Player, position: Fight, move: int, fight: Fight, seed: int, scores: Doubles) -> None:
    for number in range(len(scores)):
        copy_fight(fight, position)
        seed_dice(fight, seed + number)
        play(fight, move)
        while not fight.over:
            play(fight, pick_move(script, fight, 0))
        scores[number] = 0.5 if fight.winner == NOBODY else fight.winner == side_of(position, position.decider)


def scores_of_moves(position: dict[str, Any], rollouts: int, seed: int) -> dict[str, Doubles]:
    sides = [{"fighters": position[side]} for side in ("first", "second")]
    battle = Battle({"format": 1, "ruleset": "momentum", "sides": sides, **position["state"]}, seed)
    encounter, fight = raw_state(battle)
    play, scratch = encounter.ruleset.play, new(fight.kind)
    scores = {move.id: np.empty(rollouts) for move in battle.moves()}
    for move, results in scores.items():
        roll_out(play, player_of(pick), fight.record, code_for(battle, move), scratch, seed * rollouts, results)
    return scores


def main(rollouts: int = 20_000, seed: int = 0) -> None:
    """Each legal move gets so many rollouts."""
    print_header("move", "position", "score", "next best", "margin, in points, with its 95% interval")
    for move, position in yaml.safe_load(POSITIONS.read_text())["positions"].items():
        scores = scores_of_moves(position, rollouts, seed)
        own = scores.pop(move)
        rival = max(scores, key=lambda each: scores[each].mean())
        margins = 100 * (own - scores[rival])
        margin = f"{margins.mean():+.1f} ± {Z_95 * sem(margins):.1f}"
        print_row(f"`{move}`", position["about"], f"{own.mean():.1%}", f"`{rival}`", margin)


if __name__ == "__main__":
    typer.run(main)
