import random
from itertools import islice

import pytest

from sparring import Battle
from sparring.envs.battle.real_dice import RealDice
from sparring.envs.battle.sources import load_encounter
from tests.support.fights import RULESETS, decisions


class Table:
    def __init__(self, answer):
        self.answer, self.asked, self.given = answer, [], []

    def __call__(self, roll):
        self.asked.append(roll)
        self.given.append(self.answer(roll.results))
        return self.given[-1]


def play_with_dice(battle, move, ask, sides=(0, 1)):
    return RealDice(sides, ask).play(battle, move)


def written_out(name):
    return load_encounter(name).written_out()


def attack(battle, verb):
    return next(move for move in battle.moves() if move.verb == verb)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_roll_is_asked_for_in_its_own_words_and_used(ruleset):
    noise, asked = random.Random(0), 0
    for battle in islice(decisions(f"{ruleset}/skirmish"), 60):
        table, before = Table(noise.choice), battle.to_dict()
        after, events = play_with_dice(battle, noise.choice(battle.moves()), table)
        rolls = [event for event in events if "successes" in event.values and event.values.get("dice")]
        assert [event.values["successes"] for event in rolls] == table.given
        for roll, event, result in zip(table.asked, rolls, table.given, strict=True):
            assert events[: len(roll.before) + 1] == [*roll.before, event]
            assert event.text.startswith(f"{roll.text}: {result} success")
        assert battle.to_dict() == before and not after.queued_rolls
        asked += len(table.asked)
    assert asked >= 5


def test_a_pool_gives_up_to_two_successes_a_die_and_a_miss_needs_no_damage():
    battle = Battle("exalted/duel", seed=1)
    hit, miss = Table(max), Table(min)
    for table in (hit, miss):
        play_with_dice(battle, attack(battle, "withering"), table)
    assert [(roll.text, roll.results) for roll in miss.asked] == [("Mira rolls 11 dice (11 base)", range(23))]
    assert hit.asked[1].text.startswith("Withering damage")


def test_a_result_that_the_dice_cannot_give_is_not_offered():
    encounter = written_out("momentum/duel")
    mira, orc = (side["fighters"][0] for side in encounter["sides"])
    mira.update(initiative=9, abilities={"weapon": {"talent": "d12"}})
    orc.update(initiative=1, momentum=0)
    battle, table = Battle(encounter, seed=1), Table(max)
    play_with_dice(battle, attack(battle, "attack"), table)
    assert "d12 untrained" in table.asked[0].text and table.asked[0].results == [0, 1]


def test_no_answer_leaves_the_move_to_the_engine():
    battle = Battle("exalted/duel", seed=1)
    move = attack(battle, "withering")
    assert play_with_dice(battle, move, lambda roll: None)[1] == battle.play(move)


@pytest.mark.parametrize(
    ("ruleset", "results", "initiative"), [("exalted", range(15), 17), ("momentum", range(3, 23), 22)]
)
def test_the_opening_rolls_are_asked_for(ruleset, results, initiative):
    table = Table(max)
    battle, _ = RealDice((0, 1), table).start(load_encounter(f"{ruleset}/duel"), 1)
    assert len(table.asked) == 2 and table.asked[0].results == results
    assert battle.fighter("mira").initiative == initiative


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("side", [0, 1])
def test_one_side_is_asked_for_all_its_own_rolls_and_for_no_other(ruleset, side):
    noise = random.Random(0)
    dice = RealDice([side], table := Table(noise.choice))
    battle, events = dice.start(load_encounter(f"{ruleset}/duel"), 1)
    while battle.decision and len(events) < 150:
        attacks = [move for move in battle.moves() if move.verb in ("attack", "withering")]
        battle, more = dice.play(battle, noise.choice(attacks or battle.moves()))
        events = [*events, *more]
    rolls = [event for event in events if event.values.get("dice") and {"successes", "total"} & set(event.values)]
    own = [event for event in rolls if battle.fighter(event.fighter).side == side]
    assert [event.values.get("total", event.values.get("successes")) for event in own] == table.given
    assert 2 < len(own) < len(rolls) and not battle.queued_rolls
