"""How much of the opponent's score the cards of `sparring balance --plan` keep, and how long they are."""

import typer

from benchmarks.common import Names, print_header, print_row
from sparring.agents.balance.forecast import play_out
from sparring.agents.balance.plan.planning import battle_plan
from sparring.agents.balance.simulator import Matchup, simulator_for
from sparring.envs.battle.sources import load_encounter

ENCOUNTERS = [
    *(f"exalted/{name}" for name in ("duel", "skirmish", "champions", "ambush")),
    *(f"momentum/{name}" for name in ("duel", "skirmish", "nemesis", "caster")),
]


def main(encounters: Names = None, agent: str = "trained", fights: int | None = None, seed: int = 0) -> None:
    """The agent plays the party, and the cards are learned from it."""
    print_header("encounter", "the opponent's score", "the cards'", "kept", "fights each", "lines a card")
    for name in encounters or ENCOUNTERS:
        matchup = Matchup(load_encounter(name, seed), 0, agent, agent)
        with simulator_for([agent], seed) as simulator:
            plan = battle_plan(simulator, matchup, play_out(simulator, matchup, fights))
        lines = ", ".join(str(sum(len(each.lines) for each in card.sections)) for card in plan.cards)
        print_row(f"`{name}`", plan.opponent_score, plan.score, plan.kept, f"{plan.fights:,}", lines)


if __name__ == "__main__":
    typer.run(main)
