"""X54 to X59, X62: how a file gives a Charm, and the effects of a gambit or a task."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, PlainSerializer, WrapValidator, create_model
from pydantic import Tag as Branch

from sparring.envs.encounters.saving import saved_model, words_of
from sparring.envs.encounters.spec import Name, Prose, Spec
from sparring.envs.exalted.effects import ANY_GAMBIT, AT_ONCE, Condition, Effect, Form, Penalty, Trigger
from sparring.envs.exalted.encounter.charms.amounts import parsed
from sparring.envs.exalted.encounter.values import BandWord, Dots, PoisonSpec, Pool, Rating
from sparring.envs.exalted.rules.dice import FAILING_FACES
from sparring.envs.exalted.state import MAX_RATING, Charm, CharmType, Duration, Tag

MAX_BLOCKS = 12
CONDITIONS = {name.lower(): each.value for name, each in Condition.__members__.items()} | {"gambit": ANY_GAMBIT}
TAG_CONDITIONS = {name.lower(): tag.value for name, tag in Tag.__members__.items() if name.lower() not in CONDITIONS}


def _one_or_more(word: Any) -> Any:
    several = Annotated[list[word], Field(max_length=32)]
    wrap = BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given], several | word)
    return Annotated[several, wrap]


def _number_or_sum(given: Any, as_number: Any) -> Any:
    if isinstance(given, str) and any(map(str.isalpha, given)):
        parsed(given)
        return given
    return as_number(given)


def _amount(least: int) -> Any:
    number = Annotated[int, Field(ge=least, le=MAX_RATING)]
    return Annotated[number, WrapValidator(_number_or_sum, number | str), PlainSerializer(lambda amount: amount)]


Count = _amount(0)
Triggers = _one_or_more(words_of(Trigger))
_TYPES = {
    Form.AMOUNT: _amount(-MAX_RATING),
    Form.COUNT: Count,
    Form.FLAG: bool,
    Form.FLOOR: Count,
    Form.MARGIN: bool | Count,
    Form.FACE: Annotated[int, Field(ge=FAILING_FACES + 1, le=10)],
    Form.BAND: BandWord,
    Form.FACES: _one_or_more(Annotated[int, Field(ge=1, le=FAILING_FACES)]),
    Form.PENALTIES: _one_or_more(words_of(Penalty)),
    Form.POISON: PoisonSpec,
}


def _fields_for(name: str, base: type[Spec], at_once: bool) -> Any:
    fields: dict[str, Any] = {
        effect.name.lower(): (_TYPES[effect.form] | None, Field(None, description=effect.phrase.format("...")))
        for effect in Effect
        if bool(effect.part & AT_ONCE) == at_once
    }
    # As for `saved_model`, pydantic would search long for this class's docstrings.
    model = create_model(name, __base__=base, __cls_kwargs__={"use_attribute_docstrings": False}, **fields)
    model.model_config["use_attribute_docstrings"] = True
    return model


DeedSpec = _fields_for("DeedSpec", Spec, at_once=True)
Conditions = _one_or_more(Literal[tuple(CONDITIONS)])
ConditionsOrTags = _one_or_more(Literal[(*CONDITIONS, *TAG_CONDITIONS)])
CharmTypeWord: Any = words_of(CharmType)
DurationWord: Any = words_of(Duration)


class EffectsSpec(_fields_for("Effects", DeedSpec, at_once=False)):  # type: ignore[misc]
    """Effects that share their conditions and their trigger."""

    when: Conditions = Field(default=[])  # type: ignore[valid-type]
    upon: Triggers = Field(default=[])  # type: ignore[valid-type]
    """What sets them off, while the Charm is in effect."""
    at_least: Count = 0  # type: ignore[valid-type]
    """The damage that the trigger needs."""
    double_nines: bool = False
    """The same as `double: 9`."""
    ignore_onslaught: bool = False
    """The same as `waive_defense: onslaught`."""


class StepCostSpec(Spec):
    motes: Pool = 0
    initiative: Rating = 0


class CostSpec(StepCostSpec):
    willpower: Dots = 0
    health: Dots = 0
    """In levels."""


class StepsSpec(Spec):
    """An effect's amount may be `steps`: the number that were bought."""

    cost: StepCostSpec
    """Of each, on top of the Charm's own."""
    up_to: Count  # type: ignore[valid-type]


class CharmSpec(saved_model(Charm)):  # type: ignore[misc]
    name: Name
    description: Prose | None = None
    type: CharmTypeWord
    duration: DurationWord = "instant"
    """`turn` lasts until the user's next turn; `scene` keeps its motes committed."""
    cost: CostSpec = CostSpec()
    steps: StepsSpec | None = None
    when: ConditionsOrTags = Field(default=[])  # type: ignore[valid-type]
    """What all its effects need."""
    upon: Triggers = Field(default=[])  # type: ignore[valid-type]
    """A reflexive Charm is then used after the attack roll, and not before."""
    once: Literal["round", "scene"] | None = None
    effects: Annotated[
        Annotated[list[EffectsSpec], Field(max_length=MAX_BLOCKS), Branch("several")]
        | Annotated[EffectsSpec, Branch("one")],
        Discriminator(lambda given: "several" if isinstance(given, list | tuple) else "one"),
    ]

    @property
    def blocks(self) -> list[EffectsSpec]:
        return self.effects if isinstance(self.effects, list) else [self.effects]
