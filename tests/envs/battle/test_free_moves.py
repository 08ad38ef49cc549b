import random

import pytest

from sparring import AgentFault, Battle, IllegalMove, agent
from sparring.envs.battle.agent import action_for
from tests.envs.exalted import table as exalted
from tests.envs.momentum import table as momentum
from tests.support.fights import RULESETS, decisions, first_reaction

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def apart(ruleset, **fields):
    """`a` has the turn, and is free to move."""
    if ruleset == "exalted":
        return exalted.fight(**{"b": exalted.away(3)} | fields)
    return momentum.fight(**{"b": {"at": [11, 3]}} | fields)


def to(place):
    return "move+to:{},{}".format(*place)


@every_ruleset
def test_a_destination_is_where_the_move_ends_and_a_free_move_there_does_the_same(ruleset):
    compared, noise = 0, random.Random(0)
    for battle in (battle for number in range(6) for battle in decisions(f"{ruleset}/random:{number}")):
        moves = battle.moves()
        assert all((move.destination is not None) == move.verb.startswith("move") for move in moves)
        move, mover = noise.choice(moves), battle.decision.fighter
        if move.destination and compared < 40:
            listed = battle.copy()
            listed.play(move)
            if listed.decision == battle.decision and listed.round == battle.round:
                assert listed.fighter(mover).at == move.destination
                if move.destination in battle.destinations():
                    free = battle.copy()
                    free.play(to(move.destination))
                    assert free.fighter(mover) == listed.fighter(mover)
                    assert free.to_dict()["turn"] == listed.to_dict()["turn"]
                    compared += 1
    assert compared > 10


def test_a_tie_is_broken_by_the_fights_own_dice():
    ends = set()
    for seed in range(12):
        battle = apart("exalted", seed=seed)
        move = next(move for move in battle.moves() if move.id == "move+away:b")
        battle.play(move)
        assert battle.fighter("a").at == move.destination
        ends.add(move.destination)
    assert len(ends) > 1


@every_ruleset
def test_a_free_move_is_copied_saved_and_enumerated_like_any_other(ruleset):
    battle = apart(ruleset)
    before, move = battle.to_dict(), to(place := battle.destinations()[0])
    ((probability, outcome),) = battle.outcomes(move)
    assert battle.to_dict() == before and move not in {listed.id for listed in battle.moves()}
    assert battle.copy().play(move) == Battle(before).play(move) == battle.play(move) != []
    assert battle.fighter("a").at == place
    assert probability == 1 and outcome.to_dict() == battle.to_dict() == Battle(battle.to_dict()).to_dict()


def test_m5_a_free_move_costs_1_momentum_and_two_is_the_most():
    battle = apart("momentum")
    battle.play("move+to:0,0")
    battle.play("move+to: 6, 6")
    assert (battle.fighter("a").at, battle.fighter("a").momentum, battle.destinations()) == ((6, 6), 2, [])
    with pytest.raises(IllegalMove, match="has made all the Moves"):
        battle.play("move+to:6,7")


def test_x40_a_free_move_is_one_step_and_spends_the_movement():
    battle = apart("exalted", a={"at": [0, 0]})
    assert battle.destinations() == [(1, 0), (0, 1), (1, 1)]
    battle.play("move+to:0,1")
    with pytest.raises(IllegalMove, match="has used this turn's movement"):
        battle.play("move+to:1,1")


def test_x40_a_free_move_into_difficult_terrain_takes_two():
    battle = apart("exalted", field=exalted.zone((5, 6), difficult=True))
    battle.play("move+to:5,6")
    assert battle.fighter("a").at == (5, 5) and battle.fighter("a").wading


def test_x41_a_rusher_follows_a_free_move():
    battle = apart("exalted", b=exalted.away(1, rushing="a"))
    battle.play("move+to:4,5")
    assert battle.fighter("b").at == (5, 5)


@pytest.mark.parametrize(
    ("ruleset", "fields", "reason"),
    [
        ("exalted", {"b": {}}, "an enemy is at close range"),
        ("exalted", {"a": {"prone": True}}, "a is prone"),
        ("momentum", {"a": {"conditions": ["entangled"]}}, "Prone or Entangled"),
        *((ruleset, {"rules": {"ban": [word]}}, "bans it") for ruleset in RULESETS for word in ("move", "away")),
    ],
)
def test_what_stops_a_listed_move_stops_a_free_one(ruleset, fields, reason):
    battle = apart(ruleset, **fields)
    assert battle.destinations() == []
    with pytest.raises(IllegalMove, match=reason):
        battle.play("move+to:4,4")


@every_ruleset
def test_a_free_move_is_no_reaction_and_does_not_follow_the_end(ruleset):
    *_, ended = decisions(f"{ruleset}/duel")
    for battle, reason in ((first_reaction(ruleset), "no answer to the decision"), (ended, "the fight is over")):
        assert battle.destinations() == []
        with pytest.raises(IllegalMove, match=reason):
            battle.play("move+to:4,4")


@every_ruleset
def test_a_bad_place_is_explained_and_changes_nothing(ruleset):
    battle = apart(ruleset)
    before, here = battle.to_dict(), battle.fighter("a").at
    for move in (to(here), to((10, 10)), to((-1, 3)), to((here[0] + 128, here[1] - 1))):
        with pytest.raises(IllegalMove, match="a can move only to a "):
            battle.play(move)
    for move in ("move+to", "move+to:b", "move+to:1", "move+to:1,2,3", "move+to:1.5,2", f"move+to:{'9' * 5000},1"):
        with pytest.raises(IllegalMove, match="needs a place"):
            battle.play(move)
    assert battle.to_dict() == before


@every_ruleset
def test_a_free_move_is_outside_the_action_space(ruleset):
    class Wanderer:
        def choose(self, battle):
            return to(battle.destinations()[0])

    battle = apart(ruleset)
    with pytest.raises(IllegalMove, match="is a free move"):
        action_for(battle, Wanderer().choose(battle), 2)
    with pytest.raises(AgentFault, match="is a free move"):
        agent(Wanderer()).choose(battle)


def test_a_users_agent_learns_nothing_of_the_real_dice_from_a_destination():
    class Watcher:
        def choose(self, shown):
            self.shown, self.moves = shown, shown.moves()
            return "end_turn"

    for seed in range(8):
        agent(watcher := Watcher()).choose(apart("exalted", seed=seed))
        by_its_own_dice = Battle(watcher.shown.to_dict()).moves()
        assert [move.destination for move in watcher.moves] == [move.destination for move in by_its_own_dice]
