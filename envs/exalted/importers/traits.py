"""Weapons, health, motes, merits and battle groups, which all the Exalted formats set in the same way."""

import re
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.encounter.spec import AttackSpec, FighterSpec
from sparring.envs.exalted.encounter.totals import body_totals, has_excellency, is_unarmed, tags_and_range
from sparring.envs.exalted.rules.health import full_health
from sparring.envs.exalted.state import MAX_HEALTH, MAX_WEAPONS, Band, Drill, Tag
from sparring.envs.importing.draft import MAX_NAME, Draft, Fields
from sparring.envs.importing.text import excerpt, key_of, listed, plain, whole_number

BANDS = tuple(name.lower() for name in Band.__members__)
DRILLS = tuple(name.lower() for name in Drill.__members__)
SHOT = ("archery", "crossbow", "flame")
DAMAGE_TYPES = ("bashing", "lethal", "aggravated")
USUAL_HEALTH: list[int] = FighterSpec.model_fields["health"].default

BOX = r"(?:incap(?:acitated)?\b\.?|inc\b\.?|i\b|-? ?[0-9]{1,2}(?![0-9]))(?:\s{0,3}\(?[x*]\s{0,3}[0-9]{1,3}\)?)?"
"""One entry of a health track, such as `-1x2`."""

_TAGS = {key_of(name): name.lower().replace("_", "-") for name in Tag.__members__}
_RANGE = re.compile(rf"({'|'.join(SHOT)}|thrown|)(?:range)?({'|'.join(BANDS)})(?:range)?")
# These tags follow from the weapon's Ability, its numbers, or the lack of another tag.
_IMPLIED = ("melee", "brawl", "martialarts", "artifact", "onehanded", "onehande")
_BOW = re.compile(r"\b(cross|long|short|self|war|great|power|horse)?bow\b", re.IGNORECASE)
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
    draft.leave_out(f"{attack['name']}: tags", unknown)
    if "natural" not in tags and _is_natural(attack, words):
        tags.append("natural")
        draft.note(f"{attack['name']}: is given the tag natural, for its name alone.")
    if tags:
        attack["tags"] = list(dict.fromkeys(tags))


def _is_natural(attack: Fields, tags: list[str]) -> bool:
    wielded = attack.get("artifact") or "place" in attack or not _WIELDED.isdisjoint(map(key_of, tags))
    return not wielded and bool(_NATURAL.fullmatch(str(attack["name"])[:MAX_NAME]))


def has_style(attack: Fields) -> bool:
    """Its tags say how it is shot or thrown."""
    return not {*SHOT, "thrown"}.isdisjoint(attack.get("tags", ()))


def tag_bow(draft: Draft, attack: Fields) -> None:
    """Tag a bow by its name. Books give it no tags, and it would count as thrown, with a very different accuracy."""
    if not has_style(attack) and (bow := _BOW.search(attack["name"])):
        tag = "crossbow" if key_of(bow[1]) == "cross" else "archery"
        attack["tags"] = [*attack.get("tags", ()), tag]
        draft.note(f"{attack['name']}: is given the tag {tag}, for its name alone.")


def note_reach(draft: Draft, attack: Fields) -> None:
    tags, reach = tags_and_range(AttackSpec.model_construct(**attack))
    if reach != Band.CLOSE and not has_style(attack):
        style = "archery" if tags & Tag.ARCHERY else "thrown"
        draft.note(f"{attack['name']}: is not tagged archery or thrown, so {style} stands in.")
    if reach != Band.CLOSE and "range" not in attack:
        draft.note(f"{attack['name']}: has no greatest range, so {reach.name.lower()} stands in.")


def set_attacks(draft: Draft, attacks: list[Fields]) -> None:
    if attacks:
        draft.fields["attacks"] = attacks[:MAX_WEAPONS]
    for attack in attacks[:MAX_WEAPONS]:
        note_reach(draft, attack)
    draft.leave_out(f"attacks past the limit of {MAX_WEAPONS}", (attack["name"] for attack in attacks[MAX_WEAPONS:]))


def pool_for(action: str) -> str | None:
    """The pool that one of a quick character's actions gives, if we model it."""
    key = key_of(action)
    return "resistance" if _RESISTING.fullmatch(key) else key if key in ("senses", "stealth") else None


def set_legendary_size(draft: Draft, merit: str) -> bool:
    """Take a merit, if it is that one."""
    if found := key_of(merit) == "legendarysize":
        draft.fields["legendary_size"] = True
    return found


