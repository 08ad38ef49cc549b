"""The Exalted ruleset, as the core sees it."""

from collections.abc import Iterator
from typing import Any

from sparring.envs.core.compiler import kernel
from sparring.envs.core.memory import at
from sparring.envs.core.records import NOBODY, Block
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.exalted.engine import play
from sparring.envs.exalted.features import FighterFeatures, FightFeatures
from sparring.envs.exalted.generator import generate
from sparring.envs.exalted.health import full_health
from sparring.envs.exalted.initiative import crashed
from sparring.envs.exalted.observation import observe
from sparring.envs.exalted.packing import pack
from sparring.envs.exalted.spec import EncounterSpec, FighterSpec
from sparring.envs.exalted.state import NO_PARRY, Cover, ExaltedFight, Mount, Place, Status, fighter
from sparring.envs.exalted.totals import UNARMED
from sparring.envs.exalted.traits import soak_of, standing_defense
from sparring.envs.exalted.verbs import ESSENTIAL, Verb
from sparring.envs.exalted.words import Event, Term, Why


def item_names(spec: FighterSpec, kind: str) -> list[str]:
    return [item.name for item in (spec.charms if kind == "charm" else [*spec.attacks, UNARMED])]


@kernel
def _figures(address: int, index: int) -> tuple[int, int, int, bool]:
    fight = at(ExaltedFight, address)
    me = fighter(fight, index)
    return standing_defense(fight, me), soak_of(me), full_health(me), crashed(me)


def appraise(fight: Block, index: int) -> dict[str, Any]:
    me = fight.fields["fighters"][index]
    defense, soak, health, in_crash = _figures(fight.address, index)
    standing = (
        f"Initiative {me['initiative']}, {'Magnitude' if me['group'] else 'health'} {health - me['damage']}/{health}"
    )
    summary = ", ".join([standing, f"Defense {defense}", f"at {me['at'].item()}", *_conditions(me, in_crash)])
    return {
        "defense": defense,
        "parry": None if me["parry"] == NO_PARRY else int(me["parry"]),
        "evasion": int(me["evasion"]),
        "soak": soak,
        "hardness": int(me["hardness"]),
        "health": health,
        "wound_penalty": int(me["wounds"]),
        "crashed": in_crash,
        "held": bool(me["held_by"] != NOBODY),
        "mote_pool": int(me["mote_pool"]),
        "summary": summary if me["status"] == Status.FIGHTING else Status(me["status"]).name.lower(),
    }


def _conditions(me: Any, in_crash: bool) -> Iterator[str]:
    conditions = {
        "crashed": in_crash,
        f"Size {me['size']}": me["group"],
        f"{me['motes']} motes": me["mote_pool"],
        "prone": me["prone"],
        "hidden": me["hidden"],
        "delaying": me["delaying"],
        "mounted": me["mount"] == Mount.RIDDEN,
        "grappling": me["holding"] != NOBODY,
        "held": me["held_by"] != NOBODY,
        "disarmed": (me["attacks"]["place"] == Place.DROPPED).any(),
        f"in {Cover(me['cover']).name.lower()} cover": me["cover"],
    }
    return (words for words, applies in conditions.items() if applies)


RULESET = Ruleset(
    name="exalted",
    record=ExaltedFight,
    play=play,
    observe=observe,
    fight_features=FightFeatures,
    fighter_features=FighterFeatures,
    verbs=Verb,
    essential=ESSENTIAL,
    events=Event,
    terms=Term,
    reasons=Why,
    spec=EncounterSpec,
    catalog_fields={"attacks": "weapons", "armor": "armor", "charms": "charms"},
    pack=pack,
    item_names=item_names,
    appraise=appraise,
    generate=generate,
)
