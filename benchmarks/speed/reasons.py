"""How long a reason takes: for every legal move of some generated fights, and for attacks with very large pools."""

import random
import time
from typing import Any

import numpy as np
import typer

import sparring
from sparring.agents.advice.reasons import reason_for
from sparring.envs.core.registry import RULESETS

RANDOM_SHARE = 0.25
MAX_DECISIONS = 60


def timed(battle: sparring.Battle, move: sparring.Move | str) -> tuple[float, bool]:
    """Milliseconds, and whether the figures were sampled."""
    start = time.process_time()
    reason = reason_for(battle, move)
    return 1000 * (time.process_time() - start), "about " in reason


def survey(ruleset: str, fights: int, seed: int) -> str:
    noise, npc, results = random.Random(seed), sparring.agent("tactician", seed), []
    for number in range(fights):
        battle = sparring.Battle(f"{ruleset}/random", seed + number)
        for _ in range(MAX_DECISIONS):
            if battle.decision:
                results += [timed(battle, move) for move in battle.moves()]
                battle.play(noise.choice(battle.moves()) if noise.random() < RANDOM_SHARE else npc.choose(battle))
    times, sampled = np.array(results).T
    median, high, slowest = np.percentile(times, (50, 99, 100))
    spread = f"median {median:.2f} ms, 99th percentile {high:.1f} ms, slowest {slowest:.0f} ms"
    return f"{ruleset}: {len(times):,} moves, {spread}, {sampled.mean():.2%} sampled"


def solars(dice: int, **state: Any) -> sparring.Battle:
    solar = {"attacks": [{"name": "blade", "pool": dice, "damage": 20}], "initiative": 20, "parry": 8, "soak": 8}
    sides = [{"fighters": [{"id": "a", **solar}]}, {"fighters": [{"id": "b", "delaying": True, **solar}]}]
    return sparring.Battle({"format": 1, "ruleset": "exalted", "sides": sides, "turn": {"fighter": "a"}, **state}, 0)


def main(fights: int = 40, seed: int = 0) -> None:
    for ruleset in RULESETS:
        survey(ruleset, 1, seed)  # Loads the compiled code.
        print(survey(ruleset, fights, seed))
    clash = {"attack": {"attacker": "a", "target": "b", "kind": "withering"}, "stage": "clash"}
    for dice in (10, 25, 99):
        for battle, move in ((solars(dice), "withering:b"), (solars(dice, **clash), "clash+withering")):
            milliseconds, sampled = timed(battle, move)
            print(f"{move} at {dice} dice: {milliseconds:.1f} ms, {'sampled' if sampled else 'exact'}")


if __name__ == "__main__":
    typer.run(main)
