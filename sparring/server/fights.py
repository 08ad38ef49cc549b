"""The routes that are about a fight. Each request gets a Battle of its own."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sparring.agents.advice.advice import TrainedAdviser
from sparring.agents.advice.reasons import explanations
from sparring.envs.battle.battle import Battle, as_it_stands
from sparring.envs.battle.controls import controls_of, set_controls
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.battle.real_dice import Played, RealDice, Roll
from sparring.envs.battle.views import Decision
from sparring.envs.core.errors import IllegalMove, ImpossibleRoll
from sparring.envs.encounters.encounter import Encounter
from sparring.server.agents import AgentTable
from sparring.server.errors import RequestError, errors_at
from sparring.server.requests import (
    AdviceRequest,
    ControlsRequest,
    FightRequest,
    MoveRequest,
    RollRequest,
    Ruling,
    StepRequest,
)
from sparring.server.states import encounter_of, impossible_rolls, with_rolls

MOST_MOVES = 100
"""Of one turn. Only an agent that goes round in circles makes so many."""


class FightService:
    def __init__(self, agents: AgentTable, seed: int | None = None) -> None:
        """A request that brings no seed gets one drawn from `seed`."""
        self.agents, self._seeds = agents, random.Random(seed)
        self._trained = TrainedAdviser()

    def move(self, request: MoveRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            return {
                "move": self.agents.chooser(request.agent, battle, self.seed_for(request))(battle),
                "decision": decision,
            }

    def turn(self, request: MoveRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            choose = self.agents.chooser(request.agent, battle, self.seed_for(request))
            moves = [choose(battle)]
            while len(battle.moves()) > 1 and len(moves) < MOST_MOVES and _goes_on(battle, moves[-1]):
                moves.append(choose(battle))
        return {"moves": moves, "decision": decision}

    def advice(self, request: AdviceRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            return {"advice": self.agents.advise(request.agent, battle, self.seed_for(request)), "decision": decision}

    def step(self, request: StepRequest) -> dict[str, Any]:
        return self._stepped(request, RealDice((), lambda roll: None))

    def roll(self, request: RollRequest) -> dict[str, Any]:
        if request.seed is None and not encounter_of(request.state, 0).spec.random_state:
            raise RequestError("seed", "is needed to start a fight, so that each request has the same dice.")
        try:
            return {"roll": None, "step": self._stepped(request, RealDice(request.real_dice, _answers(request)))}
        except _RollWanted as wanted:
            return {"roll": wanted.args[0], "step": None}

    def controls(self, request: ControlsRequest) -> dict[str, Any]:
        with impossible_rolls():
            battle = Battle(*self._encounter_and_seed(request))
        with errors_at("fighter"):
            return {"controls": controls_of(battle, request.fighter)}

    def _stepped(self, request: StepRequest, dice: RealDice) -> dict[str, Any]:
        encounter, seed = self._encounter_and_seed(request)
        with impossible_rolls(request.rolls):
            battle, opening = dice.start(with_rolls(encounter, request.rolls), seed)
            events: Sequence[Event] = ()
            if request.ruling:
                battle, events = _ruled(battle, request.ruling, dice)
            elif request.move is not None and not _is_forced(request.move, encounter, seed):
                battle, events = _played(battle, request.move, dice)
        explains = battle.decision and battle.decision.side in request.explain
        chance = self._trained.win_chance(battle, 0, request.playouts) if encounter.ruleset.policy else None
        return {
            "state": battle.to_dict(),
            "events": [*opening, *events],
            "moves": battle.moves(),
            "destinations": battle.destinations(),
            "amounts": battle.amounts(),
            "decision": battle.decision,
            "winner": battle.winner,
            "scene": battle.scene(),
            "win_chance": chance,
            "explanations": explanations(battle) if explains else {},
        }

    def _battle_at_decision(self, request: FightRequest) -> tuple[Battle, Decision]:
        encounter, seed = self._encounter_and_seed(request)
        with impossible_rolls():
            battle = as_it_stands(encounter, seed) or Battle(encounter, seed)
        if (decision := battle.decision) is None:
            raise RequestError("state", "is a fight that is over: there is no move to choose.")
        return battle, decision

    def seed_for(self, request: FightRequest) -> int:
        return self._seeds.getrandbits(63) if request.seed is None else request.seed

    def _encounter_and_seed(self, request: FightRequest) -> tuple[Encounter, int | None]:
        """A saved fight keeps its dice, unless the request itself brings a seed."""
        seed = self.seed_for(request)
        encounter = encounter_of(request.state, seed)
        return encounter, request.seed if encounter.spec.random_state else seed


class _RollWanted(Exception):
    pass


def _answers(request: RollRequest) -> Callable[[Roll], int | None]:
    given = iter(request.results)

    def answer(roll: Roll) -> int | None:
        for result in given:
            if result is not None and result not in roll.results:
                raise RequestError("results", f"{roll.text}, which cannot give {result}.")
            return result
        if None in request.results:
            return None
        raise _RollWanted(replace(roll, results=list(roll.results)))

    return answer


def _played(battle: Battle, move: str, dice: RealDice) -> Played:
    try:
        return dice.play(battle, move)
    except ImpossibleRoll:
        raise
    except IllegalMove as error:
        raise RequestError("move", str(error)) from None


def _ruled(battle: Battle, ruling: Ruling, dice: RealDice) -> Played:
    def rule(fork: Battle) -> list[Event]:
        return fork.give_turn(ruling.fighter) if ruling.turn else set_controls(fork, ruling.fighter, ruling.set)

    with errors_at("ruling"):
        return dice.do(battle, rule)


def _is_forced(move: str, encounter: Encounter, seed: int | None) -> bool:
    """Whether the move is the only one of the decision that the state names. Opening the state has played it."""
    battle = as_it_stands(encounter, seed)
    return bool(battle and [each.id for each in battle.moves()] == [move])


def _goes_on(battle: Battle, move: Move) -> bool:
    """Play a move. False if it leads to a roll, ends the turn, or leaves the next decision to another."""
    before = battle.decision
    battle.clear_rolls()
    battle.queue_rolls(0)  # Any roll can give this, and the first takes it.
    ended = any(event.kind == "turn" for event in battle.play(move))
    after = battle.decision
    return bool(before and after and after.fighter == before.fighter and battle.queued_rolls and not ended)
