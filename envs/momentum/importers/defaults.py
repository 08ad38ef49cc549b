"""What stands in for what a Momentum fighter leaves out."""

from typing import Any

from sparring.envs.importing.draft import Draft
from sparring.envs.momentum.encounter.packing import DEFAULT_ABILITY, DEFAULT_WEAPON_ABILITY, FRAIL_TIERS
from sparring.envs.momentum.encounter.spec import RulesSpec

_FIELDS = ("tier", "body", "strength", "soak", "armor", "shield", "abjuration", "size")


def note_defaults(draft: Draft, spec: Any) -> None:
    given = spec.model_fields_set | ({"armor"} if spec.armor_rating else set())
    if spec.tier in FRAIL_TIERS:
        if "body" in given and spec.body != 1:
            draft.note(f"a {spec.tier} falls to any hit, so its body of {spec.body} is not modelled.", "tier", "body")
        given = given | {"body"}
    usual = vars(spec) | {"abjuration": RulesSpec().abjuration}
    for name in _FIELDS:
        if name not in given:
            draft.note_default(name, str(usual[name]).lower(), minor=name not in ("tier", "body"))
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
            told = f"ability d{dice.talent}" + f"+2d{dice.training}" * bool(dice.training)
            draft.note_default(f"abilities {skill}", told, minor=skill not in ("weapon", "casting"))
        elif "talent" not in ability.model_fields_set:
            draft.note_default(f"abilities {skill}", f"talent d{ability.talent}", minor=True)
    if not spec.weapons:
        draft.note("has no weapon, and so fights with fists.", "weapons")
