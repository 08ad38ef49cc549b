"""Prints the census of some agents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

import typer

import sparring
from benchmarks.common import Names, print_header, print_row
from benchmarks.strength.blunders import exalted, momentum
from benchmarks.strength.blunders.census import Census, fight
from sparring.envs.battle.sources import shipped_encounters

RULESETS = {"exalted": exalted, "momentum": momentum}


def take_census(ruleset: str, encounters: Sequence[str], name: str, rival: str | None, seeds: range) -> Census:
    census = Census(RULESETS[ruleset].DETECTORS)
    for encounter in encounters:
        for seed in seeds:
            battle, sides = sparring.Battle(encounter, seed), [seed % 2] if rival else [0, 1]
            if battle.ruleset != ruleset:
                raise typer.BadParameter(f"{encounter} is a fight of {battle.ruleset}, not of {ruleset}.")
            agents = [sparring.agent(rival if rival and side not in sides else name, seed) for side in (0, 1)]
            census.add(f"{Path(encounter).stem} {seed}", fight(battle, agents), battle, sides)
    return census


def blunders(census: Census, kind: str) -> str:
    labels = census.blunders[kind]
    counts = f"{100 * len(labels) / census.fights:.1f} ({len(labels):,} of {census.chances[kind]:,}"
    return f"{counts}; most in {Counter(labels).most_common(1)[0][0]})" if labels else f"{counts})"


def finishes(census: Census) -> str:
    if not census.finishes:
        return "none was won early"
    (longest, label), every = max(census.finishes), [finish for finish, _ in census.finishes]
    rounds, usual = mean(each.rounds for each in every), mean(each.tactician_rounds for each in every)
    unwon = sum(not each.won for each in every)
    return f"{rounds:.1f} ({usual:.1f}) in {len(every):,} fights; {longest.rounds} in {label}; {unwon} not won"


def tactics(census: Census, names: Mapping[str, str]) -> str:
    uses = Counter[str]()
    for verb, name in names.items():
        uses[name] += census.played[verb]
    counts = ", ".join(f"{name} {count:,}" for name, count in (+uses).most_common())
    never_legal = sorted(set(uses) - {names[verb] for verb in census.offered if verb in names})
    text = f"{len(+uses)} of {len(uses)}" + (f": {counts}" if counts else "")
    return f"{text}; never legal: {', '.join(never_legal)}" if never_legal else text


def main(
    ruleset: str,
    encounters: Names = None,
    agent: list[str] | None = None,
    rival: str | None = None,
    fights: int = typer.Option(20, min=1),
    seed: int = 0,
) -> None:
    """Each --agent plays so many fights of each encounter, by default the shipped ones, with the seeds from --seed up.

    It plays both sides, and both are counted. Against a --rival, it plays side 0 on even seeds and side 1 on odd ones.
    """
    if ruleset not in RULESETS:
        raise typer.BadParameter(f"There is no census for {ruleset!r}. Choose from: {', '.join(RULESETS)}.")
    names, sources = agent or ["trained", "tactician"], encounters or list(shipped_encounters([ruleset]))
    censuses = [take_census(ruleset, sources, name, rival, range(seed, seed + fights)) for name in names]
    print(f"In {censuses[0].fights:,} fights each. A fight is named by its encounter and its seed.\n")
    print_header("in 100 fights (blunders of chances)", *names)
    for kind in RULESETS[ruleset].DETECTORS:
        print_row(kind, *(blunders(census, kind) for census in censuses))
    print_row("rounds to end a won fight (`tactician`'s from there); the most", *map(finishes, censuses))
    for family, verbs in RULESETS[ruleset].TACTICS.items():
        print_row(f"{family} used", *(tactics(census, verbs) for census in censuses))


if __name__ == "__main__":
    typer.run(main)
