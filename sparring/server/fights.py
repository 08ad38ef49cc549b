"""The routes that are about a fight. Each request gets a Battle of its own."""

import random
from typing import Any

from sparring.agents.advice.advice import TrainedAdviser
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.views import Decision
from sparring.envs.core.errors import IllegalMove, ImpossibleRoll
from sparring.envs.encounters.encounter import Encounter
from sparring.server.agents import AgentTable
from sparring.server.errors import RequestError, errors_at
from sparring.server.requests import AdviceRequest, FightRequest, MoveRequest, StepRequest
from sparring.server.states import encounter_of, open_battle, roll_error


class FightService:
    def __init__(self, agents: AgentTable, seed: int | None = None) -> None:
        """A request that brings no seed gets one drawn from `seed`."""
        self.agents, self._seeds = agents, random.Random(seed)
        self._trained = TrainedAdviser()

    def move(self, request: MoveRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            return {"move": self.agents.choose(request.agent, battle, self._seed(request)), "decision": decision}

    def advice(self, request: AdviceRequest) -> dict[str, Any]:
        battle, decision = self._battle_at_decision(request)
        with errors_at("agent"):
            return {"advice": self.agents.advise(request.agent, battle, self._seed(request)), "decision": decision}

    def step(self, request: StepRequest) -> dict[str, Any]:
        encounter, seed = self._encounter_and_seed(request)
        battle = open_battle(encounter, seed, request.rolls)
        events = list(battle.opening)
        try:
            events += [] if request.move is None else battle.play(request.move)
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
        battle = open_battle(*self._encounter_and_seed(request))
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
