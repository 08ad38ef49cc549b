"""`sparring fight`."""

import sys
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

import typer

from sparring.cli.options import (
    EncounterArgument,
    FightSeedOption,
    ForceOption,
    JsonOption,
    ReplayOption,
    check_writable,
    print_json,
)
from sparring.terminal.text import plain, say

_DEFAULT = "By default, tactician, if the ruleset has it."


def command(
    encounter: EncounterArgument,
    first: Annotated[str | None, typer.Argument(metavar="[A]", help=f"Who plays the first side. {_DEFAULT}")] = None,
    second: Annotated[str | None, typer.Argument(metavar="[B]", help=f"Who plays the second side. {_DEFAULT}")] = None,
    seed: FightSeedOption = None,
    replay: ReplayOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Narrate one fight, roll by roll.

    Example: sparring fight exalted/skirmish tactician greedy --seed 1
    """
    if replay:
        check_writable(replay, force)

    import secrets

    from sparring.agents.defaults import default_agent
    from sparring.agents.registry import agent
    from sparring.envs.battle.battle import Battle
    from sparring.envs.battle.narration import indented
    from sparring.envs.battle.recording import Recorder
    from sparring.envs.battle.replay import replay_writer
    from sparring.envs.battle.sources import is_generator, load_encounter
    from sparring.terminal.compiling import compile_for

    # With no seed given, a saved fight goes on with its own dice.
    saved_dice = seed is None and not is_generator(encounter) and load_encounter(encounter).spec.random_state
    seed = seed if seed is not None else 0 if saved_dice else secrets.randbelow(1_000_000)
    loaded = load_encounter(encounter, seed)
    first, second = (name or default_agent("tactician", loaded.ruleset) for name in (first, second))
    agents = agent(first, seed), agent(second, seed + 1)
    compile_for("fight", [loaded.ruleset], [first, second], narrated=True)
    battle = Battle(loaded, None if saved_dice else seed)
    start, events, moves = str(battle), list(battle.opening), []
    with replay_writer(replay, encounter, (first, second)) if replay else nullcontext() as write:
        recorder = write and Recorder(battle, write)
        while decision := battle.decision:
            move = agents[decision.side].choose(battle)
            moves.append(move.id)
            events += (happened := battle.play(move))
            if recorder:
                recorder.add(move, happened)
    if replay:
        print(plain(f"Wrote {replay}"), file=sys.stderr)
    if as_json:
        result = {"winner": battle.winner, "rounds": battle.round, "moves": moves, "events": list(map(asdict, events))}
        print_json({"encounter": encounter, "agents": [first, second], "seed": seed, **result})
        return
    sides = loaded.side_names
    dice = "saved dice" if saved_dice else f"seed {seed}"
    say(f"{encounter}, {dice}: {first} plays {sides[0]}, {second} plays {sides[1]}\n")
    say(start.partition("\n")[2], "", *map(indented, events), "", str(battle).partition("\n")[2])
