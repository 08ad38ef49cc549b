"""The Momentum ruleset's part of the encounter format."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.saving import Coordinates, saved_model, words_of
from sparring.envs.encounters.spec import BaseEncounter, BaseFighter, BaseRules, BaseSide, Name, Spec
from sparring.envs.momentum.state import (
    MAX_MAP_SIDE,
    MAX_MOMENTUM,
    MAX_OBJECTS,
    MAX_SPELLS,
    MAX_WARD,
    MAX_WEAPONS,
    Condition,
    Fighter,
    MapObject,
    MomentumFight,
    Property,
    Size,
    Tag,
    Weapon,
)

WeaponState: Any = saved_model(Weapon)
FighterState: Any = saved_model(Fighter)
ObjectState: Any = saved_model(MapObject)
FightState: Any = saved_model(MomentumFight)

_RANGE_IN_WORDS = re.compile(r"\s*(thrown|range)\s+([0-9]{1,2})\s*", re.IGNORECASE)
_DIE = re.compile(r"\s*(?:2?d)?([0-9]{1,2})\s*", re.IGNORECASE)


def _spelled_with(joiner: str) -> BeforeValidator:
    """Take `Glass Cannon` or `one handed` as people write them."""

    def spell(word: Any) -> Any:
        if not isinstance(word, str) or (word.isalpha() and word.islower()):
            return word
        return joiner.join(word.lower().replace("_", " ").replace("-", " ").split())

    return BeforeValidator(spell)


def _sides(die: Any) -> Any:
    """`d8` and `2d8` stand for 8."""
    return int(found[1]) if isinstance(die, str) and (found := _DIE.fullmatch(die)) else die


Tier: TypeAlias = Annotated[
    Literal["glass_cannon", "minion", "thug", "bruiser", "tank", "rival", "nemesis", "player"], _spelled_with("_")
]
PropertyWord: Any = Annotated[
    Literal[tuple(name.lower().replace("_", "-") for name in Property.__members__)], _spelled_with("-")
]
SpellCondition: Any = Annotated[words_of(Condition), _spelled_with("_")]
SizeWord: Any = Annotated[words_of(Size), _spelled_with("_")]
Entry: TypeAlias = dict[str, Any]  # A part of an encounter, before it is validated.
TargetNumber: TypeAlias = Annotated[int, Field(ge=1, le=20)]
Squares: TypeAlias = Annotated[int, Field(ge=1, le=MAX_MAP_SIDE)]
Points: TypeAlias = Annotated[int, Field(ge=0, le=20)]
Times: TypeAlias = Annotated[int, Field(ge=1, le=MAX_MOMENTUM)]
Percent: TypeAlias = Annotated[int, Field(ge=0, le=100)]
Armor: TypeAlias = Annotated[Literal["none", "light", "medium", "heavy"], _spelled_with("_")]
TalentDie: TypeAlias = Annotated[Literal[2, 4, 6, 8, 10, 12], BeforeValidator(_sides)]
TrainingDice: TypeAlias = Annotated[Literal[0, 4, 6, 8, 10, 12], BeforeValidator(_sides)]


class AbilitySpec(Spec):
    talent: TalentDie = 6
    """The sides of the Talent die."""
    training: TrainingDice = 0
    """The sides of the two Training dice; 0 if untrained."""
    modifier: int = Field(default=0, ge=-10, le=10)
    """The Quality modifier, added to one die."""


class AbilitiesSpec(Spec):
    weapon: AbilitySpec | None = None
    """For Attack, Flourish and Parry. By default, d6 + 2d6."""
    shield: AbilitySpec | None = None
    """For Block."""
    armor: AbilitySpec | None = None
    """For Mitigate."""
    maneuver: AbilitySpec | None = None
    """For Initiative, Dodge and Interfere."""
    casting: AbilitySpec | None = None
    resisting: AbilitySpec | None = None
    """For ending poison. Its Training is at least 2d4."""


class WeaponSpec(WeaponState):
    name: Name = "weapon"
    strike: TargetNumber
    """Its damage, and the TN of a defence against it."""
    properties: list[PropertyWord] = Field(default=[], max_length=20)
    range: Squares | None = None
    """Makes it a ranged weapon."""

    @model_validator(mode="before")
    @classmethod
    def _take_range_from_properties(cls, data: Any) -> Any:
        """`thrown 3` and `range 12` may stand among the properties, as in a table of weapons."""
        properties = data.get("properties") if isinstance(data, Mapping) else None
        for position, word in enumerate(properties if isinstance(properties, list) else ()):
            if isinstance(word, str) and " " in word and (found := _RANGE_IN_WORDS.fullmatch(word)):
                kept = ["thrown"] if found[1].lower() == "thrown" else []
                words = data["properties"]
                return {"range": found[2], **data, "properties": [*words[:position], *kept, *words[position + 1 :]]}
        return data

    @model_validator(mode="after")
    def _thrown_needs_range(self) -> Any:
        if "thrown" in self.properties and self.range is None:
            raise ValueError("is thrown, so it needs a `range`.")
        return self


class WardSpec(Spec):
    armor_rating: int = Field(default=0, ge=0, le=MAX_WARD)
    soak: int = Field(default=0, ge=0, le=MAX_WARD)
    rounds: int = Field(default=1, ge=0, le=99)
    """It lasts for the rest of the round, and so many more."""

    @model_validator(mode="after")
    def _protects(self) -> Any:
        if not self.armor_rating and not self.soak:
            raise ValueError("adds nothing. Give it `armor_rating`, `soak` or both.")
        return self


class CarrySpec(Spec):
    way: Annotated[Literal["toward", "away"], _spelled_with("_")]
    """From the spell's target. If that is the caster, from the nearest enemy."""
    squares: Squares


