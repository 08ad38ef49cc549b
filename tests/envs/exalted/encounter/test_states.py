"""What users write: their own catalog, mid-fight states by hand, and states that cannot be."""

import re

import pytest

from sparring import Battle, SparringError
from tests.envs.exalted.invariants import check
from tests.envs.exalted.table import (
    BOW,
    CHARM,
    SWORD,
    asked,
    away,
    damage_dice,
    encounter,
    fight,
    initiatives,
    knowing,
    pool,
    trick,
    verbs,
)
from tests.support.scripted import legal, play, values

BLOW = {"attacker": "a", "target": "b"}
WILLFUL = {"willpower_points": 1}

CATALOG = """
format: 1
ruleset: exalted
weapons:
  glaive: {weight: heavy, artifact: true, tags: [chopping, two-handed]}
armor:
  shell: {weight: medium, artifact: true}
charms:
  red_harvest:
    name: Red Harvest
    type: supplemental
    cost: {motes: 6}
    effects: {attack_dice: 2, raw_damage: 4}
"""
ENCOUNTER = """
format: 1
ruleset: exalted
catalog: mine.yaml
sides:
  - fighters:
      - {id: a, sheet: {strength: 4, dexterity: 3, melee: 5}, attacks: [glaive], charms: [red_harvest],
         mote_pool: 10, initiative: 9}
  - fighters:
      - {id: b, sheet: {stamina: 3, dodge: 4}, armor: shell, initiative: 5}
"""


def test_x47_a_users_own_charm_weapon_and_armor_need_only_yaml(tmp_path):
    (tmp_path / "mine.yaml").write_text(CATALOG)
    (tmp_path / "fight.yaml").write_text(ENCOUNTER)
    battle, moves = Battle(tmp_path / "fight.yaml", seed=0), ("withering+chopping:b", "charm+red_harvest")
    assert (battle.fighter("b").defense, battle.fighter("b").hardness) == (3 - 1, 7)
    assert pool(battle, *moves) == 3 + 5 + 1 + 2
    assert damage_dice(battle, *moves) == 4 + 14 + 3 + 4 + (5 - 2) - (3 + 8)


def test_naming_the_turns_fighter_starts_that_turn():
    battle = fight(b={"onslaught": 2}, turn={"fighter": "b"}, round=4)
    assert (asked(battle), battle.round, battle.fighter("b").onslaught) == (("b", "turn"), 4, 0)
    battle.play("end_turn")
    assert (asked(battle), battle.round) == (("a", "turn"), 4)


def test_a_turn_may_be_half_spent():
    battle = fight(b=away(2), turn={"fighter": "a", "actions_used": 1})
    assert verbs(battle) == {"end_turn", "move+toward", "move+away"}


@pytest.mark.parametrize("turn", [None, {"fighter": "a"}, {"fighter": "a", "moved": True}])
def test_a_pending_attack_asks_the_defender_and_is_the_turns_action(turn):
    battle = fight(b=WILLFUL, attack=BLOW | {"kind": "decisive"}, turn=turn)
    assert asked(battle) == ("b", "reaction") and legal(battle) == {"decline", "willpower"}
    assert values(play(battle, "willpower", 5), "defense", "defense") == [5]
    assert initiatives(battle) == (9, 8) and asked(battle) == ("b", "turn")


@pytest.mark.parametrize(
    ("stage", "owed", "attack"),
    [("counter", {"counters": ["b"]}, "withering:a"), ("follow_up", {"extra_attacks": 1}, "withering:b")],
)
def test_an_attack_that_is_answered_or_followed_up_was_the_turns_action(stage, owed, attack):
    battle = fight(a=WILLFUL, b=WILLFUL, turn={"fighter": "a"} | owed, stage=stage)
    assert battle.to_dict()["turn"]["actions_used"] == 1
    battle.play(attack)
    assert Battle(battle.to_dict()).to_dict() == battle.to_dict()


def test_a_pending_attack_on_the_tick_may_be_clashed():
    assert "clash+withering" in legal(fight(b={"initiative": 12}, attack=BLOW))


def test_initiative_that_is_yet_to_be_rolled_is_on_nobodys_tick():
    battle = fight(a={"initiative": None}, b={"initiative": None, **WILLFUL}, attack=BLOW, queued_rolls=[5, 1])
    assert initiatives(battle) == (8, 4) and legal(battle) == {"decline", "willpower"}


