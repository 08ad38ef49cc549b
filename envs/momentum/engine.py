"""The engine's loop: apply a move, then run to the next real decision."""

from sparring.envs.core.action_mask import SEVERAL, among, ask, forced_move, just
from sparring.envs.core.events import note
from sparring.envs.core.fight import (
    ASK,
    FREE_MOVE,
    MOVE_STRIDE,
    SETTLE,
    DecisionKind,
    end_of_free_move,
    enemies_of,
    has,
    is_decided,
    only,
    survivor,
)
from sparring.envs.jit.compiler import CHECKED, kernel, lightly_optimized, rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.masks.mask import ask_reaction, ask_turn
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.attacks import declare_attack, focus
from sparring.envs.momentum.rules.flourish import declare_flourish
from sparring.envs.momentum.rules.gear import nearest_dropped
from sparring.envs.momentum.rules.grid import square_at, square_of, where
from sparring.envs.momentum.rules.movement import EXITS, leave, move, move_to
from sparring.envs.momentum.rules.reactions import assist, defend, interfere, mitigate, proceed, reactors
from sparring.envs.momentum.rules.rounds import begin, conclude, end_turn, first_in_order
from sparring.envs.momentum.rules.spells import build, declare_spell
from sparring.envs.momentum.rules.tags import TAG_OF, prepare
from sparring.envs.momentum.rules.uses import coat, drink, stand, unbind, untangle, wield, work
from sparring.envs.momentum.state import MomentumFight, Stage
from sparring.envs.momentum.verbs import (
    ATTACKS,
    BUILDS,
    CASTS,
    DEFENCE_OF,
    DEFENCES,
    IMPLEMENT_OF,
    MOVES,
    NUMBER_OF,
    TAGS,
    UNNUMBERED,
    WAY_OF,
    WIELDS,
    WORKS,
    Verb,
)


@lightly_optimized
@kernel
def play(fight: MomentumFight, chosen: int) -> None:
    if chosen <= SETTLE:
        begin(fight)
        chosen = _ask_as_it_stands(fight) if chosen == ASK else _run_to_decision(fight)
    elif chosen // MOVE_STRIDE == Verb.DECLINE:  # Told here, since one that is forced is no news.
        note(fight, Event.DECLINED, fight.decider, a=fight.attack.stage)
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


@rule(cold=True)
def _ask_as_it_stands(fight: MomentumFight) -> int:
    index = fight.turn.fighter
    if fight.attack.attacker != NOBODY:
        _ask_anyone_to_react(fight)
        if fight.attack.stage == Stage.DEFEND and forced_move(fight) != SEVERAL:  # No roll comes before Mitigate.
            proceed(fight)
            _ask_anyone_to_react(fight)
    elif has(fight.standing, index) and fight.fighters[index].momentum:
        ask_turn(fight, index)
    else:
        ask(fight, index, DecisionKind.TURN, just(Verb.END_TURN))
    return SEVERAL


@rule(cold=True)
def _ask_anyone_to_react(fight: MomentumFight) -> None:
    """If nobody can, the target is asked, or the first enemy, and may only decline."""
    waiting, foes, target = reactors(fight), enemies_of(fight, fight.attack.attacker), fight.attack.target
    if waiting:
        ask_reaction(fight, first_in_order(fight, waiting))
    else:
        asked = target if has(foes, target) or not foes else first_in_order(fight, foes)
        ask(fight, max(asked, 0), DecisionKind.REACTION, just(Verb.DECLINE))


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
        if chosen < FREE_MOVE:
            _act(fight, index, verb, chosen % MOVE_STRIDE)
        else:
            x, y = end_of_free_move(chosen)
            move_to(fight, index, square_at(x, y))


@rule
def _act(fight: MomentumFight, index: int, verb: int, target: int) -> None:
    if among(ATTACKS, verb):
        declare_attack(fight, index, target, IMPLEMENT_OF[verb])
    elif among(DEFENCES, verb):
        defend(fight, DEFENCE_OF[verb])
    elif verb == Verb.INTERFERE:
        interfere(fight, index)
    elif verb == Verb.ASSIST:
        assist(fight, index)
    elif verb == Verb.FLOURISH:
        declare_flourish(fight, index)
    elif verb == Verb.FOCUS:
        focus(fight, index)
    elif among(TAGS, verb):
        prepare(fight, index, TAG_OF[verb])
    elif among(MOVES, verb):
        move(fight, index, WAY_OF[verb], aim_of(fight, verb, target))
    elif among(BUILDS, verb):
        build(fight, index, NUMBER_OF[verb])
    elif among(CASTS, verb):
        declare_spell(fight, index, NUMBER_OF[verb], target)
    elif among(WIELDS, verb):
        wield(fight, index, NUMBER_OF[verb])
    elif among(WORKS, verb):
        work(fight, index, NUMBER_OF[verb])
    elif verb == Verb.STAND:
        stand(fight, index)
    elif verb == Verb.UNBIND:
        unbind(fight, index)
    elif verb == Verb.UNTANGLE:
        untangle(fight, index)
    elif verb == Verb.DRINK:
        drink(fight, index)
    elif verb == Verb.COAT:
        coat(fight, index)
    elif verb == Verb.LEAVE:
        leave(fight, index)
    elif CHECKED:
        raise NotImplementedError("this verb has no handler")


@rule
def aim_of(fight: MomentumFight, verb: int, target: int) -> int:
    """The square that one of the decider's Moves goes toward, or away from."""
    if verb == Verb.TO_EXIT:
        return EXITS
    if verb == Verb.FETCH:
        return nearest_dropped(fight.fighters[fight.decider])
    return where(fight, target) if NUMBER_OF[verb] == UNNUMBERED else square_of(fight.objects[NUMBER_OF[verb]].at)
