"""One fight as a policy meets it: its observation and mask, and the move that an action stands for."""

from operator import index
from typing import SupportsIndex

import numpy as np

from sparring.envs.battle.moves import describe_move, why_illegal
from sparring.envs.core.action_space import fighter_in, legal_move
from sparring.envs.core.errors import IllegalMove, SparringError, checked_count
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, move_of
from sparring.envs.core.versions import SpacesView, pinned_spaces, write_view
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer, pointer


def checked_slots(slots: object, encounter: Encounter) -> int:
    """By default, one for each fighter."""
    fighters = len(encounter.ids)
    number = fighters if slots is None else checked_count("slots", slots, MAX_FIGHTERS)
    if number < fighters:
        raise SparringError(f"slots={number} is too few: {encounter.origin} has {fighters} fighters. Give that many.")
    return number


def checked_action(action: SupportsIndex, action_count: int) -> int:
    try:
        number = index(action)
    except TypeError:
        raise IllegalMove(f"An action is a whole number, not {action!r}. action_for() turns a move into one.") from None
    if not 0 <= number < action_count:
        raise IllegalMove(f"Action {number} is outside the action space, 0 to {action_count - 1}.")
    return number


@kernel
def _observe_decider(spaces: SpacesView, fight: Fight, observation: Floats, mask: Bytes) -> None:
    write_view(spaces, fight, fight.decider, pointer(observation), pointer(mask))


def observe(fight: RecordBuffer, encounter: Encounter, slots: int, version: int | None) -> tuple[Floats, Bytes]:
    if fight.record.over:
        raise IllegalMove("The fight is over: there is no move to choose.")
    spaces = pinned_spaces(encounter.ruleset, slots, version)
    observation, mask = np.empty(spaces.observation_size, np.float32), np.empty(spaces.action_count, np.int8)
    _observe_decider(spaces.view(), fight.record, observation, mask)
    return observation, mask


@kernel
def action_to_move(fight: Fight, action: int, slots: int) -> int:
    return legal_move(fight, action, slots)


def action_name(fight: RecordBuffer, encounter: Encounter, action: int, slots: int) -> str | None:
    """The id of an action's move, legal or not. None if it stands for no move."""
    record, (verb, slot) = fight.record, divmod(action, slots)
    if record.over or slot >= (record.count if encounter.ruleset.verb_list[verb].targeted else 1):
        return None
    return describe_move(move_of(verb, fighter_in(record, record.decider, slot)), record.decider, encounter).id


def refusal(subject: str, fight: RecordBuffer, encounter: Encounter, action: int, slots: int) -> IllegalMove:
    """Why an action of the space is not legal."""
    if fight.record.over:
        return IllegalMove(f"{subject} is not legal: the fight is over.")
    if (name := action_name(fight, encounter, action, slots)) is None:
        return IllegalMove(f"{subject} is not legal: its slot holds no target for its verb. Pick from the action mask.")
    reason = why_illegal(name, fight, encounter)
    return IllegalMove(f"{subject}, {name!r}, is not legal: {reason} Pick from the action mask.")
