"""Turns blocks of effects into clauses, and refuses one that contradicts itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntFlag
from typing import Any, NamedTuple

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.effects import (
    ALTERNATIVES,
    ANY_DEFENSE,
    ANY_KIND,
    ANY_MARGIN,
    AT_ONCE,
    ATTACK_PENALTIES,
    ATTACKERS_TRIGGERS,
    ATTACKING,
    DEFENDERS_TRIGGERS,
    DEFENDING,
    DEFENSE_PENALTIES,
    UPON_USE,
    Condition,
    Effect,
    Form,
    Part,
    Penalty,
    Trigger,
    Variable,
)
from sparring.envs.exalted.encounter.charms.amounts import Amount, amount_for
from sparring.envs.exalted.encounter.charms.spec import CONDITIONS, CharmSpec
from sparring.envs.exalted.encounter.values import PoisonSpec
from sparring.envs.exalted.state import Band

_EFFECTS = {effect.name.lower(): effect for effect in Effect}
_SHORTHANDS = {"double_nines": (Effect.DOUBLE, 9), "ignore_onslaught": (Effect.WAIVE_DEFENSE, ["onslaught"])}
_EMPTY = "is empty. Give the Charm an effect."
_BOTH_LEADS = Condition.HIGHER_INITIATIVE | Condition.LOWER_INITIATIVE


class Clause(NamedTuple):
    effect: Effect
    amount: Amount
    field: str
    when: int = 0
    upon: int = 0
    least: int = 0
    dose: PoisonSpec | None = None

    def packed(self) -> tuple[int, ...]:
        return self.when, *self.amount, self.least, self.effect, self.upon

    @property
    def offensive(self) -> bool:
        return bool(self.effect.part & ATTACKING or self.upon & ATTACKERS_TRIGGERS)

    @property
    def defensive(self) -> bool:
        return bool(self.effect.part & DEFENDING or self.upon & DEFENDERS_TRIGGERS)


@contextmanager
def faults_in(field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise FieldError(field, str(error)) from None


def bits_of(words: Sequence[str], meanings: Mapping[str, int] | type[IntFlag]) -> int:
    bits = 0
    for word in words:
        bits |= meanings.get(word, 0) if isinstance(meanings, Mapping) else meanings[word.upper()].value
    return bits


def _amount(effect: Effect, written: Any, traits: Mapping[str, int]) -> Amount:
    match effect.form:
        case Form.FACE:
            return Amount(11 - written)
        case Form.BAND:
            return Amount(Band[written.upper()] + 1)
        case Form.FACES:
            return Amount(sum({1 << face - 1 for face in written}))
        case Form.PENALTIES:
            return Amount(bits_of(written, Penalty))
        case Form.MARGIN if written is True:
            return Amount(ANY_MARGIN)
        case Form.FLAG | Form.POISON:
            return Amount(1)
    return amount_for(written, traits)


def clauses_in(block: Any, traits: Mapping[str, int], path: str) -> Iterator[Clause]:
    """A block's effects, in the order of the table, without conditions or triggers."""
    given = vars(block)
    named = [(_EFFECTS[name], given[name], name) for name in block.model_fields_set & _EFFECTS.keys() if given[name]]
    named += [(*meaning, name) for name, meaning in _SHORTHANDS.items() if given.get(name)]
    for effect, written, name in sorted(named, key=lambda each: (each[0], each[2])):
        with faults_in(f"{path}.{name}"):
            amount = _amount(effect, written, traits)
        yield Clause(effect, amount, f"{path}.{name}", dose=written if effect.form == Form.POISON else None)


