"""One attack of a stat block: its pools, damage, range and tags."""

import re
from typing import NoReturn

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.encounter.spec import AttackSpec
from sparring.envs.exalted.encounter.totals import tags_and_range
from sparring.envs.exalted.importers import traits
from sparring.envs.exalted.importers.excellency import take_excellency
from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.stat_lines import DAMAGE_WORD, Remark, Stat, pattern
from sparring.envs.exalted.rules.weapons import ARCHERY_ACCURACY, THROWN_ACCURACY
from sparring.envs.exalted.state import Band, Tag
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import one_line

_N = r"['\"]?([0-9]{1,4})(?![0-9])['\"]?"
_DICE = r"(?:~(?:dice|d10s?)\b)?"
_BANDS = "|".join(traits.BANDS)
_HARM = r"(?:~(l|b|lethal|bashing)\b)?"
_DAMAGE = pattern(
    rf"\b(?:(?:raw|base|withering)_)?{DAMAGE_WORD}~[:=]?~{_N}{_DICE}{_HARM}(?:~/~{_N})?"
    rf"|(?<![0-9+]){_N}{_HARM}_(?:(?:raw|base|withering)_)?{DAMAGE_WORD}|\b{_N}([lb])\b(?!~/~r)(?:~/~{_N})?"
)
_MINIMUM = pattern(
    rf"\b(?:minimum|min|overwhelming|ovw|ow)\b\.?(?:_{DAMAGE_WORD})?~[:=]?~{_N}|\b{_N}_(?:minimum|min)\b"
)
_CONTROL = pattern(rf"\b{_N}{_DICE}_(?:(?:to|for)_)?control|\bcontrol(?:_(?:pool|roll))?~:?~{_N}{_DICE}")
_WITHERING_MARK, _DECISIVE_MARK = r"[( ]{0,2}w(?:ithering)?\b\)?", r"[( ]{0,2}d(?:ecisive)?\b\)?"
_SECOND_POOL = pattern(rf"^(?:{_WITHERING_MARK}{_DICE}[ ,;/]{{1,3}}|~/~){_N}{_DICE}(?:{_DECISIVE_MARK})?{_DICE}")
_DECISIVE_FIRST = pattern(rf"^(?:{_DECISIVE_MARK})?{_DICE}[ ,;/]{{1,3}}{_N}{_DICE}{_WITHERING_MARK}{_DICE}")
_DECISIVE = pattern(rf"\bdecisive(?:_(?:pool|attack))?~:?~{_N}{_DICE}|\b{_N}{_DICE}_decisive\b")
_AT_RANGE = pattern(rf"^[(, ]{{0,2}}(?:at_({_BANDS})(?:_range)?|({_BANDS})_range)\b")
_AT_SHORT = pattern(rf"\b{_N}{_DICE}_(?:at_)?short(?:_range)?\b|\bshort(?:_range)?~:?~{_N}{_DICE}")
_MAX_RANGE = pattern(rf"\b(?:out_to|up_to|max(?:imum)?_range:?|range:?)~({_BANDS})(?:_range)?\b")
_TAGS = pattern(r"\btags?~:((?:[^().]|\([a-z ]{1,20}\)){0,400})")
_TAG_WORD = pattern(
    rf"(?<=[(,;])~((?:{'|'.join(Tag.__members__).replace('_', '.?')}|melee)(?:~\((?:{_BANDS})\))?)~(?=[,;).]|$)"
)
_GRAPPLE = pattern(r"grappl|clinch|wrestl|\bgrab\b")
_NO_DAMAGE = pattern(rf"gambit|difficulty|\bno_{DAMAGE_WORD}|{DAMAGE_WORD}~:?~(?:special|none|n/a|see)|^[^0-9]*$")


def attack_name(stat: Stat) -> str:
    return one_line(next(filter(None, stat.values[:-1]), "attack"))


