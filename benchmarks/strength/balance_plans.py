"""How much of the opponent's score the cards of `sparring balance --plan` keep, and how long they are.

Example: python benchmarks/strength/balance_plans.py exalted/skirmish momentum/nets
"""

import argparse
import json

from sparring.agents.balance.findings import Plan
from sparring.agents.balance.forecast import play_out
from sparring.agents.balance.plan.planning import battle_plan
from sparring.agents.balance.trials import Matchup, simulator_for
from sparring.envs.battle.sources import load_encounter

ENCOUNTERS = [
    *(f"exalted/{name}" for name in ("duel", "skirmish", "champions", "ambush")),
    *(f"momentum/{name}" for name in ("duel", "skirmish", "nemesis", "caster")),
]


def measure(name: str, options: argparse.Namespace) -> Plan:
    matchup = Matchup(load_encounter(name, options.seed), 0, options.agent, options.agent)
    with simulator_for([options.agent], options.seed) as simulator:
        return battle_plan(simulator, matchup, play_out(simulator, matchup, options.fights))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounters", nargs="*", default=ENCOUNTERS)
    parser.add_argument("--agent", default="trained", help="who plays the party, and whom the cards are drawn from")
    parser.add_argument("--fights", type=int, help="in place of the command's default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.json:
        print(json.dumps({name: measure(name, options).model_dump() for name in options.encounters}, indent=2))
        return
    print("| encounter | the opponent's score | the cards' | kept | fights each | lines a card |")
    print("|---|---|---|---|---|---|")
    for name in options.encounters:
        plan = measure(name, options)
        lines = ", ".join(str(sum(len(each.lines) for each in card.sections)) for card in plan.cards)
        print(
            f"| `{name}` | {plan.opponent_score} | {plan.score} | {plan.kept} | {plan.fights:,} | {lines} |", flush=True
        )


if __name__ == "__main__":
    main()
