"""Slots, lists of opponents, given states, and the dice that an env shows."""

import copy

import gymnasium
import numpy as np
import pytest

import sparring
from tests.support.fights import RULESETS, decisions, env_id, first_reaction, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def without_dice(battle):
    return battle.to_dict() | {"random_state": None}


@pytest.mark.parametrize("version", [0, 1])
def test_a_battle_observes_and_reads_actions_as_a_padded_env_does(ruleset, version):
    env = gymnasium.make(env_id(ruleset, version), encounter=f"{ruleset}/skirmish", slots=9, opponent=None)
    (observation, info), noise = env.reset(seed=0), np.random.default_rng(0)
    assert env.slots == 9 and env.action_space.n == 9 * len(env.verb_names)
    while (battle := env.battle).decision:
        seen, mask = battle.observe(9, version=version)
        assert np.array_equal(seen, observation) and np.array_equal(mask, info["action_mask"])
        assert [battle.move_for(action, 9) for action in np.flatnonzero(mask)] == sorted(
            battle.moves(), key=env.action_for
        )
        unpadded, _ = battle.observe(version=version)
        assert np.array_equal(seen[: len(unpadded)], unpadded) and not seen[len(unpadded) :].any()
        observation, *_, info = env.step(legal_actions(mask, noise))
    with pytest.raises(sparring.IllegalMove, match="over"):
        battle.observe()
    with pytest.raises(sparring.IllegalMove, match="over"):
        battle.move_for(0)


def test_too_few_slots_and_illegal_actions_are_refused(ruleset):
    battle = sparring.Battle(f"{ruleset}/skirmish", seed=0)
    for attempt in (
        lambda: battle.observe(4),
        lambda: battle.move_for(0, slots=4),
        lambda: gymnasium.make(env_id(ruleset), encounter=[f"{ruleset}/duel", f"{ruleset}/skirmish"], slots=4),
        lambda: sparring.aec_env(f"{ruleset}/skirmish", slots=4),
    ):
        with pytest.raises(sparring.SparringError, match=f"slots=4 is too few: {ruleset}/skirmish has 6 fighters"):
            attempt()
    with pytest.raises(sparring.SparringError, match="slots should be a whole number from 1 to 24"):
        battle.observe(25)
    for action in (battle.observe()[1].argmin(), -1, 10**6, "end_turn"):
        with pytest.raises(sparring.IllegalMove):
            battle.move_for(action)


def test_each_fight_draws_one_of_the_opponents(ruleset):
    class Counter:
        moves = 0

        def choose(self, battle):
            self.moves += 1
            return sparring.agent("greedy").choose(battle)

    counter, noise, drawn = Counter(), np.random.default_rng(0), []
    env = gymnasium.make(env_id(ruleset), opponent=["tactician", counter])
    for seed in range(40):
        counter.moves, over = 0, False
        _, info = env.reset(seed=seed)
        while not over:
            _, _, over, _, info = env.step(legal_actions(info["action_mask"], noise))
        drawn.append((info["opponent"], counter.moves > 0))
    # A fight may end before the opponent has a choice.
    assert (0, True) not in drawn and drawn.count((1, False)) <= 2 and 10 < drawn.count((1, True)) < 30
    for opponents in ([], ["greedy", None]):
        with pytest.raises(sparring.SparringError, match="list of opponents"):
            gymnasium.make(env_id(ruleset), opponent=opponents)


def test_a_state_starts_one_episode(ruleset):
    saved = first_reaction(ruleset)
    env = gymnasium.make(env_id(ruleset), slots=6, side=saved.decision.side, render_mode="ansi")
    for state in (saved, saved.to_dict()):
        observation, _ = env.reset(seed=0, options={"state": state})
        assert without_dice(env.battle) == without_dice(saved) == without_dice(copy.deepcopy(env).battle)
        assert np.array_equal(observation, saved.observe(version=1)[0]) and str(saved) in env.render()
    env.reset()
    assert len(env.battle.fighters()) == 2
    aec = sparring.aec_env(f"{ruleset}/skirmish")
    aec.reset(options={"state": saved.to_dict()})
    assert without_dice(aec.battle) == without_dice(saved)


