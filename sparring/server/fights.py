"""The routes that are about a fight. Each request gets a Battle and an agent of its own."""

import random
from typing import Any

from sparring.envs.core.battle import Battle
from sparring.envs.core.errors import IllegalMove
from sparring.server.faults import Refusal, blaming
from sparring.server.messages import AboutAFight, MoveRequest, StepRequest
from sparring.server.roster import Roster
from sparring.server.states import impossible_roll, open_battle


class Referee:
    def __init__(self, roster: Roster, seed: int | None = None) -> None:
        """The seed gives seeds, in turn, to the requests that bring none."""
        self.roster, self._seeds = roster, random.Random(seed)

    def move(self, asked: MoveRequest) -> dict[str, Any]:
        battle, agent = self._seated(asked)
        with blaming("agent"):
            return {"move": agent.choose(battle), "decision": battle.decision}

    def step(self, asked: StepRequest) -> dict[str, Any]:
        battle = open_battle(asked.state, self._dice_seed(asked), asked.rolls)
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
        }

    def _seated(self, asked: MoveRequest) -> tuple[Battle, Any]:
        battle = open_battle(asked.state, self._dice_seed(asked))
        agent = self.roster.summon(asked.agent, battle.ruleset, self._seed(asked))
        if battle.decision is None:
            raise Refusal("state", "is a fight that is over: there is no move to choose.")
        return battle, agent

    def _seed(self, asked: AboutAFight) -> int:
        return self._seeds.getrandbits(63) if asked.seed is None else asked.seed

    def _dice_seed(self, asked: AboutAFight) -> int | None:
        has_dice = isinstance(asked.state, dict) and asked.state.get("random_state") is not None
        return asked.seed if has_dice else self._seed(asked)
