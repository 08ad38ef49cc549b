"""The headings and notations of an Exalted roster."""

import json
import re
from typing import Any, ClassVar

from sparring.envs.exalted.importers.excellency import take_excellency
from sparring.envs.exalted.importers.health_tracks import set_health
from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.stat_ratings import MOST_DOTS
from sparring.envs.exalted.importers.traits import BANDS, gear_class, is_wielded, keep_close, note_reach, read_tags
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.layout import Column, RosterLayout
from sparring.envs.importing.text import key_of, plain

_CAPS = {"pool": "dice_cap", "parry": "defense_cap", "evasion": "defense_cap"}
_PAIRS = {"damage": ("damage", "overwhelming"), "pool": ("pool", "decisive_pool"), "soak": ("soak", "hardness")}
"""The fields of a cell with two numbers, such as `12L/3`."""
_TWO_NUMBERS = re.compile(
    r"(?P<first>[0-9]{1,3}) ?(?:dice|(?P<bashing>b|bashing)|l|lethal|a|\(?w\)?)?"
    r"(?: ?(?:/|, ?(?=[0-9]+ ?\(?d)|[(,] ?min(?:imum|\.)?) ?(?P<second>[0-9]{1,3}) ?(?:\(?d\)?|dice|\))?)?",
    re.IGNORECASE,
)
_RATINGS = {"stamina", "resistance", "dodge", "stealth"}
"""A quick character has these too, so only beside a sheet are they its ratings."""


class ExaltedRoster(RosterLayout):
    synonyms: ClassVar = {
        "damage": "damagetaken wounds",
        "movement": "combatmovement move rush",
        "dodge": "disengage",
        "health": "healthlevels",
        "armor_soak": "armoursoak armoredsoak",
        "grapple_control": "control",
        "resistance": "resistpoison resistpoisonillness",
        "soak": "soakhardness",
        "join_battle": "jb",
        "group size": "size",
        "attacks": "weapons",
    }
    weapons = "attacks"
    weapon_synonyms: ClassVar = {
        "pool": "dice dicepool witheringpool",
        "damage": "dmg rawdamage",
        "overwhelming": "min minimum minimumdamage",
        "decisive_pool": "decisive",
    }

    def __init__(self, fighter: Any) -> None:
        super().__init__(fighter)
        del self.columns["weight"], self.columns["artifact"]  # Alone, these mean the weapon's and not the armor's.

    def columns_for(self, headings: list[str]) -> list[Column | None]:
        """Beside a weapon, `poison` is the weapon's and not the fighter's."""
        paths = {column.path for column in super().columns_for(headings) if column}
        if ("attacks", 1, "name") in paths:
            headings = [
                f"attack {heading}" if key_of(heading).startswith("poison") else heading for heading in headings
            ]
        return super().columns_for(headings)

    def put(self, draft: Draft, column: Column, cell: str) -> None:
        if column.path == ("health",) and cell[0] != "[":
            if damage := set_health(draft, cell):
                draft.fields.setdefault("damage", damage)
            return None
        if column.path[0] == "attacks" and column.path[-1] == "poison" and cell[0] != "{":
            return self.put_poison(draft, column, cell)
        if cap := _CAPS.get(str(column.path[-1])):
            cell = take_excellency(draft, cap, plain(cell)).strip() or cell
        pair = _PAIRS.get(str(column.path[-1])) if column.path != ("damage",) else None
        if not (pair and (found := _TWO_NUMBERS.fullmatch(plain(cell)[:80]))):
            return super().put(draft, column, cell)
        for name, number in zip(pair, (found["first"], found["second"]), strict=True):
            if number:
                super().put(draft, Column((*column.path[:-1], name), int), number)
        if column.path[-1] == "damage" and found["bashing"]:
            super().put(draft, Column((*column.path[:-1], "bashing"), bool), "yes")
        return None

    def put_poison(self, draft: Draft, column: Column, cell: str) -> None:
        dose, rest = take_poison(plain(cell))
        if dose:
            super().put(draft, column, json.dumps(dose))
        if key_of(rest) not in ("", "none"):
            draft.leave_out("a poison's other words are" if dose else "poison", [rest], "attacks")

    def value(self, column: Column, text: str) -> Any:
        return _armor(text) if column.path == ("armor",) else super().value(column, text)

    def finish(self, draft: Draft) -> None:
        super().finish(draft)
        if isinstance(sheet := draft.fields.get("sheet"), dict):
            for name in draft.fields.keys() & _RATINGS - sheet.keys():
                if name not in ("dodge", "stealth") or draft.fields[name] in range(MOST_DOTS + 1):
                    sheet[name] = draft.fields.pop(name)
        has_sheet = draft.fields.keys() & {"sheet", "use"}
        if not (has_sheet and draft.fields.get("armor")) and draft.fields.pop("armor", None):
            draft.note("has totals and no sheet, so they are taken to include the armor.", "soak", topic="armor")

    def weapon(self, draft: Draft, weapon: Fields) -> Fields:
        bashing = ["bashing"] if weapon.pop("bashing", False) else []
        weapon = super().weapon(draft, weapon)
        if "name" in weapon:
            tags, has_range = weapon.pop("tags", []), "range" in weapon
            words = [*map(str, tags if isinstance(tags, list) else [tags]), *bashing]
            read_tags(draft, weapon, words)
            if "pool" in weapon and not has_range and is_wielded(weapon, words):
                keep_close(draft, weapon)
            if weapon.get("range") in (None, *BANDS):
                note_reach(draft, weapon)
        return weapon

    def is_from_catalog(self, weapon: Fields) -> bool:
        return weapon.keys().isdisjoint({"pool", "weight"}) and key_of(weapon["name"]) != "unarmed"


def _armor(text: str) -> Fields | str:
    """From `none`, a weight, `heavy artifact`, or a name in the catalog."""
    words = set(re.findall("[a-z]+", text.lower())) - {"armor", "armour"}
    if words <= {"none", "unarmored", "unarmoured"}:
        return {}
    weight = words - {"artifact"}
    if len(weight) == 1 and weight < {"light", "medium", "heavy"}:
        return gear_class(weight.pop(), "artifact" in words)
    return text
