"""The Exalted parts of the encounter format."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field

from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.saving import MAX_COORDINATE, Coordinates, saved_model, words_of
from sparring.envs.encounters.spec import BaseEncounter, BaseFighter, BaseRules, BaseSide, Name, Spec
from sparring.envs.exalted.encounter.charms.spec import CharmSpec, DeedSpec
from sparring.envs.exalted.encounter.values import BandWord, Dots, PoisonSpec, Pool, Rating, Skill, TagWord, Weight
from sparring.envs.exalted.state import (
    MAX_DIFFICULTY,
    MAX_GAMBITS,
    MAX_HEALTH,
    MAX_RATING,
    MAX_SIZE,
    MAX_TASKS,
    MAX_WEAPONS,
    MAX_ZONES,
    Drill,
    ExaltedFight,
    Fighter,
    Tag,
    Task,
    Weapon,
)

DrillWord: Any = words_of(Drill)


class AttackSpec(saved_model(Weapon)):  # type: ignore[misc]
    """Totals give `pool` and `damage`. On a sheet they derive from `weight`, unless given."""

    name: Name
    pool: Pool | None = None
    """Withering dice; for a ranged weapon, at short range."""
    decisive_pool: Pool | None = None
    damage: Pool | None = None
    """Raw withering damage."""
    overwhelming: Rating | None = None
    tags: list[TagWord] = Field(default=[], max_length=len(Tag))
    range: BandWord | None = None
    weight: Weight | None = None
    artifact: bool = False
    ability: Skill | None = None
    """The Ability that wields it. By default, the one that its tags suggest."""
    quick_draw: Dots | None = None
    """Dots of Quick Draw that apply to it."""
    poison: PoisonSpec | None = None
    """The dose that a decisive attack gives, if it deals damage."""


class ArmorSpec(Spec):
    name: Name | None = None
    weight: Weight
    artifact: bool = False


class SheetSpec(Spec):
    """Attributes default to 2 and Abilities to 0."""

    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    perception: Dots = 2
    wits: Dots = 2
    archery: Dots = 0
    athletics: Dots = 0
    awareness: Dots = 0
    brawl: Dots = 0
    dodge: Dots = 0
    martial_arts: Dots = 0
    melee: Dots = 0
    resistance: Dots = 0
    stealth: Dots = 0
    thrown: Dots = 0
    specialties: list[Literal[Skill, "athletics", "awareness", "dodge", "stealth"]] = Field(default=[], max_length=9)
    """The Abilities with a specialty that applies in this fight."""
    quick_draw: dict[Skill, Dots] = Field(default={})


class GroupSpec(Spec):
    size: int = Field(ge=1, le=MAX_SIZE)
    drill: DrillWord = "average"
    might: int = Field(default=0, ge=0, le=3)
    perfect_morale: bool = False


def _permanent_last(charms: list[CharmSpec]) -> list[CharmSpec]:
    """So that the verb `charm+1` is always the first that can be used."""
    return sorted(charms, key=lambda charm: charm.type == "permanent")


class FighterSpec(saved_model(Fighter), BaseFighter):  # type: ignore[misc]
    """Totals, or a `sheet` from which they derive. A total that is given beside a sheet wins."""

    sheet: SheetSpec | None = None
    armor: ArmorSpec | None = None
    """Only beside a sheet: totals include armor already."""

    join_battle: Pool | None = None
    movement: Pool | None = None
    """Dice to Rush, to Withdraw, and to resist a Rush or a Disengage."""
    dodge: Pool | None = None
    """Dice to Disengage, rise and take cover. By default, `movement`."""
    senses: Pool | None = None
    stealth: Pool | None = None
    grapple: Pool | None = None
    """Dice to begin a grapple bare-handed. By default, the unarmed decisive pool."""
    grapple_control: Pool | None = None
    resistance: Pool | None = None
    """Dice to resist poison and hazards."""
    strength: Rating | None = None
    stamina: Rating | None = None
    legendary_size: bool = False
    willpower: Dots = 3
    """The rating, which a battle group rolls against rout."""
    parry: Rating | None = None
    evasion: Rating | None = None
    soak: Pool | None = None
    armor_soak: Pool | None = None
    """The part of soak that Piercing can ignore."""
    hardness: Rating | None = None
    health: list[Annotated[int, Field(ge=-10, le=10)]] = Field(default=[0, 1, 1, 2, 2, 4], max_length=MAX_HEALTH - 1)
    """Each box's wound penalty, of either sign. Incapacitated follows the last."""
    attacks: list[AttackSpec] = Field(default=[], max_length=MAX_WEAPONS)
    ambushed: bool = False
    """The fighter starts with all weapons stowed."""
    mount_speed: Dots | None = None
    group: GroupSpec | None = None

    stunt: int = Field(default=0, ge=0, le=1)
    essence: int = Field(default=1, ge=1, le=10)
    solar: bool = False
    """The fighter has a Solar's motes and Excellency."""
    mote_pool: Annotated[int, Field(ge=0, le=999)] | None = None
    dice_cap: Rating | None = None
    """With this or `defense_cap`, any fighter has an Excellency."""
    defense_cap: Rating | None = None
    charms: Annotated[list[CharmSpec], AfterValidator(_permanent_last)] = Field(default=[])


