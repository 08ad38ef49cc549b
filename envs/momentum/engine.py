"""The engine's loop: apply a move, then run to the next real decision."""

from sparring.envs.core.action_mask import SEVERAL, forced_move
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, SETTLE, end_of_free_move, has, only
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.masks.mask import ask_reaction, ask_turn
from sparring.envs.momentum.rules.attacks import declare_attack, focus
from sparring.envs.momentum.rules.flourish import declare_flourish
from sparring.envs.momentum.rules.gear import nearest_dropped
from sparring.envs.momentum.rules.grid import square_at, square_of, where
from sparring.envs.momentum.rules.movement import Way, move, move_to
from sparring.envs.momentum.rules.reactions import assist, defend, interfere, mitigate, proceed, reactors
from sparring.envs.momentum.rules.rounds import begin, conclude, end_turn, first_in_order, is_decided, survivor
from sparring.envs.momentum.rules.spells import build, declare_spell
from sparring.envs.momentum.rules.tags import prepare
from sparring.envs.momentum.rules.uses import coat, drink, stand, unbind, untangle, wield, work
from sparring.envs.momentum.state import MAX_OBJECTS, Defence, Implement, MomentumFight
from sparring.envs.momentum.verbs import Verb


@kernel
def play(fight: MomentumFight, chosen: int) -> None:
    if chosen == SETTLE:
        begin(fight)
        chosen = _run_to_decision(fight)
    while chosen != SEVERAL:
        _apply(fight, chosen)
        chosen = _run_to_decision(fight)


@rule
def _run_to_decision(fight: MomentumFight) -> int:
    """Ask the next decision, and return its move if it has only one. At the fight's end, there is none."""
    while not fight.over:
        if fight.attack.attacker != NOBODY:
            waiting = reactors(fight)
            if waiting:
                ask_reaction(fight, first_in_order(fight, waiting))
                return forced_move(fight)
            proceed(fight)
        elif is_decided(fight):
            conclude(fight, survivor(fight))
        elif has(fight.standing, fight.turn.fighter) and fight.fighters[fight.turn.fighter].momentum:
            ask_turn(fight, fight.turn.fighter)
            return forced_move(fight)
        else:
            end_turn(fight)
    return SEVERAL


@rule
def _apply(fight: MomentumFight, chosen: int) -> None:
    """M3: every action and every reaction but Mitigate costs 1 Momentum."""
    index, verb = fight.decider, chosen // MOVE_STRIDE
    if verb == Verb.END_TURN:
        end_turn(fight)
    elif verb == Verb.DECLINE:
        fight.attack.declined |= only(index)
    elif verb == Verb.MITIGATE:
        mitigate(fight, index)
    else:
        fight.fighters[index].momentum -= 1
        if verb <= Verb.INTERFERE:
            _react(fight, index, verb)
        elif chosen < FREE_MOVE:
            _act(fight, index, verb, chosen % MOVE_STRIDE)
        else:
            x, y = end_of_free_move(chosen)
            move_to(fight, index, square_at(x, y))


@rule
def _react(fight: MomentumFight, index: int, verb: int) -> None:
    if verb == Verb.INTERFERE:
        interfere(fight, index)
    elif verb == Verb.ASSIST:
        assist(fight, index)
    else:
        defend(fight, Defence.BLOCK if verb == Verb.BLOCK else Defence.DODGE if verb == Verb.DODGE else Defence.PARRY)


@rule
def _act(fight: MomentumFight, index: int, verb: int, target: int) -> None:
    if verb <= Verb.BASH:
        using = Implement.WEAPON if verb == Verb.ATTACK else Implement.FIST if verb == Verb.PUNCH else Implement.SHIELD
        declare_attack(fight, index, target, using)
    elif verb == Verb.FLOURISH:
        declare_flourish(fight, index)
    elif verb == Verb.FOCUS:
        focus(fight, index)
    elif verb <= Verb.THROW:
        prepare(fight, index, 1 << verb - Verb.CRUSH)
    elif verb <= Verb.WORK_4:
        _use(fight, index, verb)
    elif verb <= Verb.CAST_4:
        declare_spell(fight, index, verb - Verb.CAST_1, target)
    elif verb <= Verb.BUILD_4:
        build(fight, index, verb - Verb.BUILD_1)
    else:
        way, aim = course_of(fight, verb, target)
        move(fight, index, way, aim)


@rule
def _use(fight: MomentumFight, index: int, verb: int) -> None:
    if verb == Verb.STAND:
        stand(fight, index)
    elif verb == Verb.UNBIND:
        unbind(fight, index)
    elif verb == Verb.UNTANGLE:
        untangle(fight, index)
    elif verb == Verb.DRINK:
        drink(fight, index)
    elif verb == Verb.COAT:
        coat(fight, index)
    elif verb <= Verb.WIELD_4:
        wield(fight, index, verb - Verb.WIELD_1)
    else:
        work(fight, index, verb - Verb.WORK_1)


@rule
def course_of(fight: MomentumFight, verb: int, target: int) -> tuple[int, int]:
    """The way and the aim of one of the decider's Moves."""
    if verb <= Verb.AWAY:
        return verb - Verb.TOWARD, where(fight, target)
    if verb == Verb.FETCH:
        return Way.TOWARD, nearest_dropped(fight.fighters[fight.decider])
    way, number = divmod(verb - Verb.TOWARD_1, MAX_OBJECTS)
    return way, square_of(fight.objects[number].at)
