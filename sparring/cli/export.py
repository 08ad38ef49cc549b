"""`sparring export`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sparring.cli.options import JsonOption, SeedOption, check_writable
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import RULESETS
from sparring.terminal.text import say

if TYPE_CHECKING:
    from sparring.agents.neural.onnx_agent import PolicyAgent

MAX_DECISIONS = 10_000


def command(
    agent: Annotated[str, typer.Argument(help="`trained`, an .onnx policy, or the folder of a training run.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    ruleset: Annotated[
        str | None, typer.Option(help="Which ruleset's policy. A file or a run knows its own.", show_default=False)
    ] = None,
    decisions: Annotated[int, typer.Option(min=1, max=MAX_DECISIONS, help="How many test vectors to write.")] = 1000,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Write a policy file with its manifest and test vectors, for use in another language.

    Example: sparring export trained --ruleset exalted --out exalted-policy
    """
    from sparring.agents.neural.exporting import MANIFEST, POLICY, VECTORS, exported
    from sparring.envs.encounters.io.files import write_atomically

    for name in (POLICY, VECTORS, MANIFEST):
        check_writable(out / name, force)
    files = exported(_policy(agent, ruleset), decisions, seed)
    for name, content in files.items():
        write_atomically(out / name, content)
    if as_json:
        print(files[MANIFEST].decode(), end="")
    else:
        say(*(f"Wrote {out / name} ({len(content):,} bytes)" for name, content in files.items()))


def _policy(name: str, ruleset: str | None) -> "PolicyAgent":
    from sparring.agents.neural.onnx_agent import PolicyAgent
    from sparring.agents.neural.pretrained import shipped_policy
    from sparring.agents.registry import is_policy
    from sparring.envs.core.ruleset import get_ruleset

    rules = None if ruleset is None else get_ruleset(ruleset)
    if name.startswith("trained:") or name.partition(":")[0] == "expert":
        raise SparringError(f"{name!r} is more than a network, so no policy file holds it. Export `trained`.")
    if name == "trained":
        if rules is None:
            raise SparringError(f"Say which policy of {name!r} to export: add --ruleset {' or '.join(RULESETS)}.")
        name = str(shipped_policy(rules))
    if not is_policy(name):
        if not os.path.isdir(name):  # noqa: PTH112  Path's own methods raise on an overlong name.
            raise SparringError(f"{name!r} is no policy. Name `trained`, an .onnx file, or a training run's folder.")
        name = str(Path(name, "policy.onnx"))
    policy = PolicyAgent(name)
    if rules:
        policy.compiled(rules)  # Refuses a policy for another ruleset.
    return policy
