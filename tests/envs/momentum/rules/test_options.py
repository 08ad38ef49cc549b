"""M39. Each case measures one thing in play under some `rules`."""

import pytest

from sparring.envs.momentum.encounter.spec import RulesSpec
from tests.envs.momentum import table
from tests.envs.momentum.table import HELPLESS, resumed, texts
from tests.support.scripted import legal, play, values

POISONED = {"conditions": ["poisoned"]}
FEARFUL = {**HELPLESS, "steadfast": False}


def fight(rules, **fields):
    """By way of a saved fight, which must keep the options."""
    return resumed(table.fight(rules=rules, **fields))


def hit(rules, **fields):
    return resumed(table.hit(rules=rules, **fields))


def tn(battle, move, *rolls):
    return values(play(battle, move, *rolls), "roll", "tn")[0]


def damage(rules, move="attack:b", successes=2, a=None, b=()):
    return values(play(fight(rules, a=a, b=HELPLESS | dict(b)), move, successes), "damage", "amount")[0]


def after(battle, move, *rolls):
    play(battle, move, *rolls)
    return resumed(battle)


def times(battle, prefix, *rolls):
    """How often `a` can make some move that begins so."""
    made = 0
    while battle.decision.fighter == "a" and (moves := sorted(m for m in legal(battle) if m.startswith(prefix))):
        battle, made = after(battle, moves[0], *rolls), made + 1
    return made


def farthest(rules, move, **a):
    return max(gap for gap in range(1, 9) if move in legal(fight(rules, a=a, b={"at": [3 + gap, 3]})))


def next_momentum(rules, b):
    return after(fight(rules, b=HELPLESS | b, turn={"fighter": "a"}), "end_turn").fighter("b").momentum


def morale(rules, **others):
    return tn(fight(rules, b=HELPLESS, **others), "flourish", 1)


def dice(events):
    return next(text for text in texts(events) if " rolls " in text).split(" rolls ")[1].split(",")[0]


