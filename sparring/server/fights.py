"""The routes that are about a fight. Each request gets a Battle of its own."""

import random
from typing import Any

from sparring.agents.neural.trained import TrainedAgent
from sparring.envs.battle.battle import Battle
from sparring.envs.core.errors import IllegalMove
from sparring.envs.encounters.encounter import Encounter
from sparring.server.faults import Blaming, Refusal
from sparring.server.messages import AboutAFight, AdviceRequest, MoveRequest, StepRequest
from sparring.server.roster import Roster
from sparring.server.states import encounter_of, impossible_roll, open_battle


class Referee:
    def __init__(self, roster: Roster, seed: int | None = None) -> None:
        """The seed gives seeds, in turn, to the requests that bring none."""
        self.roster, self._seeds = roster, random.Random(seed)
        self._judge = TrainedAgent()

    def move(self, asked: MoveRequest) -> dict[str, Any]:
        battle, decision = self._undecided(asked)
        with Blaming("agent"):
            return {"move": vars(self.roster.choose(asked.agent, battle, self._seed(asked))), "decision": decision}

    def advice(self, asked: AdviceRequest) -> dict[str, Any]:
        battle, decision = self._undecided(asked)
        with Blaming("agent"):
            return {"advice": self.roster.advise(asked.agent, battle, self._seed(asked)), "decision": decision}

    def step(self, asked: StepRequest) -> dict[str, Any]:
        battle = open_battle(*self._encounter_and_seed(asked), asked.rolls)
        events = list(battle.opening)
        try:
            events += [] if asked.move is None else battle.play(asked.move)
        except IllegalMove as error:
            if str(error).startswith("A queued roll"):
                raise impossible_roll(error, bool(asked.rolls)) from None
            raise Refusal("move", str(error)) from None
        return {
            "state": battle.to_dict(),
            "events": events,
            "moves": battle.moves(),
            "destinations": battle.destinations(),
            "decision": battle.decision,
            "winner": battle.winner,
            "scene": battle.scene(),
            "win_chance": self._judge.win_chance(battle),
        }

    def _undecided(self, asked: AboutAFight) -> tuple[Battle, dict[str, Any]]:
        battle = open_battle(*self._encounter_and_seed(asked))
        if (decision := battle.decision) is None:
            raise Refusal("state", "is a fight that is over: there is no move to choose.")
        return battle, vars(decision)

    def _seed(self, asked: AboutAFight) -> int:
        return self._seeds.getrandbits(63) if asked.seed is None else asked.seed

    def _encounter_and_seed(self, asked: AboutAFight) -> tuple[Encounter, int | None]:
        """A saved fight keeps its dice, unless the request itself brings a seed."""
        seed = self._seed(asked)
        encounter = encounter_of(asked.state, seed)
        return encounter, asked.seed if encounter.spec.random_state else seed
