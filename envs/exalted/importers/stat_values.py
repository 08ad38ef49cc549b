"""From one stat block's stats to a fighter's fields."""

import re
from collections.abc import Sequence

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.encounter.spec import AttackSpec
from sparring.envs.exalted.encounter.totals import tags_and_range
from sparring.envs.exalted.importers import traits
from sparring.envs.exalted.importers.excellency import take_excellency
from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.sheets import set_solar
from sparring.envs.exalted.importers.stat_lines import PAIRS, Stat, pattern
from sparring.envs.exalted.rules.weapons import ARCHERY_ACCURACY, THROWN_ACCURACY
from sparring.envs.exalted.state import Band, Tag
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import excerpt, key_of, one_line

_SOLAR_CASTES = ("dawn", "zenith", "twilight", "night", "eclipse")
_SOCIAL = ("appearance", "resolve", "guile")
_MOTES = ("personal motes", "peripheral motes", "motes")
_GROUP = ("size", "drill", "might", "magnitude")

_N = r"['\"]?([0-9]{1,4})(?![0-9])['\"]?"
_DAMAGE = pattern(rf"\b(?:raw_)?damage~:?~{_N}([lb]\b)?(?:~/~{_N})?|\b{_N}_damage\b")
_MINIMUM = pattern(rf"\b(?:minimum|min\.?|overwhelming)(?:_damage)?~:?~{_N}")
_CONTROL = pattern(rf"\b{_N}(?:_dice)?_(?:to|for)_control|\bcontrol~:?~{_N}(?:_dice)?")
_DECISIVE = pattern(rf"\bdecisive~:?~{_N}(?:_dice)?|\b{_N}(?:_dice)?_decisive\b")
_AT_RANGE = pattern(rf"^[( ]{{0,2}}(?:at_)?({'|'.join(traits.BANDS)})_range\b")
_MAX_RANGE = pattern(rf"\b(?:out_to|up_to|max(?:imum)?_range:?|range:)~({'|'.join(traits.BANDS)})(?:_range)?\b")
_TAGS = pattern(r"\btags~:((?:[^().]|\([a-z ]{1,20}\)){0,400})")
_COMMITTED = pattern(rf"\b{_N}~(?:m|motes?)?_committed")
_FEATS = pattern(r"may_attempt_strength_([0-9]{1,2})_feats")
_TAG_WORD = pattern(rf"(?<=[(,;])~({'|'.join(Tag.__members__).replace('_', '.?')})~(?=[,;).]|$)")
_RUNS_ON = re.compile(r"[/x*-]")


class _Remark:
    """The words after a stat, less those that have been understood."""

    def __init__(self, stat: Stat) -> None:
        self.text = stat.remark

    def take(self, wanted: re.Pattern[str]) -> list[str]:
        """The groups that matched, or nothing."""
        found = wanted.search(self.text)
        if not found:
            return []
        self.text = self.text[: found.start()] + self.text[found.end() :]
        return [group for group in found.groups() if group is not None]

    def take_number(self, wanted: re.Pattern[str], into: Fields, name: str) -> None:
        if found := self.take(wanted):
            into[name] = int(found[0])

    def report(self, draft: Draft, subject: str) -> None:
        if key_of(self.text):
            words = one_line(re.sub(r"[()\[\]]", " ", self.text)).strip(",;. ")
            draft.note(f"{subject}: the remark is not modelled: {excerpt(words)}")


def read_stats(draft: Draft, stats: Sequence[Stat]) -> None:
    _refuse_repeats(stats)
    attacks, others, committed, given = [], [], 0, Fields()
    for stat in stats:
        remark, first = _Remark(stat), next(filter(None, stat.values), "")
        subject = stat.key.replace("_", " ")
        if stat.key == "attack":
            attack = _attack(draft, stat, remark)
            attacks += [attack] if attack else []
            subject = attack["name"] if attack else "grapple"
        elif stat.key == "pool" and traits.pool_for(first) == "resistance" and "resistance" not in given:
            subject, given["resistance"] = "resistance", int(stat.values[1] or 0)
        elif stat.key == "pool" or stat.key in _SOCIAL:
            remark.take_number(_FEATS, given, "strength")
            others.append(stat.text)
            continue
        elif stat.key == "health":
            # Text that directly follows the track is an unreadable part of it, which `set_health` reports.
            track = stat.text[stat.text.find(one_line(first)) :] if _RUNS_ON.match(stat.remark) else first
            traits.set_health(draft, track)
        elif stat.key in PAIRS:
            given |= {name: int(value) for name, value in zip(stat.key.split("/"), stat.values, strict=True) if value}
        elif stat.key in ("drill", "caste"):
            given[stat.key] = first.lower()
        else:
            given[stat.key] = int(first)
        if stat.key in _MOTES:
            committed += sum(map(int, remark.take(_COMMITTED)))
        elif stat.key.endswith(("parry", "evasion")):
            remark.text = take_excellency(draft, "defense_cap", remark.text)
        remark.report(draft, subject)
    traits.set_attacks(draft, attacks)
    traits.set_motes(draft, sum(given.pop(key, 0) for key in _MOTES[:2]) or given.get("motes", 0), committed)
    if given.get("caste") in _SOLAR_CASTES:
        set_solar(draft)
    elif "caste" in given:
        others.append(f"Caste: {given['caste']}")
    if "size" in given:
        _battle_group(draft, given)
    else:
        others += [f"{key} {given[key]} (with no Size)" for key in _GROUP if key in given]
    draft.fields |= {key: value for key, value in given.items() if key not in (*_GROUP, "caste", "motes")}
    draft.leave_out("other stats", others)


