"""From one stat block's stats to a fighter's fields."""

import re
from collections.abc import Sequence

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.importers import traits
from sparring.envs.exalted.importers.excellency import take_excellency
from sparring.envs.exalted.importers.health_tracks import set_health
from sparring.envs.exalted.importers.sheets import set_solar
from sparring.envs.exalted.importers.stat_attacks import attack_name, read_attack
from sparring.envs.exalted.importers.stat_lines import PAIRS, Remark, Stat, pattern
from sparring.envs.exalted.importers.stat_ratings import read_ratings
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import excerpt, key_of, one_line

REPEATABLE = ("attack", "decisive", "pool", "ratings")

_SOLAR_CASTES = ("dawn", "zenith", "twilight", "night", "eclipse")
_SOCIAL = ("appearance", "resolve", "guile")
_MOTES = ("personal", "peripheral", "motes")
_GROUP = ("size", "drill", "might", "magnitude")
_STANDS_IN_FOR = {"rush": "movement", "disengage": "dodge"}

_COMMITTED = pattern(r"\b([0-9]{1,3})~(?:m|motes?)?_committed|\bcommitted~:?~([0-9]{1,3})")
_FEATS = pattern(r"may_attempt_strength_([0-9]{1,2})_feats")
_OF_ARMOR = pattern(r"\b([0-9]{1,2})_(?:from_)?armou?r|\barmou?r(?:ed)?~[:+]?~([0-9]{1,2})")
_SECOND = pattern(r"^m?~(?:/|of\b)~([0-9]{1,3})\b(?!~[lb]\b)")
_UNREAD_TRACK = re.compile(r"[/x*-]|[^(]*[0-9]")


def read_stats(draft: Draft, stats: Sequence[Stat]) -> None:
    _refuse_repeats(stats)
    block = _Block(draft)
    for stat in stats:
        block.read(stat)
    block.finish(stats)


