"""How often does the envoy survive? python compare.py trained runs/guards/policy.onnx"""

import argparse
from pathlib import Path

from scipy.stats import binomtest

import sparring

FIGHT = Path(__file__).with_name("ambush.yaml")


def play(escort: str, bandits: str, fights: int) -> tuple[int, int]:
    """In how many fights the envoy is left standing, and how many the escort wins."""
    agents = sparring.agent(escort, seed=0), sparring.agent(bandits, seed=1)
    survivals = wins = 0
    for seed in range(fights):
        battle = sparring.Battle(FIGHT, seed)
        while battle.decision:
            battle.play(agents[battle.decision.side].choose(battle))
        survivals += not battle.fighter("envoy").out
        wins += battle.winner == 0
    return survivals, wins


def share(count: int, fights: int) -> str:
    low, high = binomtest(count, fights).proportion_ci(method="wilson")
    return f"{count / fights:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escorts", nargs="+")
    parser.add_argument("--bandits", default="tactician")
    parser.add_argument("--fights", type=int, default=1000)
    options = parser.parse_args()
    for escort in options.escorts:
        survivals, wins = (share(count, options.fights) for count in play(escort, options.bandits, options.fights))
        print(f"{escort}: the envoy survives {survivals} and the escort wins {wins} of {options.fights:,} fights")


if __name__ == "__main__":
    main()
