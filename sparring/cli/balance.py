"""`sparring balance`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from sparring.agents.balance.limits import DEFAULT_FIGHTS, FEWEST_FIGHTS, MOST_FIGHTS
from sparring.cli.options import (
    TRAINED,
    EncounterArgument,
    ForceOption,
    JsonOption,
    SeedOption,
    check_installed,
    check_writable,
    print_json,
)
from sparring.envs.core.errors import SparringError, quoted
from sparring.envs.core.registry import registered
from sparring.terminal.text import say

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
ENCOUNTER_SUFFIXES = (".yaml", ".yml")


def command(
    encounter: EncounterArgument,
    party: Annotated[str | None, typer.Option(metavar="AGENT", help=f"Who plays the party. {TRAINED}")] = None,
    opponent: Annotated[str | None, typer.Option(metavar="AGENT", help=f"Who plays the foes. {TRAINED}")] = None,
    party_side: Annotated[
        str | None, typer.Option(metavar="SIDE", help="The party's side: its name, 0 or 1. By default, the first.")
    ] = None,
    fights: Annotated[
        int | None,
        typer.Option(
            min=FEWEST_FIGHTS, max=MOST_FIGHTS, help=f"{DEFAULT_FIGHTS:,} by default, or fewer if they are slow."
        ),
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="CHANCE", help="Find the smallest changes that give this chance to win.")
    ] = None,
    write: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the adjusted encounter, as YAML.")] = None,
    plan: Annotated[bool, typer.Option("--plan", help="Print a card for each foe, from the opponent's play.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the result, as .png, .svg or .pdf.")] = None,
    force: ForceOption = False,
    workers: Annotated[int | None, typer.Option(help="The cores to use. By default, all.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find how deadly a fight is, what would make it fair, and how to run the foes.

    It exits 1 if --write has nothing to write, because no change to the encounter reaches the target.

    Example: sparring balance momentum/skirmish --target 0.8 --write easier.yaml
    """
    wanted = None if target is None else _chance(target)
    if write and wanted is None:
        raise SparringError("--write needs a --target, as in --target 0.8.")
    if plot:
        check_installed("--plot", "report", "matplotlib")
    _check_output(write, ENCOUNTER_SUFFIXES, force)
    _check_output(plot, PLOT_SUFFIXES, force)

    from sparring.agents.arena.progress_bar import ProgressBar
    from sparring.agents.balance.forecast import side_named
    from sparring.agents.balance.simulator import Matchup, simulator_for
    from sparring.agents.balance.study import study
    from sparring.agents.defaults import default_agent
    from sparring.envs.battle.sources import load_encounter
    from sparring.envs.encounters.io.files import write_atomically
    from sparring.report.balance_text import as_text, remarks_on
    from sparring.terminal.compiling import compile_for

    loaded = load_encounter(encounter, seed)
    if loaded.ruleset.name not in registered("balance"):
        raise SparringError(
            f"The ruleset {loaded.ruleset.name} cannot be balanced. `sparring arena` scores its fights."
        )
    party, opponent = (name or default_agent("trained", loaded.ruleset) for name in (party, opponent))
    matchup = Matchup(loaded, side_named(loaded, party_side), party, opponent)
    compile_for("balance", [loaded.ruleset], [party, opponent, "trained:easy"], simulated=True)
    # What an agent prints must not spoil the JSON.
    with (
        redirect_stdout(sys.stderr),
        ProgressBar() as bar,
        simulator_for([party, opponent], seed, workers, bar.show_fights) as simulator,
    ):
        findings, adjusted = study(simulator, matchup, fights, wanted, plan)
    try:  # The files first, for a closed pipe ends the program; but a full disk must not lose the results.
        if write and adjusted:
            from sparring.agents.balance.rosters import as_yaml

            _check_output(write, ENCOUNTER_SUFFIXES, force)  # It may have appeared since.
            write_atomically(write, as_yaml(adjusted.matchup.encounter, remarks_on(findings, adjusted.words)))
        if plot:
            from sparring.report.balance_plot import as_picture

            write_atomically(plot, as_picture(findings, plot.suffix.lower()[1:]))
    finally:
        if as_json:
            print_json(findings.model_dump(mode="json"))
        else:
            say(as_text(findings, sys.stdout.encoding))
    if plot:
        print(f"Wrote {plot}", file=sys.stderr)
    if write and not adjusted:
        print(f"Did not write {write}: no change to the encounter is on target.", file=sys.stderr)
        raise typer.Exit(1)
    if write and adjusted:
        print(f"Wrote {write}: {'; '.join(adjusted.words) or 'no change'}", file=sys.stderr)


def _chance(text: str) -> float:
    number = text.strip().replace(",", ".")
    try:
        chance = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        chance = 0
    if not 0.01 <= chance <= 0.99:
        raise SparringError(f"--target should be a chance from 0.01 to 0.99, such as 0.8 or 80%, not {quoted(text)}.")
    return chance


def _check_output(path: Path | None, suffixes: tuple[str, ...], force: bool) -> None:
    """Before the fights, so that none are wasted."""
    if path is None:
        return
    check_writable(path, force)
    if path.suffix.lower() not in suffixes:
        raise SparringError(f"{path}: should end in {', '.join(suffixes[:-1])} or {suffixes[-1]}.")
