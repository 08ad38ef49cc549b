"""Attributes and Abilities in a stat block. They are ratings, from which X5 gives the pools that it does not state."""

import re
from collections.abc import Sequence

from sparring.envs.encounters.spec import validated
from sparring.envs.exalted.encounter.spec import FighterSpec
from sparring.envs.exalted.encounter.totals import Totals, body_totals
from sparring.envs.exalted.importers.sheets import ABILITIES, ATTRIBUTES
from sparring.envs.exalted.importers.stat_lines import RATING, Stat
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import listed

MOST_DOTS = 5
_DERIVED = ("join_battle", "movement", "dodge", "senses", "stealth", "resistance", "evasion", "soak")


def read_ratings(draft: Draft, stats: Sequence[Stat], given: Fields) -> list[str]:
    """Fill in what `given` lacks, and return the entries that are of no use in a fight."""
    entries = {
        _name(found[1]): (int(found[2]), found[0]) for stat in stats for found in RATING.finditer(stat.values[1] or "")
    }
    numbers = {name: number for name, (number, _) in entries.items()}
    labelled = any(re.match("(?i)abil|skill", stat.values[0] or "") for stat in stats)
    abilities = {name: numbers[name] for name in ABILITIES if name in numbers}
    if (labelled or "dexterity" in numbers) and max(abilities.values(), default=0) <= MOST_DOTS:
        _derive(draft, {name: numbers[name] for name in ATTRIBUTES if name in numbers}, abilities, given)
        used = ["strength", "stamina"]
    else:  # A quick character's pools, written without the word `dice`.
        used = ["strength", "stamina", "stealth", "dodge", "resistance"]
    given |= {name: numbers[name] for name in used if name in numbers and name not in given}
    return [text for name, (_, text) in entries.items() if name not in used]


def _name(word: str) -> str:
    word = "_".join(word.lower().split())
    return next((name for name in ATTRIBUTES if name.startswith(word)), word)


def _derive(draft: Draft, attributes: Fields, abilities: Fields, given: Fields) -> None:
    """A total is known if it is the same whatever the missing ratings are. A list of Abilities omits those at 0."""

    def totals(unknown: int) -> Totals:
        sheet = dict.fromkeys(ATTRIBUTES if abilities else (*ATTRIBUTES, *ABILITIES), unknown) | attributes | abilities
        return body_totals(validated(FighterSpec, {"id": "fighter", "sheet": sheet}), "")

    low, high = totals(0), totals(MOST_DOTS)
    derived = {name: low[name] for name in _DERIVED if low[name] == high[name] and name not in given}
    if told := listed(f"{name} {total}" for name, total in derived.items()):
        topic = "" if derived.keys() & {"evasion", "soak"} else "pools worked out from ratings"
        draft.note(f"worked out from its ratings, with no armor: {told}.", *derived, topic=topic)
    given |= derived
