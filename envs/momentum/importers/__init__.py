"""Momentum fighters are imported from rosters and lists."""

from sparring.envs.importing.importers import Importers
from sparring.envs.momentum.importers.defaults import note_defaults
from sparring.envs.momentum.importers.roster import MomentumRoster
from sparring.envs.momentum.state import MAX_MAP_SIDE

IMPORTERS = Importers(
    roster=MomentumRoster,
    note_defaults=note_defaults,
    encounter_fields={"map": {"width": MAX_MAP_SIDE, "height": MAX_MAP_SIDE}},
)
