import pytest

from benchmarks.strength.blunders import exalted, momentum
from benchmarks.strength.blunders.__main__ import main, take_census
from benchmarks.strength.blunders.census import Census, finish_of
from benchmarks.strength.blunders.steps import idles, play
from tests.envs.exalted import table as x
from tests.envs.momentum import table as m

IN_COVER = {"field": x.zone(cover="light"), "b": x.away(3)}
ARCHER = {"attacks": [x.BOW]}
SNAP_SHOT = {"a": ARCHER | {"mote_pool": 9, "charms": ["needle_eye"]}, "b": x.away(2)}
SHEATHED = {"a": {"attacks": [x.SWORD | {"place": "stowed"}]}}
AXE, SPEAR = x.sword("chopping"), x.sword("piercing")
UNTRAINED = {"abilities": {"maneuver": {"talent": 12}}}
HIT = {"attack": {"attacker": "a", "target": "b"}}
MAGE = {"a": {"spells": ["fireball", "frost_lance"], "spirit": 9}}
CORRIDOR = {"map": {"width": 4, "height": 1}, "a": {"at": [2, 0]}, "b": {"at": [3, 0]}}
MAUL = {"weapons": ["maul"]}
ESCORT = {"c": {}, "b": x.away(2)}
TWO_WEAPONS = {"a": {"weapons": ["maul", "axe"]}, "b": {"momentum": 0}}
ROUND = ["end_turn"] * 2


def steps_of(battle, moves):
    """A number among the moves is the next roll."""
    steps = []
    for move in moves:
        if isinstance(move, int):
            battle.queue_rolls(move)
        else:
            play(battle, move, steps)
    return steps


def case(detector, blunder, sound):
    return pytest.param(detector, blunder, sound, id=detector.__name__)


# For each detector, a fight and its moves of which the first is that blunder, and a like one in which it is not.
EXALTED = [
    case(
        exalted.rolls_no_dice,
        (IN_COVER | {"a": {"cover": "light", "stealth": 3}}, ["hide"]),
        (IN_COVER | {"a": {"cover": "light", "stealth": 4}}, ["hide"]),
    ),
    case(exalted.cannot_hit, ({"b": {"parry": 16}}, ["decisive:b"]), ({"b": {"parry": 15}}, ["decisive:b"])),
    case(
        exalted.cannot_pass_hardness,
        ({"b": {"hardness": 13}}, [0, "decisive:b"]),
        ({"b": {"hardness": 12}}, [0, "decisive:b"]),
    ),
    case(
        exalted.charm_without_attack,
        (SNAP_SHOT, ["charm+needle_eye", "end_turn"]),
        (SNAP_SHOT, ["charm+needle_eye", "withering:b"]),
    ),
    case(
        exalted.tag_without_effect,
        ({"a": SPEAR, "b": {"soak": 50, "armor_soak": 3}}, ["withering+piercing:b"]),
        ({"a": SPEAR, "b": {"armor_soak": 3}}, ["withering+piercing:b"]),
    ),
    case(
        exalted.tag_without_effect,
        ({"a": AXE, "b": {"hardness": 12}}, ["decisive+chopping:b"]),
        ({"a": AXE, "b": {"hardness": 13}}, ["decisive+chopping:b"]),
    ),
    case(
        exalted.flurry_of_one,
        (SHEATHED, ["flurry", "draw", "end_turn", "end_turn", "withering:b"]),
        (SHEATHED, ["flurry", "draw", "withering:b"]),
    ),
    case(exalted.rushes_an_ally, ({"c": x.away(1), "b": x.away(2)}, ["rush:c"]), ({"b": x.away(1)}, ["rush:b"])),
    case(
        exalted.crashes_itself,
        ({"a": {"initiative": 2}, "b": {"initiative": 1}}, ["delay"]),
        ({"a": {"initiative": 3}, "b": {"initiative": 1}}, ["delay"]),
    ),
    case(
        exalted.DETECTORS["a Move there and back"],
        ({"b": x.away(2)}, ["move+toward:b", *ROUND, "move+away:b"]),
        ({"a": ARCHER, "b": x.away(2)}, ["move+toward:b", 0, "withering:b", "end_turn", "move+away:b"]),
    ),
    case(idles, ({}, ["end_turn"]), ({}, ["full_defense"])),
    case(exalted.forgoes_attack, ({}, ["end_turn"]), ({}, ["withering:b"])),
    case(
        exalted.abandons_aim,
        ({}, ["aim:b", "end_turn", "full_defense"]),
        ({}, ["aim:b", "end_turn", "withering:b"]),
    ),
    case(exalted.delays_for_nothing, ({}, ["delay", *ROUND]), ({}, ["delay", "end_turn", "full_defense"])),
    case(
        exalted.leaves_the_ward,
        (ESCORT, ["defend_other:c", "move+toward:b"]),
        (ESCORT, ["defend_other:c", "end_turn", *ROUND, "move+toward:b"]),
    ),
    case(
        exalted.stands_off,
        ({"turn": {"fighter": "b"}, "a": {"acted": True}}, ["end_turn", *ROUND * 4, "withering:b"]),
        ({"turn": {"fighter": "b"}, "a": {"acted": True}}, ["end_turn", *ROUND * 3, "withering:b"]),
    ),
]
MOMENTUM = [
    case(
        momentum.hopeless_action, ({"a": {"abilities": {"weapon": {"talent": 12}}}}, ["attack:b"]), ({}, ["attack:b"])
    ),
    case(momentum.hopeless_reaction, (HIT | {"b": UNTRAINED}, ["dodge"]), (HIT, ["dodge"])),
    case(
        momentum.hopeless_reaction,
        (HIT | {"a": MAUL, "b": {"abilities": {"maneuver": {"talent": 6, "training": 6}}}}, ["dodge"]),
        (HIT | {"b": UNTRAINED, "d": {}}, ["dodge", "assist"]),
    ),
    case(
        momentum.loses_tag,
        ({"a": {"tags": ["sweep"]}}, ["attack+fist:b"]),
        ({"a": {"tags": ["sweep"]}}, ["attack:b"]),
    ),
    case(
        momentum.hinders_nothing,
        ({"a": {"tags": ["sweep"]}, "b": m.HELPLESS}, ["attack:b"]),
        ({"a": {"tags": ["sweep"]}}, ["attack:b"]),
    ),
    case(
        momentum.hinders_nothing,
        ({"a": {"weapons": ["spear"], "tags": ["pierce"]}}, ["attack:b"]),
        ({"a": {"weapons": ["spear"], "tags": ["pierce"]}, "b": {"armor": "light"}}, ["attack:b"]),
    ),
    case(
        momentum.DETECTORS["a Move there and back"],
        (CORRIDOR, ["move+away:b", "move+toward:b"]),
        (CORRIDOR | {"b": {"at": [3, 0], "momentum": 0}}, ["move+away:b", 0, "flourish", "move+toward:b"]),
    ),
    case(idles, ({}, ["end_turn"]), ({}, ["focus", "end_turn"])),
    case(momentum.forgoes_attack, ({"turn": {"fighter": "b"}}, ["end_turn"]), ({}, ["end_turn"])),
    case(
        momentum.abandons_preparation,
        ({}, ["tag+sweep", *ROUND, *ROUND]),
        ({}, ["tag+sweep", *ROUND, *ROUND, "attack:b"]),
    ),
    case(
        momentum.abandons_spell,
        (MAGE, ["cast+build+fireball", "cast+build+frost_lance"]),
        (MAGE, ["cast+build+fireball", *ROUND, "cast+build+fireball"]),
    ),
    case(momentum.abandons_spell, (MAGE, ["cast+build+fireball", *ROUND, *ROUND]), (MAGE, ["cast+build+fireball"])),
    case(
        momentum.swaps_weapons,
        (TWO_WEAPONS, ["use+wield+axe", "use+wield+maul"]),
        (TWO_WEAPONS, ["use+wield+axe", 0, "attack:b", "use+wield+maul"]),
    ),
    case(momentum.shakes_nobody, ({"b": {"conditions": ["shaken"]}}, ["flourish"]), ({}, ["flourish"])),
]


