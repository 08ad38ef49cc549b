"""X54: names each effect that will come to nothing, or to less than it says, for the fighter who has it."""

from collections.abc import Iterator
from typing import Any

from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.exalted.effects import (
    ANY_ABILITY,
    ANY_KIND,
    ANY_RANGE,
    AT_ONCE,
    UPON_USE,
    Condition,
    Effect,
    Form,
    Trigger,
)
from sparring.envs.exalted.encounter.charms.clauses import Clause, bits_of, clauses_of
from sparring.envs.exalted.encounter.charms.spec import CharmSpec
from sparring.envs.exalted.encounter.spec import EncounterSpec
from sparring.envs.exalted.encounter.totals import traits_of
from sparring.envs.exalted.state import Band
from sparring.envs.jit.memory import RecordBuffer


def remarks(spec: EncounterSpec, fight: RecordBuffer) -> Iterator[str]:
    for index, (fighter, path) in enumerate(fighter_paths(spec)):
        me = fight.fields["fighters"][index]
        for charm, known in zip(fighter.charms, me["charms"], strict=False):
            field = f"{path}.charms[{charm.name}]"
            if problem := _too_dear(me, known):
                yield f"{field}: can never be used: {problem}"
                continue
            for clause in clauses_of(charm, traits_of(fighter), field):
                arms = _fitting_weapons(me, known, clause)
                if problem := _untimely(charm, clause) or _void(known, clause) or _unequipped(me, known, clause, arms):
                    yield f"{clause.field}: can never apply: {problem}"
                elif problem := _past_the_cap(me, clause, arms):
                    yield f"{clause.field}: {problem}"


def _too_dear(me: Any, known: Any) -> str | None:
    motes = int(known["motes"]) + int(known["step_motes"])
    if motes > me["mote_pool"]:
        return f"it costs {motes} motes, and the `mote_pool` is {me['mote_pool']}."
    if me["group"] and (known["health"] or known["initiative"] or known["step_initiative"]):
        return "a battle group pays neither Initiative nor health levels."
    if known["health"] >= me["health"]:
        return f"it costs {known['health']} health levels, which would put the fighter out."
    return None


def _void(known: Any, clause: Clause) -> str | None:
    amount = clause.amount.plus
    idle = amount == 0 if clause.effect.form == Form.AMOUNT else amount <= (clause.effect == Effect.SPLIT)
    if idle and not clause.amount.variable:
        return f"it comes to {amount}."
    # Any other mismatch of kinds has been refused.
    if not (known["when"] & ANY_KIND or ANY_KIND) & (clause.when & ANY_KIND or ANY_KIND):
        return "the Charm splits an attack, so it is for a decisive one."
    return None


def _untimely(charm: CharmSpec, clause: Clause) -> str | None:
    """An instant Charm is over with the attack for which it is used."""
    if charm.duration != "instant" or charm.type == "permanent" or clause.upon == UPON_USE:
        return None
    part, used_upon = clause.effect.part, bits_of(charm.upon, Trigger)
    if not used_upon:
        timely = clause.offensive or (clause.defensive and charm.type == "reflexive")
    elif part & AT_ONCE:
        timely = clause.upon & (used_upon | Trigger.BEING_MISSED * bool(used_upon & Trigger.BEING_HIT)) != 0
    else:
        timely = bool(used_upon & Trigger.BEING_HIT) and clause.defensive and clause.effect != Effect.COUNTERATTACK
    return None if timely else "the Charm is not in effect at that moment. Change its `type`, or give it a `duration`."


def _fitting_weapons(me: Any, known: Any, clause: Clause) -> list[Any]:
    abilities = (known["when"] & ANY_ABILITY or ANY_ABILITY) & (clause.when & ANY_ABILITY or ANY_ABILITY)
    return [
        arm
        for arm in me["attacks"][: me["unarmed"] + 1]
        if abilities & Condition.ARCHERY.value << int(arm["ability"])
        and (arm["tags"] & known["tags"] or not known["tags"])
    ]


def _unequipped(me: Any, known: Any, clause: Clause, arms: list[Any]) -> str | None:
    if not arms:
        return "the fighter has no weapon of the Ability or the tag that `when` names."
    ranges = (known["when"] & ANY_RANGE or ANY_RANGE) & (clause.when & ANY_RANGE or ANY_RANGE)
    nearest = next(band for band in Band if ranges & Condition.CLOSE.value << band)
    needed = max(nearest, Band.MEDIUM if clause.effect == Effect.WAIVE_AIM else Band.CLOSE)
    if clause.offensive and needed > max(me["charm_range"], *(arm["range"] for arm in arms)):
        return f"the fighter has no weapon that reaches {needed.name.lower()} range."
    if clause.effect == Effect.RANGE and all(arm["range"] >= clause.amount.plus - 1 for arm in arms):
        return "the fighter's weapons reach that far already."
    return None


def _past_the_cap(me: Any, clause: Clause, arms: list[Any]) -> str | None:
    """X48."""
    dice = max(int(arm["dice_cap"]) for arm in arms)
    caps = {
        Effect.ATTACK_DICE: dice,
        Effect.ATTACK_SUCCESSES: dice // 2,
        Effect.DEFENSE: max(int(me["evasion_cap"]), *(int(arm["parry_cap"]) for arm in arms)),
    }
    least = clause.amount.plus + max(clause.amount.times, 0)
    if clause.effect not in caps or least <= caps[clause.effect]:
        return None
    return f"is past the fighter's cap, so it gives at most {caps[clause.effect]}."
