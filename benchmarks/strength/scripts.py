"""Do the scripts rank in order, do their fights end, and is neither side favoured?

Example: python benchmarks/strength/scripts.py exalted --fights 4000
"""

import argparse
from typing import Any

import sparring
from sparring.agents.arena.tally import Estimate
from sparring.envs.battle.sources import load_encounter, shipped_encounters
from sparring.envs.core.registry import RULESETS


def mirror_of(name: str) -> dict[str, Any]:
    """An encounter's first side against a copy of itself."""
    data = load_encounter(name).written_out()
    team = [
        {key: value for key, value in each.items() if key not in ("at", "name")}
        for each in data["sides"][0]["fighters"]
    ]
    sides = [{"fighters": [each | {"id": f"{each['id']}_{side}"} for each in team]} for side in range(2)]
    return data | {"sides": sides}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", choices=RULESETS)
    parser.add_argument("--fights", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    def play(encounter: Any, a: str, b: str) -> Any:
        return sparring.match(encounter, a, b, options.fights, options.seed)

    print("| encounter | `tactician` v `greedy` | `greedy` v `random` | side 0, `tactician` on both | drawn |")
    print("|---|---|---|---|---|")
    shipped = [name for name in shipped_encounters() if name.startswith(options.ruleset) and "solvable" not in name]
    for name in [*shipped, f"{options.ruleset}/random"]:
        ladder = [play(name, "tactician", "greedy"), play(name, "greedy", "random")]
        level = play(name, "tactician", "tactician")
        scores = [*(Estimate(each.score, each.interval) for each in ladder), level.sides[0]]
        print(f"| `{name}` | {' | '.join(map(str, scores))} | {level.draws:.1%} |", flush=True)
    for name in (f"{options.ruleset}/duel", f"{options.ruleset}/skirmish"):
        level = sparring.match(mirror_of(name), "tactician", "tactician", 10 * options.fights, options.seed)
        print(f"{name}, mirrored: side 0 scores {level.sides[0]} in {level.fights:,} fights")


if __name__ == "__main__":
    main()
