"""Refuses the mid-fight states that the rules cannot reach, so that the engine may trust its record."""

from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.encounter.spec import EncounterSpec, FighterSpec
from sparring.envs.momentum.state import BINDS, Defence, Implement, Kind, Property, Stage, Tag

STAGES = {
    Kind.ATTACK: tuple(Stage),
    Kind.RIPOSTE: (Stage.MITIGATE,),
    Kind.FLOURISH: (Stage.INTERFERE,),
    Kind.SPELL: (Stage.INTERFERE,),
}


def _require(met: Any, field: str, problem: str) -> None:
    if not met:
        raise FieldError(field, problem)


def _check_tags(tags: int, most: int, field: str) -> None:
    _require(tags.bit_count() <= most, field, f"may hold at most {most} tag{'s' * (most > 1)}.")
    _require(tags & BINDS.value != BINDS.value, field, "may hold only one form of Bind.")


def check_fighter(spec: FighterSpec, packed: Any, max_tags: int, path: str) -> None:
    if spec.damage:
        packed["damage"] = min(spec.damage, packed["body"])  # A table may well count past 0 Body.
    if spec.tags:
        _check_tags(int(packed["tags"]), max_tags, f"{path}.tags")
    if spec.wielding:
        field = f"{path}.wielding"
        _require(spec.wielding <= len(spec.weapons), field, f"is past the fighter's {len(spec.weapons)} weapons.")
        _require(spec.weapons[spec.wielding - 1].dropped_at is None, field, "names a dropped weapon. Write 0 for none.")
    if spec.casting or spec.progress:
        field = f"{path}.casting"
        _require(spec.casting and spec.progress, field, "and `progress` go together. Give both, or neither.")
        _require(spec.casting <= len(spec.spells), field, f"is past the fighter's {len(spec.spells)} spells.")
        cost = spec.spells[spec.casting - 1].cost
        _require(spec.progress < cost, f"{path}.progress", f"should be below the spell's cost of {cost}.")


def check_pending(spec: EncounterSpec, record: Any) -> None:
    """The turn in progress, and what awaits a reaction."""
    turn, attack = record["turn"], record["attack"]
    if spec.turn is not None:
        _require(turn["fighter"] != NOBODY, "turn.fighter", "is missing. Say whose turn it is.")
        limit = spec.rules.attacks_per_turn
        _require(not limit or turn["attacks"] <= limit, "turn.attacks", f"is past the limit of {limit} a turn.")
        turn["attacks"] *= bool(limit)
        limit = spec.rules.moves_per_turn
        _require(turn["moves"] <= limit, "turn.moves", f"should be at most {limit}, not {turn['moves']}.")
        limit = spec.rules.flourishes_per_round
        _require(turn["flourishes"] < limit, "turn.flourishes", f"should be below {limit}. Or else write `flourished`.")
        _require(not record["awaited"] >> int(turn["fighter"]) & 1, "turn.fighter", "has yet to arrive.")
    if spec.attack is None:
        return
    kind = Kind(attack["kind"])
    _require(not record["over"], "attack", "cannot be pending in a fight that is over. Remove it.")
    _check_parties(record, kind)
    if spec.attack.stage is None:
        attack["stage"] = STAGES[kind][0]
    stages = " or ".join(f"'{stage.name.lower()}'" for stage in STAGES[kind])
    _require(attack["stage"] in STAGES[kind], "attack.stage", f"can only be {stages} for a {kind.name.lower()}.")
    _check_weapon_or_spell(record, kind)
    _check_defence(record)


def _check_parties(record: Any, kind: Kind) -> None:
    attack = record["attack"]
    attacker, target = int(attack["attacker"]), int(attack["target"])
    _require(attacker != NOBODY, "attack.attacker", "is missing. Say who attacks.")
    _require(record["standing"] >> attacker & 1, "attack.attacker", "is out of the fight.")
    if kind == Kind.FLOURISH:
        _require(target == NOBODY, "attack.target", "means nothing for a Flourish. Remove it.")
    else:
        _require(target != NOBODY, "attack.target", "is missing. Say who is attacked.")
        _require(record["standing"] >> target & 1, "attack.target", "is out of the fight.")
        hostile = (attacker >= record["split"]) != (target >= record["split"])
        _require(hostile or kind == Kind.SPELL, "attack.target", "is on the attacker's own side.")
    acting, role = (target, "target") if kind == Kind.RIPOSTE else (attacker, "attacker")
    _require(record["turn"]["fighter"] == acting, "turn.fighter", f"should be the {role} of the pending attack.")


def _check_weapon_or_spell(record: Any, kind: Kind) -> None:
    attack = record["attack"]
    attacker = record["fighters"][attack["attacker"]]
    if kind == Kind.SPELL:
        known = attacker["spell_count"]
        _require(1 <= attack["spell"] <= known, "attack.spell", f"should number one of the attacker's {known} spells.")
    else:
        _require(not attack["spell"], "attack.spell", "needs `kind: spell`.")
    for field in ("tags", "using") if kind != Kind.ATTACK else ():
        _require(not attack[field], f"attack.{field}", f"means nothing for a {kind.name.lower()}. Remove it.")
    _check_tags(int(attack["tags"]), int(record["options"]["max_tags"]), "attack.tags")
    _require(attack["using"] != Implement.SHIELD or attacker["shield"], "attack.using", "the attacker has no shield.")
    armed = attack["using"] == Implement.WEAPON and attacker["wielding"]
    _require(armed or not attack["tags"] & Tag.POISON.value, "attack.tags", "Poison needs a weapon in hand.")
    _require(
        not (attack["triumph"] and attack["stage"] == Stage.INTERFERE),
        "attack.triumph",
        "cannot be known at the stage 'interfere', before the roll.",
    )


def _check_defence(record: Any) -> None:
    attack = record["attack"]
    if attack["stage"] != Stage.ASSIST:
        _require(attack["defence"] == Defence.NONE, "attack.defence", "belongs only to the stage 'assist'. Remove it.")
        return
    target = record["fighters"][attack["target"]]
    _require(attack["defence"] != Defence.NONE, "attack.defence", "is missing. Say which one the ally may Assist.")
    if attack["defence"] == Defence.BLOCK:
        _require(target["shield"] and not target["shield_damaged"], "attack.defence", "the target has no sound shield.")
    if attack["defence"] == Defence.PARRY:
        weapon = target["weapons"][target["wielding"] - 1]
        able = target["wielding"] and weapon["properties"] & Property.ONE_HANDED.value and not weapon["damaged"]
        _require(able, "attack.defence", "the target holds no sound one-handed weapon.")
