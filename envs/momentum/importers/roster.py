"""The headings and notations of a Momentum roster."""

import re
from typing import Any, ClassVar

from sparring.envs.core.errors import InvalidFile, quoted
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import shipped_catalog
from sparring.envs.importing.draft import Fields
from sparring.envs.importing.layout import Column, RosterLayout
from sparring.envs.momentum.encounter.spec import AbilitiesSpec

_DICE = re.compile(r"1?d(?P<talent>[0-9]{1,2})(?:[+/,]?2d(?P<training>[0-9]{1,2}))?(?P<modifier>[+-][0-9]{1,2})?")


class MomentumRoster(RosterLayout):
    synonyms: ClassVar = {
        "damage": "damagetaken wounds",
        "armor_rating": "armourrating",
        "weapons": "attacks",
        **{f"abilities {name}": f"{name}ability {name}dice {name}skill" for name in AbilitiesSpec.model_fields},
        "abilities casting": "casting castingability castingdice castingskill",
    }
    weapons = "weapons"
    weapon_synonyms: ClassVar = {"strike": "damage dmg"}

    def value(self, column: Column, text: str) -> Any:
        if column.path[:-1] != ("abilities",):
            return super().value(column, text)
        if not (dice := _DICE.fullmatch(text.lower().replace(" ", ""))):
            wanted = "the Talent die, any Training and any modifier, as in d6+2d8+1"
            raise InvalidFile(f"should be {wanted}, not {quoted(text)}.")
        return {name: int(number) for name, number in dice.groupdict().items() if number}

    def is_from_catalog(self, weapon: Fields) -> bool:
        """A bow with a Strike of its own is still a bow."""
        shipped = shipped_catalog(get_ruleset("momentum"))["weapons"].name_for(weapon["name"])
        return "strike" not in weapon or (bool(shipped) and weapon.keys() == {"name", "strike"})
