"""M12: Use something in hand or at hand."""

from sparring.envs.core.events import note
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import heal
from sparring.envs.momentum.rules.gear import in_hand, weapon_label
from sparring.envs.momentum.rules.grid import add, remove, square_of
from sparring.envs.momentum.rules.rounds import conclude
from sparring.envs.momentum.state import BOUND, NOWHERE, Condition, MomentumFight

AT_HAND = 1


@rule
def wield(fight: MomentumFight, index: int, number: int) -> None:
    """Pick a weapon up, or swap to it. The one that was in hand is put away."""
    fighter = fight.fighters[index]
    fighter.wielding = number + 1
    fighter.weapons[number].dropped_at.x = fighter.weapons[number].dropped_at.y = NOWHERE
    note(fight, Event.WIELD, index, NOBODY, weapon_label(fighter))


@rule
def stand(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].conditions &= ~Condition.PRONE
    note(fight, Event.STAND, index)


@rule
def unbind(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].conditions &= ~BOUND
    note(fight, Event.FREED, index, NOBODY, 0)


@rule
def untangle(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].conditions &= ~Condition.ENTANGLED
    note(fight, Event.FREED, index, NOBODY, 1)


@rule
def drink(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].potions -= 1
    note(fight, Event.DRINK, index)
    heal(fight, index, fight.options.potion_healing)


@rule
def coat(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].doses -= 1
    in_hand(fight, index).coated = True
    note(fight, Event.COAT, index, NOBODY, weapon_label(fight.fighters[index]))


@rule
def work(fight: MomentumFight, index: int, number: int) -> None:
    """A door opens or shuts. A goal wins the fight after so many uses."""
    thing = fight.objects[number]
    if thing.door:
        thing.open = not thing.open
        if thing.open:
            add(fight.clear, square_of(thing.at))
        else:
            remove(fight.clear, square_of(thing.at))
        note(fight, Event.DOOR, index, NOBODY, int(thing.open), number)
        return
    thing.progress += 1
    note(fight, Event.GOAL, index, NOBODY, number, thing.progress, thing.uses)
    if thing.progress == thing.uses:
        conclude(fight, thing.side)
