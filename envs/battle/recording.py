"""Writes a fight's replay as it is played. Only what a move has changed is worked out again."""

from collections.abc import Sequence
from typing import Any

from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.battle.replay import WriteFrame
from sparring.envs.battle.scene import Scenes
from sparring.envs.encounters.encounter import Saves


class Recorder:
    def __init__(self, battle: Battle, write: WriteFrame) -> None:
        encounter, _ = raw_state(battle)
        self._battle, self._write, self._scenes, self._saves = battle, write, Scenes(encounter), Saves(encounter)
        self.add(None, battle.opening)

    def add(self, move: Move | None, events: Sequence[Event]) -> None:
        """Call it once the move has been played."""
        battle, (_, fight) = self._battle, raw_state(self._battle)
        told: dict[str, Any] = {"move": {"id": move.id, "text": move.text}} if move else {}
        told |= {"events": list(map(_told, events))} if events else {}
        scene = self._scenes.of(fight, battle.decision, battle.winner)
        self._write(told, scene, self._saves.of(fight, battle.queued_rolls))


def _told(event: Event) -> dict[str, Any]:
    optional = {"fighter": event.fighter, "target": event.target, "values": event.values}
    return {"kind": event.kind, "text": event.text} | {key: value for key, value in optional.items() if value}
