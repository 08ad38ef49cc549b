"""The figures in the reasons, against play."""

import re

import pytest
from scipy.stats import binomtest

from sparring import Battle
from sparring.agents.advice.reasons import reason_for

PLAYS = 500


def exalted(attacker=(), *enemies, allies=(), **state):
    weapon = {"name": "axe", "pool": 10, "decisive_pool": 8, "damage": 12, "tags": ["chopping"]}
    plain = {"parry": 3, "evasion": 2, "soak": 6, "movement": 5, "attacks": [weapon]}
    first = {"id": "a", "initiative": 12, **plain, **dict(attacker)}
    others = [
        {"id": name, "initiative": 4, **plain, **each} for name, each in zip("bcdefg", enemies or [{}], strict=False)
    ]
    sides = [{"fighters": [first, *allies]}, {"fighters": others}]
    return Battle({"format": 1, "ruleset": "exalted", "turn": {"fighter": "a"}, "sides": sides, **state}, 0)


def momentum(attacker=(), defender=(), **state):
    first = {"id": "a", "use": "breaker", "at": [3, 3], "initiative": 9, **dict(attacker)}
    second = {"id": "b", "use": "swordsman", "at": [4, 3], "initiative": 5, **dict(defender)}
    sides = [{"fighters": [first]}, {"fighters": [second]}]
    return Battle({"format": 1, "ruleset": "momentum", "turn": {"fighter": "a"}, "sides": sides, **state}, 0)


def played(battle, move, answers, seed):
    """The events of a move, as (kind, fighter), with every reaction declined but the answers."""
    fork, told = battle.copy(seed), []
    while move:
        for event in fork.play(move):
            if event.kind in ("turn", "round"):
                return told
            told.append((event.kind, event.fighter))
        legal = [each.id for each in fork.moves()]
        move = next((each for each in (*answers, "decline") if each in legal), None)
    return told


CLASH = {"attack": {"attacker": "a", "target": "b", "kind": "withering"}, "stage": "clash"}
HIT = {"attack": {"attacker": "a", "target": "b"}}
GROUP = {"group": {"size": 2, "drill": "poor"}, "damage": 5, "parry": 1, "evasion": 1}

# A position, a move, the answers on the way, and for each figure's words the event that it counts.
CASES = {
    "withering": (exalted, "withering+chopping:b", (), {"to hit": ("hit", "a"), "to crash b": ("crash", "b")}),
    "decisive": (lambda: exalted({}, {"damage": 2}), "decisive:b", (), {"to put b out": ("out", "b")}),
    "gambit": (exalted, "disarm:b", (), {"to disarm b": ("disarmed", "b")}),
    "grapple": (exalted, "grapple:b", (), {"to grapple b": ("grappled", "a")}),
    "guarded": (
        lambda: exalted({}, {"parry": 1, "evasion": 1}, {"guarding": "b"}),
        "withering:b",
        ["strike:b"],
        {"to hit": ("hit", "a")},
    ),
    "rout": (lambda: exalted({}, GROUP), "withering:b", (), {"to rout b": ("out", "b"), "to cost b": ("size", "b")}),
    "sweep": (
        lambda: exalted({"group": {"size": 1}}, {}, {}, {}, {}),
        "withering:d",
        (),
        {"to crash d": ("crash", "d")},
    ),
    "clash": (
        lambda: exalted({"initiative": 7}, {"initiative": 7, "delaying": True}, **CLASH),
        "clash+withering",
        (),
        {"to win the clash": ("clash_won", "b"), "to crash a": ("crash", "a"), "for a to crash b": ("crash", "b")},
    ),
    "disengage": (lambda: exalted({"dodge": 8}, {}, {}), "disengage", (), {"to leave": ("contest_won", "a")}),
    "sampled": (
        lambda: exalted({"dodge": 12}, *[{"movement": 8}] * 6),
        "disengage",
        (),
        {"to leave": ("contest_won", "a")},
    ),
    "attack": (
        lambda: momentum({}, {"damage": 6}),
        "attack:b",
        (),
        {"to hit": ("damage", "b"), "to put b out": ("out", "b")},
    ),
    "block": (lambda: momentum(**HIT), "block", (), {"to Block": ("avoided", "b"), "to take all": ("stopped", "a")}),
    "parry": (lambda: momentum(**HIT), "parry", (), {"to Parry": ("avoided", "b"), "to damage": ("gear_damaged", "b")}),
    "spell": (lambda: momentum({"use": "mage"}), "cast+spark:b", (), {"to cast": ("damage", "b")}),
}


@pytest.mark.parametrize("name", CASES)
def test_a_chance_is_that_of_play(name):
    make, move, answers, counted = CASES[name]
    battle = make()
    reason = reason_for(battle, move)
    assert ("about" in reason) == (name == "sampled")
    plays = [played(battle, move, answers, seed) for seed in range(PLAYS)]
    for words, event in counted.items():
        chance = int(re.search(rf"(\d+)% {words}", reason)[1]) / 100
        least, most = binomtest(sum(event in told for told in plays), PLAYS).proportion_ci(0.999)
        assert least - 0.005 <= chance <= most + 0.005, (reason, words)


