from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import sparring
from sparring.agents.balance.game import Bound, Line, game_of
from sparring.agents.balance.plan.cards import Card, CardPlayer
from sparring.agents.balance.plan.decision_lists import draft
from sparring.agents.balance.plan.demonstrations import by_fighters, demonstrate
from sparring.agents.balance.plan.editing import revisions
from sparring.agents.balance.plan.planning import battle_plan, learn_cards, share_kept
from sparring.agents.balance.plan.targeting import blank_card
from sparring.agents.balance.plan.wording import printed, sections
from sparring.agents.rulesets.exalted.balance.facts import Fact as Exalted
from sparring.agents.rulesets.momentum.balance.facts import TURN
from sparring.agents.rulesets.momentum.balance.facts import Fact as Momentum
from sparring.envs.exalted.state import Stage as Step
from sparring.envs.exalted.verbs import Verb as Deed
from sparring.envs.momentum.state import Stage
from sparring.envs.momentum.verbs import Verb
from tests.agents.balance.matchups import encounter, matchup, simulator
from tests.agents.balance.plan.reader import Reader, Unread

SWORDS = encounter("exalted", ["duelist", "brute"], ["adept", {"use": "bandit", "count": 2}])
AXES = encounter("momentum", ["swordsman", "fencer"], [{"use": "swordsman", "id": "foe", "count": 2}])


def player(cards, fight):
    return CardPlayer(cards, game_of(fight.encounter.ruleset), fight.encounter.ruleset)


@pytest.mark.parametrize("source", [SWORDS, AXES])
def test_a_reader_of_the_printed_cards_makes_the_moves_that_were_scored(source):
    fight = matchup(source, opponent="tactician")
    with simulator() as playing:
        cards, seen = learn_cards(playing, fight, 60)
    paper = [printed(card, by_fighters(seen, card.fighters), fight.encounter) for card in cards]
    defaults = sections(game_of(fight.encounter.ruleset).defaults, fight.encounter)
    agents, asked, read = [sparring.agent("greedy"), player(cards, fight)], 0, Counter()
    for seed in range(8):
        battle = sparring.Battle(source, seed=seed)
        while battle.decision:
            move = agents[battle.decision.side].choose(battle)
            if battle.decision.side:
                asked += 1
                with suppress(Unread):
                    assert Reader(battle, paper, defaults).choose() == move
                    read[move.verb] += 1
            battle.play(move)
    assert read.total() > asked / 2
    assert len(read) >= 5


@pytest.mark.parametrize(
    ("source", "lines", "words"),
    [
        (
            encounter("exalted", ["duelist", "brute"], [{"use": "soldier", "count": 2}]),
            [Line(Step.TURN, Deed.DECISIVE, (Bound(Exalted.INITIATIVE, True, 9),))],
            ["Decisive attack on the target, if its Initiative is at least 9."],
        ),
        (
            AXES,
            [Line(TURN, Verb.END_TURN, (Bound(Momentum.MOMENTUM, False, 1),)), Line(Stage.DEFEND, Verb.BLOCK)],
            ["Hold back 1 Momentum: end the turn with 1 or less.", "Block."],
        ),
    ],
)
def test_an_opponent_that_plays_by_a_card_gives_that_card_back(source, lines, words):
    fight, secret = matchup(source), Card((2, 3), (1, 0), lines=tuple(lines))
    fight, ruleset = replace(fight, opponent=player([secret], fight)), fight.encounter.ruleset
    with simulator() as playing:
        seen = demonstrate(playing, fight, "watching", 100)
    card = draft(blank_card((2, 3), (0, 1), seen, game_of(ruleset)), seen, 100, game_of(ruleset), ruleset)
    assert card == secret
    assert [line for each in printed(card, seen, fight.encounter).sections for line in each.lines] == words


def test_play_finds_the_line_that_loses_and_spares_the_one_that_wins():
    fight = matchup("exalted/duel", opponent="tactician")
    good = Line(Step.TURN, Deed.DECISIVE, (Bound(Exalted.INITIATIVE, True, 10),))
    cards = [Card((1,), (0,), lines=(Line(Step.TURN, Deed.END_TURN), good))]
    with simulator() as playing:
        revised = revisions(playing, fight, cards, demonstrate(playing, fight, "watching", 50), "editing", 2000)
    assert {tuple(line.verb for line in each[0].lines) for each in revised} == {(Deed.DECISIVE,)}


def test_a_plan_depends_on_the_seed_alone_and_is_scored_on_dice_of_its_own():
    fight, plans, streams = matchup("momentum/duel", opponent="tactician"), [], []
    for workers in (1, 3):
        with simulator(workers=workers) as playing:
            playing = replace(playing, on_progress=lambda stream, *_: streams.append(stream))
            plans.append(battle_plan(playing, fight, playing.play(fight, "before", range(600))))
    assert plans[0] == plans[1]
    assert plans[0].kept.value == pytest.approx(plans[0].score.value / plans[0].opponent_score.value)
    assert streams.count(streams[-1]) == streams.count("before")


def test_the_interval_of_the_share_kept_covers_the_truth():
    lots, ours, theirs = np.random.default_rng(0), [0.25, 0.1, 0.65], [0.35, 0.1, 0.55]
    shares = [share_kept(lots.multinomial(500, ours), lots.multinomial(500, theirs)) for _ in range(600)]
    assert 0.925 < np.mean([share.interval[0] <= 0.3 / 0.4 <= share.interval[1] for share in shares]) < 0.975
    assert share_kept(np.array([1, 0, 499]), np.array([0, 0, 500])) is None
