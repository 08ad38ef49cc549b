"""The formats that hold Exalted characters."""

from sparring.envs.encounters.saving import MAX_COORDINATE

WIDEST = {"field": {"size": [MAX_COORDINATE + 1] * 2}}
