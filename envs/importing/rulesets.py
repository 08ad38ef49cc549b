"""Which ruleset a roster or a list is for, and what stands in for what a Momentum fighter leaves out."""

from collections.abc import Collection, Mapping
from typing import Any

from sparring.envs import RULESETS
from sparring.envs.core.errors import InvalidFile
from sparring.envs.importing.draft import Draft
from sparring.envs.importing.text import listed
from sparring.envs.momentum.packing import DEFAULT_ABILITY, DEFAULT_WEAPON_ABILITY, FRAIL_TIERS

_MOMENTUM_FIELDS = ("tier", "body", "strength", "soak", "armor", "shield", "abjuration", "size")


def ruleset_by_fields(known: Mapping[str, Collection[str]], asked: str | None) -> str:
    """The one that knows more than the others of a file's fields, given those that each knows.

    A few fields that only another knows, such as an Exalted's `shield`, are for the notes.
    """
    own = {
        name: set(known[name]).difference(*(known[other] for other in RULESETS if other != name)) for name in RULESETS
    }
    first, second = sorted(RULESETS, key=lambda name: -len(own[name]))[:2]
    if asked and (own[asked] or not own[first]):
        return asked
    if len(own[first]) > len(own[second]):
        return first
    raise InvalidFile(f"does not say which ruleset it is for. Choose {' or '.join(RULESETS)}, as with --ruleset.")


def note_momentum_defaults(draft: Draft, spec: Any) -> None:
    given = spec.model_fields_set | ({"armor"} if spec.armor_rating else set())
    if spec.tier in FRAIL_TIERS:
        if "body" in given and spec.body != 1:
            draft.note(f"a {spec.tier} falls to any hit, so its body of {spec.body} is not modelled.")
        given = given | {"body"}
    missing = [f"{name} {str(getattr(spec, name)).lower()}" for name in _MOMENTUM_FIELDS if name not in given]
    used = {
        "weapon": True,
        "maneuver": True,
        "shield": spec.shield,
        "armor": spec.armor != "none",
        "casting": spec.spells,
    }
    for skill in filter(used.get, used):
        ability = getattr(spec.abilities, skill, None)
        if ability is None:
            dice = DEFAULT_WEAPON_ABILITY if skill == "weapon" else DEFAULT_ABILITY
            missing.append(f"{skill} ability d{dice.talent}" + f"+2d{dice.training}" * bool(dice.training))
        elif "talent" not in ability.model_fields_set:
            missing.append(f"{skill} talent d{ability.talent}")
    if missing:
        draft.note(f"not given, so defaults stand in: {listed(missing)}.")
    if not spec.weapons:
        draft.note("has no weapon, and so fights with fists.")
