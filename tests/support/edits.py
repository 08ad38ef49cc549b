"""States that no fight led to: saved fights and bare rosters, edited by whatever the schema allows, and by junk."""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sparring.envs.battle.battle import Battle
from sparring.envs.battle.sources import load_encounter, shipped_encounters
from sparring.envs.core.ruleset import get_ruleset
from tests.support.soundness import bounds_of

State: TypeAlias = dict[str, Any]
Schema: TypeAlias = dict[str, Any]

JUNK: list[Any] = [None, True, -1, 0, 7, 128, 1000, 2**15, 2**63, 1.5, "", "nobody", [], [-1, 0], [98, 98], {}, [[]]]
ROUNDS_LEFT = 3


class Slot(NamedTuple):
    """A field that a state has, or could have."""

    path: tuple[str | int, ...]
    schema: Schema

    @property
    def name(self) -> str:
        return ".".join(step for step in self.path if isinstance(step, str))


@cache
def schema_of(ruleset: str) -> Schema:
    return get_ruleset(ruleset).spec.model_json_schema()


@cache
def saved_names(ruleset: str) -> frozenset[str]:
    """The mid-fight fields, named as a Slot names them."""
    names = (re.sub(r"\[\d+\]", "", name) for name in bounds_of(get_ruleset(ruleset))[0])
    return frozenset({"winner", "queued_rolls", *(name.replace("fighters.", "sides.fighters.") for name in names)})


def _resolved(schema: Schema, ruleset: str) -> Schema:
    schema = schema["anyOf"][0] if "anyOf" in schema else schema
    return schema_of(ruleset)["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def slots(state: State) -> list[Slot]:
    def below(block: Any, schema: Schema, path: tuple[str | int, ...]) -> Iterator[Slot]:
        for name, field in schema.get("properties", {}).items():
            field, value = _resolved(field, ruleset), block.get(name) if isinstance(block, dict) else None
            yield Slot((*path, name), field)
            yield from below(value, field, (*path, name))
            for index, item in enumerate(value if isinstance(value, list) and "items" in field else ()):
                yield from below(item, _resolved(field["items"], ruleset), (*path, name, index))

    ruleset = state["ruleset"]
    return [slot for slot in below(state, schema_of(ruleset), ()) if slot.name not in ("format", "ruleset")]


def ids_of(state: State) -> list[str]:
    return list(load_encounter(state).ids)


def telling_values(schema: Schema, ruleset: str, ids: list[str]) -> list[Any]:
    """Each member of an enum, each end of a range, each fighter."""
    schema = _resolved(schema, ruleset)
    if "enum" in schema:
        return schema["enum"]
    match schema.get("type"):
        case "integer":
            least, most = schema.get("minimum", 0), schema.get("maximum", 999)
            return sorted({least, most, *(number for number in (0, 1, 2) if least <= number <= most)})
        case "boolean":
            return [True, False]
        case "array" if "prefixItems" in schema:
            across, down = (telling_values(item, ruleset, ids) for item in schema["prefixItems"])
            return [list(pair) for pair in zip(across, down, strict=True)]
        case "array":
            items = telling_values(schema["items"], ruleset, ids)
            return [[], items[: schema.get("maxItems")], *([item] for item in items)]
        case "object":
            return [{}]
    return list(ids)


def edited(state: State, path: tuple[str | int, ...], value: Any) -> State:
    """A copy with one field set. None removes it."""

    def put(block: Any, steps: tuple[Any, ...]) -> Any:
        if not steps:
            return value
        if isinstance(block, list) and isinstance(steps[0], int):
            return [put(item, steps[1:]) if index == steps[0] else item for index, item in enumerate(block)]
        block = block if isinstance(block, dict) else {}
        changed = block | {steps[0]: put(block.get(steps[0]), steps[1:])}
        return {name: inner for name, inner in changed.items() if inner is not None}

    return put(state, path)


class Editor:
    """Draws edits for one state and its descendants, mostly of the mid-fight fields that bear on each other."""

    def __init__(self, state: State, noise: random.Random) -> None:
        self.ruleset, self.noise, every = state["ruleset"], noise, slots(state)
        self.ids, split = ids_of(state), len(state["sides"][0]["fighters"])
        named = [who for block in ("turn", "attack") for who in state.get(block, {}).values() if who in self.ids]
        self.cast = [*named, noise.choice(self.ids[:split]), noise.choice(self.ids[split:])]
        homes = {(0, index) if index < split else (1, index - split) for index in map(self.ids.index, self.cast)}
        saved = [slot for slot in every if slot.name in saved_names(self.ruleset)]
        of_the_fight = [slot for slot in saved if slot.path[0] != "sides"]
        of_the_cast = [slot for slot in every if slot.path[0] == "sides" and slot.path[1:4:2] in homes]
        saved_of_the_cast = [slot for slot in of_the_cast if slot.name in saved_names(self.ruleset)]
        self.groups = [of_the_fight, of_the_fight, saved_of_the_cast, saved_of_the_cast, of_the_cast, every]

    def edit(self, state: State) -> State:
        """Several fields at once, since many are accepted only together."""
        noise = self.noise
        for _ in range(noise.choice([1, 1, 2, 3])):
            slot, way = noise.choice(noise.choice(self.groups)), noise.random()
            values = telling_values(slot.schema, self.ruleset, noise.choice([self.cast, self.cast, self.ids]))
            state = edited(state, slot.path, None if way < 0.15 else noise.choice(JUNK if way < 0.2 else values))
        return state


def saves(ruleset: str, fights: int, noise: random.Random) -> list[State]:
    """From fights played at random, a saved state for each kind of moment that they reach."""
    shipped = [name for name in shipped_encounters() if name.startswith(f"{ruleset}/")]
    found: dict[tuple[Any, ...], list[Battle]] = {}
    for number in range(fights):
        battle = Battle(noise.choice(shipped) if number % 4 == 0 else f"{ruleset}/random", noise.getrandbits(32))
        while battle.decision:
            moves = battle.moves()
            moment = {"turn"} if battle.decision.kind == "turn" else {move.verb.partition("+")[0] for move in moves}
            move = noise.choice(moves)
            found.setdefault((*sorted(moment), move.verb.partition("+")[0]), []).append(battle.copy())
            battle.play(move)
        found.setdefault(("over",), []).append(battle)
    return [_near_its_end(noise.choice(battles).to_dict()) for battles in found.values()]


def _near_its_end(state: State) -> State:
    """An odd state does its harm soon, if at all, and short fights leave time for more of them."""
    return edited(state, ("rules", "max_rounds"), state["round"] + ROUNDS_LEFT)


def sparse(state: State, noise: random.Random) -> State:
    """What a front end with a game of its own might send: the roster, who acts, and little else."""
    kept, share = ("turn.fighter", "attack.attacker", "attack.target"), noise.choice([0, 0, 0.5])
    bare = state
    for slot in slots(state):
        if slot.name in saved_names(state["ruleset"]) and slot.name not in kept and noise.random() >= share:
            bare = edited(bare, slot.path, None) if _holds(state, slot.path) else bare
    return bare


def _holds(block: Any, path: tuple[Any, ...]) -> bool:
    for step in path:
        if isinstance(step, str) and step not in block:
            return False
        block = block[step]
    return True
