"""What follows when a game master changes a fighter, or says whose turn it is."""

from sparring.envs.core.checks import require
from sparring.envs.core.fight import has, reopen
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.rules.damage import body_left, leave_fight
from sparring.envs.momentum.state import Fighter, MomentumFight


@rule
def amend(fight: MomentumFight, before: Fighter, index: int) -> None:
    fighter, attack = fight.fighters[index], fight.attack
    reopen(fight)
    if fighter.retreated or body_left(fighter) <= 0:
        leave_fight(fight, index)
        if index == attack.attacker or index == attack.target:
            clear(attack)


@rule
def give_turn(fight: MomentumFight, index: int) -> None:
    """One whose turn is cut off before they have spent anything still has it to come."""
    turn = fight.turn
    require(has(fight.standing, index), "turn.fighter: is out of the fight.")
    require(fight.fighters[index].momentum, "momentum: is 0, so the turn would end at once. Raise it first.", index)
    if turn.fighter != NOBODY:
        current = fight.fighters[turn.fighter]
        current.acted = current.momentum < current.refill or turn.moves + turn.attacks > 0
    clear(fight.attack)
    clear(turn)
    turn.fighter, fight.fighters[index].acted = index, True
