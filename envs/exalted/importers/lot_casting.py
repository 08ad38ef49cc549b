"""Lot-Casting Atemi's characters, quick characters and battle groups. What a record omits has that tool's default."""

from sparring.envs.exalted.importers import sheets, traits
from sparring.envs.exalted.importers.poisons import HARMS, dose_of
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import key_of, listed

LIST_KEYS = ("characters", "character", "qcs", "qc", "battlegroups", "battlegroup")

_CHARACTER_KEYS = (
    *(f"attr_{name}" for name in sheets.ATTRIBUTES),
    *(f"abil_{name}" for name in sheets.ABILITIES),
    "armor_weight",
)
_GROUP_KEYS = ("magnitude", "health_levels", "drill", "might", "perfect_morale", "size")
_OWN_KEYS = ("qc_attacks", "health_level_0s", "health_level_1s", "willpower_permanent", "magnitude", "health_levels")
_QUICK_DEFAULTS = {"join_battle": 1, "movement": 1, "evasion": 1, "parry": 1, "soak": 1, "hardness": 0}
_QUICK_EXTRAS = ("grapple", "grapple_control", "strength")
_BOXES = {0: 1, 1: 2, 2: 2, 4: 1}
_PAIN_TOLERANCE = {2: 1, 4: 3}
_WEAPON_WORDS = {"weight": "light", "ability": "melee"}
_WEAPON_BONUSES = {
    "pool": "bonus_accuracy",
    "damage": "bonus_damage",
    "overwhelming": "bonus_overwhelming",
    "parry": "bonus_defense",
}
_ATTRIBUTE_OVERRIDES = {
    "dexterity": ("overrides.attack_attribute.use", "attr"),
    "strength": ("overrides.damage_attribute.use", "damage_attr"),
}
_MAGIC = {
    "Charms": ("charms", "martial_arts_charms", "spirit_charms", "qc_charms"),
    "Evocations": ("evocations",),
    "spells": ("spells",),
    "poisons": ("poisons",),
}
_BOOKKEEPING = ("id", "type", "pinned", "hidden", "public", "ref", "portraitlink")
_BOOKKEEPING_ENDS = ("_id", "_at", "sort_order", "sorting")


def is_record(node: Node) -> bool:
    return any(node.has(key) for key in (*_CHARACTER_KEYS, *_OWN_KEYS)) or node["type"].word() in ("qc", "battlegroup")


def read_record(draft: Draft, record: Node) -> None:
    reader = _Reader(draft, record)
    if any(record.has(key) for key in _CHARACTER_KEYS):
        reader.character()
    elif any(record.has(key) for key in _GROUP_KEYS) or record["type"].word() == "battlegroup":
        reader.battle_group()
    else:
        reader.quick_character()
    reader.finish()


