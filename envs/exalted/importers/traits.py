"""Weapons, health, motes, merits and battle groups, which all the Exalted formats set in the same way."""

import re
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.encounter.spec import AttackSpec, FighterSpec
from sparring.envs.exalted.encounter.totals import body_totals, has_excellency, is_unarmed, tags_and_range
from sparring.envs.exalted.rules.health import full_health
from sparring.envs.exalted.state import MAX_WEAPONS, Band, Drill, Tag
from sparring.envs.importing.draft import MAX_NAME, Draft, Fields
from sparring.envs.importing.text import excerpt, key_of, listed

BANDS = tuple(name.lower() for name in Band.__members__)
DRILLS = tuple(name.lower() for name in Drill.__members__)
SHOT = ("archery", "crossbow", "flame")
CORE = ("join_battle", "health", "evasion", "parry", "soak")
"""With its attacks, the numbers that decide how a fighter does."""
DAMAGE_TYPES = ("bashing", "lethal", "aggravated")
USUAL_HEALTH: list[int] = FighterSpec.model_fields["health"].default

_TAGS = {key_of(name): name.lower().replace("_", "-") for name in Tag.__members__}
_RANGE = re.compile(rf"({'|'.join(SHOT)}|thrown|)(?:range)?({'|'.join(BANDS)})(?:range)?")
# These tags follow from the weapon's Ability, its numbers, or the lack of another tag.
_HAND_TO_HAND = ("melee", "brawl", "martialarts")
_IMPLIED = (*_HAND_TO_HAND, "artifact", "onehanded", "onehande")
_STYLES_BY_NAME = {
    "crossbow": re.compile(r"\bcrossbow\b", re.IGNORECASE),
    "archery": re.compile(r"\b(long|short|self|war|great|power|horse)?bow\b", re.IGNORECASE),
    "thrown": re.compile(r"\b(thrown|throwing|sling|chakrams?|shuriken)\b", re.IGNORECASE),
}
_HAND_WEAPON = re.compile(r"sword|blade|sab(re|er)|daiklave|mace|club|hammer|staff|unarmed", re.IGNORECASE)
_BODY = (
    "antlers?|beaks?|bites?|claws?|fangs?|fists?|gore|head ?butt|hoof|hooves|horns?|jaws|kicks?|mandibles|maw|peck"
    "|pincers?|punch|slam|stinger|sting|stomp|tail|talons?|teeth|tentacles?|trample|tusks?"
)
_MANNER = "and|or|attack|barbed|crushing|great|lash|poison(ous)?|raking|rending|savage|sharp|slap|swipe|venom(ous)?"
# Any other word may make it a weapon: `Winter's Bite`, `tiger claws`.
_NATURAL = re.compile(rf"(({_MANNER})\W+)*({_BODY})(\W+({_BODY}|{_MANNER}))*", re.IGNORECASE)
_WIELDED = {"artifact", "melee", "thrown", "twohanded", "improvised", "worn"}
_RESISTING = re.compile(r"(poison)?resistance|resist[a-z]*poison[a-z]*")


def gear_named(name: str, otherwise: str = "weapon") -> Fields:
    return {"name": excerpt(name, MAX_NAME) or otherwise}


def gear_class(weight: str, artifact: bool) -> Fields:
    return {"weight": weight} | ({"artifact": True} if artifact else {})


def note_attack(draft: Draft, attack: Fields, text: str, topic: str = "") -> None:
    draft.note(f"{attack['name']}: {text}", "attacks", topic=topic)


def read_tags(draft: Draft, attack: Fields, words: Iterable[str]) -> None:
    """Give an attack the tags that we model, and the range that one of them may hold."""
    tags, unknown, words = list(attack.get("tags", ())), [], list(words)
    for word in words:
        if reach := _RANGE.fullmatch(key := key_of(word)):
            key = reach[1]
            if reach[2] != "close":
                attack["range"] = reach[2]
        if key in _TAGS:
            tags.append(_TAGS[key])
        elif key and key not in _IMPLIED:
            unknown.append(word.lower())
    draft.leave_out(f"{attack['name']}: tags", unknown, "attacks", minor=True)
    if "natural" not in tags and _is_natural(attack, words):
        tags.append("natural")
        note_attack(draft, attack, "is given the tag natural, for its name alone.", "tags given for a name")
    if tags:
        attack["tags"] = list(dict.fromkeys(tags))


def _is_natural(attack: Fields, tags: list[str]) -> bool:
    wielded = attack.get("artifact") or "place" in attack or not _WIELDED.isdisjoint(map(key_of, tags))
    return not wielded and bool(_NATURAL.fullmatch(str(attack["name"])[:MAX_NAME]))


