"""Fills the records of a fighter's Charms, and of what a gambit or a task does."""

from collections.abc import Sequence
from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.effects import ANY_DEFENSE, ANY_KIND, AT_ONCE, Condition, Effect, Trigger, Variable
from sparring.envs.exalted.encounter.charms.amounts import amount_for
from sparring.envs.exalted.encounter.charms.clauses import Clause, bits_of, clauses_in, clauses_of, faults_in
from sparring.envs.exalted.encounter.charms.spec import CONDITIONS, TAG_CONDITIONS, CharmSpec
from sparring.envs.exalted.encounter.spec import FighterSpec
from sparring.envs.exalted.encounter.totals import traits_of
from sparring.envs.exalted.state import (
    MAX_CHARMS,
    MAX_CLAUSES,
    MAX_DEED_CLAUSES,
    MAX_PERMANENT_CHARMS,
    MAX_STEPS,
    CharmType,
    Duration,
    Once,
)


def pack_charms(spec: FighterSpec, me: Any, path: str) -> None:
    usable = sum(charm.type != "permanent" for charm in spec.charms)
    for first, last, most in ((0, usable, MAX_CHARMS), (usable, len(spec.charms), MAX_PERMANENT_CHARMS)):
        if last - first > most:
            limit = f"A fighter may have {MAX_CHARMS} Charms, and {MAX_PERMANENT_CHARMS} permanent ones besides."
            raise FieldError(f"{path}.charms[{spec.charms[first + most].name}]", f"is one too many. {limit}")
    traits, reacts = traits_of(spec), 0
    clauses: list[Clause] = []
    for number, charm in enumerate(spec.charms):
        known, field = me["charms"][number], f"{path}.charms[{charm.name}]"
        _check_type(charm, field)
        own = clauses_of(charm, traits, field)
        if charm.type == "permanent" and charm.once and not any(clause.effect.part & AT_ONCE for clause in own):
            raise FieldError(f"{field}.once", "limits nothing: these effects are always on. Make the Charm reflexive.")
        if len(clauses) + len(own) > MAX_CLAUSES:
            raise FieldError(field, f"passes the limit of {MAX_CLAUSES} effects in all of a fighter's Charms.")
        known["first_clause"], known["last_clause"] = len(clauses), len(clauses) + len(own)
        _pack_charm(charm, known, own)
        if charm.steps:
            _pack_steps(charm, known, own, traits, f"{field}.steps")
        clauses, reacts = clauses + own, reacts | int(known["upon"])
    me["charm_count"], me["usable_charms"], me["reacts"] = len(spec.charms), usable, reacts
    me["clauses"][: len(clauses)] = [clause.packed() for clause in clauses]
    me["knows"] = sum({1 << clause.effect for clause in clauses})
    me["charm_range"] = max((clause.amount.plus - 1 for clause in clauses if clause.effect == Effect.RANGE), default=0)


def _check_type(charm: CharmSpec, field: str) -> None:
    if charm.upon and charm.type not in ("reflexive", "permanent"):
        advice = "Make it reflexive, or move `upon` into its `effects`."
        raise FieldError(f"{field}.upon", f"is the moment at which a reflexive Charm is used. {advice}")
    if charm.type == "permanent":
        extras = {"cost": any(vars(charm.cost).values()), "steps": charm.steps, "duration": charm.duration == "turn"}
        for name in filter(extras.get, extras):
            raise FieldError(f"{field}.{name}", "cannot go with a permanent Charm, which is always on. Remove it.")


def _pack_charm(charm: CharmSpec, known: Any, clauses: Sequence[Clause]) -> None:
    permanent, when = charm.type == "permanent", bits_of(charm.when, CONDITIONS)
    if not permanent and charm.duration == "instant" and any(clause.effect == Effect.SPLIT for clause in clauses):
        when = when & ~ANY_KIND | Condition.DECISIVE  # It is for that one attack.
    known["type"] = CharmType[charm.type.upper()]
    known["duration"] = Duration.SCENE if permanent else Duration[charm.duration.upper()]
    for name, price in vars(charm.cost).items():
        known[name] = price
    known["when"], known["tags"] = when, bits_of(charm.when, TAG_CONDITIONS)
    known["upon"] = 0 if permanent else bits_of(charm.upon, Trigger)
    known["once"] = Once[charm.once.upper()] if charm.once else Once.NO_LIMIT
    known["aids_attack"] = not charm.upon and any(clause.offensive for clause in clauses)
    known["names_a_defense"] = any((when | clause.when) & ANY_DEFENSE for clause in clauses)
    _pack_dose(known, clauses)


def _pack_steps(charm: CharmSpec, known: Any, clauses: Sequence[Clause], traits: dict[str, int], field: str) -> None:
    assert charm.steps
    with faults_in(f"{field}.up_to"):
        most = amount_for(charm.steps.up_to, traits)
    if most.variables or not 1 <= most.plus <= MAX_STEPS:
        raise FieldError(f"{field}.up_to", f"should be a number or a trait that comes to 1 to {MAX_STEPS}.")
    if not any(Variable.STEPS in clause.amount.variables for clause in clauses):
        raise FieldError(field, "buy nothing. Write `steps` as the amount of an effect.")
    known["most_steps"] = most.plus
    known["step_motes"], known["step_initiative"] = charm.steps.cost.motes, charm.steps.cost.initiative


def _pack_dose(record: Any, clauses: Sequence[Clause]) -> None:
    doses = [clause for clause in clauses if clause.dose]
    for clause in doses:
        if clause.dose != doses[0].dose:
            raise FieldError(clause.field, "is a second kind of poison. Give it a Charm of its own.")
        record["poison"] = clause.dose and clause.dose.packed()


def pack_deed(block: Any, deed: Any, field: str, known: Sequence[Variable]) -> None:
    """`known` are the variables that have a value as it is done."""
    clauses = list(clauses_in(block, {}, field))
    if not 1 <= len(clauses) <= MAX_DEED_CLAUSES:
        raise FieldError(field, f"should have 1 to {MAX_DEED_CLAUSES} effects.")
    for clause in clauses:
        for variable in clause.amount.variables - {*known}:
            raise FieldError(clause.field, f"cannot use `{variable.name.lower()}` here. Write a number.")
    deed["clause_count"] = len(clauses)
    deed["clauses"][: len(clauses)] = [clause.packed() for clause in clauses]
    _pack_dose(deed, clauses)
