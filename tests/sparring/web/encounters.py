def encounter(ruleset, first, second, **fields):
    sides = [{"name": "party", "fighters": first}, {"name": "raiders", "fighters": second}]
    return {"format": 1, "ruleset": ruleset, "sides": sides, **fields}


def duel(mira=None, orc=None):
    """In Exalted, with Mira to move."""
    mira = {"id": "mira", "name": "Mira", "use": "solar", "initiative": 20} | (mira or {})
    return encounter("exalted", [mira], [{"id": "orc", "name": "Orc", "use": "soldier", "initiative": 3} | (orc or {})])
