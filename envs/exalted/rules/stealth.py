"""X39: hiding and Notice."""

from sparring.envs.core.events import note, term
from sparring.envs.core.fight import enemies_of, only, pop
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.dice import beats
from sparring.envs.exalted.rules.field import together
from sparring.envs.exalted.rules.pools import plain_pool, roll_action
from sparring.envs.exalted.state import ExaltedFight, Fighter, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, FighterSet

HIDING_PENALTY = 3


@rule
def hidden_among(fight: ExaltedFight, fighters: FighterSet) -> FighterSet:
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        if fighter(fight, index).hidden:
            found |= only(index)
    return found


@rule
def reveal(fight: ExaltedFight, me: Fighter) -> None:
    if me.hidden:
        me.hidden = False
        note(fight, Event.NOTICED, me.index)


@rule
def notice(fight: ExaltedFight, me: Fighter, rolling: bool) -> None:
    """Reveal the hidden enemies at close range. As a turn starts, roll for the others too."""
    hidden = hidden_among(fight, enemies_of(fight, me.index))
    while hidden:
        index, hidden = pop(hidden)
        hider = fighter(fight, index)
        if together(me.at, hider.at):
            reveal(fight, hider)
        elif rolling:
            note(fight, Event.LOOKING, me.index, index)
            senses = roll_action(fight, me, plain_pool(fight, me, me.senses))
            stealth = roll_action(fight, hider, plain_pool(fight, hider, hider.stealth))
            if beats(fight, me, senses, hider, stealth):
                reveal(fight, hider)


@rule
def keenest_enemy(fight: ExaltedFight, me: Fighter) -> Fighter:
    keenest, most, enemies = NOBODY, 0, enemies_of(fight, me.index)
    while enemies:
        index, enemies = pop(enemies)
        dice = plain_pool(fight, fighter(fight, index), fighter(fight, index).senses)
        if keenest == NOBODY or dice > most:
            keenest, most = index, dice
    return fighter(fight, keenest)


@rule
def hide(fight: ExaltedFight, me: Fighter) -> None:
    watcher = keenest_enemy(fight, me)
    note(fight, Event.HIDING, me.index, watcher.index)
    dice = plain_pool(fight, me, me.stealth) + term(fight, Term.HIDING, -HIDING_PENALTY)
    stealth = roll_action(fight, me, dice)
    senses = roll_action(fight, watcher, plain_pool(fight, watcher, watcher.senses))
    if beats(fight, me, stealth, watcher, senses):
        me.hidden, me.guarding = True, NOBODY
        note(fight, Event.HIDDEN, me.index)
