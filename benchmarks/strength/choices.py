"""For each tactic of a ruleset, a position in which it is the best move, and what some agents play there.

To show that it is best, every legal move is played and then rolled out, with common random numbers.
"""

from pathlib import Path
from typing import Any

import typer
import yaml
from scipy.stats import sem

import sparring
from benchmarks.common import print_header, print_row
from benchmarks.strength.rollouts import roll_out
from sparring.agents.arena.tally import Z_95


def positions(ruleset: str) -> dict[str, dict[str, Any]]:
    """By the id of the best move."""
    path = Path(__file__).with_name(f"{ruleset}_choices.yaml")
    if not path.exists():
        raise typer.BadParameter(f"There are no positions for {ruleset!r}. Write them in {path}.")
    return yaml.safe_load(path.read_text())["positions"]


def battle_at(ruleset: str, position: dict[str, Any], seed: int) -> sparring.Battle:
    sides = [{"fighters": position[side]} for side in ("first", "second")]
    return sparring.Battle({"format": 1, "ruleset": ruleset, "sides": sides, **position["state"]}, seed)


def lead_of(move: str, battle: sparring.Battle, rollouts: int, seed: int) -> tuple[float, str, float, float]:
    """A move's score, the best other move, and the points between the two with half their 95% interval."""
    scores = {each.id: roll_out(battle, rollouts, seed, each.id).scores for each in battle.moves()}
    own = scores.pop(move)
    rival = max(scores, key=lambda each: scores[each].mean())
    margins = 100 * (own - scores[rival])
    return own.mean(), rival, margins.mean(), Z_95 * sem(margins)


def print_margins(ruleset: str, rollouts: int, seed: int) -> None:
    named = positions(ruleset)
    print_header("move", "position", "score", "next best", "margin, in points")
    for move, position in named.items():
        score, rival, margin, error = lead_of(move, battle_at(ruleset, position, seed), rollouts, seed)
        print_row(f"`{move}`", position["about"], f"{score:.1%}", f"`{rival}`", f"{margin:+.1f} ± {error:.1f}")


def print_picks(ruleset: str, names: list[str], seed: int) -> None:
    agents = [sparring.agent(name, seed) for name in names]
    picks = {
        move: [agent.choose(battle_at(ruleset, position, seed)).id for agent in agents]
        for move, position in positions(ruleset).items()
    }
    print_header("best move", *names)
    for move, picked in picks.items():
        print_row(f"`{move}`", *("yes" if each == move else f"`{each}`" for each in picked))
    found = [sum(picked[number] == move for move, picked in picks.items()) for number in range(len(agents))]
    print_row("found", *(f"{count} of {len(picks)}" for count in found))


def main(ruleset: str, agent: list[str] | None = None, rollouts: int | None = None, seed: int = 0) -> None:
    """Print each best move's margin, from 20,000 rollouts of every legal move.

    With --agent, which may be repeated, print what each agent plays, and roll nothing out unless --rollouts is given.
    """
    if rollouts is None:
        rollouts = 0 if agent else 20_000
    if rollouts > 0:
        print_margins(ruleset, rollouts, seed)
        print()
    if agent:
        print_picks(ruleset, agent, seed)


if __name__ == "__main__":
    typer.run(main)