class SpellSpec(Spec):
    """One that harms is cast on an enemy, and what it also gives goes to the caster. Others are cast on an ally."""

    name: Name
    cost: int = Field(default=1, ge=1, le=MAX_MOMENTUM)
    """The Cast actions that it takes."""
    spirit: int = Field(default=0, ge=0, le=99)
    range: Squares = 6
    radius: int = Field(default=0, ge=0, le=MAX_MAP_SIDE)
    """It also affects everyone so near the target, friend or foe."""
    damage: int = Field(default=0, ge=0, le=99)
    healing: int = Field(default=0, ge=0, le=99)
    condition: SpellCondition | None = None
    conditions: list[SpellCondition] = Field(default=[], max_length=len(Condition))
    """For more than one."""
    push: int = Field(default=0, ge=0, le=MAX_MAP_SIDE)
    """The squares by which it drives those whom it catches away from the caster."""
    ward: WardSpec | None = None
    focus: bool = False
    """It grants Focus."""
    move: CarrySpec | None = None
    """It carries the caster, around walls and fighters. A spell that does no more may be cast on anyone."""

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.condition or self.conditions or self.push)

    @property
    def helps(self) -> bool:
        return bool(self.healing or self.ward or self.focus)

    @model_validator(mode="after")
    def _does_something(self) -> Any:
        if not (self.harms or self.helps or self.move):
            raise ValueError("does nothing. Give it damage, healing, a condition, push, ward, focus or move.")
        if self.radius and not (self.harms or self.helps):
            raise ValueError("only moves its caster, so its `radius` can never apply. Remove it.")
        return self


class FighterSpec(FighterState, BaseFighter):
    tier: Tier = "player"
    """Sets the Momentum of a round, and the defaults of `defends` and `steadfast`."""
    body: int = Field(default=12, ge=1, le=999)
    """A minion or a glass cannon has 1, whatever stands here."""
    strength: int = Field(default=0, ge=-10, le=20)
    """The modifier added to damage."""
    soak: int = Field(default=0, ge=0, le=20)
    armor: Armor = "none"
    """Sets the defaults of `armor_rating` (3 to 6) and `armored`."""
    armor_rating: TargetNumber | None = None
    """The TN of attacks on the fighter, and what Mitigate soaks."""
    armored: bool | None = None
    """Wears armor, and so may Mitigate."""
    shield: bool = False
    abjuration: TargetNumber | None = None
    """The TN of enemies' spells. By default, `rules.abjuration`."""
    size: SizeWord = "medium"
    defends: bool | None = None
    """May Block, Dodge and Parry. By default, only rivals, nemeses and players do."""
    steadfast: bool | None = None
    """Never retreats from a Flourish. By default, only players are."""
    poisoner: bool = False
    """Has the skill for the Poison tag."""
    surprised: bool = False
    """If anyone is, round 1 gives them no Momentum, and everyone else 1."""
    abilities: AbilitiesSpec | None = None
    """One that is left out is an untrained d6."""
    weapons: list[WeaponSpec] = Field(default=[], max_length=MAX_WEAPONS)
    spells: list[SpellSpec] = Field(default=[], max_length=MAX_SPELLS)