def test_a_grappler_who_has_not_acted_owes_the_grapples_action():
    battle = fight(a={"holding": "b", "control": 2}, turn={"fighter": "a", "actions_used": 0})
    assert "savage+withering" in legal(battle) and "end_turn" not in legal(battle)


def test_a_pending_attack_uses_the_first_weapon_that_reaches():
    darts = BOW | {"name": "darts", "pool": 6, "tags": ["thrown"]}
    assert pool(fight(a={"attacks": [SWORD, darts]}, b=away(1, **WILLFUL), attack=BLOW), "decline") == 6


def test_a_choice_among_no_weapons_falls_to_bare_hands():
    battle = fight(a={"attacks": [SWORD] * 6, "ambushed": True}, b=WILLFUL, attack=BLOW, stage="weapon")
    assert pool(battle, "decline") == 3


def test_a_hit_may_await_a_late_defence():
    ward = knowing(trick("reflexive", {"less_damage_dice": 2}, upon="being_hit"))
    battle = fight(b=ward, attack=BLOW | {"victim": "b", "threshold": 3}, stage="late")
    assert asked(battle) == ("b", "reaction") and legal(battle) == {"decline", CHARM}
    assert values(play(battle, CHARM, 0), "withering_damage", "dice") == [12 + 3 - 5 - 2]


def test_a_hit_that_has_landed_may_await_what_it_triggers():
    me = knowing(trick("reflexive", {"gain_initiative": "damage"}, upon="damage"))
    battle = fight(a=me, attack=BLOW | {"victim": "b", "damage": 4, "outcome": ["hit", "damage"]}, stage="after")
    battle.play(CHARM)
    assert initiatives(battle) == (16, 8) and asked(battle) == ("b", "turn")


def test_a_turn_may_owe_an_attack_or_the_rest_of_a_split():
    spent = {"fighter": "a", "actions_used": 1}
    granted = fight(turn=spent | {"extra_attacks": 1}, stage="follow_up")
    assert legal(granted) == {"decline", "withering:b", "decisive:b"}
    split = fight(turn=spent | {"sharing": True, "blows": 2, "unshared": 7}, stage="follow_up")
    assert legal(split) == {"decline", "decisive:b"} and damage_dice(split, "decisive:b") == 4


def test_a_fighter_may_start_poisoned_and_under_penalties():
    poison = {"damage": 2, "duration": 3, "penalty": 1}
    battle = fight(a={"poison": poison, "turn_penalty": 2, "scene_penalty": 3})
    assert (initiatives(battle), pool(battle)) == ((10, 8), 10 - 1 - 2 - 3)


