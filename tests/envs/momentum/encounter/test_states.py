"""Encounters and saved states: what is taken, what is refused, and that nothing a file can hold upsets the engine."""

import json
from random import Random

import pytest

from sparring import Battle, SparringError, agent
from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.sources import load_encounter, shipped_encounters
from sparring.envs.core.errors import warn_once
from sparring.envs.momentum.encounter.generator import generate
from tests.envs.momentum.table import asked, encounter, fight
from tests.support.fights import decisions
from tests.support.scripted import legal

A_HITS_B = {"attacker": "a", "target": "b"}


def record(battle):
    return raw_state(battle)[1].bytes.tobytes()


@pytest.mark.parametrize("seed", range(8))
def test_a_saved_fight_resumes_to_the_byte(seed):
    for number, battle in enumerate(decisions(f"momentum/random:{seed}")):
        if number % 5 == 0 and number < 200:
            assert record(Battle(json.loads(json.dumps(battle.to_dict())))) == record(battle)


def test_generated_fights_have_every_number_of_objects():
    assert {len(generate(seed)["objects"]) for seed in range(300)} == {0, 1, 2, 3, 4}


def test_a_front_end_may_give_only_whose_turn_it_is():
    battle = fight(a={"initiative": None}, b={"initiative": None, "momentum": 2}, turn={"fighter": "b"}, round=3)
    assert (battle.decision.fighter, battle.round, battle.fighter("b").momentum) == ("b", 3, 2)


def test_a_front_end_may_give_only_the_pending_attack():
    assert asked(fight(attack={"attacker": "b", "target": "a"})) == ("a", {"dodge", "parry"})
    assert asked(fight(attack={"attacker": "b", "kind": "flourish"})) == ("a", {"interfere"})


def test_words_are_taken_as_people_write_them():
    net = {"name": "Old Net", "strike": "3", "properties": ["Binding", "thrown 3", "One handed"]}
    a = {"tier": "Glass Cannon", "weapons": [net], "abilities": {"weapon": {"talent": "d8", "training": "2d10"}}}
    assert {"attack:b", "tag+bind+actions"} <= legal(fight(a=a, b={"at": [6, 3]}))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"a": {"at": [12, 0]}}, r"\[a\].at: \[12, 0\] is off the map"),
        ({"map": {"walls": [[3, 3]]}}, r"\[a\].at: .* in a wall"),
        ({"map": {"walls": [[40, 3]]}}, "map.walls: .* off the map"),
        ({"b": {"at": [3, 3]}}, r"\[b\].at: .* taken by a"),
        ({"objects": [{"kind": "door", "at": [3, 3]}]}, "taken by a shut door"),
        ({"map": {"rows": ["...", ".."]}}, "map.rows: .* equal width"),
        ({"map": {"rows": [".x."]}}, "map.rows: has 'x'"),
        ({"a": {"at": None}, "b": {"at": None}, "map": {"rows": [".#"]}}, "too little floor"),
        ({"a": {"at": None}, "b": {"at": None}, "map": {"rows": ["#"]}}, "no floor"),
        ({"objects": [{"kind": "goal", "at": [0, 0]}]}, "side: is missing"),
        ({"objects": [{"kind": "goal", "at": [0, 0], "side": 0, "progress": 3}]}, "progress: should be below"),
        ({"objects": [{"kind": "door", "at": [0, 0], "uses": 2}]}, "means nothing for a door"),
        ({"a": {"wielding": 2}}, "wielding: is past"),
        ({"a": {"wielding": 1, "weapons": [{"use": "axe", "dropped_at": [1, 1]}]}}, "dropped weapon"),
        ({"a": {"weapons": [{"use": "axe", "dropped_at": [50, 1]}]}}, "dropped_at: .* off the map"),
        ({"a": {"weapons": [{"strike": 3, "properties": ["thrown"]}]}}, "needs a `range`"),
        ({"a": {"spells": [{"name": "nothing"}]}}, r"spells\[nothing\]: does nothing"),
        ({"a": {"spells": [{"name": "w", "ward": {"rounds": 2}}]}}, "ward: adds nothing"),
        ({"a": {"spells": [{"use": "blink", "radius": 1}]}}, r"spells\[blink\]: .* `radius` can never apply"),
        ({"a": {"spells": [{"name": "m", "move": {"way": "reach", "squares": 2}}]}}, "move.way"),
        ({"map": {"exits": [[12, 0]]}}, "map.exits: .* off the map"),
        ({"map": {"exits": [[0, 0]], "walls": [[0, 0]]}}, "map.exits: .* in a wall"),
        ({"a": {"never": ["disarn"]}}, r"\[a\].never: there is no verb 'disarn'.*disarm"),
        ({"a": {"never": ["end_turn"]}}, "never: .* cannot be banned"),
        ({"b": {"arrives": 31}}, r"\[b\].arrives: is past the last round"),
        ({"c": {"arrives": 2}, "turn": {"fighter": "c"}}, "turn.fighter: has yet to arrive"),
        ({"turn": {"fighter": "a", "flourishes": 1}}, "turn.flourishes: should be below 1"),
        ({"turn": {"fighter": "a", "moves": 2}, "rules": {"moves_per_turn": 1}}, "turn.moves: should be at most 1"),
        ({"attack": A_HITS_B | {"tags": ["sweep", "distract"]}, "rules": {"max_tags": 1}}, r"at most 1 tag\."),
        ({"rules": {"poison_damage": -1}}, "rules.poison_damage"),
        ({"rules": {"armor_ratings": {"plate": 7}}}, "rules.armor_ratings"),
        ({"a": {"casting": 1, "progress": 1}}, "casting: is past"),
        ({"a": {"spells": ["spark"], "casting": 1, "progress": 1}}, "progress: should be below"),
        ({"a": {"tags": ["sweep", "stun", "throw"]}}, "at most 2 tags"),
        ({"a": {"abilities": {"weapon": {"talent": 7}}}}, "talent"),
        ({"turn": {"moves": 1}}, "turn.fighter: is missing"),
        ({"attack": {"stage": "mitigate"}}, "attack.attacker: is missing"),
        ({"attack": {"attacker": "a"}}, "attack.target: is missing"),
        ({"attack": {"attacker": "a", "target": "a"}}, "own side"),
        ({"attack": A_HITS_B, "b": {"damage": 20}, "d": {}}, "attack.target: is out"),
        ({"attack": A_HITS_B, "turn": {"fighter": "b"}}, "turn.fighter: should be the attacker"),
        ({"attack": A_HITS_B | {"kind": "spell", "spell": 1}}, "attack.spell"),
        ({"attack": A_HITS_B | {"kind": "riposte", "stage": "defend"}}, "attack.stage"),
        ({"attack": A_HITS_B | {"stage": "assist"}}, "attack.defence: is missing"),
        ({"attack": A_HITS_B | {"stage": "assist", "defence": "block"}}, "no sound shield"),
        ({"attack": A_HITS_B | {"using": "shield"}}, "no shield"),
    ],
)
def test_what_cannot_be_is_refused_by_field(fields, message):
    with pytest.raises(SparringError, match=message):
        fight(**fields)


