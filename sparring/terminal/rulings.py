"""Rulings as they are typed: `set mira health 3`, `set orc prone`, `turn mira`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from sparring.envs.battle.battle import Battle
from sparring.envs.battle.controls import Control, control_named, controls_of, set_controls
from sparring.envs.battle.narration import Event
from sparring.envs.battle.rulings import shown
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.terminal.board import letters

_FLAGS = {"": True, "yes": True, "on": True, "no": False, "off": False}
_NUMBER = r"[+-]?[0-9]{1,6}"


def fighter_named(battle: Battle, words: str) -> tuple[str, str]:
    """The fighter whose letter, id or name some words begin with, and the words that are left."""
    fighters, (first, _, rest) = battle.fighters(), words.partition(" ")
    names = {name.lower(): each.id for each in fighters for name in (each.name, each.id)}
    if fitting := [name for name in names if f"{words.lower()} ".startswith(f"{name} ")]:
        return names[longest := max(fitting, key=len)], words[len(longest) :].strip()
    if by_letter := dict(zip(letters(each.side for each in fighters), fighters, strict=True)).get(first):
        return by_letter.id, rest.strip()
    raise SparringError(f"Name a fighter, by letter or name, not {quoted(first)}. {suggest(first, names)}")


def listing(battle: Battle, fighter: str) -> str:
    values = ", ".join(f"{each.label.lower()} {shown(each.value)}" for each in controls_of(battle, fighter))
    return f"{battle.fighter(fighter).name}: {values}."


def ruling_from(battle: Battle, fighter: str, words: str) -> Callable[[Battle], Sequence[Event]]:
    """`words` are a control's label and its value, with commas before any more."""
    values = dict(_setting(battle, fighter, part.strip()) for part in re.split(r",(?!\s*[0-9])", words))
    return lambda fork: set_controls(fork, fighter, values)


def _setting(battle: Battle, fighter: str, words: str) -> tuple[str, Any]:
    labels = ["health", *(each.label.lower() for each in controls_of(battle, fighter))]
    typed = words.lower().replace("_", " ")
    label = max((each for each in labels if f"{typed} ".startswith(f"{each} ")), key=len, default=typed.split(" ")[0])
    control = control_named(battle, fighter, label)
    return control.label, _value(control, typed[len(label) :].strip())


def _value(control: Control, text: str) -> Any:
    """Text that is no value is passed on, to be refused in the control's own words."""
    if control.kind == "flag":
        return _FLAGS.get(text, text)
    if control.kind == "place":
        return [int(number) for number in re.findall(_NUMBER, text)]
    if control.kind == "number" and (found := re.fullmatch(rf"(by )?({_NUMBER})", text)):
        return int(found[2]) + (control.value if found[1] else 0)
    return text.replace(" ", "_")