class SideSpec(BaseSide):
    fighters: Sequence[FighterSpec] = Field(min_length=1, max_length=MAX_FIGHTERS - 1)


class RulesSpec(BaseRules):
    """An option that is given overrides the preset's."""

    preset: Literal["quickref", "corebook"] = "quickref"
    hit_on_tie: bool | None = None
    flurry_attacks: bool | None = None
    piercing_cost: Annotated[int, Field(ge=0, le=5)] | None = None
    shield_parry: Annotated[int, Field(ge=0, le=5)] | None = None
    hardness_on_tie: bool | None = None
    gambit_doubles: bool | None = None

    def option(self, name: str) -> int:
        given = getattr(self, name)
        return PRESETS[name][self.preset == "corebook"] if given is None else given


PRESETS = {  # quickref, corebook
    "hit_on_tie": (False, True),
    "flurry_attacks": (False, True),
    "piercing_cost": (0, 1),
    "shield_parry": (1, 0),
    "hardness_on_tie": (False, True),
    "gambit_doubles": (False, True),
}


class HazardSpec(Spec):
    """It is resisted by whoever ends a turn in the zone."""

    difficulty: int = Field(ge=1, le=MAX_DIFFICULTY)
    damage: int = Field(ge=1, le=MAX_RATING)
    """In dice of lethal damage."""


class GroundSpec(Spec):
    cover: Literal["light", "heavy", "full"] | None = None
    difficulty: Dots = 1
    """Of taking that cover."""
    difficult: bool = False
    """It is difficult terrain."""
    hazard: HazardSpec | None = None


class ZoneSpec(GroundSpec):
    at: Coordinates


Extent: TypeAlias = Annotated[int, Field(ge=1, le=MAX_COORDINATE + 1)]


class FieldSpec(Spec):
    size: tuple[Extent, Extent] = (11, 11)
    zones: list[ZoneSpec] = Field(default=[], max_length=MAX_ZONES)


class OutcomeSpec(Spec):
    """What finishing a task does, in place of winning the fight."""

    at: Coordinates | None = None
    """The zone that it bears on. By default, the task's own."""
    effects: DeedSpec | None = None
    """On the worker, and on each enemy in that zone."""
    becomes: GroundSpec | None = None
    """What that zone is from then on."""
    admits: list[Name] = Field(default=[], max_length=MAX_FIGHTERS)
    """Fighters who then arrive with the next round, however late their `arrives`."""


class GambitSpec(Spec):
    name: Name
    difficulty: int = Field(ge=1, le=MAX_DIFFICULTY)
    effects: DeedSpec


class TaskSpec(saved_model(Task)):  # type: ignore[misc]
    side: Literal[0, 1]
    name: Name | None = None
    at: Coordinates
    pool: Pool
    difficulty: Dots = 1
    needed: int = Field(ge=1, le=999)
    social: bool = False
    """It is a social action, which may be flurried with Full Defense."""
    outcome: OutcomeSpec | None = None


class EncounterSpec(saved_model(ExaltedFight), BaseEncounter):  # type: ignore[misc]
    ruleset: Literal["exalted"]
    rules: RulesSpec = RulesSpec()
    field: FieldSpec = FieldSpec()
    tasks: list[TaskSpec] = Field(default=[], max_length=MAX_TASKS)
    gambits: list[GambitSpec] = Field(default=[], max_length=MAX_GAMBITS)
    sides: Sequence[SideSpec] = Field(min_length=2, max_length=2)

    def shared_items(self, kind: str) -> Sequence[str]:
        if kind == "task":
            return [task.name or "task" for task in self.tasks]
        return [gambit.name for gambit in self.gambits] if kind == "gambit" else ()

    def goals(self) -> Sequence[tuple[str, int]]:
        return [("tasks", index) for index in range(len(self.tasks))]