class _Reader:
    def __init__(self, draft: Draft, record: Node) -> None:
        self.draft, self.fields, self.record = draft, draft.fields, record
        self.assumed: list[str] = []

    def number(self, node: Node, default: int) -> int:
        if node.blank:
            self.assumed.append(f"{node.path} {default}")
        return node.count(default)

    def character(self) -> None:
        record = self.record
        styles = {entry["style"].word(): entry["rating"].count() for entry in record["abil_martial_arts"].entries()}
        sheet = {name: self.number(record[f"attr_{name}"], 1) for name in sheets.ATTRIBUTES}
        for name in sheets.ABILITIES:
            martial = name == "martial_arts"
            sheet[name] = max(styles.values(), default=0) if martial else self.number(record[f"abil_{name}"], 0)
        self.fields["sheet"] = sheet
        if (weight := record["armor_weight"].word()) not in ("", "unarmored", "none"):
            armor = traits.gear_named(record["armor_name"].text(), "armor")
            self.fields["armor"] = armor | traits.gear_class(weight, record["armor_is_artifact"].flag())
        elif record["armor_name"].word() not in ("", "unarmored", "none"):
            self.draft.note(f"the armor {record['armor_name'].text()} has no weight, and so is not worn.", "armor")
        self.health()
        self.body()
        sheets.set_weapons(self.draft, [self.sheet_weapon(weapon, styles) for weapon in record["weapons"].entries()])
        specialties = [(entry["ability"], entry["context"]) for entry in record["specialties"].entries()]
        sheets.note_specialties(self.draft, specialties)
        self.draft.leave_out("armor tags", record["armor_tags"].words(), "armor", minor=True)
        self.motes("solar" in (record["exalt_type"].word(), record["type"].word().removesuffix("character")))

    def body(self) -> None:
        """The merits that change numbers, and the armor's bonuses."""
        record, reflexes, hide, others = self.record, 0, 0, []
        for merit in record["merits"].entries():
            if not isinstance(merit.value, dict):
                others.append(merit.text())
                continue
            name, rating = merit.first("merit_name", "name").text(), merit["rating"].count(1)
            if key_of(name).startswith("fastreflexes"):
                reflexes = 1
            elif key_of(name).startswith("unusualhide"):
                hide = max(hide, rating)
            elif key_of(name).startswith("paintolerance"):
                self.fields["health"] = [_PAIN_TOLERANCE.get(penalty, penalty) for penalty in self.fields["health"]]
            elif not sheets.set_quick_draw(self.draft, f"{name} {merit['label'].text()}", rating):
                others.append(name)
        self.other_merits(others)
        armor = record["bonus_soak"].number()
        sheets.adjust_body(
            self.draft,
            mobility=record["bonus_mobility_penalty"].number(),
            join_battle=reflexes,
            soak=armor + hide,
            armor_soak=armor,
            hardness=record["bonus_hardness"].number(),
        )

    def other_merits(self, names: list[str]) -> None:
        self.draft.leave_out_abilities(
            "merits", [name for name in names if not traits.set_legendary_size(self.draft, name)]
        )

    def poison(self, attack: Fields, poisons: Node) -> None:
        """A weapon carries one poison, so several are a choice that only its owner can make."""
        entries = poisons.entries()
        if len(entries) == 1 and (dose := _dose(entries[0])):
            attack["poison"] = dose
        else:
            self.draft.leave_out_abilities(f"{attack['name']}: poisons", _names(poisons), "attacks")

    def sheet_weapon(self, weapon: Node, styles: dict[str, int]) -> sheets.SheetWeapon:
        attack = traits.gear_named(weapon["name"].text())
        attack |= traits.gear_class(weapon["weight"].word() or "light", weapon["is_artifact"].flag())
        ability = weapon["ability"].word() or "melee"
        self.assumed += [f"{weapon[key].path} {word}" for key, word in _WEAPON_WORDS.items() if weapon[key].blank]
        attack["ability"] = ability
        totals, ratings = self.read_tags(attack, weapon["tags"].words()), {}
        if totals and ability not in ("archery", "thrown"):
            ratings["thrown"] = self.record[f"abil_{ability}"].count()
            sheets.wield(self.draft, attack, "thrown", "thrown")
        elif ability.startswith("martialarts"):
            style = ability.removeprefix("martialarts")
            ratings["martial_arts"] = styles.get(style, 0) if style else self.fields["sheet"]["martial_arts"]
            ranged = traits.has_style(attack) and "melee" not in map(key_of, weapon["tags"].words())
            sheets.wield(self.draft, attack, "martial_arts", "thrown" if ranged else "close")
        elif ability in sheets.SKILLS:
            sheets.wield(self.draft, attack, ability, ability if ability in ("archery", "thrown") else "close")
        else:
            ratings["melee"] = self.record[f"abil_{ability}"].count()
            sheets.wield(self.draft, attack, "melee", "thrown" if traits.has_style(attack) else "close")
        for usual, paths in _ATTRIBUTE_OVERRIDES.items():
            if (other := weapon.first(*paths).word()) not in ("", usual):
                ratings[usual] = self.record["essence" if other == "essence" else f"attr_{other}"].count(1)
        if (parries_with := weapon["overrides.defense_attribute.use"].word()) not in ("", "dexterity"):
            self.draft.leave_out(f"{attack['name']}: an Attribute for Parry alone is", [parries_with], "parry")
        self.poison(attack, weapon["poisons"])
        bonuses = {ours: weapon[theirs].number() for ours, theirs in _WEAPON_BONUSES.items()}
        totals = {name: total + bonuses[name] for name, total in totals.items()}
        return sheets.SheetWeapon(attack, ratings, bonuses, totals)

    def read_tags(self, attack: Fields, words: list[str]) -> dict[str, int]:
        """Returns the totals that a tag sets."""
        others = [word for word in words if key_of(word) != "elementalbolt"]
        traits.read_tags(self.draft, attack, others)
        if others == words:
            return {}
        attack["tags"] = [*attack.get("tags", ()), *["archery"] * (attack.get("ability") == "archery")]
        traits.make_bolt(attack)
        return {"overwhelming": self.record["essence"].count(1) + 1}

    def quick_character(self) -> None:
        self.totals(senses=3)
        self.health()
        self.fields |= {name: pool for name in _QUICK_EXTRAS if (pool := self.record[name].count())}
        self.motes(self.record["excellency"].word() == "solar")
        if self.record["excellency"].word() != "solar":
            self.draft.leave_out("Excellency", self.record["excellency"].words(), "dice_cap", "solar")

    def battle_group(self) -> None:
        record = self.record
        self.totals(senses=1)
        drill = record["drill"].word() or str(self.number(record["drill"], 1))
        size, might = self.number(record["size"], 1), self.number(record["might"], 0)
        traits.set_group(self.draft, size, drill, might, record["perfect_morale"].flag())
        traits.set_group_health(self.draft, self.number(record["health_levels"], 7))
        full = traits.full_health_of(self.draft)
        magnitude = record["magnitude"].count(full)
        if magnitude > full:
            told = f"its Magnitude of {magnitude} is more than its health and Size give, so {full} stands in."
            self.draft.note(told, "health", "group")
        traits.set_damage(self.draft, max(full - magnitude, 0))

    def totals(self, senses: int) -> None:
        record, others = self.record, []
        for name, default in (_QUICK_DEFAULTS | {"senses": senses}).items():
            self.fields[name] = self.number(record[name], default)
        for action in record["actions"].entries():
            if (pool := traits.pool_for(action["action"].text())) and pool not in self.fields:
                self.fields[pool] = action["pool"].count()
            else:
                others.append(action["action"].text())
        traits.set_attacks(self.draft, [self.quick_attack(attack) for attack in record["qc_attacks"].entries()])
        self.draft.leave_out("actions", others, minor=True)
        self.other_merits(_names(record["qc_merits"]))

    def quick_attack(self, source: Node) -> Fields:
        attack = traits.gear_named(source["name"].text())
        attack |= {name: self.number(source[name], 1) for name in ("pool", "damage", "overwhelming")}
        totals = self.read_tags(attack, [*source["range"].words(), *source["tags"].words()])
        attack |= {name: max(total, attack[name]) for name, total in totals.items()}
        traits.tag_by_name(self.draft, attack)
        if not totals and source["range"].word() in ("", "close") and traits.is_wielded(attack, source["tags"].words()):
            traits.keep_close(self.draft, attack)
        self.poison(attack, source["poisons"])
        return attack

    def health(self) -> None:
        record = self.record
        boxes = {penalty: self.number(record[f"health_level_{penalty}s"], usual) for penalty, usual in _BOXES.items()}
        self.fields["health"] = [penalty for penalty, count in boxes.items() for _ in range(count)]
        traits.note_last_box(self.draft, record["health_level_incap"].count(1))
        traits.set_damage(self.draft, sum(record[f"damage_{kind}"].count() for kind in traits.DAMAGE_TYPES))

    def motes(self, solar: bool) -> None:
        record = self.record
        totals = {pool: record[f"motes_{pool}_total"].number() for pool in ("personal", "peripheral")}
        in_hand = sum(record[f"motes_{pool}_current"].number(total) for pool, total in totals.items())
        committed = sum(entry["motes"].number() for entry in record["motes_committed"].entries())
        traits.set_motes(self.draft, sum(totals.values()), committed, in_hand)
        if solar:
            sheets.set_solar(self.draft)

    def finish(self) -> None:
        record = self.record
        self.fields["essence"] = self.number(record["essence"], 1)
        self.fields["willpower"] = self.number(record["willpower_permanent"], 3)
        if points := record["willpower_temporary"].count():
            self.fields["willpower_points"] = points
        self.combat_state()
        for kind, keys in _MAGIC.items():
            names = [name for key in keys for name in _names(record[key])]
            self.draft.leave_out_abilities(kind, names, kind.lower())
        unread = [key for key, node in record.unread() if node.filled and not _is_bookkeeping(key)]
        self.draft.leave_out("other fields", unread, minor=True)
        if self.assumed:
            told = f"not given, so Lot-Casting Atemi's defaults stand in: {listed(self.assumed)}."
            self.draft.note(told, topic="Lot-Casting Atemi's defaults")

    def combat_state(self) -> None:
        """Out of combat, that tool keeps an Initiative of 0, which here would mean Crash."""
        initiative, onslaught = self.record["initiative"].given(), self.record["onslaught"].count()
        if onslaught:
            self.fields["onslaught"] = onslaught
        if initiative is None:
            return
        if not self.record["in_combat"].flag():
            told = f"is not marked as in combat, so Join Battle is rolled in place of Initiative {initiative}."
            self.draft.note(told, "initiative", topic="Initiative out of combat")
            return
        self.fields["initiative"] = initiative
        if initiative <= 0 and "group" not in self.fields:
            told = f"starts in Crash, at Initiative {initiative}. Remove `initiative` to roll Join Battle."
            self.draft.note(told, "initiative")


def _names(node: Node) -> list[str]:
    """An entry is a record, or only its number."""
    return [(entry["name"] if isinstance(entry.value, dict) else entry).text() or "unnamed" for entry in node.entries()]


def _dose(poison: Node) -> Fields | None:
    """Only a poison that takes Initiative round by round is like ours. In Crash, `x` is no harm to health."""
    if not isinstance(poison.value, dict) or not poison.has("duration"):
        return None
    in_rounds = {poison["interval"].word(), poison["duration_type"].word()} <= {"", "round", "rounds"}
    in_crash = poison["crash_damage_type"].word()
    if not in_rounds or poison["damage_type"].word() not in ("", "i") or in_crash not in ("", "x", "i", *HARMS):
        return None
    numbers = poison["damage"].number(1), poison["duration"].number(1), poison["penalty"].number()
    return dose_of(*numbers, HARMS.get(in_crash))


def _is_bookkeeping(key: str) -> bool:
    return key_of(key) in _BOOKKEEPING or key.endswith(_BOOKKEEPING_ENDS)
