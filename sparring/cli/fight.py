"""`sparring fight`."""

from dataclasses import asdict
from typing import Annotated

import typer

from sparring.cli.options import EncounterArgument, JsonOption, print_json


def command(
    encounter: EncounterArgument,
    first: Annotated[str, typer.Argument(metavar="A", help="The agent that plays the first side.")] = "tactician",
    second: Annotated[str, typer.Argument(metavar="B", help="The agent that plays the second side.")] = "tactician",
    seed: Annotated[int | None, typer.Option(min=0, max=2**62, help="Repeat a fight. By default, a new one.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Narrate one fight, roll by roll.

    Example: sparring fight exalted/skirmish tactician greedy --seed 1
    """
    import secrets

    from sparring.agents.registry import agent
    from sparring.envs.core.battle import Battle, innards
    from sparring.envs.core.encounter import is_generator, load_encounter
    from sparring.envs.core.narration import indented

    # With no seed given, a saved fight goes on with its own dice.
    saved_dice = seed is None and not is_generator(encounter) and load_encounter(encounter).spec.random_state
    seed = seed if seed is not None else 0 if saved_dice else secrets.randbelow(1_000_000)
    agents = agent(first, seed), agent(second, seed + 1)
    battle = Battle(encounter, None if saved_dice else seed)
    start, events, moves = str(battle), list(battle.opening), []
    while decision := battle.decision:
        move = agents[decision.side].choose(battle)
        moves.append(move.id)
        events += battle.play(move)
    if as_json:
        result = {"winner": battle.winner, "rounds": battle.round, "moves": moves, "events": list(map(asdict, events))}
        print_json({"encounter": encounter, "agents": [first, second], "seed": seed, **result})
        return
    sides = innards(battle)[0].side_names
    dice = "saved dice" if saved_dice else f"seed {seed}"
    print(f"{encounter}, {dice}: {first} plays {sides[0]}, {second} plays {sides[1]}\n")
    print(start.partition("\n")[2], "", *map(indented, events), "", str(battle).partition("\n")[2], sep="\n")
