"""What requests hold."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from sparring.agents.advice.playouts import PLAYOUTS
from sparring.agents.balance.limits import DEFAULT_FIGHTS, FEWEST_FIGHTS
from sparring.envs.core.errors import quoted
from sparring.envs.core.journal import MAX_QUEUED
from sparring.envs.core.registry import RULESETS
from sparring.envs.encounters.spec import MAX_QUEUED_RESULT, Spec

MAX_SEED = 2**63 - 1
_ENCOUNTER = {"$ref": "#/components/schemas/Encounter"}


def _name_or_block(state: Any) -> Any:
    if not isinstance(state, str | dict):
        raise ValueError(f"should be an encounter as a JSON object, or a shipped one's name, not {quoted(state)}.")
    return state


# FastAPI cannot follow a link to a schema that it did not make, so `openapi.py` puts these in afterwards.
LINKS = {"state": _ENCOUNTER, "state or name": {"anyOf": [_ENCOUNTER, {"type": "string"}]}}
State: TypeAlias = Annotated[dict[str, Any], WithJsonSchema({"x-link": "state"})]
StateOrName: TypeAlias = Annotated[
    dict[str, Any] | str, PlainValidator(_name_or_block), WithJsonSchema({"x-link": "state or name"})
]
RulesetName: Any = Literal[RULESETS]
Word: TypeAlias = Annotated[str, Field(max_length=400)]


class FightRequest(Spec):
    state: StateOrName
    """An encounter or a saved fight, or a name from `/v1/encounters`. What it leaves out is rolled or defaulted."""
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    """Makes the answer repeatable. It replaces the dice of a saved fight."""


class MoveRequest(FightRequest):
    agent: Word = "trained"
    """A name from `/v1/agents`."""


class AdviceRequest(FightRequest):
    agent: Word = "expert"
    """One from `/v1/agents` that `advises`."""


class Ruling(Spec):
    """A game master's change to a fighter. Give `set` or `turn`."""

    fighter: Word
    set: dict[Word, Any] = Field(default={}, max_length=100)
    """New values, by the labels of `/v1/controls`."""
    turn: bool = False
    """Drop whatever is in progress, and begin this fighter's turn."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.set) == self.turn:
            raise ValueError("should give either `set` or `turn`.")
        return self


class ControlsRequest(FightRequest):
    fighter: Word


class PreviewRequest(Spec):
    state: StateOrName
    """An encounter. A side's `fighters` may be empty."""


class BalanceRequest(FightRequest):
    party: Word | None = None
    """The agent that plays the party. By default, `trained`."""
    opponent: Word | None = None
    party_side: Word | None = None
    """A side's name, 0 or 1. By default, the first."""
    fights: int | None = Field(default=None, ge=FEWEST_FIGHTS, le=DEFAULT_FIGHTS, strict=True)
    """By default the most, or fewer if they are slow."""
    target: float | None = Field(default=None, ge=0.01, le=0.99)
    """Find the smallest changes that give the party this chance to win."""
    plan: bool = False
    progress: bool = False
    """Answer in lines of JSON: each but the last is `{"progress": {"stage", "played", "of"}}`."""


class StepRequest(FightRequest):
    move: Word | None = None
    """A move's id. With none, the state is only run to its next decision."""
    rolls: list[Annotated[int, Field(ge=0, le=MAX_QUEUED_RESULT, strict=True)]] = Field(
        default=[], max_length=MAX_QUEUED
    )
    """The successes of the next rolls, from real dice. Those left over wait in the state's `queued_rolls`."""
    playouts: int = Field(default=0, ge=0, le=PLAYOUTS, strict=True)
    """The most fights to play out for `win_chance`. With 0, it is the network's instant estimate."""
    ruling: Ruling | None = None
    """In place of a move."""
    explain: list[Literal[0, 1]] = Field(default=[], max_length=2)
    """The sides for whose decisions the answer is to have `explanations`."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.move is not None and self.ruling:
            raise ValueError("should give a `move` or a `ruling`, not both.")
        return self


class RollRequest(StepRequest):
    real_dice: list[Literal[0, 1]] = Field(default=[0, 1], max_length=2)
    """The sides whose rolls are asked for."""
    results: list[Annotated[int, Field(strict=True)] | None] = Field(default=[], max_length=MAX_QUEUED)
    """The answers so far, to the rolls that this same request has asked for. Null leaves the rest to the server."""


class Upload(Spec):
    """A file, as one of `text` and `base64`."""

    text: str | None = None
    base64: str | None = None
    """The file's bytes, in any encoding that Sparring reads."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("should give either `text` or `base64`.")
        return self

    @property
    def field(self) -> str:
        return "text" if self.base64 is None else "base64"


class ImportRequest(Upload):
    """A stat block, a Foundry VTT actor, Lot-Casting Atemi's JSON or a CSV roster, as one of `text` and `base64`."""

    ruleset: RulesetName | None = None
    """By default, the one that the file's content shows."""


class OpenRequest(Upload):
    """Characters, an encounter, a saved fight or a replay, as one of `text` and `base64`."""

    ruleset: RulesetName | None = None
    """The one to prefer, for characters that could be of any."""
