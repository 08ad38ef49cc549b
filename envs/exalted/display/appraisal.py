"""What people and front ends are told of a fighter, beyond the saved fields."""

from typing import Any

from sparring.envs.encounters.saving import fetch
from sparring.envs.exalted.display.wording import effects_in_words
from sparring.envs.exalted.encounter.spec import FighterSpec
from sparring.envs.exalted.encounter.totals import UNARMED
from sparring.envs.exalted.rules.defense import soak_of, standing_defense
from sparring.envs.exalted.rules.health import full_health
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.state import NO_PARRY, ExaltedFight, Poison, fighter
from sparring.envs.jit.compiler import kernel, lightly_optimized
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY


def item_names(spec: FighterSpec, kind: str) -> list[str]:
    if kind == "effects":
        return [effects_in_words(spec, charm) for charm in spec.charms]
    if kind.startswith("charm"):
        return [charm.name for charm in spec.charms]
    return [attack.name for attack in (*spec.attacks, UNARMED)] if kind == "weapon" else []


@lightly_optimized
@kernel
def _figures(fight: ExaltedFight, index: int) -> tuple[int, int, int, bool]:
    me = fighter(fight, index)
    return standing_defense(fight, me), soak_of(fight, me, me), full_health(me), crashed(me)


def appraise(fight: RecordBuffer, index: int) -> dict[str, Any]:
    me = fight.fields["fighters"][index]
    defense, soak, health, in_crash = _figures(fight.record, index)
    return {
        "defense": defense,
        "parry": None if me["parry"] == NO_PARRY else int(me["parry"]),
        "evasion": int(me["evasion"]),
        "soak": soak,
        "hardness": int(me["hardness"]),
        "health": health,
        "wound_penalty": int(me["wounds"]),
        "crashed": in_crash,
        "held": bool(me["held_by"] != NOBODY),
        "poison": fetch(me["poison"], Poison, {}, ()) or None,
        "mote_pool": int(me["mote_pool"]),
    }
