"""`sparring advise`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sparring.cli.options import JsonOption, print_json
from sparring.envs.core.errors import SparringError
from sparring.terminal.text import say

if TYPE_CHECKING:
    from sparring.agents.advice.advice import Advice
    from sparring.envs.battle.battle import Battle

_ASKS = {"turn": "has the turn", "reaction": "may react", "choice": "has a choice"}
_INDENT = " " * 5


def command(
    state: Annotated[
        str, typer.Argument(help="A saved fight or an encounter: a YAML or JSON file, or a shipped name.")
    ],
    agent: Annotated[str, typer.Option(help="Whose advice: expert, expert:N, expert:FILE.onnx or trained.")] = "expert",
    top: Annotated[int | None, typer.Option(min=1, help="Show only so many moves. By default, all.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**62, help="For what the state leaves to chance. By default, its dice or 0."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the legal moves of a fight's next decision, each with its win chance and a reason.

    Example: sparring advise exalted/skirmish --top 5
    """
    from sparring.agents import registry
    from sparring.envs.battle.battle import Battle
    from sparring.envs.battle.sources import load_encounter
    from sparring.terminal.compiling import compile_for

    encounter = load_encounter(state, seed or 0)
    adviser: Any = registry.agent(agent, seed or 0)
    if not hasattr(adviser, "advise"):
        raise SparringError(f"--agent: {agent!r} gives no advice. Use expert, expert:FILE.onnx or trained.")
    compile_for("advise", [encounter.ruleset], ["expert"], narrated=True)
    battle = Battle(encounter, seed if encounter.spec.random_state else seed or 0)
    if not battle.decision:
        result = "It is a draw" if battle.winner is None else f"Victory went to {encounter.side_names[battle.winner]}"
        raise SparringError(f"{state}: the fight is over, so there is no move to advise. {result}.")
    ranked = adviser.advise(battle)
    if as_json:
        decision, advice = asdict(battle.decision), [asdict(each) for each in ranked[:top]]
        print_json({"state": state, "agent": agent, "decision": decision, "advice": advice})
    else:
        say(*_situation(battle), "", *_ranking(ranked, top))


def _situation(battle: "Battle") -> list[str]:
    """What the state left to be rolled, how everyone stands, and who decides what."""
    scene, decision = battle.scene(), battle.decision
    assert decision
    rolled = [event.text for event in battle.opening if event.kind not in ("round", "turn")]
    asked = f"{battle.fighter(decision.fighter).name} {_ASKS[decision.kind]}."
    pending = [scene["attack"]["text"]] if scene["attack"] else []
    chances = f"The win chances are for {scene['sides'][decision.side]}, and a draw counts half."
    return [*rolled, *([""] if rolled else []), str(battle), "", *pending, f"{asked} {chances}"]


def _ranking(ranked: list["Advice"], top: int | None) -> list[str]:
    import shutil
    import sys
    import textwrap

    shown, columns = ranked[:top], shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    lines, width = [], max(len(each.move.id) for each in shown)
    for rank, each in enumerate(shown, 1):
        chance = f"{each.win_chance:6.1%} +/- {100 * each.uncertainty:4.1f}"
        lines.append(f"{rank:3}. {each.move.id:{width}}  {chance}  {each.move.text}")
        lines += textwrap.wrap(each.reason, max(columns, 40), initial_indent=_INDENT, subsequent_indent=_INDENT)
    if len(shown) < len(ranked):
        lines.append(f"{_INDENT}... and {len(ranked) - len(shown)} more.")
    return lines
