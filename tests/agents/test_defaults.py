from dataclasses import replace

from sparring.agents.defaults import can_play, default_agent
from sparring.agents.registry import BUILT_IN
from sparring.envs.core.ruleset import get_ruleset


def test_a_default_falls_back_to_an_agent_that_can_play():
    whole = get_ruleset("momentum")
    scripted, bare = replace(whole, policy=None), replace(whole, name="bare", policy=None)
    assert [default_agent("trained", each) for each in (whole, scripted, bare)] == ["trained", "tactician", "search"]
    assert default_agent("tactician", replace(whole, name="bare")) == "trained"
    assert {name for name in [*BUILT_IN, "trained:easy"] if can_play(name, bare)} == {"random", "search"}
