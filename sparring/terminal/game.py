"""A fight between a person at the terminal and an agent."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from sparring.agents.advice.reasons import explanations, reason_for
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.battle import Battle, find_move
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.battle.real_dice import Played, RealDice, Roll
from sparring.envs.battle.replay import Frame, Replay, write_replay
from sparring.envs.core.errors import SparringError
from sparring.envs.encounters.io.files import write_atomically
from sparring.terminal.board import draw, spelled
from sparring.terminal.narration import move_line, tell, told
from sparring.terminal.prompts import UndoRequested, ask, ask_for_roll, explained, label, menu, number_in
from sparring.terminal.rulings import fighter_named, listing, ruling_from
from sparring.terminal.seating import Seating, sides_named
from sparring.terminal.text import say

HELP = """\
  7, or a move's id   play that move; `moves` lists the ids
  go X Y              move to a place; `go` alone marks those in reach with *
  hint                the best moves, with win chances; `hint expert` thinks for longer
  about 7             what a move costs and does
  set NAME health 3   a ruling; also `by -2`, `prone`, `prone off`, `next roll +2`; `set NAME` lists them all
  turn NAME           a ruling: begin this fighter's turn
  dice SIDE           who rolls real dice: a side, both or none
  undo                take back your last move or ruling, and all that followed it
  look, log           the field and the moves again; the story so far
  save FILE           the fight as it stands, as an encounter that any command takes
  replay FILE         the whole story, for `sparring replay` or to resume with its undos
  quit                leave; an unfinished fight is kept"""
ADVISERS = ("trained", "expert")
HINTS = 5
PROMPTS = {"turn": "{}'s turn.", "reaction": "{} may react.", "choice": "{} must choose."}


class RollPrompter:
    """Asks for the rolls of one move, telling what leads up to each."""

    def __init__(self) -> None:
        self.shown = 0

    def __call__(self, roll: Roll) -> int | None:
        self.catch_up(roll.before)
        return ask_for_roll(roll)

    def catch_up(self, events: Sequence[Event]) -> None:
        if events[self.shown :]:
            say(*told(events[self.shown :]))
        self.shown = len(events)


class Game:
    """`replay` gains a frame with each move and each ruling."""

    def __init__(self, battle: Battle, replay: Replay, seating: Seating, opponent: Agent) -> None:
        self.battle, self.replay, self.seating, self.opponent = battle, replay, seating, opponent
        self.frames = replay.frames
        self.last_saved: tuple[Frame, Path] | None = None
        """The last frame that was saved, and where."""
        self._own_files: set[tuple[str, Path]] = set()
        self._field_shown: list[str] = []

    def run(self) -> None:
        """Play to the end. Raises EOFError if the player leaves."""
        while decision := self.battle.decision:
            if decision.side in self.seating.sides:
                self._prompt_for_move()
            else:
                try:
                    self._play(self.opponent.choose(self.battle))
                except UndoRequested:
                    self._undo()
        self._look(redraw=False)

    def offer_undo(self) -> None:
        """After the end: a chance to save the replay, or to undo."""
        say("The fight is over. Type replay FILE to keep it, or undo; or press Enter to leave.")
        while not self.battle.decision:
            if not (answer := ask("> ")):
                raise EOFError
            self._run_command(answer)

    def _prompt_for_move(self) -> None:
        self._look(redraw=False)
        asked = self.frames[-1]
        while self.frames[-1] is asked:
            if answer := ask("> "):
                self._run_command(answer)

    def _run_command(self, answer: str) -> None:
        commands: dict[str, Callable[[str], None]] = {
            "go": self._go,
            "hint": self._hint,
            "about": lambda move: say(reason_for(self.battle, self._move_named(move)) or "There is no more to say."),
            "set": self._set,
            "turn": lambda words: self._rule(lambda fork: fork.give_turn(fighter_named(fork, words)[0])),
            "dice": self._choose_dice,
            "save": self._save,
            "replay": self._save_replay,
            **dict.fromkeys(("undo", "u"), lambda _: self._undo()),
            **dict.fromkeys(("help", "h", "?"), lambda _: say(HELP)),
            "look": lambda _: self._look(),
            "log": lambda _: say(*(line for lines in tell(self.frames) for line in lines)),
            "moves": lambda _: self._list_moves(),
        }
        word, _, rest = answer.partition(" ")
        try:
            if word.lower() in commands:
                commands[word.lower()](rest.strip())
            else:
                self._play(self._move_named(answer))
        except UndoRequested:
            say("That move is taken back.")
        except SparringError as error:
            say(str(error))

    def _move_named(self, answer: str) -> Move:
        moves, number = self.battle.moves(), number_in(answer)
        if number is None or not moves:
            try:
                return find_move(self.battle, answer)
            except SparringError as error:
                raise SparringError(f"{error} Type help for the commands.") from None
        if not 1 <= number <= len(moves):
            raise SparringError(f"The moves run from 1 to {len(moves)}.")
        return moves[number - 1]

    def _play(self, move: Move) -> None:
        say(move_line(self.frames[-1], move.text))
        self._advance(move, lambda dice: dice.play(self.battle, move))

    def _set(self, words: str) -> None:
        fighter, settings = fighter_named(self.battle, words)
        if settings:
            self._rule(ruling_from(self.battle, fighter, settings))
        else:
            say(listing(self.battle, fighter))

    def _rule(self, ruling: Callable[[Battle], Sequence[Event]]) -> None:
        self._advance(None, lambda dice: dice.do(self.battle, ruling))

    def _advance(self, move: Move | None, action: Callable[[RealDice], Played]) -> None:
        prompter = RollPrompter()
        battle, events = action(RealDice(self.seating.real_dice, prompter))
        self.frames.append(Frame.of(battle, move, events))
        self.battle = battle
        prompter.catch_up(events)

    def _choose_dice(self, words: str) -> None:
        names = self.battle.scene()["sides"]
        if words:
            self.seating.real_dice = sides_named(words, names, "dice")
        say(f"Real dice: {' and '.join(names[side] for side in self.seating.real_dice) or 'none'}.")

    def _look(self, redraw: bool = True) -> None:
        """Unless `redraw` is set, an unchanged field is left out, so that the log stays on the screen."""
        scene = self.battle.scene()
        picture = draw(scene)
        field, roster = picture[: picture.index("")], picture[picture.index("") :]
        say(*(["", *field] if redraw or field != self._field_shown else []), *roster, "")
        self._field_shown = field
        if decision := self.battle.decision:
            names = {fighter["id"]: fighter["name"] for fighter in scene["fighters"]}
            pending = f" {scene['attack']['text']}\n" if scene["attack"] else " "
            prompt = PROMPTS[decision.kind].format(names[decision.fighter])
            say(f"Round {self.battle.round}.{pending}{prompt}", *menu(self.battle.moves(), names))
            if reasons := explanations(self.battle):
                say(*explained(self.battle.moves(), reasons))
            if self.battle.destinations():
                say(" go Move to a place of your choice")
            if amounts := self.battle.amounts():
                say("    Or name an amount: " + ", ".join(f"{stem}+N (1 to {most})" for stem, most in amounts.items()))

    def _list_moves(self) -> None:
        say(*(f"{number:3} {move.id}  ({label(move)})" for number, move in enumerate(self.battle.moves(), 1)))

    def _go(self, place: str) -> None:
        if found := re.fullmatch(r"[(\[]?([0-9]{1,4})[, ]+([0-9]{1,4})[)\]]?", place):
            self._play(find_move(self.battle, f"move+to:{int(found[1])},{int(found[2])}"))
        elif places := self.battle.destinations():
            example = spelled(places[0]).replace(",", " ")
            say(*draw(self.battle.scene(), places), "", f"Name a place marked *, by column and row: go {example}")
        else:
            say("There is nowhere to move to now.")

    def _hint(self, name: str) -> None:
        if name and name not in ADVISERS:
            raise SparringError("Type hint, or hint expert.")
        adviser: Any = agent(name or ADVISERS[0], seed=0)
        ids = [move.id for move in self.battle.moves()]
        for advice in adviser.advise(self.battle)[:HINTS]:
            chance = f"wins {advice.win_chance:.0%} (give or take {100 * advice.uncertainty:.0f})"
            say(f"{ids.index(advice.move.id) + 1:3} {label(advice.move)}: {chance}", f"      {advice.reason}")

    def _undo(self) -> None:
        for number in reversed(range(len(self.frames) - 1)):
            battle = Battle(self.frames[number].state)
            undone = self.frames[number + 1].move
            if not undone or (battle.decision and battle.decision.side in self.seating.sides):
                self.battle = battle
                del self.frames[number + 1 :]
                say(f"Taken back: {undone.text if undone else 'a ruling'}.")
                return
        say("There is no move of yours to take back.")

    def _save(self, name: str) -> None:
        path = self._free_path("save", name)
        write_atomically(path, json.dumps(self.seating.recorded_in(self.battle.to_dict()), indent=2) + "\n")
        self._note_saved("save", path)

    def _save_replay(self, name: str) -> None:
        path = self._free_path("replay", name)
        write_replay(path, self.replay)
        self._note_saved("replay", path)

    def _free_path(self, command: str, name: str) -> Path:
        """A file that is new, or was written by the same command in this game, or that the player agrees to replace."""
        name = os.path.expanduser(name.strip("\"'"))  # noqa: PTH111  Path's own raises on an unknown user.
        if not Path(name).name or not name.isprintable():
            raise SparringError(f"Name a file, as in: {command} fight.json")
        path = Path(name)
        if os.path.lexists(path) and (command, path) not in self._own_files:
            say(f"{path} exists.")
            if ask("Replace it? (y/n) ").lower() not in ("y", "yes"):
                raise SparringError("Nothing was written.")
        return path

    def _note_saved(self, command: str, path: Path) -> None:
        self.last_saved = self.frames[-1], path
        self._own_files = {each for each in self._own_files if each[1] != path} | {(command, path)}
        say(f"Wrote {path}")
