"""Duels that solve in a moment."""

from functools import cache

import sparring


def exchange(max_rounds=1, momentum=1):
    """Any hit kills, and nobody defends. Each has a d6 and 2d6 against TN 4, so each die succeeds half the time."""
    fighter = {"tier": "minion", "armor_rating": 4, "refill": momentum}
    return {
        "format": 1,
        "ruleset": "momentum",
        "rules": {"max_rounds": max_rounds, "ban": ["move", "tag", "flourish", "interfere"]},
        "sides": [
            {"fighters": [{"id": "ann", "initiative": 9, **fighter}]},
            {"fighters": [{"id": "bo", "initiative": 1, **fighter}]},
        ],
    }


def fencing(ban=()):
    """Parries, Feints and Mitigate, with Initiative rolled. The first side may not use `ban`."""
    return {
        "format": 1,
        "ruleset": "momentum",
        "rules": {"ban": ["move", "flourish", "fist", "focus", "distract", "disarm", "sweep", "dodge", "interfere"]},
        "sides": [
            {"ban": list(ban), "fighters": [{"id": "ann", "use": "fencer", "weapons": ["rapier"], "body": 8}]},
            {"fighters": [{"id": "bo", "use": "swordsman", "shield": False, "armored": False, "body": 7}]},
        ],
    }


def brawl():
    """Withering, decisive attacks, clashes and Crash, with one health level each."""
    blade = {"name": "blade", "pool": 2, "damage": 1}
    fighter = {"join_battle": 2, "parry": 0, "evasion": 0, "soak": 3, "health": [], "attacks": [blade]}
    ban = ["move", "rush", "disengage", "withdraw", "flurry", "aim", "grapple", "disarm", "delay", "full_defense"]
    return {
        "format": 1,
        "ruleset": "exalted",
        "rules": {"ban": ban},
        "sides": [{"fighters": [{"id": "ann", **fighter, "hardness": 4}]}, {"fighters": [{"id": "bo", **fighter}]}],
    }


@cache
def solved(duel):
    return sparring.solve(duel())