# By option: its default, another value, what is measured, and the result under each of the two.
CASES = {
    "map_size": (12, 6, lambda r: max(x for x, _ in fight(r, a={"at": [5, 5]}).destinations()), 11, 5),
    "move_squares": (6, 2, lambda r: after(fight(r, b={"at": [11, 3]}), "move+toward:b").fighter("a").at[0], 9, 5),
    "moves_per_turn": (2, 3, lambda r: times(fight(r | {"move_squares": 1}, b={"at": [11, 3]}), "move+toward"), 2, 3),
    "melee_reach": (1, 2, lambda r: (farthest(r, "attack:b"), farthest(r, "attack+fist:b")), (1, 1), (2, 2)),
    "long_reach": (2, 4, lambda r: farthest(r, "attack:b", weapons=["spear"]), 2, 4),
    "nearby": (2, 3, lambda r: fight(r, b={"at": [6, 3]}).play("flourish")[-1].kind == "flourish", False, True),
    "leave_cost": (
        1,
        2,
        lambda r: "leave" in legal(fight(r, a={"momentum": 1}, b={"at": [9, 9]}, map={"exits": [[3, 3]]})),
        True,
        False,
    ),
    "max_tags": (2, 3, lambda r: times(fight(r, a={"weapons": ["maul"]}), "tag"), 2, 3),
    "fist_strike": (3, 5, lambda r: damage(r, "attack+fist:b"), 3, 5),
    "shield_strike": (3, 5, lambda r: damage(r, "attack+shield:b", a={"shield": True}), 3, 5),
    "triumph_damage": (2, 5, lambda r: damage(r, successes=3), 8, 11),
    "least_damage": (1, 0, lambda r: damage(r, b={"soak": 9}), 1, 0),
    "damaged_weapon_loss": (2, 4, lambda r: damage(r, a={"weapons": [{"use": "axe", "damaged": True}]}), 4, 2),
    "armor_ratings": (
        {"none": 3, "light": 4, "medium": 5, "heavy": 6},
        {"heavy": 8},
        lambda r: [fight(r, b={"armor": kind}).fighter("b").armor_rating for kind in ("none", "medium", "heavy")],
        [3, 5, 6],
        [3, 5, 8],
    ),
    "potion_healing": (
        4,
        7,
        lambda r: after(fight(r, a={"potions": 1, "damage": 9}), "use+potion").fighter("a").damage,
        5,
        2,
    ),
    "poison_damage": (2, 5, lambda r: after(fight(r, b=POISONED), "end_turn", 1).fighter("b").damage, 2, 5),
    "stun_momentum": (
        2,
        3,
        lambda r: hit(r, b={"defends": False}, attack={"tags": ["stun"], "using": "fist"}).fighter("b").momentum,
        2,
        1,
    ),
    "least_refill": (1, 2, lambda r: next_momentum(r, {"owed": 4}), 1, 2),
    "poison_tn": (4, 6, lambda r: tn(fight(r, b=POISONED), "end_turn", 1), 4, 6),
    "ally_spell_tn": (
        4,
        6,
        lambda r: tn(fight(r, a={"spells": ["clear_mind"], "spirit": 1}, b=HELPLESS), "cast+clear_mind:a", 1),
        4,
        6,
    ),
    "assist_tn": (
        4,
        6,
        lambda r: tn(hit(r, d={}, attack={"stage": "assist", "defence": "dodge"}), "assist", 1, 1),
        4,
        6,
    ),
    "interfere_tn": (4, 6, lambda r: tn(hit(r, attack={"stage": "interfere"}), "interfere", 1, 1), 4, 6),
    "abjuration": (
        4,
        6,
        lambda r: tn(fight(r, a={"spells": [{"name": "it", "damage": 1}]}, b=HELPLESS), "cast+it:b", 1),
        4,
        6,
    ),
    "inept_die": (2, 4, lambda r: dice(play(hit(r, attack={"tags": ["feint"]}), "dodge", 1)), "d2 + 2d8", "d4 + 2d8"),
    "least_resisting": (4, 8, lambda r: dice(play(fight(r, b=POISONED), "end_turn", 1)), "d6 + 2d4", "d6 + 2d8"),
    "flourishes_per_round": (1, 3, lambda r: times(fight(r, b=HELPLESS), "flourish", 1), 1, 3),
    "flourish_range": (6, 3, lambda r: farthest(r, "flourish"), 6, 3),
    "flourish_momentum": (1, 2, lambda r: next_momentum(r, {"conditions": ["shaken"]}), 3, 2),
    "morale": (6, 4, morale, 6, 4),
    "morale_loss": (1, 3, lambda r: morale(r, d={"damage": 20}), 5, 3),
    "morale_loss_percent": (50, 51, lambda r: morale(r, d={"damage": 20}), 5, 6),
    "retreat_percent": (
        50,
        49,
        lambda r: after(fight(r, b=FEARFUL | {"damage": 10}), "flourish", 3).fighter("b").retreated,
        True,
        False,
    ),
}


@pytest.mark.parametrize("option", CASES)
def test_m39_an_option_changes_play_and_defaults_to_the_rules(option):
    default, other, measure, usual, changed = CASES[option]
    assert measure({}) == measure({option: default}) == usual
    assert measure({option: other}) == changed


def test_m39_every_option_has_a_case():
    assert set(RulesSpec.model_fields) - set(CASES) == {"max_rounds", "ban", "focus", "attacks_per_turn"}


def test_m39_being_inept_never_improves_a_die():
    assert dice(play(hit({"inept_die": 12}, attack={"tags": ["feint"]}), "dodge", 1)) == "d6 + 2d8"


def test_m39_a_flourish_that_takes_no_momentum_shakes_nobody():
    assert not after(fight({"flourish_momentum": 0}, b=HELPLESS), "flourish", 2).fighter("b").conditions
