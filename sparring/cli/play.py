"""`sparring play`."""

from typing import Annotated

import typer

from sparring.cli.options import INTERRUPTED, TRAINED, FightSeedOption, ForceOption, ReplayOption, check_writable


def command(
    encounter: Annotated[
        str, typer.Argument(help="A shipped name (see `sparring list`), an encounter, a saved fight or a replay.")
    ],
    side: Annotated[
        str | None, typer.Option(help="The side that you play: 0, 1, its name, or both. By default as saved, or 0.")
    ] = None,
    opponent: Annotated[str | None, typer.Option(metavar="AGENT", help=f"Who plays the other side. {TRAINED}")] = None,
    my_dice: Annotated[bool, typer.Option("--my-dice", help="Ask for each roll, so that real dice decide.")] = False,
    dice: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Ask only for the rolls of this side, or of both or none.")
    ] = None,
    replay: ReplayOption = None,
    force: ForceOption = False,
    seed: FightSeedOption = None,
) -> None:
    """Fight an agent yourself, with hints, undo, rulings and real dice if you like.

    Example: sparring play momentum/duel --side 1 --opponent trained:easy
    """
    if replay:
        check_writable(replay, force)

    from sparring.terminal.session import Session

    try:
        Session(encounter, side, opponent, dice or ("both" if my_dice else None), replay, seed).play()
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
