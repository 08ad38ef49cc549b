"""For the rules that check a fight which comes from outside, since the engine itself checks nothing."""

from sparring.envs.core.fight import Fight, on_side, only
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.jit.refusal import refuse


@rule
def require(
    holds: int, text: str, fighter: int = NOBODY, a: int = 0, b: int = 0, c: int = 0, d: int = 0, target: int = NOBODY
) -> None:
    """The text reads `field: problem`, and is filled in as an event's is. With a fighter, the field is theirs."""
    if not holds:
        refuse(text, fighter, target, a, b, c, d)


@rule
def opposed(fight: Fight, one: int, other: int) -> bool:
    return (one < fight.split) != (other < fight.split)


@rule
def muster(fight: Fight, index: int, able: bool, arrives: int) -> None:
    """Count a fighter as in the fight, yet to arrive, or out."""
    late = "arrives: is past the last round, {last}. Lower it, or raise rules.max_rounds."
    require(arrives <= max(fight.max_rounds, fight.round + 1), late, index, fight.max_rounds)
    fight.standing = fight.standing & ~only(index) | (able and arrives <= fight.round) << index
    fight.awaited = fight.awaited & ~only(index) | (able and arrives > fight.round) << index


@rule
def check_outcome(fight: Fight) -> None:
    last = "round: is past the last round, {last}. Raise rules.max_rounds."
    require(fight.round <= fight.max_rounds, last, NOBODY, fight.max_rounds)
    if fight.winner != NOBODY:
        left = fight.standing | fight.awaited
        beaten = not on_side(fight, fight.winner, left) and on_side(fight, 1 - fight.winner, left) != 0
        wrong = "winner: is side {side}, which has nobody left. Remove it, and the rules will decide."
        require(not beaten, wrong, NOBODY, fight.winner)
