"""What a Charm does, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sparring.envs.exalted.effects import ANY_MARGIN, UPON_USE, Form, Penalty, Trigger, Variable
from sparring.envs.exalted.encounter.charms.amounts import Amount
from sparring.envs.exalted.encounter.charms.clauses import Clause, clauses_of
from sparring.envs.exalted.encounter.charms.spec import CharmSpec
from sparring.envs.exalted.encounter.spec import FighterSpec
from sparring.envs.exalted.encounter.totals import traits_of
from sparring.envs.exalted.state import Band

_VARIABLES = {
    Variable.STEPS: "steps",
    Variable.THRESHOLD: "threshold",
    Variable.ONSLAUGHT: "target's onslaught",
    Variable.DAMAGE: "damage dealt",
    Variable.TARGET_STAMINA: "target's Stamina",
}
_TRIGGERS = {
    Trigger.HIT: "on a hit",
    Trigger.DAMAGE: "on dealing damage",
    Trigger.CRASH: "on crashing the target",
    Trigger.OVERTAKING: "on overtaking the target",
    Trigger.BEING_HIT: "on being hit",
    Trigger.BEING_MISSED: "on being missed",
}
_PENALTIES = {Penalty.ACTIONS: "the penalties of actions", Penalty.LASTING: "lasting penalties"}


def _listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def _bound(bound: int) -> str:
    return str(bound) if bound > 0 else _VARIABLES[Variable(-bound)]


def _sum(amount: Amount) -> str:
    words = str(amount.plus)
    if amount.variable:
        factor = {1: "", -1: "-"}.get(amount.times, f"{amount.times} x ")
        words = (
            factor + _VARIABLES[amount.variable] + f" {'+-'[amount.plus < 0]} {abs(amount.plus)}" * bool(amount.plus)
        )
    words += f", up to {_bound(amount.most)}" if amount.most else ""
    return f"({words})" if amount.variables else words


def _amount(clause: Clause) -> str:
    held, dose = clause.amount.plus, clause.dose
    match clause.effect.form:
        case Form.FACE:
            return str(11 - held)
        case Form.BAND:
            return Band(held - 1).name.lower()
        case Form.FACES:
            return _listed(f"{face + 1}s" for face in range(held.bit_length()) if held >> face & 1)
        case Form.PENALTIES:
            return _listed(_PENALTIES.get(each, str(each.name).lower()) for each in Penalty(held))
        case Form.MARGIN:
            successes = "success" if clause.amount == Amount(1) else "successes"
            return "" if held == ANY_MARGIN else f" if losing {_sum(clause.amount)} {successes} would"
        case Form.POISON if dose:
            harms = {f"{dose.damage} damage": dose.damage, f"-{abs(dose.penalty)} to pools": dose.penalty}
            return f"{_listed(filter(harms.get, harms))} for {dose.duration} round{'s' * (dose.duration > 1)}"
    return _sum(clause.amount)


def _blocks(charm: CharmSpec, clauses: list[Clause]) -> Iterator[str]:
    blocks = (list(block) for _, block in groupby(clauses, lambda clause: clause.field.rpartition(".")[0]))
    for block, given in zip(blocks, charm.blocks, strict=True):
        upon, least = max(clause.upon & ~UPON_USE for clause in block), block[0].least
        triggers = [_TRIGGERS[each] for each in Trigger(upon)] if given.upon or charm.type == "permanent" else []
        opening = [" or ".join(triggers)] if triggers else []
        opening += [f"with damage of at least {_bound(least)}"] if least else []
        opening += [f"when {', '.join(given.when).replace('_', ' ')}"] if given.when else []
        effects = [clause.effect.phrase.format(_amount(clause)).replace("+-", "-") for clause in block]
        yield ", ".join([*opening, _listed(effects)]) if opening else "; ".join(effects)


def effects_in_words(fighter: FighterSpec, charm: CharmSpec) -> str:
    return "; ".join(_blocks(charm, clauses_of(charm, traits_of(fighter), "")))