class ObjectSpec(ObjectState):
    kind: Annotated[Literal["door", "goal"], _spelled_with("_")]
    name: Name | None = None
    """By default, its kind."""
    at: Coordinates
    side: Annotated[int, Field(ge=0, le=1)] | None = None
    """The side that may work a goal: 0 or 1."""
    uses: int = Field(default=3, ge=1, le=99)
    """The uses after which a goal wins the fight."""


class MapSpec(Spec):
    width: Squares | None = None
    """By default, that of `rows`, or `rules.map_size`."""
    height: Squares | None = None
    rows: list[Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_MAP_SIDE)]] = Field(
        default=[], max_length=MAX_MAP_SIDE
    )
    """A drawing, from the top down: `#` is a wall, `.` is floor, and `>` is an exit."""
    walls: list[Coordinates] = Field(default=[], max_length=MAX_MAP_SIDE**2)
    """More walls, each as [x, y]."""
    exits: list[Coordinates] = Field(default=[], max_length=MAX_MAP_SIDE**2)
    """More squares from which a fighter may leave the fight."""


class RulesSpec(BaseRules):
    focus: Annotated[Literal["maximize", "advantage"], _spelled_with("_")] = "maximize"
    """Focus makes the Talent die show its top face, or rolls it twice and keeps the better."""
    attacks_per_turn: Annotated[int, Field(ge=1, le=MAX_MOMENTUM)] | None = None
    """By default, there is no limit."""

    map_size: Squares = 12
    """The width and height of a map that gives none."""
    move_squares: Squares = 6
    moves_per_turn: Times = 2
    melee_reach: Squares = 1
    """Of a fist, a shield, and a weapon without `reach` or a range."""
    long_reach: Squares = 2
    """Of a weapon with `reach`."""
    nearby: Squares = 2
    """How near one must be to Interfere or Assist."""
    leave_cost: Times = 1
    """The Momentum that it takes to leave by an exit."""

    max_tags: Annotated[int, Field(ge=1, le=len(Tag))] = 2
    fist_strike: TargetNumber = 3
    shield_strike: TargetNumber = 3
    triumph_damage: Points = 2
    least_damage: Points = 1
    """Of a hit, unless Mitigate is a Triumph."""
    damaged_weapon_loss: Points = 2
    armor_ratings: dict[Armor, TargetNumber] = Field(default={})
    """Any that differ from 3, 4, 5 and 6."""
    potion_healing: Points = 4
    poison_damage: Points = 2
    stun_momentum: Points = 2
    least_refill: Points = 1
    """Stuns and Flourishes leave so much of a refill."""

    poison_tn: TargetNumber = 4
    ally_spell_tn: TargetNumber = 4
    assist_tn: TargetNumber = 4
    interfere_tn: TargetNumber = 4
    abjuration: TargetNumber = 4
    """Of a fighter who gives none."""
    inept_die: TalentDie = 2
    least_resisting: TrainingDice = 4
    """The Training dice that everyone has to resist poison."""

    flourishes_per_round: Times = 1
    flourish_range: Squares = 6
    flourish_momentum: Points = 1
    """What a Flourish takes from each enemy's next refill."""
    morale: TargetNumber = 6
    morale_loss: Points = 1
    morale_loss_percent: Percent = 50
    """Morale is that much lower once this share of the side is out."""
    retreat_percent: Percent = 50
    """A Flourish drives off only an enemy with at most this share of their Body."""


class SideSpec(BaseSide):
    fighters: list[FighterSpec] = Field(min_length=1, max_length=MAX_FIGHTERS - 1)


class EncounterSpec(FightState, BaseEncounter):
    ruleset: Literal["momentum"]
    rules: RulesSpec = RulesSpec()
    map: MapSpec = MapSpec()
    objects: list[ObjectSpec] = Field(default=[], max_length=MAX_OBJECTS)
    sides: list[SideSpec] = Field(min_length=2, max_length=2)

    def shared_items(self, kind: str) -> Sequence[str]:
        if kind in ("object", "use+work") or kind.startswith("move"):
            return [thing.name or thing.kind for thing in self.objects]
        return ()

    def goals(self) -> Sequence[tuple[str, int]]:
        return [("objects", index) for index, thing in enumerate(self.objects) if thing.kind == "goal"]
