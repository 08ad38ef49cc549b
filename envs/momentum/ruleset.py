"""The Momentum ruleset, as the core sees it."""

from sparring.configs import CONFIGS
from sparring.envs.core.ruleset import Ruleset, Rulings
from sparring.envs.momentum.abstraction import ABSTRACTION
from sparring.envs.momentum.display.appraisal import appraise, item_names
from sparring.envs.momentum.display.scenery import SCENERY
from sparring.envs.momentum.display.travel import TRAVEL
from sparring.envs.momentum.encounter.generator import generate
from sparring.envs.momentum.encounter.packing import equip, pack
from sparring.envs.momentum.encounter.remarks import remarks
from sparring.envs.momentum.encounter.spec import EncounterSpec
from sparring.envs.momentum.encounter.validation import resume
from sparring.envs.momentum.encounter.variety import training_fight
from sparring.envs.momentum.engine import play
from sparring.envs.momentum.messages import Event, Term, Why
from sparring.envs.momentum.observation.features import Observation
from sparring.envs.momentum.observation.observation import observe, observe_v0
from sparring.envs.momentum.rules.rulings import amend, give_turn
from sparring.envs.momentum.state import MomentumFight
from sparring.envs.momentum.verbs import ESSENTIAL, Verb
from sparring.models import MODELS

RULESET = Ruleset(
    name="momentum",
    record=MomentumFight,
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
    catalog_fields={"weapons": "weapons", "spells": "spells"},
    equip=equip,
    pack=pack,
    resume=resume,
    remarks=remarks,
    item_names=item_names,
    appraise=appraise,
    encounters=CONFIGS / "encounters" / "momentum",
    catalog=CONFIGS / "catalogs" / "momentum.yaml",
    policy=MODELS / "momentum.onnx",
    abstraction=ABSTRACTION,
    scenery=SCENERY,
    travel=TRAVEL,
    rulings=Rulings(amend, give_turn),
    generate=generate,
    training_fight=training_fight,
)