def set_health(draft: Draft, text: str) -> None:
    """From a track such as `-0/-1x2/-2x2/-4/Incap.`, or a bare number of levels."""
    text = plain(text[:2000])
    if 0 < (levels := whole_number(text) or 0) <= MAX_HEALTH:
        draft.fields["health"] = sorted(USUAL_HEALTH + [2] * (levels - 1 - len(USUAL_HEALTH)))[: levels - 1]
        draft.note(f"has {levels} health levels and no wound penalties, so {draft.fields['health']} stands in.")
        return
    if re.sub(rf"{BOX}|[\s/,;|.\[\]]", "", text, flags=re.IGNORECASE):
        raise FieldError("health", f"should list the boxes, as in -0/-1x2/-2x2/-4/Incap, not {quoted(text)}.")
    penalties, last = [], 0
    for box in re.findall(BOX, text, re.IGNORECASE):
        numbers = [int(number) for number in re.findall("[0-9]+", box)]
        if box[0].isalpha():
            last += numbers[0] if numbers else 1
        else:
            penalties += numbers[:1] * (numbers[1] if len(numbers) > 1 else 1)
    note_last_box(draft, last)
    draft.fields["health"] = penalties


def note_last_box(draft: Draft, boxes: int) -> None:
    if boxes != 1:
        draft.note(f"lists {boxes or 'no'} Incapacitated boxes. Every fighter has one, after the others.")


def set_damage(draft: Draft, damage: int) -> None:
    """Call it once the health and the group are given."""
    full = full_health_of(draft)
    if damage:
        draft.fields["damage"] = min(damage, full)
        left = f"{full - damage} of {full}" if damage < full else "no"
        what = "Magnitude" if "group" in draft.fields else "health levels"
        draft.note(f"starts with {left} {what} left. Set `damage` to 0 for a fresh start.")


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
        draft.note("is a battle group of Size 0, so the least that we model, 1, stands in.")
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
            draft.note(f"{committed} committed motes are taken off the pool of {total}.")
        if in_hand is not None and in_hand < pool:
            draft.fields["motes"] = in_hand
            draft.note(f"starts with {in_hand} of {pool} motes.")


def _note_magic(draft: Draft, spec: FighterSpec) -> None:
    if spec.solar and spec.mote_pool is None:
        draft.note(f"no motes are given, so a Solar's {body_totals(spec, '')['mote_pool']} stand in.")
    if spec.mote_pool and not has_excellency(spec) and not spec.charms:
        draft.note("has motes and nothing to spend them on. Add `charms`, `solar: true`, or `dice_cap`.")
    needs_motes = has_excellency(spec) or any(charm.cost.motes for charm in spec.charms)
    if needs_motes and not spec.solar and spec.mote_pool is None:
        draft.note("has no motes for its Excellency or Charms. Add `mote_pool`.")


def note_defaults(draft: Draft, spec: FighterSpec) -> None:
    """Say what stands in for each figure that a quick character or a sheet does not give."""
    missing = {"health": spec.health, "willpower": spec.willpower}
    if spec.sheet:
        missing |= {name: value for name, value in spec.sheet if isinstance(value, int)}
    else:
        totals = body_totals(spec, "")
        names = "join_battle movement dodge senses stealth strength evasion soak armor_soak hardness stamina resistance"
        missing |= {name: totals[name] for name in names.split()} | {"grapple_control": totals["control_pool"]}
        missing |= {"grapple": "as unarmed", "parry": "none"}
        if spec.group:
            del missing["grapple"], missing["grapple_control"]
    if spec.group:
        missing |= {"drill": spec.group.drill, "might": spec.group.might}
    given = {name for block in (spec, spec.sheet, spec.group) if block for name in block.model_fields_set}
    if defaults := listed(f"{name} {value}" for name, value in missing.items() if name not in given):
        draft.note(f"not given, so defaults stand in: {defaults}.")
    _note_attack_defaults(draft, spec)
    _note_magic(draft, spec)


def _note_attack_defaults(draft: Draft, spec: FighterSpec) -> None:
    armed = [attack for attack in spec.attacks if not is_unarmed(attack)]
    if not spec.attacks:
        draft.note("has no attack, and so fights unarmed.")
    if spec.sheet:
        if weightless := listed(attack.name for attack in armed if attack.weight is None):
            draft.note(f"no weight is given, so medium stands in: {weightless}.")
        return
    if single := listed(attack.name for attack in spec.attacks if attack.decisive_pool is None and not spec.group):
        draft.note(f"one pool serves for withering and decisive attacks: {single}.")
    held = [reach for tags, reach in map(tags_and_range, armed) if not tags & Tag.NATURAL]
    if spec.parry and held and Band.CLOSE not in held:
        draft.note(f"holds only ranged weapons, so its Parry of {spec.parry} is unused. Tag any that is `natural`.")
    if untagged := listed(attack.name for attack in armed if not attack.tags):
        draft.note(f"no tags are given, so these are held in one hand, and not `natural`: {untagged}.")
