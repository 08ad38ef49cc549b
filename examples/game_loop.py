"""Sparring inside a game's own loop. It needs no torch: python examples/game_loop.py momentum/skirmish"""

import json
import sys
from collections import deque

import sparring

PLAYER = 0


class Game:
    """The fight moves on only when `update` is called, so the game keeps its own clock."""

    def __init__(self, battle: sparring.Battle) -> None:
        self.battle = battle
        self.npc = sparring.agent("trained")
        self.to_show = deque(battle.opening)

    @property
    def running(self) -> bool:
        return bool(self.to_show or self.battle.decision)

    @property
    def menu(self) -> list[sparring.Move]:
        """What the player may do now. A reaction is offered here too, in the middle of an enemy's turn."""
        decision = self.battle.decision
        return self.battle.moves() if decision and decision.side == PLAYER and not self.to_show else []

    def update(self, clicked: sparring.Move | None) -> None:
        """One frame: show an event, or play the player's move, or let the NPC move."""
        decision = self.battle.decision
        if self.to_show:
            print(self.to_show.popleft())  # A real game animates by its .kind, .fighter, .target and .values.
        elif decision and decision.side != PLAYER:
            self.to_show += self.battle.play(self.npc.choose(self.battle))
        elif clicked:
            self.to_show += self.battle.play(clicked)


def main(encounter: str = "exalted/duel") -> None:
    game = Game(sparring.Battle(encounter, seed=1))
    stand_in = sparring.agent("greedy")  # For the mouse.
    reloaded = False
    while game.running:
        game.update(stand_in.choose(game.battle) if game.menu else None)
        if game.menu and not reloaded:  # A saved game is plain JSON, and resumes exactly.
            saved = json.dumps(game.battle.to_dict())
            game, reloaded = Game(sparring.Battle(json.loads(saved))), True
    print(game.battle)


if __name__ == "__main__":
    main(*sys.argv[1:])
