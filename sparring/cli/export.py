"""`sparring export`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sparring.cli.options import JsonOption, SeedOption, check_writable, print_json
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import RULESETS
from sparring.terminal.text import say

if TYPE_CHECKING:
    from sparring.agents.neural.onnx_agent import PolicyAgent
    from sparring.envs.core.ruleset import Ruleset
    from sparring.envs.encounters.encounter import Encounter

MAX_DECISIONS = 10_000


def command(
    agent: Annotated[str, typer.Argument(help="`trained`, an .onnx policy, or the folder of a training run.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    encounters: Annotated[
        list[str] | None, typer.Argument(metavar="[ENCOUNTER]...", help="With --web: shipped names, or your own files.")
    ] = None,
    web: Annotated[
        bool,
        typer.Option(
            "--web", help="Write the rules too, for JavaScript. AGENT may have a level or style, or be `expert`."
        ),
    ] = False,
    ruleset: Annotated[
        str | None, typer.Option(help="Which ruleset's policy. A file or a run knows its own.", show_default=False)
    ] = None,
    decisions: Annotated[int, typer.Option(min=1, max=MAX_DECISIONS, help="How many test vectors to write.")] = 1000,
    float_mask: Annotated[
        bool,
        typer.Option(
            "--float-mask", help="Have the policy take its mask as floats, for runtimes that feed nothing else."
        ),
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Write an opponent for use without Python: a policy file with test vectors, or with --web a whole game.

    Example: sparring export trained --web exalted/skirmish --out opponents
    """
    from sparring.envs.encounters.io.files import write_atomically

    if web != bool(encounters):
        raise SparringError("--web and the encounters go together, as in: sparring export trained --web fight.yaml.")
    if web and float_mask:
        raise SparringError("--float-mask is for a policy file. A web export has none: leave it out.")
    if encounters:
        files = _web_files(agent, encounters, ruleset, out, force, seed)
    else:
        from sparring.agents.neural.exporting import MANIFEST, POLICY, VECTORS, exported

        for name in (POLICY, VECTORS, MANIFEST):
            check_writable(out / name, force)
        files = exported(_policy(agent, ruleset), decisions, seed, float_mask)
    for name, content in files.items():
        write_atomically(out / name, content)
    if not as_json:
        say(*(f"Wrote {out / name} ({len(content):,} bytes)" for name, content in files.items() if "/" not in name))
    elif web:
        print_json({"files": {name: len(content) for name, content in files.items()}})
    else:
        print(files[MANIFEST].decode(), end="")


def _web_files(
    agent: str, sources: list[str], ruleset: str | None, out: Path, force: bool, seed: int
) -> dict[str, bytes]:
    from sparring.envs.battle.sources import load_encounter
    from sparring.export import package

    rulesets: dict[Ruleset, dict[str, Encounter]] = {}
    for source in dict.fromkeys(sources):
        encounter, stem = load_encounter(source, seed), Path(source).stem
        if ruleset not in (None, encounter.ruleset.name):
            raise SparringError(f"{source}: is a fight of {encounter.ruleset.name}. Leave --ruleset out.")
        if stem in rulesets.setdefault(encounter.ruleset, {}):
            raise SparringError(f"{source}: another encounter is also called '{stem}'. Rename one file.")
        package.check_exportable(encounter.ruleset)
        rulesets[encounter.ruleset][stem] = encounter
    default, path = _agent_and_network(agent)
    weights = {each: package.weights_for(each, path) for each in rulesets}
    files = package.runtime_files()
    if package.belongs_to_another(out / package.NPM_PACKAGE):
        del files[package.NPM_PACKAGE]
    for name in (*files, package.MANIFEST, *(name for each in rulesets for name in package.ruleset_files(each))):
        check_writable(out / name, force)
    return files | package.compiled_files(default, weights, rulesets)


def _agent_and_network(name: str) -> tuple[str, Path | None]:
    """The built-in that a web export plays by default, and the policy file behind it if that is not the shipped one."""
    from sparring.agents.registry import agent

    stem, _, option = name.partition(":")
    if stem == "expert" and option.lower().endswith(".onnx"):
        return stem, Path(option)
    if stem in ("trained", "expert"):
        return agent(name).name, None
    return "trained", _policy_path(name)


def _policy_path(name: str) -> Path:
    from sparring.agents.registry import is_policy

    if is_policy(name):
        return Path(name)
    if not os.path.isdir(name):  # noqa: PTH112  Path's own methods raise on an overlong name.
        raise SparringError(f"{name!r} is no policy. Name `trained`, an .onnx file, or a training run's folder.")
    return Path(name, "policy.onnx")


def _policy(name: str, ruleset: str | None) -> "PolicyAgent":
    from sparring.agents.neural.onnx_agent import PolicyAgent
    from sparring.agents.neural.pretrained import shipped_policy
    from sparring.envs.core.ruleset import get_ruleset

    rules = None if ruleset is None else get_ruleset(ruleset)
    if name.startswith("trained:") or name.partition(":")[0] == "expert":
        raise SparringError(
            f"{name!r} is more than a network, so no policy file holds it. Export `trained`, or add --web."
        )
    if name == "trained":
        if rules is None:
            raise SparringError(f"Say which policy of {name!r} to export: add --ruleset {' or '.join(RULESETS)}.")
        name = str(shipped_policy(rules))
    policy = PolicyAgent(_policy_path(name))
    if rules:
        policy.compiled(rules)  # Refuses a policy for another ruleset.
    return policy