def has_style(attack: Fields) -> bool:
    """Its tags say how it is shot or thrown."""
    return not {*SHOT, "thrown"}.isdisjoint(attack.get("tags", ()))


def tag_by_name(draft: Draft, attack: Fields) -> None:
    """Books give a bow no tags, and it would count as thrown, with a very different accuracy."""
    tag = next((tag for tag, name in _STYLES_BY_NAME.items() if name.search(attack["name"])), None)
    if tag and not has_style(attack):
        attack["tags"] = [*attack.get("tags", ()), tag]
        note_attack(draft, attack, f"is given the tag {tag}, for its name alone.", "tags given for a name")


def is_wielded(attack: Fields, words: Iterable[str]) -> bool:
    """Its tags or its name show that its numbers are for hand to hand, though it might be thrown too."""
    if not {*SHOT}.isdisjoint(tags := attack.get("tags", ())) or _STYLES_BY_NAME["thrown"].search(attack["name"]):
        return False
    by_name = (
        "range" not in attack and "thrown" not in tags and ("natural" in tags or _HAND_WEAPON.search(attack["name"]))
    )
    return bool(by_name) or any(key_of(word) in _HAND_TO_HAND for word in words)


def keep_close(draft: Draft, attack: Fields) -> None:
    """We model one way of using each weapon."""
    if has_style(attack) or "range" in attack:
        told = "is used hand to hand, so its range is not modelled. List it again to throw it."
        note_attack(draft, attack, told, "weapons that could be thrown")
        attack.pop("range", None)
        if tags := [tag for tag in attack.pop("tags", ()) if tag not in (*SHOT, "thrown")]:
            attack["tags"] = tags


def make_bolt(attack: Fields) -> None:
    """An elemental bolt, which is thrown unless it is shot."""
    attack["tags"] = [*attack.get("tags", ()), *["thrown"] * (not has_style(attack))]
    attack.setdefault("range", "medium")


def note_reach(draft: Draft, attack: Fields) -> None:
    tags, reach = tags_and_range(AttackSpec.model_construct(**attack))
    if reach != Band.CLOSE and not has_style(attack):
        style = "archery" if tags & Tag.ARCHERY else "thrown"
        note_attack(draft, attack, f"is not tagged archery or thrown, so {style} stands in.", "ranges")
    if reach != Band.CLOSE and "range" not in attack:
        note_attack(draft, attack, f"has no greatest range, so {reach.name.lower()} stands in.", "ranges")


def set_attacks(draft: Draft, attacks: list[Fields]) -> None:
    if attacks:
        draft.fields["attacks"] = attacks[:MAX_WEAPONS]
    for attack in attacks[:MAX_WEAPONS]:
        note_reach(draft, attack)
    surplus = (attack["name"] for attack in attacks[MAX_WEAPONS:])
    draft.leave_out(f"attacks past the limit of {MAX_WEAPONS}", surplus, "attacks")


def pool_for(action: str) -> str | None:
    """The pool that one of a quick character's actions gives, if we model it."""
    key = key_of(action)
    return "resistance" if _RESISTING.fullmatch(key) else key if key in ("senses", "stealth", "dodge") else None


def set_legendary_size(draft: Draft, merit: str) -> bool:
    """Take a merit, if it is that one."""
    if found := key_of(merit) == "legendarysize":
        draft.fields["legendary_size"] = True
    return found


def note_last_box(draft: Draft, boxes: int) -> None:
    if boxes != 1:
        told = f"lists {boxes or 'no'} Incapacitated boxes. Every fighter has one, after the others."
        draft.note(told, "health", topic="Incapacitated boxes")


def set_damage(draft: Draft, damage: int) -> None:
    """Call it once the health and the group are given."""
    full = full_health_of(draft)
    if damage:
        draft.fields["damage"] = min(damage, full)
        left = f"{full - damage} of {full}" if damage < full else "no"
        what = "Magnitude" if "group" in draft.fields else "health levels"
        draft.note(f"starts with {left} {what} left. Set `damage` to 0 for a fresh start.", "damage")


def full_health_of(draft: Draft) -> int:
    group = draft.fields.get("group", {})
    me: Any = SimpleNamespace(
        health=len(draft.fields.get("health", USUAL_HEALTH)) + 1,
        size=group.get("size", 0),
        perfect_morale=group.get("perfect_morale", False),
    )
    return full_health(me)


