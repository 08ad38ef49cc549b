"""One sitting of `sparring play`: starting or resuming a fight, and keeping it however the sitting ends."""

import secrets
import shlex
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path

from sparring.agents.registry import agent
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.replay import Frame, Replay, is_replay, read_replay, write_replay
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.errors import InvalidFile, SparringError, quoted, suggest
from sparring.envs.encounters.encounter import Encounter
from sparring.terminal.dice import start_with_dice
from sparring.terminal.game import DiceTable, Game
from sparring.terminal.prompts import TakenBack
from sparring.terminal.story import tell
from sparring.terminal.text import say

BOTH = "both"
RECALLED_FRAMES = 5
ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Sitting:
    source: str
    side: str
    opponent: str
    my_dice: bool
    replay: Path | None
    seed: int | None

    def play(self) -> None:
        with _at_the_keyboard(), suppress(EOFError):
            game = self._begin()
            opened = game.frames[-1]
            try:
                _until_left(game)
            finally:
                self._keep(game, changed=game.frames[-1] is not opened)

    def _begin(self) -> Game:
        past = read_replay(Path(self.source)) if is_replay(Path(self.source)) else None
        seed = secrets.randbelow(1_000_000) if self.seed is None else self.seed
        encounter = self._resumed(past) if past else load_encounter(self.source, seed)
        dice_seed = None if self.seed is None and encounter.spec.random_state else seed
        sides, opponent = self._sides(encounter), agent(self.opponent, seed)
        opponent.compiled(encounter.ruleset)  # A policy for the other ruleset is refused before the fight begins.
        players = ("you" if 0 in sides else self.opponent, "you" if 1 in sides else self.opponent)
        roles = ", ".join(f"{name}: {player}" for name, player in zip(encounter.side_names, players, strict=True))
        dice = "saved dice" if dice_seed is None else f"seed {seed}"
        say(f"{self.source}, {dice}. {roles}.", "Type help for the commands.", "")
        if past:
            battle, frames = Battle(encounter, dice_seed), past.frames
            say(*(line for lines in list(tell(frames))[-RECALLED_FRAMES:] for line in lines))
        else:
            battle = self._opened(encounter, dice_seed)
            frames = [Frame.of(battle, None, battle.opening)]
        story = Replay(encounter=past.encounter if past else self.source, players=players, frames=frames)
        return Game(battle, story, sides, opponent, self.my_dice)

    def _resumed(self, past: Replay) -> Encounter:
        try:
            return load_encounter(past.frames[-1].state)
        except InvalidFile as error:
            problem = str(error).removeprefix("encounter: ")
            raise InvalidFile(f"{self.source}: cannot be resumed, but `sparring replay` shows it: {problem}") from None

    def _opened(self, encounter: Encounter, seed: int | None) -> Battle:
        while True:
            table, written_out = DiceTable(), encounter.written_out()
            try:
                battle = start_with_dice(written_out, seed, table) if self.my_dice else Battle(encounter, seed)
            except TakenBack:
                say("The opening rolls begin again.")
            else:
                table.catch_up(battle.opening)
                return battle

    def _sides(self, encounter: Encounter) -> tuple[int, ...]:
        named = {name: (side,) for side, name in enumerate(encounter.side_names)}
        choices: dict[str, tuple[int, ...]] = {**named, "0": (0,), "1": (1,), BOTH: (0, 1)}
        if self.side not in choices:
            raise SparringError(f"--side: there is no side {quoted(self.side)}. {suggest(self.side, choices)}")
        return choices[self.side]

    def _keep(self, game: Game, changed: bool) -> None:
        """Write before printing anything: the terminal may be gone."""
        unfinished = game.battle.decision is not None
        path = game.kept[1] if game.kept and game.kept[0] is game.frames[-1] else None
        if self.replay or (unfinished and not path and (changed or self.my_dice)):
            path = _write_somewhere(game.story, self.replay)
            say(f"Wrote {path}")
        if unfinished and path:
            options = ["--side", self.side, "--opponent", self.opponent, *["--my-dice"] * self.my_dice]
            say(f"To go on: {shlex.join(['sparring', 'play', str(path), *options])}")


def _until_left(game: Game) -> None:
    try:
        while True:
            game.run()
            game.linger()
    finally:
        _ignore_endings()


def _interrupt(*_: object) -> None:
    _ignore_endings()
    raise KeyboardInterrupt


def _ignore_endings() -> None:
    """A closing window sends more than one signal, and the second must not cut the saving short."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)


def _write_somewhere(story: Replay, wanted: Path | None) -> Path:
    name = f"play-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"
    path = wanted or Path("runs", name)
    try:
        write_replay(path, story)
    except InvalidFile as error:
        path = Path(tempfile.gettempdir(), name)
        write_replay(path, story)
        say(str(error))
    return path


@contextmanager
def _at_the_keyboard() -> Iterator[None]:
    """Line editing, no crash on a stray byte, and a closed window or a `kill` treated as Ctrl-C is."""
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401
    before = {ending: signal.signal(ending, _interrupt) for ending in ENDINGS}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
