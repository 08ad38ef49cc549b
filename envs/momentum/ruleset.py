"""The Momentum ruleset, as the core sees it."""

from sparring.envs.core.ruleset import Ruleset
from sparring.envs.momentum.appraisal import appraise, item_names
from sparring.envs.momentum.engine import play
from sparring.envs.momentum.features import FighterFeatures, FightFeatures
from sparring.envs.momentum.generator import generate
from sparring.envs.momentum.observation import observe
from sparring.envs.momentum.packing import equip, pack
from sparring.envs.momentum.scenery import SCENERY
from sparring.envs.momentum.spec import EncounterSpec
from sparring.envs.momentum.state import Melee
from sparring.envs.momentum.travel import TRAVEL
from sparring.envs.momentum.verbs import ESSENTIAL, Verb
from sparring.envs.momentum.words import Event, Term, Why

RULESET = Ruleset(
    name="momentum",
    record=Melee,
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
    catalog_fields={"weapons": "weapons", "spells": "spells"},
    equip=equip,
    pack=pack,
    item_names=item_names,
    appraise=appraise,
    scenery=SCENERY,
    travel=TRAVEL,
    generate=generate,
)
