"""The kinds of number and word that several parts of an Exalted encounter share."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from sparring.envs.encounters.saving import words_of
from sparring.envs.encounters.spec import Spec
from sparring.envs.exalted.state import MAX_DURATION, MAX_RATING, Band, Harm, Tag

Entry: TypeAlias = dict[str, Any]  # A part of an encounter, before it is validated.
Pool: TypeAlias = Annotated[int, Field(ge=0, le=99)]
Rating: TypeAlias = Annotated[int, Field(ge=0, le=MAX_RATING)]
Dots: TypeAlias = Annotated[int, Field(ge=0, le=10)]
Weight: TypeAlias = Literal["light", "medium", "heavy"]
Skill: TypeAlias = Literal["archery", "brawl", "martial_arts", "melee", "thrown"]


def _tag_spelling(word: Any) -> Any:
    return word.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(word, str) else word


TagWord: Any = Annotated[
    Literal[tuple(name.lower().replace("_", "-") for name in Tag.__members__)], BeforeValidator(_tag_spelling)
]
BandWord: Any = words_of(Band)
HarmWord: Any = words_of(Harm)


class PoisonSpec(Spec):
    """A dose."""

    damage: Rating = 0
    """The Initiative that it takes as each of the victim's turns starts."""
    duration: int = Field(ge=1, le=MAX_DURATION)
    """In rounds. Each success on the resistance roll takes one off."""
    penalty: int = Field(default=0, ge=-MAX_RATING, le=MAX_RATING)
    """Dice off all pools, of either sign."""
    in_crash: HarmWord = "initiative"
    """What its damage is, to a victim in Crash."""

    def packed(self) -> tuple[int, int, int, int]:
        return self.damage, self.duration, abs(self.penalty), Harm[self.in_crash.upper()]

    def model_post_init(self, _: Any) -> None:
        if not self.damage and not self.penalty:
            raise ValueError("does nothing. Give it `damage` or a `penalty`.")
