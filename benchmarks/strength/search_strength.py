"""Does `search` beat `tactician`, and what does a move cost?

python benchmarks/strength/search_strength.py --fights 200
"""

import argparse
import itertools
import time

import sparring

TIMED_MOVES = 100


def milliseconds_a_move(encounter: str, name: str, seed: int) -> float:
    """The mean CPU time of the agent's moves, over whole fights against `tactician`."""
    searcher, script = sparring.agent(name, seed), sparring.agent("tactician", seed)
    searcher.choose(sparring.Battle(encounter, seed))  # Loads the compiled code.
    spent, moves = 0.0, 0
    for fight in itertools.count():
        battle = sparring.Battle(encounter, seed + fight)
        while decision := battle.decision:
            searching, start = decision.side == fight % 2, time.process_time()
            move = (searcher if searching else script).choose(battle)
            if searching:
                spent, moves = spent + time.process_time() - start, moves + 1
            battle.play(move)
        if moves >= TIMED_MOVES and fight % 2:
            break
    return 1000 * spent / moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounters", nargs="*", default=["exalted/skirmish", "momentum/skirmish"])
    parser.add_argument("--agent", default="search")
    parser.add_argument("--fights", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for encounter in options.encounters:
        cost = milliseconds_a_move(encounter, options.agent, options.seed)
        result = sparring.match(
            encounter, options.agent, "tactician", options.fights, options.seed, workers=options.workers
        )
        print(f"{encounter}: {result}, at {cost:.0f} ms a move", flush=True)


if __name__ == "__main__":
    main()
