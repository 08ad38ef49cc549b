"""Checks that the scripts rank in order, that their fights end, and that the rules favour neither side."""

from typing import Any

import typer

import sparring
from benchmarks.common import SOLVABLE_DUELS, print_header, print_row
from sparring.agents.arena.tally import Estimate
from sparring.envs.battle.sources import load_encounter, shipped_encounters

PAIRINGS = (("tactician", "greedy"), ("greedy", "random"), ("tactician", "tactician"))


def mirror_of(name: str) -> dict[str, Any]:
    """An encounter's first side against a copy of itself."""
    data = load_encounter(name).written_out()
    team = [
        {key: value for key, value in each.items() if key not in ("at", "name")}
        for each in data["sides"][0]["fighters"]
    ]
    sides = [{"fighters": [each | {"id": f"{each['id']}_{side}"} for each in team]} for side in range(2)]
    return data | {"sides": sides}


def main(ruleset: str, fights: int = 4000, seed: int = 0) -> None:
    print_header("encounter", "`tactician` v `greedy`", "`greedy` v `random`", "side 0, `tactician` on both", "drawn")
    shipped = [name for name in shipped_encounters() if name.startswith(ruleset) and name not in SOLVABLE_DUELS]
    for name in [*shipped, f"{ruleset}/random"]:
        *unequal, mirror = (sparring.match(name, a, b, fights, seed) for a, b in PAIRINGS)
        scores = (Estimate(each.score, each.interval) for each in unequal)
        print_row(f"`{name}`", *scores, mirror.sides[0], f"{mirror.draws:.1%}")
    for name in (f"{ruleset}/duel", f"{ruleset}/skirmish"):
        mirror = sparring.match(mirror_of(name), "tactician", "tactician", 10 * fights, seed)
        print(f"{name}, mirrored: side 0 scores {mirror.sides[0]} in {mirror.fights:,} fights")


if __name__ == "__main__":
    typer.run(main)
