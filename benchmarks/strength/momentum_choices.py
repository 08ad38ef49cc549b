"""For each tag and reaction of Momentum, a position in which rollouts show whether it is the best move.

    python benchmarks/strength/momentum_choices.py [--rollouts 20000] [--seed 0] [--json]

Every legal move is played and then rolled out by `tactician` on both sides, on the same seeds.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.stats import norm, sem

from sparring import Battle
from sparring.agents.rulesets.momentum.scripts.tactician import pick
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.battle.battle import raw_state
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


def judge(name: str, position: dict[str, Any], rollouts: int, seed: int) -> dict[str, Any]:
    """A move's score, and its margin over the best of the others, with a 95% interval."""
    sides = [{"fighters": position[side]} for side in ("first", "second")]
    battle = Battle({"format": 1, "ruleset": "momentum", "sides": sides, **position["state"]}, seed)
    encounter, fight = raw_state(battle)
    play, scratch = encounter.ruleset.play, new(fight.kind)
    scores = {move.id: np.empty(rollouts) for move in battle.moves()}
    for move, results in scores.items():
        roll_out(play, player_of(pick), fight.record, battle._code_of(move), scratch, seed * rollouts, results)
    own = scores.pop(name)
    rival = max(scores, key=lambda move: scores[move].mean())
    margins = own - scores[rival]
    error = float(norm.ppf(0.975) * sem(margins))
    return {"move": name, "score": own.mean(), "next_best": rival, "margin": margins.mean(), "error": error}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rollouts", type=int, default=20_000, help="for each legal move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    positions = yaml.safe_load(POSITIONS.read_text())["positions"]
    results = [judge(name, position, options.rollouts, options.seed) for name, position in positions.items()]
    if options.json:
        print(json.dumps(results, indent=2))
        return
    print("| move | position | score | next best | margin, in points |\n|---|---|---|---|---|")
    for each in results:
        verdict = "" if each["margin"] > each["error"] else " (not shown best)"
        print(
            f"| `{each['move']}` | {positions[each['move']]['about']} | {each['score']:.1%} | `{each['next_best']}` "
            f"| {100 * each['margin']:+.1f} ± {100 * each['error']:.1f}{verdict} |"
        )


if __name__ == "__main__":
    main()
