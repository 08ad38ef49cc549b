"""`sparring replay`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sparring.cli.options import SeedOption
from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.terminal.text import say


def command(
    file: Annotated[Path, typer.Argument(help="From `sparring fight --replay`, `sparring play` or the web page.")],
    step: Annotated[bool, typer.Option("--step", help="Draw the field after each move, and wait for Enter.")] = False,
    seed: SeedOption = 0,
) -> None:
    """Show a replay as it was told. No rules are run, and no dice rolled.

    Example: sparring replay fight.json --step
    """
    from sparring.envs.battle.replay import read_replay
    from sparring.terminal.board import draw
    from sparring.terminal.narration import tell
    from sparring.terminal.prompts import ask, number_in

    replay = read_replay(file)
    story, last = list(tell(replay.frames)), len(replay.frames) - 1

    def drawn(number: int) -> list[str]:
        try:
            return ["", *draw(replay.frames[number].scene), ""]
        except FieldError as error:
            raise InvalidFile(f"{file}: frames[{number}].scene.{error}") from None

    title = f"{replay.encounter or file}" + (f": {' against '.join(replay.players)}" if all(replay.players) else "")
    if not step:
        say(title, *drawn(0), *(line for lines in story for line in lines), *drawn(last)[:-1])
        return
    say(title, "Enter goes on, b goes back, a number goes to that move, and q leaves.", "")
    number = 0
    with suppress(EOFError):
        while number <= last:
            say(*story[number], *drawn(number))
            answer = ask(f"move {number} of {last}> ")
            wanted = number_in(answer)
            number = min(wanted, last) if wanted is not None else max(number - 1, 0) if answer == "b" else number + 1
