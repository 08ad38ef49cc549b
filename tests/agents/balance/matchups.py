from sparring.agents.balance.simulator import Matchup, simulator_for
from sparring.envs.battle.sources import load_encounter


def matchup(source, side=0, party="greedy", opponent="greedy"):
    return Matchup(load_encounter(source), side, party, opponent)


def simulator(seed=0, workers=1):
    return simulator_for([], seed, workers)


def encounter(ruleset, party, foes, **fields):
    return {"format": 1, "ruleset": ruleset, "sides": [{"fighters": party}, {"fighters": foes}], **fields}
