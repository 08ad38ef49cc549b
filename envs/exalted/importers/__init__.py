"""The formats that hold Exalted characters."""

from sparring.envs.encounters.saving import MAX_COORDINATE
from sparring.envs.exalted.importers import foundry, lot_casting
from sparring.envs.exalted.importers.roster import ExaltedRoster
from sparring.envs.exalted.importers.stat_block import read_stat_blocks
from sparring.envs.exalted.importers.traits import note_defaults
from sparring.envs.importing.importers import Export, Importers

IMPORTERS = Importers(
    text_formats={"a stat block": read_stat_blocks},
    exports=[
        Export("a Foundry VTT actor", foundry.is_actor, foundry.read_actor, ["actors"]),
        Export("Lot-Casting Atemi's JSON", lot_casting.is_record, lot_casting.read_record, lot_casting.LIST_KEYS),
    ],
    roster=ExaltedRoster,
    note_defaults=note_defaults,
    encounter_fields={"field": {"size": [MAX_COORDINATE + 1] * 2}},
)
