"""What answers hold, for the OpenAPI document. The tests check real answers against it."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from sparring.agents.advice.advice import Advice
from sparring.envs.battle.controls import Control
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.battle.real_dice import Roll
from sparring.envs.battle.replay import Replay
from sparring.envs.battle.scene import Scene
from sparring.envs.battle.views import Decision
from sparring.envs.core.scenery import Place, Side
from sparring.server.agents import Listing
from sparring.server.requests import State


class _Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)


class Health(_Answer):
    status: Literal["ok"]
    version: str


class Status(_Answer):
    waiting_for: str | None
    """What the server is doing before it can answer about a fight. Null once it is ready."""
    done: float
    """The share of that which is done, from 0 to 1."""


class Agents(_Answer):
    agents: list[Listing]


class EncounterListing(_Answer):
    name: str
    ruleset: str
    description: str


class Encounters(_Answer):
    encounters: list[EncounterListing]


class StateAnswer(_Answer):
    state: State
    """With the catalog's entries written out, and nothing rolled that was not given."""


class MoveAnswer(_Answer):
    move: Move
    decision: Decision
    """Whose move it is."""


class TurnAnswer(_Answer):
    moves: list[Move]
    """In order. The last is the first that leads to a roll, ends the turn, or leaves the next decision to another."""
    decision: Decision
    """Whose moves they are."""


class AdviceAnswer(_Answer):
    advice: list[Advice]
    """Every legal move, the best first. A win chance is that of the side that decides, and a draw counts half."""
    decision: Decision


class StepAnswer(_Answer):
    state: State
    """Send it back as it is, or edit it first."""
    events: list[Event]
    moves: list[Move]
    """The legal moves."""
    destinations: list[Place]
    """Each `[x, y]` for which the move `move+to:x,y` is legal as well."""
    amounts: dict[str, int]
    """What may be bought by naming an amount, and the most: `{"excellency": 7}` allows the move `excellency+4`."""
    decision: Decision | None
    """Null once the fight is over."""
    winner: Side | None
    """Null while the fight goes on, and after a draw."""
    scene: Scene
    win_chance: float | None
    """The first side's, from 0 to 1, as `trained` judges it. A draw counts half. Null if `trained` cannot play."""
    explanations: dict[str, str]
    """If `explain` names the side that decides: by move id, the cost and effect of each Charm, tag and reaction."""


class RollAnswer(_Answer):
    roll: Roll | None
    """The next roll to make. Send the same request again, with its result added to `results`."""
    step: StepAnswer | None
    """Once no roll is left."""


class ControlsAnswer(_Answer):
    controls: list[Control]


class Goal(_Answer):
    text: str
    side: Side
    field: str
    """The list of the state that holds it, at `index`."""
    index: int


class PreviewAnswer(_Answer):
    state: State
    """Written out, with every fighter in the place where it starts."""
    scene: Scene
    goals: list[Goal]
    remarks: list[str]
    """Warnings, each as `field: problem`."""


class Catalog(_Answer):
    fighters: list[str]
    """The names that `use` takes."""


class ImportAnswer(_Answer):
    ruleset: str
    fighters: list[dict[str, Any]]
    """In the encounter format, ready for a side's `fighters`."""
    notes: list[str]
    """For each fighter, a line on what changes the fight. A last line sums up the smaller notes."""
    all_notes: list[str]
    """All that could not be modelled and each default that stood in, one to a line."""


class ReplayAnswer(_Answer):
    replay: Replay
    """Every frame has its whole `scene` and `state`."""


class OpenAnswer(_Answer):
    """One of the three is not null."""

    characters: ImportAnswer | None
    state: dict[str, Any] | None
    """An encounter; or if it has `random_state`, a saved fight."""
    replay: Replay | None


class Fault(_Answer):
    field: str
    """Where the fault is: a field of the body, such as `state.sides[0].fighters[mira].soak`, a header, or `body`."""
    message: str


class Error(_Answer):
    error: Fault