def test_each_row_can_have_its_own_state_and_its_reward_follows(ruleset):
    duel, skirmish = sparring.Battle(f"{ruleset}/duel", seed=0).to_dict(), first_reaction(ruleset).to_dict()
    moved = copy.deepcopy(skirmish)
    moved["sides"][0]["fighters"].reverse()
    fighter = skirmish["sides"][0]["fighters"][0]["id"]
    options = {"encounter": f"{ruleset}/skirmish", "opponent": None, "reward": {"win": 0, "down": {fighter: 1}}}
    envs, noise = gymnasium.make_vec(env_id(ruleset), 32, **options), np.random.default_rng(0)
    envs.reset(seed=0, options={"state": [moved, None] * 16})
    assert [envs.battle_at(row).fighters()[0].id == fighter for row in range(4)] == [False, True] * 2
    for _ in range(400):
        _, rewards, over, _, _ = envs.step(legal_actions(envs.action_masks(), noise))
        assert [envs.battle_at(row).fighter(fighter).out for row in np.flatnonzero(over)] == list(rewards[over])
    assert any(envs.battle_at(row).fighters()[0].id == fighter for row in range(0, 32, 2))
    duel["sides"][0]["fighters"][0]["name"] = "Given"
    envs = gymnasium.make_vec(env_id(ruleset), 2)
    envs.reset(seed=0)
    envs.reset(options={"state": duel, "reset_mask": np.array([False, True])})
    assert [envs.battle_at(row).fighters()[0].name == "Given" for row in range(2)] == [False, True]


def test_a_state_that_does_not_fit_is_refused_and_changes_nothing(ruleset):
    [other] = set(RULESETS) - {ruleset}
    *_, finished = decisions(f"{ruleset}/duel")
    env = gymnasium.make(env_id(ruleset))
    env.reset(seed=0)
    before = env.battle.to_dict()
    for state, message in (
        (f"{other}/duel", f"is a fight of {other}, and this env plays {ruleset}"),
        (first_reaction(ruleset), "has 6 fighters, and this env has 2 slots. Make the env with slots=6"),
        (finished.to_dict(), "is a fight that is over"),
        ([before] * 2, "one for each of the 1 envs, not 2"),
        (7, "An encounter is a shipped name"),
    ):
        with pytest.raises(sparring.SparringError, match=message):
            env.reset(options={"state": state})
    assert env.battle.to_dict() == before


@pytest.mark.parametrize("kind", ["single", "vector", "pettingzoo"])
def test_the_battle_that_an_env_shows_does_not_foretell_its_dice(ruleset, kind):
    def foretold(seed):
        """Whether playing the shown battle out ends as the env's own fight does."""
        env.reset(seed=seed)
        shown = copied = battle()
        assert battle().to_dict() == shown.to_dict()
        while copied.decision:
            copied.play(script.choose(copied))
        while (shown := battle()).decision:
            action = env.action_for(script.choose(shown))
            env.step([action] if kind == "vector" else action)
        return without_dice(copied) == without_dice(shown)

    makers = {"single": gymnasium.make, "vector": gymnasium.make_vec}
    env = makers[kind](env_id(ruleset), opponent=None) if kind in makers else sparring.aec_env(f"{ruleset}/duel")
    script, battle = sparring.agent("greedy"), lambda: env.battle_at(0) if kind == "vector" else env.battle
    assert sum(map(foretold, range(10))) <= 1


def test_an_agent_that_reads_the_batch_gets_other_dice_too(ruleset):
    class Peeker(sparring.Agent):
        def choose(self, battle):
            return battle.moves()[0]

        def act(self, batch, rows):
            peeks.extend(batch.battle(row).to_dict() == batch.true_battle(row).to_dict() for row in rows)
            return super().act(batch, rows)

    peeks = []
    sparring.match(f"{ruleset}/duel", Peeker(), "greedy", fights=2)
    assert peeks and not any(peeks)
