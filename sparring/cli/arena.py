"""`sparring arena`."""

import os
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from sparring.cli.options import (
    INTERRUPTED,
    ForceOption,
    JsonOption,
    SeedOption,
    check_folder,
    check_installed,
    check_writable,
    print_json,
)
from sparring.envs.core.errors import SparringError

if TYPE_CHECKING:
    from sparring.agents.arena.arena import Arena


class Command(TyperCommand):
    """Reads `--agents A B` as `--agents A --agents B`, since an option cannot take a list."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled: list[str] = []
        listing = False
        for word in args:
            if word.startswith("-"):
                listing = word.partition("=")[0] == "--agents"
            elif listing and spelled[-1] != "--agents":
                spelled.append("--agents")
            spelled.append(word)
        return super().parse_args(ctx, spelled)


def command(
    encounters: Annotated[
        list[str] | None, typer.Argument(metavar="[ENCOUNTER]...", help="Shipped names, or YAML or JSON files.")
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A B...",
            help="Built-ins, .onnx files, module:Class or file.py:Class. By default, the scripts and random.",
        ),
    ] = None,
    suite: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="In place of encounters: rate the agents on a ruleset's fixed fights."),
    ] = None,
    fights: Annotated[
        int | None, typer.Option(help="Fights a match: 2,000 by default. With --precision, the most to play.")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Play until each score is known to within this: 0.01 is a point either way.")
    ] = None,
    ablate: Annotated[bool, typer.Option("--ablate", help="Find what each verb is worth to the first agent.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the scores and ratings as CSV.")] = None,
    force: ForceOption = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where progress and faults are kept.")] = Path("runs"),
    workers: Annotated[int | None, typer.Option(help="The local cores to use. By default, all.")] = None,
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Ray cluster at HOST:PORT.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Play every agent against every other, and rate them.

    An interrupted arena resumes when the same command is run again. It exits 1 if an agent was at fault.

    Example: sparring arena exalted/duel --agents tactician greedy random --precision 0.01 --report arena.html
    """
    if suite is None and not encounters:
        raise SparringError("Name an encounter, as in `sparring arena fight.yaml`, or a ruleset's fights with --suite.")
    if suite is not None and (encounters or ablate or precision is not None):
        raise SparringError("A suite has its own matches. Leave out any encounter, --ablate and --precision.")
    _check_outputs(report, csv, out, force)

    from sparring.agents.arena.arena import Arena
    from sparring.agents.arena.results import save_fault_states, standings_of
    from sparring.agents.arena.suite_results import suite_standings
    from sparring.agents.arena.suites import load_suite
    from sparring.envs.battle.sources import load_encounter
    from sparring.envs.encounters.io.files import write_atomically
    from sparring.report.text import as_csv, as_text, fault_sentence
    from sparring.terminal.compiling import compile_for

    with redirect_stdout(sys.stderr):  # What an agent prints must not spoil the JSON.
        if encounters:
            agents = agents or _default_agents(encounters)
            compile_for(
                "arena", (load_encounter(each).ruleset for each in encounters), agents, narrated=True, simulated=True
            )
            arena = Arena(encounters, agents, fights=fights, precision=precision, seed=seed, ablate=ablate)
            _play(arena, out, workers, ray)
            standings = standings_of(arena)
        else:
            chosen = load_suite(str(suite))
            compile_for("arena", [chosen.fights[0].ruleset], chosen.agents(agents or ()), narrated=True, simulated=True)
            arena, agents = chosen.arena(agents or (), fights, seed), chosen.agents(agents or ())
            _play(arena, out, workers, ray)
            arena.save(out)
            print("Solving the duels...")
            standings = suite_standings(chosen, arena, agents, workers)
    save_fault_states(standings, out, arena.key)
    try:  # The files first, for a closed pipe ends the program; but a full disk must not lose the results.
        if csv:
            write_atomically(csv, as_csv(standings))
        if report:
            from sparring.report.page import as_page

            write_atomically(report, as_page(standings))
    finally:
        if as_json:
            print_json(standings.model_dump(mode="json"))
        else:
            print(as_text(standings))
    arena.progress_file(out).unlink(missing_ok=True)
    for path in filter(None, (csv, report)):
        print(f"Wrote {path}", file=sys.stderr)
    for label, source in zip(arena.agents, agents, strict=True):
        if faults := [fault for fault in standings.faults if fault.agent == label]:
            again = shlex.join(["sparring", "fight", str(faults[0].file), source, source])
            others = f"\n  In all it stopped {len(faults)} matches. Their states are in {out}." if faults[1:] else ""
            print(f"\nfault: {fault_sentence(faults[0])}\n  To see it again: {again}{others}", file=sys.stderr)
    if standings.faults:
        raise typer.Exit(1)


def _default_agents(encounters: list[str]) -> list[str]:
    """`search` stands in for the scripts where a ruleset has none."""
    from sparring.agents.defaults import can_play
    from sparring.envs.battle.sources import load_encounter

    rulesets = {load_encounter(encounter).ruleset for encounter in encounters}
    scripts = [name for name in ("tactician", "greedy") if all(can_play(name, ruleset) for ruleset in rulesets)]
    return [*(scripts or ["search"]), "random"]


def _check_outputs(report: Path | None, csv: Path | None, out: Path, force: bool) -> None:
    """Before the fights, so that none are wasted."""
    if report:
        check_installed("--report", "report", "matplotlib")
    if report and csv and os.path.realpath(report) == os.path.realpath(csv):
        raise SparringError("--report and --csv name the same file. Give each its own.")
    for path in filter(None, (report, csv)):
        check_writable(path, force)
    check_folder(out, "Name another with --out.")


def _play(arena: "Arena", out: Path, workers: int | None, ray: str | None) -> None:
    from sparring.agents.arena.progress_bar import ProgressBar

    def redraw() -> None:
        bar.show_fights("arena", arena.fights_played, arena.fights_planned)

    if arena.resume(out):
        print(f"Resuming after {arena.fights_played:,} fights, from {arena.progress_file(out)}")
    try:
        with ProgressBar() as bar:
            arena.run(out, workers=workers, ray=ray, on_progress=redraw)
    except KeyboardInterrupt:
        print(f"Interrupted after {arena.fights_played:,} fights. Run the same command again to resume.")
        raise typer.Exit(INTERRUPTED) from None
