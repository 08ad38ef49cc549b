"""The Exalted ruleset, as the core sees it."""

from sparring.configs import CONFIGS
from sparring.envs.core.ruleset import Ruleset, Rulings
from sparring.envs.exalted.abstraction import ABSTRACTION
from sparring.envs.exalted.display.amounts import AMOUNTS
from sparring.envs.exalted.display.appraisal import appraise, item_names
from sparring.envs.exalted.display.scenery import SCENERY
from sparring.envs.exalted.display.travel import TRAVEL
from sparring.envs.exalted.encounter.generator import generate
from sparring.envs.exalted.encounter.packing import equip, pack
from sparring.envs.exalted.encounter.remarks import remarks
from sparring.envs.exalted.encounter.resuming import resume
from sparring.envs.exalted.encounter.spec import EncounterSpec
from sparring.envs.exalted.encounter.variety import training_fight
from sparring.envs.exalted.engine import play
from sparring.envs.exalted.messages import Event, Term, Why
from sparring.envs.exalted.observation.features import Observation
from sparring.envs.exalted.observation.observation import observe, observe_v0
from sparring.envs.exalted.rules.rulings import amend, give_turn
from sparring.envs.exalted.state import ExaltedFight
from sparring.envs.exalted.verbs import ESSENTIAL, Verb
from sparring.models import MODELS

RULESET = Ruleset(
    name="exalted",
    record=ExaltedFight,
    play=play,
    asks=True,
    observe=observe,
    observe_v0=observe_v0,
    observation=Observation,
    verbs=Verb,
    essential=ESSENTIAL,
    events=Event,
    terms=Term,
    reasons=Why,
    spec=EncounterSpec,
    catalog_fields={"attacks": "weapons", "armor": "armor", "charms": "charms"},
    equip=equip,
    pack=pack,
    resume=resume,
    remarks=remarks,
    item_names=item_names,
    appraise=appraise,
    encounters=CONFIGS / "encounters" / "exalted",
    catalog=CONFIGS / "catalogs" / "exalted.yaml",
    policy=MODELS / "exalted.onnx",
    abstraction=ABSTRACTION,
    scenery=SCENERY,
    travel=TRAVEL,
    amounts=AMOUNTS,
    rulings=Rulings(amend, give_turn),
    generate=generate,
    training_fight=training_fight,
)