@pytest.mark.parametrize(
    ("caster", "remark"),
    [
        ({"spirit": 1}, "can never be cast: it costs 2 Spirit, and `spirit` is 1"),
        ({"spirit": 2, "abilities": {}}, "can never succeed"),
    ],
)
def test_m38_a_spell_that_can_never_take_effect_is_named(caster, remark):
    warn_once.cache_clear()
    with pytest.warns(UserWarning, match=rf"\[a\].spells\[gale\]: {remark}"):
        fight(a={"spells": ["gale"], **caster})


@pytest.mark.filterwarnings("error")
def test_m38_no_warning_comes_of_spent_spirit_or_of_our_own_fights():
    warn_once.cache_clear()
    fight(a={"spells": ["gale"], "spirit": 1}, turn={"fighter": "a"})
    for source in (*(name for name in shipped_encounters() if name.startswith("momentum/")), *map(generate, range(60))):
        load_encounter(source)


def random_state(random):
    def some(**options):
        return {field: random.choice(values) for field, values in options.items() if random.random() < 0.25}

    def fighter():
        return some(
            at=[None, [0, 0], [5, 5], [11, 11]],
            damage=[5, 20, 999],
            momentum=[0, 1, 20],
            initiative=[None, -99, 7],
            tiebreak=[0, 24],
            owed=[20],
            wielding=[0, 1],
            tags=[["poison", "shove"], ["stun"]],
            conditions=[["prone", "poisoned", "actions_bound"], ["entangled", "hindered"]],
            weapons=[[], ["bow"], ["maul", {"use": "net", "dropped_at": [0, 0]}]],
            spells=[["fireball", "mend"], ["gale", "blink", "leech", "shield_circle"]],
            spirit=[999],
            surprised=[True],
            acted=[True, False],
            ward=[{"armor_rating": 20, "soak": 20, "rounds": 1}],
        )

    attack = some(
        kind=["riposte", "flourish", "spell"],
        stage=["interfere", "assist", "mitigate"],
        defence=["dodge", "parry"],
        tags=[["disarm", "poison"], ["feint", "shove"]],
        spell=[1, 2],
        declined=[["b", "d"]],
    )
    turns = [{"fighter": "a", "moves": 2}, {"fighter": "d"}]
    fields = some(turn=turns, attack=[A_HITS_B | attack], round=[30], over=[True], winner=[1])
    return encounter(**{name: fighter() for name in "abcd"}, **fields)


@pytest.mark.filterwarnings("ignore:.*can never be cast")
def test_any_state_is_refused_or_plays_to_an_end():
    random, played = Random(0), 0
    for seed in range(150):
        try:
            battle = Battle(random_state(random), seed)
        except SparringError:
            continue
        played += 1
        assert Battle(battle.to_dict()).to_dict() == battle.to_dict()
        player = agent(random.choice(("greedy", "tactician")), seed)
        while battle.decision:
            battle.play(player.choose(battle) if random.random() < 0.9 else random.choice(battle.moves()))
    assert played > 75