def mean_of(battle, move, figure):
    return sum(chance * figure(after) for chance, after in battle.outcomes(move))


def test_a_withering_attack_has_the_figures_of_its_outcomes():
    battle = exalted()
    hit = mean_of(battle, "withering:b", lambda after: after.fighter("a").initiative > 12)
    crash = mean_of(battle, "withering:b", lambda after: after.fighter("b").crashed)
    taken = mean_of(battle, "withering:b", lambda after: 4 - after.fighter("b").initiative) / hit
    expected = f"{hit:.0%} to hit, {crash:.0%} to crash b, {taken:.1f} Initiative damage on an average hit"
    assert reason_for(battle, "withering:b") == expected


def test_large_pools_are_counted_out_but_their_clash_is_sampled():
    solar = {"attacks": [{"name": "blade", "pool": 25, "damage": 20}], "initiative": 20, "parry": 8}
    assert "about" not in reason_for(exalted(solar, solar), "withering:b")
    clash = reason_for(exalted(solar, solar | {"delaying": True}, **CLASH), "clash+withering")
    assert re.match(r"about (48|49|50|51|52)% to win the clash", clash)


def test_spending_is_set_against_keeping_the_motes():
    battle = exalted({"dice_cap": 4, "mote_pool": 10})
    assert "if a spends nothing" in reason_for(battle, "withering:b")
    battle.play("withering:b")
    kept, spent = (
        mean_of(battle, move, lambda after: after.fighter("a").initiative > 12)
        for move in ("decline", "excellency+full")
    )
    reason = reason_for(battle, "excellency+full")
    assert reason.startswith(f"{spent:.0%} to hit (up from {kept:.0%})")
    assert reason.endswith("+4 dice for 4 of 10 motes")


def test_the_best_weapon_is_assumed():
    weapons = [{"name": "knife", "pool": 6, "damage": 8}, {"name": "sword", "pool": 11, "damage": 12}]
    battle = exalted({"attacks": weapons})
    reason = reason_for(battle, "withering:b")
    battle.play("withering:b")
    assert reason == f"with the sword: {reason_for(battle, 'weapon+sword')}"


def test_full_defense_gives_the_enemys_chance_before_and_after():
    chances = [
        reason_for(exalted({"full_defense": raised}, turn={"fighter": "b"}), "withering:a").partition(" ")[0]
        for raised in (False, True)
    ]
    expected = "Defense rises from 3 to 5; b's chance to hit a falls from {} to {}; for 1 Initiative"
    assert reason_for(exalted(), "full_defense") == expected.format(*chances)


def test_a_tag_gives_the_defence_that_it_weakens():
    blocks = [
        reason_for(momentum(attack={**HIT["attack"], "tags": tags}), "block").partition(" ")[0]
        for tags in ([], ["crush"])
    ]
    assert blocks[0] != blocks[1]
    assert "Crush: b's Block falls from {} to {}".format(*blocks) in reason_for(momentum(), "tag+crush")
    assert f"if b does not react; b can Block ({blocks[0]})" in reason_for(momentum(), "attack:b")


def test_interfere_counts_its_own_roll():
    battle = momentum()
    battle.play("attack:b")
    free, hindered = (
        mean_of(battle, move, lambda after: "attack" in after.to_dict()) for move in ("decline", "interfere")
    )
    assert f"a's chance to hit b falls from {free:.0%} to {hindered:.0%}" in reason_for(battle, "interfere")


@pytest.mark.parametrize(
    ("make", "move", "words"),
    [
        (lambda: exalted({}, {"hardness": 13}), "decisive:b", "b's Hardness of 13 stops the damage"),
        (
            lambda: exalted({}, {"hardness": 1}),
            "decisive+chopping:b",
            "a hit resets Initiative to 3, a miss costs 4; for 1 Defense",
        ),
        (lambda: exalted({"initiative": 2}), "disengage", "for 2 Initiative, which crashes a"),
        (lambda: exalted({}, {"willpower_points": 1}), "withering:b", "if b does not react"),
        (lambda: exalted({"at": [4, 5]}, {"at": [5, 5]}), "move+toward:b", "brings b within reach"),
        (lambda: exalted({"at": [4, 5]}, {"at": [5, 5]}), "move+to:3,5", "ends at medium range from b"),
        (lambda: momentum({"at": [0, 0]}), "move+toward:b", "brings b within reach; b can strike there"),
        (momentum, "move+to:0,0", "ends 4 squares from b; leaves b out of reach; b must then move to strike"),
        (momentum, "end_turn", "keeps 3 Momentum for reactions"),
        (lambda: momentum({"initiative": 1}), "end_turn", "the round ends, so 3 Momentum goes unused"),
        (lambda: momentum(**HIT), "dodge", "if it fails, 9 Body before Mitigate; for 1 of 3 Momentum"),
        (
            lambda: momentum({"use": "mage", "casting": 3, "progress": 2}),
            "cast+fireball:b",
            "takes 7 Body from a (the caster) and b",
        ),
    ],
)
def test_a_reason_says_what_the_rules_would_do(make, move, words):
    assert words in reason_for(make(), move)