def _refuse_repeats(stats: Sequence[Stat]) -> None:
    lines: dict[str, int] = {}
    for stat in stats:
        if stat.key == "attack":
            names = [f"the attack {quoted(attack_name(stat).lower())}"]
        else:
            numbers = 0 if stat.key == "pool" else len(list(filter(None, stat.values)))
            names = stat.key.replace("_", " ").split("/")[:numbers]
        for name in names:
            if name in lines:
                problem = f"{name} is given on line {lines[name]} too. Keep one, or put a name above a new fighter."
                raise FieldError(f"line {stat.line}", problem)
            lines[name] = stat.line


def attack_name(stat: Stat) -> str:
    return one_line(stat.values[0] or stat.values[1] or "attack")


def _attack(draft: Draft, stat: Stat, remark: _Remark) -> Fields | None:
    """None for a grapple, which is no weapon."""
    attack: Fields = traits.gear_named(attack_name(stat)) | {"pool": int(stat.values[2] or 0)}
    remark.take_number(_CONTROL, draft.fields, "grapple_control")
    remark.take_number(_MINIMUM, attack, "overwhelming")
    dose, remark.text = take_poison(remark.text)  # First, as it has a damage of its own.
    if _DAMAGE.search(remark.text):
        remark.text = take_excellency(draft, "dice_cap", remark.text)
    damage = remark.take(_DAMAGE)
    if not damage:
        if "grappl" in attack["name"].lower() and "grapple" not in draft.fields:
            draft.fields["grapple"] = attack["pool"]
            draft.leave_out("grapple: poison", [stat.remark] if dose else [])
            return None
        draft.leave_out("an attack with no `(Damage N)` is", [stat.text])
        remark.text = ""
        return None
    attack |= dict(zip(("damage", "overwhelming"), map(int, filter(str.isdecimal, damage)), strict=False))
    attack |= {"poison": dose} if dose else {}
    remark.take_number(_DECISIVE, attack, "decisive_pool")
    stated_at = remark.take(_AT_RANGE)
    tags = [*re.split("[,;]", "".join(remark.take(_TAGS))), *remark.take(_MAX_RANGE)]
    while word := remark.take(_TAG_WORD):
        tags += word
    traits.read_tags(draft, attack, [*map(str.strip, tags), *(["bashing"] if "b" in map(str.lower, damage) else [])])
    traits.tag_bow(draft, attack)
    if stated_at:
        _from_range(draft, attack, Band[stated_at[0].upper()])
    return attack


def _from_range(draft: Draft, attack: Fields, band: Band) -> None:
    """A block gives the pool at one range. We keep it at short range, and range does not affect the decisive pool."""
    if band > tags_and_range(AttackSpec.model_construct(**attack))[1]:
        draft.note(f"{attack['name']}: has no greatest range, so {band.name.lower()} stands in.")
        attack["range"] = band.name.lower()
    tags, reach = tags_and_range(AttackSpec.model_construct(**attack))
    accuracy = ARCHERY_ACCURACY if tags & Tag.ARCHERY else THROWN_ACCURACY
    if reach > Band.CLOSE and band != Band.SHORT:
        stated = attack["pool"]
        attack["pool"] = max(stated + int(accuracy[Band.SHORT] - accuracy[band]), 0)
        draft.note(f"{attack['name']}: {stated} dice at {band.name.lower()} range are {attack['pool']} at short range.")


def _battle_group(draft: Draft, given: Fields) -> None:
    traits.set_group(draft, given["size"], given.get("drill"), given.get("might"))
    draft.note("is a battle group, so the rules add Size, Drill and Might. Take them off totals that include them.")
    full = traits.full_health_of(draft)
    if "magnitude" in given and "health" not in draft.fields:
        traits.set_group_health(draft, 1)
        traits.set_group_health(draft, 1 + given["magnitude"] - traits.full_health_of(draft))
    elif given.get("magnitude", full) != full:
        draft.note(f"its health and Size give Magnitude {full}, not the stated {given['magnitude']}.")
