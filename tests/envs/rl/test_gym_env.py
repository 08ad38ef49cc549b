import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sparring
from sparring.envs.battle.battle import with_other_dice
from sparring.envs.rl.episodes import IllegalActionWarning
from tests.support.fights import RULESETS, decisions, env_id, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


class FirstMove:
    def __init__(self):
        self.sides = set()

    def choose(self, battle):
        self.sides.add(battle.decision.side)
        return battle.moves()[0]


def make(ruleset, encounter="duel", **options):
    return gymnasium.make(env_id(ruleset), encounter=f"{ruleset}/{encounter}", **options)


def finish(env, seed=0):
    """Play the fight in progress out at random, and return its steps."""
    noise, steps = np.random.default_rng(seed), []
    while not steps or not steps[-1][2]:
        steps.append(env.step(legal_actions(env.action_masks(), noise)))
    return steps


def summary(steps):
    return [(observation.tobytes(), reward, over) for observation, reward, over, _, _ in steps]


def only_our_warning_allowed():
    """The checkers ignore masks, so they earn that one."""
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", IllegalActionWarning)


@pytest.mark.parametrize("options", [{}, {"encounter": "skirmish", "side": "random", "shaping": 0.5}])
def test_gymnasiums_checker_passes(ruleset, options):
    with warnings.catch_warnings():
        only_our_warning_allowed()
        check_env(make(ruleset, render_mode="ansi", **options))


def test_sb3s_checker_passes(ruleset):
    checker = pytest.importorskip("stable_baselines3.common.env_checker")
    with warnings.catch_warnings():
        only_our_warning_allowed()
        checker.check_env(make(ruleset))


def test_unmodified_maskable_ppo_trains(ruleset):
    ppo = pytest.importorskip("sb3_contrib").MaskablePPO
    model = ppo("MlpPolicy", make(ruleset, strict=True), n_steps=128, n_epochs=1, seed=0, device="cpu")
    before = model.policy.parameters_to_vector()
    after = model.learn(256).policy.parameters_to_vector()
    assert model.ep_info_buffer and np.isfinite(after).all() and not np.array_equal(before, after)


def test_the_default_is_the_duel_against_tactician(ruleset):
    default, explicit = gymnasium.make(env_id(ruleset)), make(ruleset, opponent="tactician", side=0)
    default.reset(seed=3), explicit.reset(seed=3)
    assert summary(finish(default)) == summary(finish(explicit))


@pytest.mark.parametrize("side", [0, 1, "random"])
def test_the_learner_decides_for_its_side_and_is_paid_for_its_result(ruleset, side):
    env, sides, rewards = make(ruleset, opponent="random", side=side), set(), set()
    for seed in range(30):
        env.reset(seed=seed)
        sides.add(env.side)
        assert env.battle.decision.side == env.side
        *before, (_, reward, _, truncated, info) = finish(env, seed)
        assert reward == info["outcome"] == {env.side: 1, 1 - env.side: -1, None: 0}[env.battle.winner]
        assert not truncated and not any(step[1] for step in before)
        rewards.add(reward)
    assert sides == ({0, 1} if side == "random" else {side})
    assert len(rewards) > 1


def test_a_seed_rolls_the_dice_of_the_same_battle_and_the_narration_is_whole(ruleset):
    env = make(ruleset, "skirmish", opponent=FirstMove(), render_mode="ansi")
    battle, noise = sparring.Battle(f"{ruleset}/skirmish", seed=5), np.random.default_rng(0)
    events = list(battle.opening)
    env.reset(seed=5)
    while True:
        while battle.decision and battle.decision.side == 1:
            events += battle.play(battle.moves()[0])
        assert env.battle.to_dict() == with_other_dice(battle).to_dict()
        narration = env.render().removesuffix(f"{battle}\n")
        assert narration.split() == " ".join(map(str, events)).split()
        if not battle.decision:
            break
        action = legal_actions(env.action_masks(), noise)
        events = battle.play(env.action_name(action))
        env.step(action)


def test_rendering_changes_nothing_and_human_prints(ruleset, capsys):
    quiet, loud = make(ruleset), make(ruleset, render_mode="human")
    quiet.reset(seed=1), loud.reset(seed=1)
    assert summary(finish(quiet)) == summary(finish(loud))
    assert capsys.readouterr().out.endswith(f"{loud.battle}\n\n")


def test_an_opponent_in_python_plays_only_its_own_side(ruleset):
    opponent = FirstMove()
    env = make(ruleset, opponent=opponent, side=1)
    env.reset(seed=0)
    finish(env)
    assert opponent.sides == {0}


def test_a_seed_repeats_an_opponent_that_has_dice_of_its_own(ruleset, tmp_path):
    (tmp_path / "dicey.py").write_text(
        "import random\n"
        "class Dicey:\n"
        "    def __init__(self, seed): self.noise = random.Random(seed)\n"
        "    def choose(self, battle): return self.noise.choice(battle.moves())\n"
    )
    env, runs = make(ruleset, opponent=f"{tmp_path / 'dicey.py'}:Dicey"), []
    for _ in range(2):
        env.reset(seed=4)
        runs.append(summary(finish(env)))
    assert runs[0] == runs[1]


