"""A full character as our `sheet`. A total is written out only where the source departs from our sheet rules."""

from dataclasses import dataclass, field
from typing import Any, get_args

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.spec import validated
from sparring.envs.exalted.encounter.spec import AttackSpec, FighterSpec, RulesSpec, SheetSpec
from sparring.envs.exalted.encounter.totals import UNARMED, Totals, body_totals, weapon_totals
from sparring.envs.exalted.encounter.values import Skill
from sparring.envs.exalted.importers.traits import has_style, keep_close, set_attacks
from sparring.envs.exalted.state import MAX_WEAPONS, Band, Tag
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import key_of, listed

ATTRIBUTES = ("strength", "dexterity", "stamina", "perception", "wits")
ABILITIES = tuple(
    name for name, about in SheetSpec.model_fields.items() if about.annotation is int and name not in ATTRIBUTES
)
SKILLS = {key_of(name): name for name in get_args(Skill)}

_WEAPON_TOTALS = ("pool", "decisive_pool", "damage", "overwhelming")
_MOBILITY_POOLS = ("movement", "dodge", "evasion")


@dataclass
class SheetWeapon:
    """A weapon on a sheet."""

    attack: Fields
    ratings: dict[str, int] = field(default_factory=dict)
    """What stands in for the sheet's ratings with this weapon: a style for Martial Arts, or Wits for Dexterity."""
    bonuses: dict[str, int] = field(default_factory=dict)
    """Added to its `pool`, `damage`, `overwhelming` and `parry`."""
    totals: dict[str, int] = field(default_factory=dict)
    """Figures that are whole as they stand."""


def wield(draft: Draft, attack: Fields, ability: str, style: str) -> None:
    """Set how a weapon is used: `style` is archery, thrown or close. We model one way for each."""
    attack["ability"] = ability
    if style == "close":
        keep_close(draft, attack)
    elif not has_style(attack):
        attack["tags"] = [*attack.get("tags", ()), style]


def sheet_spec(draft: Draft, *also: str) -> FighterSpec:
    return validated(FighterSpec, {key: draft.fields[key] for key in ("id", "sheet", *also) if key in draft.fields})


def derived(draft: Draft) -> Totals:
    return body_totals(sheet_spec(draft, "armor"), "")


def adjust_body(draft: Draft, mobility: int = 0, **bonuses: int) -> None:
    """Add to what the sheet and its armor give. `mobility` is a further penalty."""
    totals = derived(draft)
    totals["grapple_control"] = totals["control_pool"]
    for name in _MOBILITY_POOLS:
        bonuses[name] = bonuses.get(name, 0) - mobility
    draft.fields |= {name: max(totals[name] + bonus, 0) for name, bonus in bonuses.items() if bonus}


def weapon_figures(spec: Any, attack: Fields, ratings: dict[str, int] | None = None) -> Totals:
    sheet = validated(SheetSpec, spec.sheet.model_dump() | (ratings or {}))
    try:
        weapon = validated(AttackSpec, attack)
    except FieldError as error:
        raise FieldError(f"attacks[{attack['name']}].{error.field}", error.problem) from None
    shield_parry = RulesSpec().option("shield_parry")
    return weapon_totals(spec.model_copy(update={"sheet": sheet}), weapon, sheet.strength, shield_parry, "")


def set_weapons(draft: Draft, weapons: list[SheetWeapon]) -> int:
    """Returns the best Parry."""
    spec = sheet_spec(draft)
    usual_parries, parries = [], []
    for weapon in weapons[:MAX_WEAPONS] or [SheetWeapon(UNARMED.model_dump(exclude_unset=True))]:
        usual, own = (
            weapon_figures(spec, weapon.attack),
            weapon_figures(spec, weapon.attack, weapon.ratings),
        )
        own |= {name: max(own[name] + bonus, 0) for name, bonus in weapon.bonuses.items()} | weapon.totals
        weapon.attack |= {name: own[name] for name in _WEAPON_TOTALS if own[name] != usual[name]}
        if own["tags"] & Tag.NATURAL:
            weapon.attack.pop("place", None)
        if own["range"] == Band.CLOSE:
            usual_parries.append(usual["parry"])
            parries.append(own["parry"])
    best = max(parries, default=0)
    if best != max(usual_parries, default=0):
        draft.fields["parry"] = best
        told = f"a weapon's own Parry is not modelled, so the best, {best}, holds whatever is in hand."
        draft.note(told, "parry", topic="each weapon's Parry")
    elif parries != usual_parries:
        told = "a weapon's own Parry is not modelled. The best of them is as the sheet gives it."
        draft.note(told, "parry", topic="each weapon's Parry")
    set_attacks(draft, [weapon.attack for weapon in weapons])
    return best


def set_quick_draw(draft: Draft, merit: str, dots: int) -> bool:
    """Take a merit such as `Quick Draw (Melee)`, if it is one and names its Ability."""
    key = key_of(merit)
    skills = [skill for word, skill in SKILLS.items() if word in key]
    if not key.startswith("quickdraw") or len(skills) != 1:
        return False
    draft.fields["sheet"].setdefault("quick_draw", {})[skills[0]] = dots
    return True


def note_specialties(draft: Draft, specialties: list[tuple[Node, Node]]) -> None:
    """Each is an Ability and its context. Only the players can say whether one applies."""
    if names := listed(f"{ability.text().lower()} ({context.text()})" for ability, context in specialties):
        draft.note(
            f"specialties not applied: {names}. Put an Ability in `sheet.specialties` if one counts here.", "sheet"
        )


def set_solar(draft: Draft) -> None:
    draft.fields["solar"] = True
    draft.note(
        "is a Solar, and so has an Excellency for every attack and Defense.", "solar", topic="a Solar's Excellency"
    )
