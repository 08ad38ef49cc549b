"""`sparring bench`."""

from typing import Annotated, Any

import typer

from sparring.cli.options import JsonOption, SeedOption, print_json
from sparring.envs.core.errors import SparringError, suggest
from sparring.envs.core.registry import RULESETS

LABELS = {
    "backgammon": ("OpenSpiel backgammon", "steps"),
    "cartpole": ("CartPole-v1", "steps"),
    "vector_env": ("vector env", "steps"),
    "vector_env_threads": ("vector env, 2 threads", "steps"),
    "vector_env_reward": ("vector env, reward=", "steps"),
    "single_env": ("single env", "steps"),
    "scripted_fights": ("scripted duels", "fights"),
}


def command(
    ruleset: Annotated[
        str | None, typer.Argument(help="Measure only this ruleset. By default, all that have a tactician.")
    ] = None,
    seconds: Annotated[float, typer.Option(help="The CPU time for each measure, up to 60.")] = 1.0,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Measure the simulator's speed, beside baselines from the same run.

    Example: sparring bench exalted --seconds 2
    """
    if ruleset not in (None, *RULESETS):
        raise SparringError(f"There is no ruleset {ruleset!r}. {suggest(ruleset, RULESETS)}")
    if not 0 < seconds <= 60:
        raise SparringError(f"--seconds should be above 0 and at most 60, not {seconds:g}.")
    from sparring.agents.defaults import can_play
    from sparring.bench import measure
    from sparring.envs.core.ruleset import get_ruleset

    rulesets = [ruleset] if ruleset else [name for name in RULESETS if can_play("tactician", get_ruleset(name))]
    results = measure(rulesets, seconds, seed)
    if as_json:
        print_json(results)
    else:
        _print(results)
    if results["baselines"]["backgammon"] is None:
        typer.echo('For the ratios to backgammon, install OpenSpiel: pip install ".[bench]" from a clone.', err=True)


def _print(results: dict[str, Any]) -> None:
    print("Baselines")
    for name, rate in results["baselines"].items():
        if rate:
            print(_line(name, rate))
    for ruleset, report in results["rulesets"].items():
        print(f"\n{ruleset}/duel, against tactician")
        decision = report["decision"]
        for name, result in report.items():
            if name in LABELS:
                print(_line(name, result["rate"]) + _comparison(result))
        times = ", ".join(f"{time:.2f} with {fighters}" for fighters, time in decision["microseconds"].items())
        print(f"  microseconds a decision: {times} fighters")
        print(f"  growth from 2 to 24 fighters: {decision['growth']:.1f}x")


def _line(name: str, rate: float) -> str:
    label, unit = LABELS[name]
    return f"  {label:22}{rate:12,.0f} {unit}/s"


def _comparison(result: dict[str, Any]) -> str:
    return "" if result["ratio"] is None else f"\t{result['ratio']:6.2f}x {LABELS[result['baseline']][0]}"
