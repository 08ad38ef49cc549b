"""One run of `sparring play`: starts or resumes a fight, and saves it however the run ends."""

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
from sparring.envs.battle.real_dice import Played, RealDice
from sparring.envs.battle.replay import Frame, Replay, is_replay, read_replay, write_replay
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.encounters.encounter import Encounter, build_encounter
from sparring.terminal.compiling import compile_for
from sparring.terminal.game import Game, RollPrompter
from sparring.terminal.narration import tell
from sparring.terminal.prompts import UndoRequested
from sparring.terminal.seating import BOTH, NONE, Seating, seating_for, words_for
from sparring.terminal.text import say

FRAMES_SHOWN_ON_RESUME = 5
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass
class Session:
    source: str
    side: str | None
    """None here and in the next two leaves it as the file recorded it, or at its default."""
    opponent: str | None
    dice: str | None
    replay: Path | None
    seed: int | None

    def play(self) -> None:
        with _interactive_terminal(), suppress(EOFError):
            game = self._begin()
            opened = game.frames[-1]
            try:
                _play_until_quit(game)
            finally:
                self._save_on_exit(game, changed=game.frames[-1] is not opened)

    def _begin(self) -> Game:
        past = read_replay(Path(self.source)) if is_replay(Path(self.source)) else None
        seed = secrets.randbelow(1_000_000) if self.seed is None else self.seed
        encounter = self._resumed(past) if past else load_encounter(self.source, seed)
        dice_seed = None if self.seed is None and encounter.spec.random_state else seed
        seating = seating_for(encounter, past.players if past else (), self.side, self.opponent, self.dice)
        opponent = agent(seating.opponent, seed)
        compile_for("play", [encounter.ruleset], [seating.opponent], narrated=True)
        opponent.compiled(encounter.ruleset)  # A policy for another ruleset is refused before the fight begins.
        players = seating.players()
        roles = ", ".join(f"{name}: {player}" for name, player in zip(encounter.side_names, players, strict=True))
        dice = "saved dice" if dice_seed is None else f"seed {seed}"
        say(f"{self.source}, {dice}. {roles}.", "Type help for the commands.", "")
        if past:
            battle, frames = Battle(encounter, dice_seed), past.frames
            say(*(line for lines in list(tell(frames))[-FRAMES_SHOWN_ON_RESUME:] for line in lines))
        else:
            battle, opening = _opened(encounter, dice_seed, seating)
            frames = [Frame.of(battle, None, opening)]
        replay = Replay(encounter=past.encounter if past else self.source, players=players, frames=frames)
        return Game(battle, replay, seating, opponent)

    def _resumed(self, past: Replay) -> Encounter:
        try:
            return build_encounter(past.frames[-1].state, "encounter", folder=None)
        except FieldError as error:
            raise InvalidFile(f"{self.source}: cannot be resumed, but `sparring replay` shows it: {error}") from None

    def _save_on_exit(self, game: Game, changed: bool) -> None:
        """Write before printing anything: the terminal may be gone."""
        unfinished = game.battle.decision is not None
        path = game.last_saved[1] if game.last_saved and game.last_saved[0] is game.frames[-1] else None
        if self.replay or (unfinished and not path and (changed or game.seating.real_dice)):
            path = _write_with_fallback(game.replay, self.replay)
            say(f"Wrote {path}")
        if unfinished and path:
            seating = game.seating
            options = ["--side", self.side or words_for(seating.sides), "--opponent", seating.opponent]
            options += {NONE: [], BOTH: ["--my-dice"]}.get(dice := words_for(seating.real_dice), ["--dice", dice])
            say(f"To go on: {shlex.join(['sparring', 'play', str(path), *options])}")


def _opened(encounter: Encounter, seed: int | None, seating: Seating) -> Played:
    while True:
        prompter = RollPrompter()
        try:
            battle, opening = RealDice(seating.real_dice, prompter).start(encounter, seed)
        except UndoRequested:
            say("The opening rolls begin again.")
        else:
            prompter.catch_up(opening)
            return battle, opening


def _play_until_quit(game: Game) -> None:
    try:
        while True:
            game.run()
            game.offer_undo()
    finally:
        _ignore_stop_signals()


def _interrupt(*_: object) -> None:
    _ignore_stop_signals()
    raise KeyboardInterrupt


def _ignore_stop_signals() -> None:
    """A closing window sends more than one signal, and the second must not cut the saving short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _write_with_fallback(replay: Replay, wanted: Path | None) -> Path:
    name = f"play-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"
    path = wanted or Path("runs", name)
    try:
        write_replay(path, replay)
    except InvalidFile as error:
        path = Path(tempfile.gettempdir(), name)
        write_replay(path, replay)
        say(str(error))
    return path


@contextmanager
def _interactive_terminal() -> Iterator[None]:
    """Line editing, no crash on a stray byte, and a closed window or a `kill` treated as Ctrl-C is."""
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401
    before = {number: signal.signal(number, _interrupt) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