def clauses_of(charm: CharmSpec, traits: Mapping[str, int], path: str) -> list[Clause]:
    if not charm.blocks:
        raise FieldError(f"{path}.effects", _EMPTY)
    found = []
    for number, block in enumerate(charm.blocks):
        field = f"{path}.effects" + f"[{number}]" * isinstance(charm.effects, list)
        with faults_in(f"{field}.at_least"):
            least = amount_for(block.at_least, traits).as_bound()
        clauses = list(clauses_in(block, traits, field))
        if not clauses:
            raise FieldError(field, _EMPTY)
        for clause in clauses:
            upon = bits_of(block.upon, Trigger)
            if clause.effect.part & AT_ONCE:
                upon = upon or bits_of(charm.upon, Trigger) or UPON_USE
            clause = clause._replace(when=bits_of(block.when, CONDITIONS), upon=upon, least=least)
            if problem := _contradiction(charm, clause):
                raise FieldError(clause.field, f"can never apply: {problem}")
            found.append(_for_its_kinds(clause))
    return found


def _for_its_kinds(clause: Clause) -> Clause:
    kinds = clause.effect.kinds & (clause.when & ANY_KIND or ANY_KIND)
    return clause._replace(when=clause.when & ~ANY_KIND | kinds * (kinds != ANY_KIND))


def _contradiction(charm: CharmSpec, clause: Clause) -> str | None:
    return _in_trigger(charm, clause) or _in_amount(charm, clause) or _in_conditions(charm, clause)


def _in_trigger(charm: CharmSpec, clause: Clause) -> str | None:
    part = clause.effect.part
    if clause.upon and not part & AT_ONCE:
        return "it lasts, and `upon` is for what happens at once. List it in a block of its own."
    if clause.upon == UPON_USE and (part == Part.TARGET or charm.type == "permanent"):
        return "nothing sets it off. Add a trigger, such as `upon: hit`."
    if clause.least and not clause.upon & (ATTACKERS_TRIGGERS | Trigger.BEING_HIT):
        return "`at_least` needs a trigger that comes with damage, such as `upon: hit`."
    return None


def _in_amount(charm: CharmSpec, clause: Clause) -> str | None:
    effect, variables = clause.effect, clause.amount.variables
    if Variable.STEPS in variables and not charm.steps:
        return "the Charm is not bought in steps. Give it a `steps` block."
    if Variable.THRESHOLD in variables and (
        effect.part & (Part.REACH | Part.ROLL | Part.SHAPE) or clause.upon == UPON_USE
    ):
        return "the threshold is not known before the attack roll."
    if Variable.DAMAGE in variables and not clause.upon & (ATTACKERS_TRIGGERS | Trigger.BEING_HIT):
        return "the damage is not known until it is dealt. Use it with a trigger, such as `upon: damage`."
    if effect == Effect.DOUBLE and clause.amount.plus == 1:
        return "10s count twice on an attack already."
    if effect.form == Form.PENALTIES:
        penalties, subject = (ATTACK_PENALTIES, "an attack") if clause.offensive else (DEFENSE_PENALTIES, "Defense")
        for stray in Penalty(clause.amount.plus) & ~penalties:
            return f"`{str(stray.name).lower()}` is no penalty to {subject}."
    return None


def _in_conditions(charm: CharmSpec, clause: Clause) -> str | None:
    outer, inner = bits_of(charm.when, CONDITIONS), clause.when
    either = outer | inner
    if not either:
        return None
    left = [(outer & group or group) & (inner & group or group) for group in ALTERNATIVES]
    if not all(left) or either & _BOTH_LEADS == _BOTH_LEADS:
        return "its conditions rule one another out. Check `when`."
    if not (kinds := left[0] & clause.effect.kinds):
        return "`when` names no kind of attack that it suits."
    if clause.offensive and not clause.defensive:
        if either & ANY_DEFENSE:
            return "`parry` and `evasion` are conditions on a defence."
        if either & Condition.CRASHED and not kinds & Condition.WITHERING:
            return "a fighter in Crash makes only withering attacks."
    if clause.defensive and not clause.offensive and either & (Condition.OPENING | Condition.AIMED):
        return "`opening` and `aimed` are conditions on an attack."
    return None
