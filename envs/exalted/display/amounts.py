"""X55, for front ends: what a person may buy by naming the amount."""

from sparring.envs.core.ruleset import Amounts
from sparring.envs.exalted.masks.charm_mask import most_to_name
from sparring.envs.exalted.state import MAX_CHARMS
from sparring.envs.exalted.verbs import STUNT, Verb

AMOUNTS = Amounts(
    names={
        Verb.EXCELLENCY_FULL: "Buy {amount} with the Excellency",
        STUNT: "Take a stunt of {amount}",
        **{Verb.CHARM_1 + number: "Use {item}, with {amount} of its steps" for number in range(MAX_CHARMS)},
    },
    stems={Verb.EXCELLENCY_FULL: "excellency", STUNT: "stunt"},
    most=most_to_name,
)
