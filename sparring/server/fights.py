"""The routes that are about a fight. Each request gets a Battle of its own."""

import random
from typing import Any

from sparring.agents.advice.advice import TrainedAdviser
from sparring.envs.battle.battle import Battle, as_it_stands
from sparring.envs.battle.moves import Move
from sparring.envs.battle.views import Decision
from sparring.envs.core.errors import IllegalMove, ImpossibleRoll
from sparring.envs.encounters.encounter import Encounter
from sparring.server.agents import AgentTable
from sparring.server.errors import RequestError, errors_at
from sparring.server.requests import AdviceRequest, FightRequest, MoveRequest, StepRequest
from sparring.server.states import encounter_of, open_battle, roll_error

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
                "move": self.agents.chooser(request.agent, battle, self._seed(request))(battle),
                "decision": decision,
            }

    def turn(self, request: MoveRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            choose = self.agents.chooser(request.agent, battle, self._seed(request))
            moves = [choose(battle)]
            while len(battle.moves()) > 1 and len(moves) < MOST_MOVES and _goes_on(battle, moves[-1]):
                moves.append(choose(battle))
        return {"moves": moves, "decision": decision}

    def advice(self, request: AdviceRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            return {"advice": self.agents.advise(request.agent, battle, self._seed(request)), "decision": decision}

    def step(self, request: StepRequest) -> dict[str, Any]:
        encounter, seed = self._encounter_and_seed(request)
        battle = open_battle(encounter, seed, request.rolls)
        events = list(battle.opening)
        try:
            if request.move is not None and not _is_forced(request.move, encounter, seed):
                events += battle.play(request.move)
        except ImpossibleRoll as error:
            raise roll_error(error, request.rolls) from None
        except IllegalMove as error:
            raise RequestError("move", str(error)) from None
        chance = self._trained.win_chance(battle, 0, request.playouts) if encounter.ruleset.policy else None
        return {
            "state": battle.to_dict(),
            "events": events,
            "moves": battle.moves(),
            "destinations": battle.destinations(),
            "amounts": battle.amounts(),
            "decision": battle.decision,
            "winner": battle.winner,
            "scene": battle.scene(),
            "win_chance": chance,
        }

    def _battle_at_decision(self, request: FightRequest) -> tuple[Battle, Decision]:
        encounter, seed = self._encounter_and_seed(request)
        battle = open_battle(encounter, seed, opener=lambda *start: as_it_stands(*start) or Battle(*start))
        if (decision := battle.decision) is None:
            raise RequestError("state", "is a fight that is over: there is no move to choose.")
        return battle, decision

    def _seed(self, request: FightRequest) -> int:
        return self._seeds.getrandbits(63) if request.seed is None else request.seed

    def _encounter_and_seed(self, request: FightRequest) -> tuple[Encounter, int | None]:
        """A saved fight keeps its dice, unless the request itself brings a seed."""
        seed = self._seed(request)
        encounter = encounter_of(request.state, seed)
        return encounter, request.seed if encounter.spec.random_state else seed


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
