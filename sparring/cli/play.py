"""`sparring play`."""

from typing import Annotated

import typer

from sparring.cli.options import INTERRUPTED, TRAINED, FightSeedOption, ForceOption, ReplayOption, check_writable


def command(
    encounter: Annotated[
        str, typer.Argument(help="A shipped name (see `sparring list`), an encounter, a saved fight or a replay.")
    ],
    side: Annotated[str, typer.Option(help="The side that you play: 0, 1, its name, or both.")] = "0",
    opponent: Annotated[str | None, typer.Option(metavar="AGENT", help=f"Who plays the other side. {TRAINED}")] = None,
    my_dice: Annotated[bool, typer.Option("--my-dice", help="Ask for each roll, so that real dice decide.")] = False,
    replay: ReplayOption = None,
    force: ForceOption = False,
    seed: FightSeedOption = None,
) -> None:
    """Fight an agent yourself, with hints, undo and real dice if you like.

    Example: sparring play momentum/duel --side 1 --opponent trained:easy
    """
    if replay:
        check_writable(replay, force)

    from sparring.terminal.session import Session

    try:
        Session(encounter, side, opponent, my_dice, replay, seed).play()
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
