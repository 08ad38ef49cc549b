"""How strong and how fast `trained` and `expert` are, on the held-out fights.

python -m benchmarks.strength.opponents exalted [trained expert search speed]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import sparring
from sparring.agents.arena.matches import Match, play_share, share_out
from sparring.agents.arena.paired_games import Stop
from sparring.agents.arena.tally import Tally
from sparring.agents.arena.workers import local_cores, threads
from sparring.envs.battle.batch import Pool

HELD_OUT = Path(__file__).parents[1] / "held_out"


def held_out(ruleset: str) -> list[Path]:
    return sorted((HELD_OUT / ruleset).glob("*.yaml"))


def tallies(ruleset: str, first: str, second: str, fights: int, seed: int) -> dict[str, Tally]:
    """So many fights of each held-out encounter. A match raises if a move is illegal."""
    pools = {path.stem: Pool(path) for path in held_out(ruleset)}

    def play(numbered: tuple[int, Pool]) -> Tally:
        number, pool = numbered
        shares = share_out(0, fights // 2, compiled=True)
        return sum((play_share(pool, [first, second], 100 * seed + number, share) for share in shares), Tally())

    with threads(local_cores(), Stop()) as crew:
        return dict(zip(pools, crew.map(play, enumerate(pools.values())), strict=True))


def overall(ruleset: str, first: str, second: str, fights: int, seed: int) -> Match:
    return Match.of((first, second), sum(tallies(ruleset, first, second, fights, seed).values(), Tally()))


def move_times(ruleset: str, name: str, every: int, seed: int) -> list[float]:
    """The CPU milliseconds of `choose`, at some of the decisions of one fight of each encounter."""
    timed, driver, times = sparring.agent(name, seed), sparring.agent("trained"), []
    timed.choose(sparring.Battle(held_out(ruleset)[0], seed))  # Loads the compiled code.
    decisions = 0
    for path in held_out(ruleset):
        battle = sparring.Battle(path, seed)
        while battle.decision:
            decisions += 1
            if decisions % every == 0:
                start = time.process_time()
                timed.choose(battle)
                times.append(1000 * (time.process_time() - start))
            battle.play(driver.choose(battle))
    return times


def trained(options: argparse.Namespace) -> None:
    played = tallies(options.ruleset, "trained", "tactician", options.fights, options.seed)
    for name, tally in sorted(played.items(), key=lambda item: item[1].overall):
        print(f"  {name:20} {tally.overall}")
    for kind, generated in (("generated", True), ("written", False)):
        part = sum((tally for name, tally in played.items() if name.startswith("generated") == generated), Tally())
        print(f"{kind}: {part.overall} in {2 * part.pairs:,} fights")
    whole = sum(played.values(), Tally())
    print(f"{Match.of(('trained', 'tactician'), whole)}, with {whole.uses[0].sum():,} moves, all legal")
    mirror = tallies(options.ruleset, "trained", "trained", options.fights // 2, options.seed)
    # A pair of fights between equal agents is one fight twice.
    whole, most = sum(mirror.values(), Tally()), max(mirror, key=lambda name: mirror[name].draws)
    print(f"self-play: {whole.draws:.2%} of {whole.pairs:,} fights drawn; most in {most}, {mirror[most].draws:.1%}")


def expert(options: argparse.Namespace) -> None:
    print(overall(options.ruleset, "expert", "tactician", options.slow_fights, options.seed))


def search(options: argparse.Namespace) -> None:
    """`search` gets the budget at which its moves take as long as the expert's, on average."""
    allowed, usual = (np.mean(move_times(options.ruleset, name, 12, options.seed)) for name in ("expert", "search:300"))
    rival = f"search:{round(300 * allowed / usual)}"
    print(f"{overall(options.ruleset, 'expert', rival, options.slow_fights, options.seed)}, at {allowed:.1f} ms a move")


def speed(options: argparse.Namespace) -> None:
    for name, every in (("trained", 1), ("expert", 6)):
        times = move_times(options.ruleset, name, every, options.seed)
        print(f"{name}: {np.mean(times):.2f} ms a move, and at most {max(times):.2f}, over {len(times):,} moves")


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (trained, expert, search, speed)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset")
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--fights", type=int, default=2000, help="of each encounter")
    parser.add_argument("--slow-fights", type=int, default=30, help="of each encounter, where `expert` plays")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options)


if __name__ == "__main__":
    main()