def test_a_fighter_with_no_health_left_is_out():
    battle = fight(b={"damage": 7})
    assert (battle.winner, battle.fighter("b").status) == (0, "dying")
    check(battle)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"a": {"damage": 8}}, "[a].damage: can be at most 7"),
        ({"a": {"at": [11, 0]}}, "[a].at: [11, 0] is off the field"),
        ({"a": {"armor_soak": 6}}, "[a].armor_soak: is a part of soak"),
        ({"a": {"armor": "mail"}}, "[a].armor: needs a `sheet`"),
        ({"a": {"attacks": [{"name": "axe", "pool": 5}]}}, "[axe].damage: is missing"),
        ({"a": {"attacks": [BOW | {"place": "held"}, SWORD | {"place": "held"}]}}, "more held than two hands"),
        ({"a": {"prone": True, "mount_speed": 2}}, "[a].prone: cannot be"),
        ({"a": {"mount": "none", "mount_speed": 2}}, "[a].mount: cannot be `none`"),
        ({"a": {"damage": 7}, "winner": 0}, "winner: is side 0, which has nobody left"),
        ({"round": 0}, "round: should be at least 1"),
        ({"a": {"acted": True, "delaying": True}}, "[a].delaying: cannot be"),
        ({"a": {"cover": "heavy"}}, "[a].cover: needs such cover"),
        ({"a": {"crashed_by": "b"}}, "[a].crashed_by: needs a fighter in Crash"),
        ({"a": {"crash_turns": 1}}, "[a].crash_turns: needs a fighter in Crash"),
        ({"a": {"aiming_at": "c"}, "c": {}}, "[a].aiming_at: must name an enemy"),
        ({"a": {"guarding": "b"}}, "[a].guarding: must name an ally"),
        ({"a": {"gift": 4}}, "[a].gift: and `gift_target` go together"),
        ({"a": {"motes": 1}}, "[a].motes: can be at most 0"),
        ({"a": {"group": {"size": 2}, "size": 3}}, "[a].size: must be from 1"),
        ({"a": {"holding": "b"}}, "[a].control: must be at least 1"),
        ({"a": {"holding": "b", "control": 1}, "b": away(1)}, "[a].holding: needs both to be in one zone"),
        ({"a": {"holding": "b", "control": 1, "initiative": 0}}, "[a].holding: cannot go on in Crash"),
        ({"a": {"holding": "b", "control": 1}, "c": {"holding": "b", "control": 1}}, "in two grapples"),
        ({"a": {"restrained": True}}, "[a].restrained: needs a grappler"),
        ({"a": {"damage": 7}, "b": {"damage": 7}}, "sides: have nobody left"),
        ({"a": {"damage": 7}, "c": {}, "turn": {"fighter": "a"}}, "turn.fighter: is out of the fight"),
        ({"turn": {"moved": True}}, "turn.fighter: is missing"),
        ({"attack": {"attacker": "a"}}, "attack.target: is missing"),
        ({"attack": BLOW | {"target": "c"}, "c": {}}, "attack.target: must be the attacker's enemy"),
        ({"attack": BLOW, "turn": {"fighter": "b"}}, "turn.fighter: must be the attacker"),
        ({"attack": BLOW, "b": away(1)}, "attack.target: is out of range"),
        ({"attack": BLOW | {"weapon": 0}, "a": {"ambushed": True}}, "attack.weapon: must be held"),
        ({"attack": BLOW | {"kind": "decisive"}, "a": {"initiative": 0}}, "attack.kind: must be `withering`"),
        ({"attack": BLOW | {"kind": "distract"}}, "attack.ally: must name the ally"),
        ({"attack": BLOW | {"savage": True}}, "attack.savage: must be a grappler's blow"),
        ({"attack": BLOW, "clash": BLOW}, "clash: must be made by the attack's target"),
        ({"attack": BLOW, "stage": "turn"}, "attack: cannot be pending"),
        ({"attack": BLOW, "stage": "late"}, "attack.victim: must name whom the attack has met"),
        ({"attack": BLOW | {"victim": "a"}, "stage": "after"}, "attack.victim: must name whom the attack has met"),
        ({"attack": BLOW | {"victim": "b"}}, "attack.victim: is not known before the stage `late`"),
        ({"attack": BLOW | {"untried": ["b"]}}, "attack.untried: must name enemies in the fight, once the roll"),
        ({"attack": BLOW | {"tested": ["a"]}}, "attack.tested: must name those whom the attack has met"),
        ({"attack": BLOW | {"kind": "distract", "difficulty": 6}}, "attack.difficulty: can be at most 5"),
        ({"attack": BLOW | {"kind": "gambit_1"}}, "attack.kind: is not among the `gambits`"),
        ({"attack": BLOW | {"kind": "decisive", "share": 3}}, "turn.sharing: must be true"),
        ({"turn": {"fighter": "a", "sharing": True}}, "turn.sharing: needs `blows` to come"),
        ({"turn": {"fighter": "a", "extra_attacks": 1}}, "turn: owes attacks only at the stage `follow_up`"),
        ({"turn": {"fighter": "a", "moved": True}, "stage": "follow_up"}, "stage: needs `turn.extra_attacks`"),
        ({"a": {"poison": {"duration": 2}}}, "[a].poison: needs `damage` or a `penalty`"),
        ({"a": {"rushing": "a"}}, "[a].rushing: must name another fighter"),
        ({"a": {"arrives": 31}}, "[a].arrives: is past the last round, 30"),
        ({"a": {"arrives": 2}, "turn": {"fighter": "a"}}, "turn.fighter: is out of the fight"),
        ({"tasks": [{"side": 0, "at": [1, 1], "pool": 5, "needed": 3, "progress": 3}]}, "must be less than the 3"),
    ],
)
def test_an_impossible_state_is_refused_by_field(fields, message):
    with pytest.raises(SparringError, match=re.escape(message)):
        Battle(encounter(**fields))
