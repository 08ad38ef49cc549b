"""The odds in an observation are the engine's own."""

import numpy as np
import pytest

from sparring.envs.battle.battle import raw_state
from sparring.envs.jit.memory import records_in
from sparring.envs.momentum.ruleset import RULESET
from tests.envs.momentum.table import HELPLESS, chance, fight, hit
from tests.support.fights import decisions


def observed(battle):
    """The fight's features, and each slot's, by name."""
    encounter, record = raw_state(battle)
    floats, names = np.zeros(RULESET.observation_size(len(encounter.ids)), np.float32), RULESET.fight_feature_names
    RULESET.observe(
        record.record, records_in(floats, RULESET.observation)[0], encounter.ids.index(battle.decision.fighter)
    )
    rows = floats[len(names) :].reshape(len(encounter.ids), -1)
    return dict(zip(names, floats, strict=False)), [
        dict(zip(RULESET.fighter_feature_names, row, strict=True)) for row in rows
    ]


def unhurt(battle):
    return battle.fighter("b").damage == 0


def test_an_enemys_row_has_the_odds_of_attacking_them():
    battle = fight(a={"focused": True, "conditions": ["prone"]}, b={**HELPLESS, "armor_rating": 5, "soak": 1})
    _, (_, enemy) = observed(battle)
    mean = sum(probability * after.fighter("b").damage for probability, after in battle.outcomes("attack:b"))
    assert enemy["hit_chance"] == pytest.approx(1 - chance(battle, "attack:b", unhurt))
    assert enemy["expected_damage"] * 10 == pytest.approx(mean)


def test_a_defender_sees_the_pending_attack_and_each_defences_chance():
    battle = hit(b={"shield": True, "damage": 0, "body": 8}, d=HELPLESS, attack={"tags": ["sweep"], "triumph": True})
    seen, (viewer, _, attacker) = observed(battle)
    assert (seen["may_defend"], seen["pending_sweep"], seen["pending_lethal"]) == (1, 1, 1)
    assert (viewer["target"], attacker["attacker"], attacker["enemy"]) == (1, 1, 1)
    for defence in ("block", "dodge", "parry"):
        assert seen[f"{defence}_chance"] == pytest.approx(chance(battle, defence, unhurt))


def test_one_who_may_interfere_sees_what_it_would_change():
    battle = fight(b={"momentum": 1, "defends": False, "armor_rating": 5})
    battle.play("attack:b")
    seen, _ = observed(battle)
    change = seen["interfere_chance"] * (seen["pending_chance_if_hindered"] - seen["pending_chance"])
    assert seen["pending_chance"] == pytest.approx(1 - chance(battle, "decline", unhurt))
    assert seen["pending_chance"] + change == pytest.approx(1 - chance(battle, "interfere", unhurt))


def test_features_stay_near_the_unit_range():
    for seed in range(10):
        for battle, _ in zip(decisions(f"momentum/random:{seed}"), range(60), strict=False):
            seen, rows = observed(battle)
            assert max(abs(value) for block in (seen, *rows) for value in block.values()) <= 4