def verdicts(table, detector, *fights):
    return [detector(steps_of(table.fight(**fields), moves)[0]) for fields, moves in fights]


@pytest.mark.parametrize(("detector", "blunder", "sound"), EXALTED)
def test_an_exalted_blunder_is_told_from_a_sound_move(detector, blunder, sound):
    assert verdicts(x, detector, blunder, sound) == [True, False]


@pytest.mark.parametrize(("detector", "blunder", "sound"), MOMENTUM)
def test_a_momentum_blunder_is_told_from_a_sound_move(detector, blunder, sound):
    assert verdicts(m, detector, blunder, sound) == [True, False]


@pytest.mark.parametrize(("ruleset", "cases"), [(exalted, EXALTED), (momentum, MOMENTUM)])
def test_every_detector_has_a_case(ruleset, cases):
    assert {each.values[0] for each in cases} == set(ruleset.DETECTORS.values())


def test_a_crash_by_a_miss_is_no_certain_cost():
    battle = x.fight(a={"initiative": 2}, b={"initiative": 1})
    [step] = steps_of(battle, [0, "decisive:b"])
    assert battle.fighter("a").crashed
    assert exalted.crashes_itself(step) is None


def test_a_won_fight_is_timed_from_the_round_in_which_it_was_won():
    battle = x.fight(a={"initiative": 40}, b={"initiative": 1, "damage": 6, "attacks": []})
    steps = steps_of(battle, [*ROUND, *ROUND, 9, 9, "decisive:b"])
    finish = finish_of(steps, battle, sides=[0])
    assert (finish.rounds, finish.won) == (3, True)
    assert finish.tactician_rounds < 1.5
    assert finish_of(steps, battle, sides=[1]) is None


def test_a_fight_in_doubt_is_not_won():
    battle = x.fight()
    assert finish_of(steps_of(battle, ROUND), battle, sides=[0, 1]) is None


def test_only_the_agents_own_side_is_counted():
    battle, census = x.fight(), Census({"idle": idles})
    census.add("duel 0", steps_of(battle, ["full_defense", "end_turn", "end_turn"]), battle, sides=[0])
    assert (census.chances["idle"], census.blunders["idle"]) == (2, ["duel 0"])
    assert census.played == {"full_defense": 1, "end_turn": 1}


@pytest.mark.parametrize("ruleset", ["exalted", "momentum"])
def test_random_play_blunders_more_than_the_script(ruleset):
    counts = [
        sum(map(len, take_census(ruleset, [f"{ruleset}/skirmish"], name, "greedy", range(2)).blunders.values()))
        for name in ("random", "tactician")
    ]
    assert counts[0] > counts[1]


def test_the_table_counts_the_fourteen_tags(capsys):
    main("momentum", ["momentum/fencers"], ["greedy"], fights=1)
    assert "| tags used | 0 of 14; never legal: bind, crush," in capsys.readouterr().out
