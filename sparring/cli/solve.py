"""`sparring solve`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from sparring.cli.options import EncounterArgument, JsonOption, SeedOption, print_json

RARE = 0.005
"""Plays a fight, or points, below which nothing is printed."""


def command(
    encounter: EncounterArgument,
    agent: Annotated[
        list[str] | None, typer.Option(help="Find what this agent loses to a best response. May be repeated.")
    ] = None,
    ablate: Annotated[
        list[str] | None, typer.Option(help="Find what a side loses without this verb, or these: a,b. May be repeated.")
    ] = None,
    clamp: Annotated[int, typer.Option(help="The bound on what the rules leave unbounded, such as Initiative.")] = 20,
    max_states: Annotated[int, typer.Option(help="Refuse a fight with more states than this.")] = 1_000_000,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Solve a small duel exactly, and judge agents against its optimal play.

    Example: sparring solve exalted/solvable_clash --agent tactician --agent greedy --ablate clash
    """
    from sparring.agents import registry
    from sparring.agents.solver.exploitability import refuse_search
    from sparring.agents.solver.solution import solve
    from sparring.envs.battle.battle import Battle
    from sparring.envs.battle.sources import is_generator, load_encounter
    from sparring.envs.encounters.encounter import banned_verbs
    from sparring.terminal.compiling import compile_for

    # Check the options first, since solving is slow.
    loaded = load_encounter(encounter)
    agents = [registry.agent(name, seed) for name in agent or ()]
    ablations = {words: [word.strip() for word in words.split(",")] for words in ablate or ()}
    for each in agents:
        refuse_search(each)
    for words in ablations.values():
        banned_verbs(words, loaded.ruleset, "--ablate")

    compile_for("solve", [loaded.ruleset], agent or (), narrated=True, simulated=True)
    solution = solve(encounter if is_generator(encounter) else loaded, clamp=clamp, max_states=max_states)
    battle = Battle(loaded, seed)
    report = {
        "encounter": encounter,
        "sides": loaded.side_names,
        "value": solution.value,
        "states": solution.states,
        "max_rounds": loaded.spec.rules.max_rounds,
        "draw_chance": solution.draw_chance,
        "clamped": solution.clamped,
        "clamp_chance": solution.clamp_chance,
        "dropped": solution.dropped,
        "play": solution.play(),
        "opening": battle.decision and {"fighter": battle.decision.fighter, "moves": solution.move_values(battle)},
        "losses": [asdict(solution.loss(each, seed)) for each in agents],
        "worth": {name: solution.worth(*words) for name, words in ablations.items()},
    }
    if as_json:
        print_json(report)
    else:
        print(*_lines(report, seed), sep="\n")


def _lines(report: dict[str, Any], seed: int) -> list[str]:
    sides, value = report["sides"], report["value"]

    def by_side(points: tuple[float, float]) -> str:
        return f"{points[0]:.2f} as {sides[0]}, {points[1]:.2f} as {sides[1]}"

    clamp = f"{report['clamped']}. Optimal play reaches that in {report['clamp_chance']:.3%} of fights"
    lines = [
        f"{report['encounter']}: {report['states']:,} states",
        f"Value     {sides[0]} {value:.2%}, {sides[1]} {1 - value:.2%}",
        f"Draws     {report['draw_chance']:.3%} of fights, with the cap at round {report['max_rounds']}",
        f"Clamped   {clamp if report['clamped'] else 'nothing'}",
        f"Dropped   {report['dropped']}",
        "\nOptimal play, in choices a fight",
    ]
    for side, uses in zip(sides, report["play"], strict=True):
        lines.append(f"  {side}: {', '.join(f'{verb} {n:.2f}' for verb, n in uses.items() if n >= RARE) or 'none'}")
    if opening := report["opening"]:
        lines.append(f"\nThe first decision with seed {seed}: the score of {opening['fighter']} after each move")
        lines += [f"  {score:7.2%}  {move}" for move, score in opening["moves"].items()]
    if report["losses"]:
        lines.append("\nWin-rate points lost to a best response")
    for loss in report["losses"]:
        notes = f"; clamped in {loss['clamp_chance']:.3%}" if report["clamped"] else ""
        notes += "; its odds were sampled" if loss["sampled"] else ""
        lines.append(f"  {loss['agent']}: {loss['points']:.2f} ({by_side(loss['sides'])}{notes})")
        dear = [mistake for mistake in loss["mistakes"] if mistake["points"] >= RARE]
        lines += [f"    {each['points']:5.2f}  {each['played']}, where {each['better']} is best" for each in dear]
    if report["worth"]:
        lines.append("\nWin-rate points lost by a side that may not use")
        lines += [f"  {words}: {by_side(points)}" for words, points in report["worth"].items()]
    return lines
