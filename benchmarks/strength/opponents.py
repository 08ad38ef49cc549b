"""How one agent scores against another on the held-out fights, and on the shipped ones."""

from collections.abc import Mapping
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

import sparring
from benchmarks.common import held_out
from benchmarks.speed.moves import move_times
from sparring.agents.arena.matches import Match, pairs_for, play_chunk, split_pairs
from sparring.agents.arena.tally import Tally
from sparring.agents.arena.workers import threads
from sparring.agents.stopping import Stop
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.jit.cores import local_cores

Name = Annotated[str, typer.Argument()]
FIGHTS, SLOW_FIGHTS = 2000, 30


def held_out_by_name(ruleset: str, folder: str = "") -> dict[str, Path]:
    return {path.stem: path for path in held_out(ruleset, folder)}


def tallies(encounters: Mapping[str, Path], first: str, second: str, fights: int, seed: int) -> dict[str, Tally]:
    """So many fights of each encounter. A match raises if a move is illegal."""
    pools, stop = [Pool(path) for path in encounters.values()], Stop()

    def play(number: int) -> Tally:
        chunks = split_pairs(0, pairs_for(fights), compiled=False)  # Right for either kind of agent.
        return sum(
            (play_chunk(pools[number], [first, second], 100 * seed + number, each, stop) for each in chunks), Tally()
        )

    with threads(local_cores(), stop) as executor:
        return dict(zip(encounters, executor.map(play, range(len(pools))), strict=True))


def total(ruleset: str, first: str, second: str, fights: int, seed: int) -> Tally:
    return sum(tallies(held_out_by_name(ruleset), first, second, fights, seed).values(), Tally())


def equally_slow_search(ruleset: str, agent: str, seed: int) -> str:
    """`search`, with the budget at which its mean time for a move equals the agent's."""
    allowed, taken = (mean(move_times(held_out(ruleset), name, 12, seed)) for name in (agent, "search:300"))
    return f"search:{max(round(300 * allowed / taken), 1)}"


def kind_of(name: str) -> str:
    return "shipped" if "/" in name else "generated" if name.startswith("generated") else "written"


def print_scores(played: Mapping[str, Tally], agent: str, rival: str) -> None:
    ranked = sorted(played, key=lambda name: played[name].overall)
    for name in ranked:
        print(f"  {name:28} {played[name].overall}, {played[name].draws:.1%} drawn")
    for kind in sorted(set(map(kind_of, played))):
        part = sum((tally for name, tally in played.items() if kind_of(name) == kind), Tally())
        print(f"{kind}: {part.overall} in {2 * part.pairs:,} fights")
    whole = sum((tally for name, tally in played.items() if kind_of(name) != "shipped"), Tally())
    print(f"held out: {Match.of((agent, rival), whole)}, {whole.draws:.2%} drawn")
    print(f"its {whole.uses[0].sum():,} moves there were all legal")
    print(f"worst: {ranked[0]}, {played[ranked[0]].overall} in {2 * played[ranked[0]].pairs:,} fights")


def main(
    ruleset: str,
    agent: Name = "trained",
    rival: Name = "tactician",
    shipped: bool = False,
    fights: int | None = None,
    seed: int = 0,
    folder: str = "",
) -> None:
    """Each agent is a name or an .onnx file. The rival `search` gets the budget that makes it as slow as the agent.

    Each encounter gets --fights: 2,000, or 30 if either agent simulates. --shipped adds the shipped encounters.
    --folder solars plays that set of held-out fights in place of the usual one.
    An agent against itself shows its draws, but then the two fights of a pair are the same fight.
    """
    encounters = held_out_by_name(ruleset, folder)
    if not encounters:
        raise typer.BadParameter(f"There are no held-out fights for {ruleset!r}.")
    if shipped:
        encounters |= shipped_encounters([ruleset])
    if rival == "search":
        rival = equally_slow_search(ruleset, agent, seed)
    if fights is None:
        slow = any(getattr(sparring.agent(name), "simulations", 0) for name in (agent, rival))
        fights = SLOW_FIGHTS if slow else FIGHTS
    print_scores(tallies(encounters, agent, rival, fights, seed), agent, rival)


if __name__ == "__main__":
    typer.run(main)