def set_group(draft: Draft, size: int, drill: str | None, might: int | None, perfect_morale: bool = False) -> None:
    """`drill` is a word, or its number from 0."""
    if size == 0:
        draft.note("is a battle group of Size 0, so the least that we model, 1, stands in.", "group")
    drill = DRILLS[int(drill)] if drill in ("0", "1", "2") else drill
    group = {"size": size or 1, "drill": drill, "might": might}
    draft.fields["group"] = group | ({"perfect_morale": True} if perfect_morale else {})


def set_group_health(draft: Draft, levels: int) -> None:
    """A group has no wound penalties, so only the number of a member's levels counts."""
    if levels < 1:
        raise FieldError("health", f"leaves a member of the battle group {levels} health levels. Give at least 1.")
    draft.fields["health"] = [0] * (min(levels, 99) - 1)


def set_motes(draft: Draft, total: int, committed: int = 0, in_hand: int | None = None) -> None:
    """Both pools together, less what is committed to things that we do not model."""
    if total:
        draft.fields["mote_pool"] = pool = max(total - committed, 0)
        if committed:
            draft.note(
                f"{committed} committed motes are taken off the pool of {total}.", "mote_pool", topic="committed motes"
            )
        if in_hand is not None and in_hand < pool:
            draft.fields["motes"] = in_hand
            draft.note(f"starts with {in_hand} of {pool} motes.", "motes", "mote_pool")


def _note_magic(draft: Draft, spec: FighterSpec) -> None:
    if spec.solar and spec.mote_pool is None:
        told = f"no motes are given, so a Solar's {body_totals(spec, '')['mote_pool']} stand in."
        draft.note(told, "mote_pool", "solar", "essence", topic="a Solar's motes")
    if spec.mote_pool and not has_excellency(spec) and not spec.charms:
        told = "has motes and nothing to spend them on. Add `charms`, `solar: true`, or `dice_cap`."
        draft.note(told, "charms", "solar", "dice_cap", "defense_cap", "mote_pool")
    needs_motes = has_excellency(spec) or any(charm.cost.motes for charm in spec.charms)
    if needs_motes and not spec.solar and spec.mote_pool is None:
        draft.note("has no motes for its Excellency or Charms. Add `mote_pool`.", "mote_pool", "solar")


def note_defaults(draft: Draft, spec: FighterSpec) -> None:
    """Say what stands in for each figure that a quick character or a sheet does not give."""
    missing = {"health": spec.health, "willpower": spec.willpower}
    if spec.sheet:
        missing |= {f"sheet {name}": value for name, value in spec.sheet if isinstance(value, int)}
    else:
        totals = body_totals(spec, "")
        names = "join_battle movement dodge senses stealth strength evasion soak armor_soak hardness stamina resistance"
        missing |= {name: totals[name] for name in names.split()} | {"grapple_control": totals["control_pool"]}
        missing |= {"grapple": "as unarmed", "parry": "none"}
        if spec.group:
            del missing["grapple"], missing["grapple_control"]
    if spec.group:
        missing |= {"group drill": spec.group.drill, "group might": spec.group.might}
    given = {name for block in (spec, spec.sheet, spec.group) if block for name in block.model_fields_set}
    for path, value in missing.items():
        if (name := path.split()[-1]) not in given:
            draft.note_default(path, value, minor=name not in (*CORE, "dexterity"))
    _note_attack_defaults(draft, spec)
    _note_magic(draft, spec)


def _note_attack_defaults(draft: Draft, spec: FighterSpec) -> None:
    armed = [attack for attack in spec.attacks if not is_unarmed(attack)]
    if not spec.attacks:
        draft.note("has no attack, and so fights unarmed.", "attacks")
    if spec.sheet:
        if weightless := listed(attack.name for attack in armed if attack.weight is None):
            draft.note(f"no weight is given, so medium stands in: {weightless}.", "attacks")
        return
    if single := listed(attack.name for attack in spec.attacks if attack.decisive_pool is None and not spec.group):
        draft.note(f"one pool serves for withering and decisive attacks: {single}.", "attacks", topic="decisive pools")
    held = [reach for tags, reach in map(tags_and_range, armed) if not tags & Tag.NATURAL]
    if spec.parry and held and Band.CLOSE not in held:
        told = f"holds only ranged weapons, so its Parry of {spec.parry} is unused. Tag any that is `natural`."
        draft.note(told, "attacks", "parry")
    if untagged := listed(attack.name for attack in armed if not attack.tags):
        told = f"no tags are given, so these are held in one hand, and not `natural`: {untagged}."
        draft.note(told, "attacks", topic="weapons with no tags")
