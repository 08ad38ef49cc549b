"""How strong `trained` and `expert` are on the held-out fights."""

from statistics import mean

import typer

from benchmarks.common import Names, held_out
from benchmarks.speed.moves import move_times
from sparring.agents.arena.matches import Match, play_chunk, split_pairs
from sparring.agents.arena.paired_games import Stop
from sparring.agents.arena.tally import Tally
from sparring.agents.arena.workers import local_cores, threads
from sparring.envs.battle.batch import Pool


def tallies(ruleset: str, first: str, second: str, fights: int, seed: int) -> dict[str, Tally]:
    """So many fights of each held-out encounter. A match raises if a move is illegal."""
    pools = {path.stem: Pool(path) for path in held_out(ruleset)}

    def play(numbered: tuple[int, Pool]) -> Tally:
        number, pool = numbered
        shares = split_pairs(0, fights // 2, compiled=True)
        return sum((play_chunk(pool, [first, second], 100 * seed + number, share) for share in shares), Tally())

    with threads(local_cores(), Stop()) as executor:
        return dict(zip(pools, executor.map(play, enumerate(pools.values())), strict=True))


def total(ruleset: str, first: str, second: str, fights: int, seed: int) -> Tally:
    return sum(tallies(ruleset, first, second, fights, seed).values(), Tally())


def trained(ruleset: str, fights: int, seed: int) -> None:
    played = tallies(ruleset, "trained", "tactician", fights, seed)
    for name, tally in sorted(played.items(), key=lambda item: item[1].overall):
        print(f"  {name:20} {tally.overall}")
    for kind, generated in (("generated", True), ("written", False)):
        part = sum((tally for name, tally in played.items() if name.startswith("generated") == generated), Tally())
        print(f"{kind}: {part.overall} in {2 * part.pairs:,} fights")
    whole = sum(played.values(), Tally())
    print(f"{Match.of(('trained', 'tactician'), whole)}, with {whole.uses[0].sum():,} moves, all legal")
    mirror = tallies(ruleset, "trained", "trained", fights // 2, seed)
    # Between equal agents the two fights of a pair are identical, so pairs are counted.
    whole, most = sum(mirror.values(), Tally()), max(mirror, key=lambda name: mirror[name].draws)
    print(f"self-play: {whole.draws:.2%} of {whole.pairs:,} fights drawn; most in {most}, {mirror[most].draws:.1%}")


def equally_slow_search(ruleset: str, seed: int) -> str:
    """`search`, with the budget at which its mean time for a move equals `expert`'s."""
    allowed, taken = (mean(move_times(held_out(ruleset), name, 12, seed)) for name in ("expert", "search:300"))
    return f"search:{round(300 * allowed / taken)}"


def main(ruleset: str, parts: Names = None, fights: int = 2000, slow_fights: int = 30, seed: int = 0) -> None:
    """The parts are `trained` and `expert` against `tactician`, and `search`, which is `expert` against that.

    Each encounter gets --fights, or --slow-fights where `expert` plays.
    """
    for part in parts or ("trained", "expert", "search"):
        if part == "trained":
            trained(ruleset, fights, seed)
        elif part in ("expert", "search"):
            rival = "tactician" if part == "expert" else equally_slow_search(ruleset, seed)
            print(Match.of(("expert", rival), total(ruleset, "expert", rival, slow_fights, seed)))
        else:
            raise typer.BadParameter(f"There is no part {part!r}. Choose from: trained, expert, search.")


if __name__ == "__main__":
    typer.run(main)