def read_attack(draft: Draft, stat: Stat, remark: Remark) -> Fields | None:
    """None for a grapple, which is no weapon, and for an attack that deals no damage."""
    attack: Fields = traits.gear_named(attack_name(stat)) | {"pool": int(stat.values[-1] or 0)}
    if (stat.values[-1] or "").startswith("+"):
        _refuse(stat, "pool")
    if withering := remark.take(_DECISIVE_FIRST):
        attack |= {"pool": int(withering[0]), "decisive_pool": attack["pool"]}
    control = remark.take_as("grapple_control", _CONTROL)
    dose, remark.text = take_poison(remark.text)  # Before the damage, as it has its own.
    if _DAMAGE.search(remark.text):
        remark.text = take_excellency(draft, "dice_cap", remark.text)
    minimum, damage = remark.take(_MINIMUM), remark.take(_DAMAGE)
    numbers = [int(number) for number in damage + minimum if number.isdecimal()] if damage else []
    draft.fields |= control
    if (control or _GRAPPLE.search(attack["name"])) and numbers[:1] <= [1] and "grapple" not in draft.fields:
        draft.fields |= {"grapple": attack["pool"]} | remark.take_as("grapple_control", _SECOND_POOL)
        draft.leave_out("grapple: poison", [stat.remark] if dose else [], "grapple")
        return None
    if not numbers:
        if not _NO_DAMAGE.search(remark.text):
            _refuse(stat, "damage")
        draft.leave_out_abilities("attacks with no damage", [attack["name"]], "attacks")
        remark.text = ""
        return None
    attack |= dict(zip(("damage", "overwhelming"), numbers, strict=False)) | ({"poison": dose} if dose else {})
    attack |= remark.take_as("decisive_pool", _SECOND_POOL) or remark.take_as("decisive_pool", _DECISIVE)
    _set_style(draft, attack, remark, bashing=any(word[0] in "bB" for word in damage))
    return attack


def _refuse(stat: Stat, part: str) -> NoReturn:
    wanted = "Write whole totals, as in `Attack (Sword): 9 dice (Damage 12)`."
    raise FieldError(f"line {stat.line}", f"the {part} cannot be read in {quoted(stat.text)}. {wanted}")


def _set_style(draft: Draft, attack: Fields, remark: Remark, bashing: bool) -> None:
    stated_at, at_short = remark.take(_AT_RANGE), remark.take_as("pool", _AT_SHORT)
    tags = [*re.split("[,;]", "".join(remark.take(_TAGS))), *remark.take(_MAX_RANGE), *["bashing"] * bashing]
    while word := remark.take(_TAG_WORD):
        tags += word
    traits.read_tags(draft, attack, map(str.strip, tags))
    traits.tag_by_name(draft, attack)
    band = Band[stated_at[0].upper()] if stated_at else None
    if band in (None, Band.CLOSE) and not at_short and traits.is_wielded(attack, tags):
        traits.keep_close(draft, attack)
    elif band is not None:
        _from_range(draft, attack, band)
    attack |= at_short


def _from_range(draft: Draft, attack: Fields, band: Band) -> None:
    """A block gives the pool at one range. We keep it at short range, and range does not affect the decisive pool."""
    reach = tags_and_range(AttackSpec.model_construct(**attack))[1]
    if band > reach:
        traits.note_attack(draft, attack, f"has no greatest range, so {band.name.lower()} stands in.", "ranges")
        attack["range"] = band.name.lower()
    elif reach == Band.CLOSE:  # Only a ranged attack's pool is given at a range.
        attack["tags"] = [*attack.get("tags", ()), "thrown"]
        traits.note_attack(draft, attack, "is given the tag thrown, as its pool is for one range.", "ranges")
    if band != Band.SHORT:
        tags, _ = tags_and_range(AttackSpec.model_construct(**attack))
        accuracy, stated = ARCHERY_ACCURACY if tags & Tag.ARCHERY else THROWN_ACCURACY, attack["pool"]
        pool = attack["pool"] = max(stated + int(accuracy[Band.SHORT] - accuracy[band]), 0)
        told = f"{stated} dice at {band.name.lower()} range are {pool} at short range."
        traits.note_attack(draft, attack, told, "ranges")