class _Block:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.given, self.attacks, self.others = draft, Fields(), list[Fields](), list[str]()
        self.damage = self.committed = self.spent = 0

    def read(self, stat: Stat) -> None:
        remark, first, subject = Remark(stat), next(filter(None, stat.values), ""), stat.key
        if stat.key == "attack":
            self.attacks += filter(None, [read_attack(self.draft, stat, remark)])
            subject = attack_name(stat)
        elif stat.key == "pool" and (pool := traits.pool_for(first)) and pool not in self.given:
            subject, self.given[pool] = pool, int(stat.values[1] or 0)
        elif stat.key in ("pool", *_SOCIAL):
            self.given |= remark.take_as("strength", _FEATS)
            self.others.append(stat.text)
            return
        elif stat.key == "health":
            # Numbers that follow the track are an unreadable part of it, which `set_health` reports.
            track = stat.text[stat.text.find(one_line(first)) :] if _UNREAD_TRACK.match(stat.remark) else first
            self.damage = set_health(self.draft, track)
        elif stat.key in PAIRS:
            self.given |= {key: int(n) for key, n in zip(stat.key.split("/"), stat.values, strict=True) if n}
        elif stat.key in ("drill", "caste"):
            self.given[stat.key] = first.lower()
        elif stat.key not in REPEATABLE:
            self.number(stat.key, int(first), remark)
        self.read_remark(stat, remark, subject)

    def number(self, key: str, number: int, remark: Remark) -> None:
        """A second number is the full pool of what can be spent, or else soak's Hardness."""
        self.given[key] = max(number, self.given.get(key, number))
        second = [int(each) for each in remark.take(_SECOND)] if key in (*_MOTES, "willpower", "soak") else []
        if second and key == "soak":
            self.given.setdefault("hardness", second[0])
        elif second:
            self.given[key] = max(number, *second)
            if key == "willpower":
                self.given["willpower_points"] = min(number, *second)
            else:
                self.spent += abs(second[0] - number)

    def read_remark(self, stat: Stat, remark: Remark, subject: str) -> None:
        if stat.key.endswith(_MOTES):
            self.committed += sum(map(int, remark.take(_COMMITTED)))
        elif stat.key.endswith(("parry", "evasion")):
            remark.text = take_excellency(self.draft, "defense_cap", remark.text)
        elif stat.key.startswith("soak"):
            self.given |= remark.take_as("armor_soak", _OF_ARMOR)
        if key_of(remark.text):
            words = one_line(re.sub(r"[()\[\]]", " ", remark.text)).strip(",;. ")
            about = ["attacks"] if stat.key == "attack" else stat.key.split("/")
            matters = re.search("[0-9]", words) and about[0] in ("attacks", *traits.CORE)
            told = f"{subject.replace('_', ' ')}: the remark is not modelled: {excerpt(words)}."
            self.draft.note(told, *about, topic="" if matters else "remarks")

    def finish(self, stats: Sequence[Stat]) -> None:
        draft, given = self.draft, self.given
        for stat in stats:
            if stat.key == "decisive":
                self.set_decisive(stat)
        traits.set_attacks(draft, self.attacks)
        for stand_in, key in _STANDS_IN_FOR.items():
            if stand_in in given:
                given.setdefault(key, given.pop(stand_in))
        if (natural := given.pop("natural soak", None)) is not None:
            given.setdefault("soak", natural + given.get("armor_soak", 0))
            given.setdefault("armor_soak", max(given["soak"] - natural, 0))
        self.others += read_ratings(draft, [stat for stat in stats if stat.key == "ratings"], given)
        motes = sum(given.get(key, 0) for key in _MOTES[:2]) or given.get("motes", 0)
        traits.set_motes(draft, motes, self.committed, motes - self.spent)
        if given.get("caste") in _SOLAR_CASTES:
            set_solar(draft)
        elif "caste" in given:
            self.others.append(f"Caste: {given['caste']}")
        if "size" in given:
            _battle_group(draft, given)
        else:
            self.others += [f"{key} {given[key]} (with no Size)" for key in _GROUP if key in given]
        draft.fields |= {key: value for key, value in given.items() if key not in (*_GROUP, *_MOTES, "caste")}
        traits.set_damage(draft, self.damage)
        draft.leave_out("other stats", self.others, minor=True)

    def set_decisive(self, stat: Stat) -> None:
        """A decisive pool on a line of its own, for the attack of that name, or for the only one."""
        fitting = [each for each in self.attacks if key_of(each["name"]) == key_of(attack_name(stat))] or self.attacks
        if len(fitting) != 1:
            raise FieldError(f"line {stat.line}", "is the decisive pool of no one attack. Give it that attack's name.")
        fitting[0]["decisive_pool"] = int(stat.values[-1] or 0)


def _refuse_repeats(stats: Sequence[Stat]) -> None:
    lines: dict[str, int] = {}
    for stat in stats:
        if stat.key == "attack":
            names = [f"the attack {quoted(attack_name(stat).lower())}"]
        else:
            with_weapon = stat.key == "parry" and "(" in stat.text.removesuffix(stat.remark)
            numbers = 0 if stat.key in REPEATABLE or with_weapon else len(list(filter(None, stat.values)))
            names = stat.key.replace("_", " ").split("/")[:numbers]
        for name in names:
            if name in lines:
                problem = f"{name} is given on line {lines[name]} too. Keep one, or put a name above a new fighter."
                raise FieldError(f"line {stat.line}", problem)
            lines[name] = stat.line


def _battle_group(draft: Draft, given: Fields) -> None:
    traits.set_group(draft, given["size"], given.get("drill"), given.get("might"))
    told = "is a battle group, so the rules add Size, Drill and Might. Take them off totals that include them."
    draft.note(told, "group")
    full = traits.full_health_of(draft)
    if "magnitude" in given and "health" not in draft.fields:
        traits.set_group_health(draft, 1)
        traits.set_group_health(draft, 1 + given["magnitude"] - traits.full_health_of(draft))
    elif given.get("magnitude", full) != full:
        draft.note(f"its health and Size give Magnitude {full}, not the stated {given['magnitude']}.", "health")
