"""Rewrites the files that are derived from the code. Read the diff before you commit it.

python -m tests.regenerate           the schema, the golden transcripts, the envs' new versions, the generated docs
python -m tests.regenerate golden    only those named
"""

import json
import sys

import typer

from sparring import Battle, agent
from sparring.cli import app
from sparring.envs.battle.narration import indented
from sparring.envs.core.registry import env_versions
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.core.versions import NAME_LISTS
from sparring.envs.encounters.io.files import write_atomically
from sparring.envs.encounters.schema import SCHEMA_PATH, encounter_schema
from tests.support.fights import ROOT, RULESETS


def schema():
    return {SCHEMA_PATH: json.dumps(encounter_schema(RULESETS), indent=2) + "\n"}


def transcript(encounter, first, second):
    battle, agents = Battle(encounter, seed=1), (agent(first, seed=1), agent(second, seed=2))
    lines = [f"{encounter}: {first} against {second}", *map(indented, battle.opening)]
    while decision := battle.decision:
        move = agents[decision.side].choose(battle)
        lines += [f"  > {decision.fighter}: {move.id}", *map(indented, battle.play(move))]
    return "\n".join([*lines, "", str(battle), ""])


def golden():
    """The duel shows the scripts; the skirmish has a random side, which reaches odder rules."""
    fights = {"duel": ("tactician", "greedy"), "skirmish": ("tactician", "random")}
    return {
        ROOT / "tests" / "golden" / f"{ruleset}-{name}.txt": transcript(f"{ruleset}/{name}", *agents)
        for ruleset in RULESETS
        for name, agents in fights.items()
    }


def names_of(ruleset):
    return {kind: list(getattr(get_ruleset(ruleset), kind)) for kind in NAME_LISTS}


def spaces():
    """A new version of each env whose names have changed. Until it is released, delete it and make it again."""
    files = {}
    for ruleset in RULESETS:
        version, path = max(env_versions(ruleset).items())
        if json.loads(path.read_text()) != names_of(ruleset):
            files[path.with_stem(f"v{version + 1}")] = json.dumps(names_of(ruleset), indent=1) + "\n"
    return files


VERBS_PAGE = """\
# Verbs

The verbs that a [policy](policy-file.md) scores, in today's order. `python -m tests.regenerate` writes this page.
The rules behind each are on the pages for [Exalted](exalted.md#moves) and [Momentum](momentum.md#the-rules).

A verb with a TARGET takes that fighter's slot, and its move's id ends in `:` and the fighter's id. Any other takes
slot 0. Where a verb has an ITEM, its number counts the decider's weapons, Charms or spells, or the map's objects,
from 1 in the order of the encounter file. A move's id has the item's name instead: `weapon+2` may be `weapon+axe`.
"""


def verbs():
    lines = [VERBS_PAGE]
    for ruleset in RULESETS:
        rows = [
            f"| {verb.value} | `{verb.id}` | {verb.text.format(target='TARGET', item='ITEM')} |"
            for verb in get_ruleset(ruleset).verb_list
        ]
        lines += [f"## {ruleset.title()}\n", "| index | verb | meaning |", "|---|---|---|", *rows, ""]
    return {ROOT / "docs" / "policy-verbs.md": "\n".join(lines)}


COMMANDS_PAGE = """\
# Commands

Every command of `sparring`, with its arguments and options. `sparring COMMAND --help` says the same, and
`python -m tests.regenerate` writes this page.

Bad input prints one message to standard error and exits 2. An AGENT is any name that
[`sparring.agent`](api.md#agents) takes. Where a ruleset lacks a command's default agent, the command uses the first of
`trained`, `tactician` and `search` that can play it.
"""


def commands():
    def row(parameter):
        value = parameter.metavar or parameter.name.upper()
        if parameter.param_type_name == "option":
            value = parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {value}"
        notes = ["Required."] if parameter.required else []
        if parameter.default is not None and parameter.default is not False:
            notes.append(f"By default, `{parameter.default}`.")
        return f"| `{value}` | {' '.join([parameter.help, *notes])} |"

    lines = [COMMANDS_PAGE]
    for name, command in typer.main.get_command(app).commands.items():
        about, _, example = command.help.partition("\n\nExample: ")
        lines += [f"## {name}\n", f"{about}\n", f"```sh\n{example}\n```\n"]
        lines += ["| argument or option | meaning |", "|---|---|", *map(row, command.params), ""]
    return {ROOT / "docs" / "commands.md": "\n".join(lines)}


if __name__ == "__main__":
    derived = {"schema": schema, "golden": golden, "spaces": spaces, "verbs": verbs, "commands": commands}
    if not set(sys.argv[1:]) <= set(derived):
        sys.exit(__doc__)
    for kind in sys.argv[1:] or derived:
        for path, content in derived[kind]().items():
            if not path.exists() or path.read_text("utf-8") != content:
                write_atomically(path, content)
                print(f"wrote {path.resolve().relative_to(ROOT)}")
