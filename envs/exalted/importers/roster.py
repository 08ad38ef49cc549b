"""The headings and notations of an Exalted roster."""

import json
import re
from typing import Any, ClassVar

from sparring.envs.exalted.importers.excellency import take_excellency
from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.traits import BANDS, gear_class, note_reach, read_tags, set_health
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.layout import Column, RosterLayout
from sparring.envs.importing.text import key_of, plain

_CAPS = {"pool": "dice_cap", "parry": "defense_cap", "evasion": "defense_cap"}


class ExaltedRoster(RosterLayout):
    synonyms: ClassVar = {
        "damage": "damagetaken wounds",
        "movement": "combatmovement move",
        "health": "healthlevels",
        "armor_soak": "armoursoak armoredsoak",
        "grapple_control": "control",
        "resistance": "resistpoison resistpoisonillness",
        "group size": "size",
        "attacks": "weapons",
    }
    weapons = "attacks"
    weapon_synonyms: ClassVar = {
        "pool": "dice witheringpool",
        "overwhelming": "minimum minimumdamage",
        "decisive_pool": "decisive",
    }

    def __init__(self, fighter: Any) -> None:
        super().__init__(fighter)
        del self.columns["weight"], self.columns["artifact"]  # Alone, these mean the weapon's and not the armor's.

    def columns_for(self, headings: list[str]) -> list[Column | None]:
        """Beside a weapon, `poison` is the weapon's and not the fighter's. So is `damage`, if a pool has no other."""
        paths = {column.path for column in super().columns_for(headings) if column}
        if ("attacks", 1, "pool") in paths and ("attacks", 1, "damage") not in paths:
            headings = ["attack damage" if key_of(heading) == "damage" else heading for heading in headings]
        if ("attacks", 1, "name") in paths:
            headings = [
                f"attack {heading}" if key_of(heading).startswith("poison") else heading for heading in headings
            ]
        return super().columns_for(headings)

    def put(self, draft: Draft, column: Column, cell: str) -> None:
        if column.path == ("health",) and cell[0] != "[":
            return set_health(draft, cell)
        if column.path[0] == "attacks" and column.path[-1] == "poison" and cell[0] != "{":
            return self.put_poison(draft, column, cell)
        if cap := _CAPS.get(str(column.path[-1])):
            cell = take_excellency(draft, cap, plain(cell)).strip() or cell
        return super().put(draft, column, cell)

    def put_poison(self, draft: Draft, column: Column, cell: str) -> None:
        dose, rest = take_poison(plain(cell))
        if dose:
            super().put(draft, column, json.dumps(dose))
        if key_of(rest) not in ("", "none"):
            draft.leave_out("a poison's other words are" if dose else "poison", [rest])

    def value(self, column: Column, text: str) -> Any:
        return _armor(text) if column.path == ("armor",) else super().value(column, text)

    def finish(self, draft: Draft) -> None:
        super().finish(draft)
        if isinstance(sheet := draft.fields.get("sheet"), dict):  # Beside a sheet, these are its ratings.
            for name in draft.fields.keys() & {"stamina", "resistance"} - sheet.keys():
                sheet[name] = draft.fields.pop(name)
        has_sheet = draft.fields.keys() & {"sheet", "use"}
        if not (has_sheet and draft.fields.get("armor")) and draft.fields.pop("armor", None):
            draft.note("has totals and no sheet, so they are taken to include the armor.")

    def weapon(self, draft: Draft, weapon: Fields) -> Fields:
        weapon = super().weapon(draft, weapon)
        if "name" in weapon:
            tags = weapon.pop("tags", [])
            read_tags(draft, weapon, map(str, tags if isinstance(tags, list) else [tags]))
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
