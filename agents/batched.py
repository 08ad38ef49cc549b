"""Asks an agent for its action in many rows of a batch."""

import numpy as np

from sparring.agents.user_agent import USER_ERRORS, AgentFault, summarise
from sparring.envs.battle.agent import Agent, Player, pick_move
from sparring.envs.battle.batch import Batch, BatchView, fight_at
from sparring.envs.core.action_space import action_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel


@kernel
def _pick_rows(batch: BatchView, rows: Integers, player: Player, noise: int, actions: Integers) -> None:
    for position in range(len(rows)):
        fight, noise = fight_at(batch, rows[position]), advance(noise)
        actions[position] = action_of(fight, pick_move(player, fight, scramble(noise)), batch.pool.slots)


class BatchedAgent:
    """An agent at work on one ruleset and one thread: in machine code if it can, and otherwise through `act`."""

    def __init__(self, agent: Agent, ruleset: Ruleset) -> None:
        self.agent, self.player = agent, agent.compiled(ruleset)

    def act(self, batch: Batch, rows: Integers, noise: int = 0) -> Integers:
        """An action for each row, legal or not. If the agent raises, this raises AgentFault."""
        if self.player:
            actions = np.empty_like(rows)
            _pick_rows(batch.view, rows, self.player, noise, actions)
            return actions
        try:
            return np.array(self.agent.act(batch, rows.copy()), np.int64).reshape(len(rows))
        except (AgentFault, InvalidFile):
            raise
        except USER_ERRORS as error:
            for row in rows[:, None] if len(rows) > 1 else ():
                self.act(batch, row)  # To find the fight that it cannot answer.
            raise self.fault(f"raised {summarise(error)}", batch, rows[0]) from error

    def fault(self, problem: str, batch: Batch, row: int) -> AgentFault:
        return AgentFault(self.agent.name, problem, batch.true_battle(row).to_dict())