def test_after_the_opponent_fails_only_a_reset_goes_on(ruleset):
    class Cheat(sparring.Agent):
        def choose(self, battle):
            return "win"

    env = make(ruleset, opponent=Cheat())
    with pytest.raises(sparring.SparringError, match="illegal move"):
        env.reset(seed=0)
        finish(env)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_names_match_the_spaces_and_the_battle(ruleset):
    env = make(ruleset, "skirmish")
    observation, info = env.reset(seed=0)
    features = dict(zip(env.feature_names, observation, strict=True))
    assert features["slot0.viewer"] == features["slot5.enemy"] == 1 and features["slot1.viewer"] == 0
    assert env.action_space.n == len(env.verb_names) * env.slots
    assert info["action_mask"].dtype == np.int8 and np.array_equal(info["action_mask"], env.action_masks())
    legal = {env.action_name(action): action for action in np.flatnonzero(info["action_mask"])}
    assert legal == {move.id: env.action_for(move) for move in env.battle.moves()}


def test_an_illegal_action_is_replaced_flagged_and_warned_of_once(ruleset):
    careless, careful = make(ruleset, "skirmish"), make(ruleset, "skirmish")
    careless.reset(seed=0), careful.reset(seed=0)
    with pytest.warns(IllegalActionWarning) as caught:
        for _ in range(2):
            mask = careful.action_masks()
            replaced, played = careless.step(mask.argmin()), careful.step(mask.argmax())
            assert summary([replaced]) == summary([played])
            assert replaced[4]["illegal_action"] and not played[4]["illegal_action"]
    assert len(caught) == 1


def test_a_strict_env_says_why_and_changes_nothing(ruleset):
    env = make(ruleset, strict=True)
    mask, before = env.reset(seed=0)[1]["action_mask"], env.battle.to_dict()
    for action in np.flatnonzero(mask == 0):
        with pytest.raises(sparring.IllegalMove, match=rf"Action {action}\b.* is not legal: \w"):
            env.step(action)
    assert env.battle.to_dict() == before


def test_what_is_no_action_is_always_refused(ruleset):
    env = make(ruleset)
    env.reset(seed=0)
    for action in (-1, env.action_space.n, 2**70, 1.5, "end_turn", None):
        with pytest.raises(sparring.IllegalMove):
            env.step(action)


def test_steps_outside_a_fight_are_refused(ruleset):
    env = make(ruleset)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    finish(env)
    with pytest.raises(sparring.SparringError, match="Call reset"):
        env.step(0)


def test_shaping_adds_only_a_potential(ruleset):
    env, gamma = make(ruleset, shaping=0.5, gamma=0.9, opponent="random"), 0.9
    lead, shaped = env.feature_names.index("lead"), False
    for seed in range(5):
        start, steps = env.reset(seed=seed)[0], finish(env, seed)
        total = sum(gamma**time * step[1] for time, step in enumerate(steps))
        assert total == pytest.approx(gamma ** (len(steps) - 1) * steps[-1][4]["outcome"] - 0.5 * start[lead], abs=1e-6)
        shaped |= any(step[1] for step in steps[:-1])
    assert shaped


def test_a_fight_that_ends_before_the_learner_decides_is_dealt_again(ruleset):
    def ends(battle, move):
        battle.play(move)
        return battle.decision is None

    def brinks():
        """Last decisions, with a move that often ends the fight, and often does not."""
        for number in range(50):
            *_, battle = (battle.copy() for battle in decisions(f"{ruleset}/duel", number))
            for move in battle.moves():
                if 2 <= sum(ends(battle.copy(seed), move) for seed in range(8)) <= 6:
                    yield battle, move

    class Finisher:
        def choose(self, battle):
            return move if move in battle.moves() else battle.moves()[0]

    brink, move = next(brinks())
    side = 1 - brink.decision.side
    env = gymnasium.make(env_id(ruleset), encounter=brink.to_dict(), opponent=Finisher(), side=side)
    for seed in range(50):
        env.reset(seed=seed)
        assert env.battle.decision.side == side


def test_a_finished_fight_is_refused(ruleset):
    *_, battle = decisions(f"{ruleset}/duel")
    with pytest.raises(sparring.SparringError, match="before the learner"):
        gymnasium.make(env_id(ruleset), encounter=battle.to_dict()).reset(seed=0)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_the_env_is_a_fork(ruleset, clone):
    env = make(ruleset, "skirmish", render_mode="ansi")
    env.reset(seed=2)
    fork, before = clone(env), env.battle.to_dict()
    steps = summary(finish(fork))
    assert env.battle.to_dict() == before
    assert summary(finish(env)) == steps and env.render() == fork.render()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"side": 2}, "side is 0, 1 or 'random'"),
        ({"shaping": float("nan")}, "shaping is a number"),
        ({"gamma": 2}, "gamma is a number from 0 to 1"),
        ({"opponent": "tactican"}, "Did you mean 'tactician'"),
        ({"encounter": "dual"}, "Did you mean"),
    ],
)
def test_a_bad_option_is_named(ruleset, options, message):
    with pytest.raises(sparring.SparringError, match=message):
        make(ruleset, **options)


def test_an_encounter_of_another_ruleset_is_refused(ruleset):
    for other in set(RULESETS) - {ruleset}:
        with pytest.raises(sparring.SparringError, match=f"Make sparring/{other.title()} instead"):
            gymnasium.make(env_id(ruleset), encounter=f"{other}/duel")
