"""Named amounts: `excellency+4` buys just so much. They are outside the action space."""

from sparring.envs.battle.moves import Move, named_verb
from sparring.envs.core.errors import IllegalMove, quoted
from sparring.envs.core.fight import NAMED_AMOUNT
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer


def _nameable(fight: RecordBuffer, encounter: Encounter) -> dict[str, tuple[int, str, int]]:
    """By the stem of its id: each verb, its item's name, and the most that may be named of it now."""
    amounts, found = encounter.ruleset.amounts, {}
    for verb in amounts.names if amounts and not fight.fields["over"] else ():
        assert amounts
        if verb in amounts.stems:
            found[amounts.stems[verb]] = verb, "", amounts.most(fight.record, verb)
        elif named := named_verb(encounter.ruleset.verb_list[verb], fight.record.decider, encounter):
            found[named[0]] = verb, named[1], amounts.most(fight.record, verb)
    return found


def open_amounts(fight: RecordBuffer, encounter: Encounter) -> dict[str, int]:
    return {stem: most for stem, (_, _, most) in _nameable(fight, encounter).items() if most}


def named_amount(move_id: str, fight: RecordBuffer, encounter: Encounter) -> tuple[int, Move] | None:
    """The engine's integer and the Move, if the id names an amount. Raises IllegalMove if that is not legal."""
    stem, _, digits = move_id.rpartition("+")
    amounts = encounter.ruleset.amounts
    if not amounts or not digits.isdecimal() or len(digits) > 4 or stem not in (known := _nameable(fight, encounter)):
        return None
    (verb, item, most), amount = known[stem], int(digits)
    if not 1 <= amount <= most:
        problem = f"the amount can be from 1 to {most}." if most else f"no amount of {stem!r} can be named now."
        raise IllegalMove(f"{quoted(move_id)} is not legal: {problem}")
    name = f"{stem}+{amount}"
    return NAMED_AMOUNT + amount * MAX_VERBS + verb, Move(
        name, amounts.names[verb].format(amount=amount, item=item), name, None
    )
