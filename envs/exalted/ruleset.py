"""The Exalted ruleset, as the core sees it."""

from sparring.envs.core.ruleset import Ruleset
from sparring.envs.exalted.appraisal import appraise, item_names
from sparring.envs.exalted.engine import play
from sparring.envs.exalted.features import FighterFeatures, FightFeatures
from sparring.envs.exalted.generator import generate
from sparring.envs.exalted.observation import observe
from sparring.envs.exalted.packing import equip, pack
from sparring.envs.exalted.scenery import SCENERY
from sparring.envs.exalted.spec import EncounterSpec
from sparring.envs.exalted.state import ExaltedFight
from sparring.envs.exalted.travel import TRAVEL
from sparring.envs.exalted.verbs import ESSENTIAL, Verb
from sparring.envs.exalted.words import Event, Term, Why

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
    equip=equip,
    pack=pack,
    item_names=item_names,
    appraise=appraise,
    scenery=SCENERY,
    travel=TRAVEL,
    generate=generate,
)
