"""Plays the same fights in Python and under Node, and measures a web export's size, speed and memory."""

import gzip
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import typer

import sparring
from benchmarks.common import SPARRING
from sparring.agents.neural.onnx_agent import view_of
from sparring.agents.neural.pretrained import shipped_policy
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.core.ruleset import get_ruleset

SCRIPT = Path(__file__).with_name("parity.mjs")


def in_python(ruleset: str, name: str, seed: int, agent: str) -> dict[str, Any]:
    battle, npc = sparring.Battle(f"{ruleset}/{name}", seed), sparring.agent(agent, seed)
    moves, events = [], [event.text for event in battle.opening]
    while battle.decision:
        moves.append(npc.choose(battle).id)
        events += [event.text for event in battle.play(moves[-1])]
    return {"moves": moves, "events": events, "winner": battle.winner}


def explained(ruleset: str, name: str, seed: int, ours: list[str], theirs: list[str]) -> str:
    """Where two fights part, and how near the network holds the two moves to be."""
    battle = sparring.Battle(f"{ruleset}/{name}", seed)
    for first, second in zip(ours, theirs, strict=False):
        if first != second:
            rules = get_ruleset(ruleset)
            policy: Any = sparring.agent(shipped_policy(rules))
            [chances], _ = policy.evaluate(rules, *view_of(battle))
            logits = np.log([chances[action_for(battle, move, len(battle.fighters()))] for move in (first, second)])
            return f"{first} or {second}, whose logits are {abs(logits[0] - logits[1]):.1e} apart"
        battle.play(first)
    return "the same moves, with other events"


def main(ruleset: str, fights: int = 1000, agent: str = "trained", memory_fights: int = 10_000) -> None:
    """The fights go round the ruleset's shipped encounters, with the seeds from 0 up."""
    sources = list(shipped_encounters([ruleset]))
    starts = [(sources[seed % len(sources)].partition("/")[2], seed) for seed in range(fights)]
    with TemporaryDirectory() as folder:
        subprocess.run(
            [*SPARRING, "export", "trained", "--web", *sources, "--out", folder], check=True, stdout=subprocess.DEVNULL
        )
        size = sum(len(gzip.compress(path.read_bytes())) for path in Path(folder).rglob("*") if path.is_file())
        job = json.dumps({"folder": folder, "starts": starts, "agent": agent, "memoryFights": memory_fights})
        node = subprocess.run(["node", "--expose-gc", SCRIPT], input=job, text=True, stdout=subprocess.PIPE, check=True)
    answer, same, moves = json.loads(node.stdout), 0, 0
    for (name, seed), theirs in zip(starts, answer["fights"], strict=True):
        ours = in_python(ruleset, name, seed, agent)
        same, moves = same + (ours == theirs), moves + len(ours["moves"])
        if ours != theirs:
            print(f"{name}, seed {seed}: {explained(ruleset, name, seed, ours['moves'], theirs['moves'])}")
    print(f"{same:,} of {fights:,} fights have the same moves, events and winner. Python's have {moves:,} moves.")
    print(f"{size / 1e6:.2f} MB gzipped, with {len(sources)} encounters. Ready in {answer['loadMs']:.0f} ms.")
    print(f"A move of {agent} takes {answer['chooseMs']:.3f} ms to choose, and {answer['playMs']:.3f} ms to play.")
    before, after = (f"{each / 1e6:.1f} MB" for each in answer["memory"])
    print(f"The heap and the module's memory: {before} before {memory_fights:,} more fights, and {after} after.")


if __name__ == "__main__":
    typer.run(main)
