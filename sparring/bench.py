"""The measurements of `sparring bench`.

Each is a job that does some work and returns how much. Jobs and baselines take turns, and are timed
by CPU time, so that a ratio holds on a busy machine. Only the job with threads is timed by the clock.
No job's time includes a learner's thinking.
"""

import random
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from sparring.agents.arena.matches import match
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import Batch, BatchView, Pool, begin_fight
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.versions import PinnedSpaces, SpacesView, write_view
from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import pointer

Job: TypeAlias = Callable[[], int]

ROUNDS = 5
VECTOR_ENVS = 1024
VECTOR_STEPS = 48
SINGLE_STEPS = 2000
SCRIPTED_FIGHTS = 20_000
ROSTERS = (2, 4, 8, 12, 24)
THREADS = 2

TARGETS = {
    "vector_env": ("backgammon", 25.0),
    "vector_env_threads": ("backgammon", 25.0),
    "vector_env_reward": ("backgammon", 22.5),
    "single_env": ("cartpole", 0.6),
    "scripted_fights": ("backgammon", 1.0),
}
"""Each measure's baseline, and the least ratio to it that is aimed for."""


def measure(rulesets: list[str], seconds: float, seed: int) -> dict[str, Any]:
    """Rates are a second. Without OpenSpiel, its rate and the ratios to it are None."""
    jobs: dict[Any, Job] = {"cartpole": _cartpole(seed)}
    if backgammon := _backgammon(seed):
        jobs["backgammon"] = backgammon
    for ruleset in rulesets:
        jobs[ruleset, "vector_env"] = _vector_env(ruleset, seed)
        jobs[ruleset, "vector_env_threads"] = _vector_env(ruleset, seed, num_threads=THREADS)
        jobs[ruleset, "vector_env_reward"] = _vector_env(ruleset, seed, reward=_every_reward(ruleset))
        jobs[ruleset, "single_env"] = _single_env(ruleset, seed)
        jobs[ruleset, "scripted_fights"] = _scripted_fights(ruleset, seed)
        jobs |= {(ruleset, fighters): _decisions(ruleset, fighters, seed) for fighters in ROSTERS}
    rates = _rates(jobs, seconds)
    baselines = {name: rates.get(name) for name in ("backgammon", "cartpole")}
    return {"baselines": baselines, "rulesets": {ruleset: _report(ruleset, rates) for ruleset in rulesets}}


def _rates(jobs: Mapping[Any, Job], seconds: float) -> dict[Any, float]:
    for job in jobs.values():
        job()  # Compiles and warms.
    clocks = {name: time.perf_counter if "vector_env_threads" in name else time.process_time for name in jobs}
    rounds = [{name: _rate(job, seconds / ROUNDS, clocks[name]) for name, job in jobs.items()} for _ in range(ROUNDS)]
    return {name: median(rates[name] for rates in rounds) for name in jobs}


def _rate(job: Job, seconds: float, clock: Callable[[], float]) -> float:
    done, start = 0, clock()
    while True:
        done += job()
        if (spent := clock() - start) > seconds:
            return done / spent


def _report(ruleset: str, rates: Mapping[Any, float]) -> dict[str, Any]:
    report: dict[str, Any] = {}
    for name, (baseline, target) in TARGETS.items():
        ratio = rates[ruleset, name] / rates[baseline] if baseline in rates else None
        report[name] = {"rate": rates[ruleset, name], "baseline": baseline, "ratio": ratio, "target": target}
    report["decision"] = {
        "microseconds": {fighters: 1e6 / rates[ruleset, fighters] for fighters in ROSTERS},
        "growth": rates[ruleset, ROSTERS[0]] / rates[ruleset, ROSTERS[-1]],
        "target": ROSTERS[-1] / ROSTERS[0],
    }
    return report


def _backgammon(seed: int) -> Job | None:
    """A step is a player's move, with the observation and legal moves before it and the dice after."""
    try:
        import pyspiel
    except ImportError:
        return None
    game, noise = pyspiel.load_game("backgammon"), random.Random(seed)
    state = game.new_initial_state()
    openings = state.legal_actions()
    state.apply_action(openings[0])
    state.apply_action(state.legal_actions()[0])
    # Listed once, since weighing the dice anew at each roll would slow the baseline by a third.
    rolls = [roll for roll, odds in state.chance_outcomes() for _ in range(round(36 * odds))]

    def job() -> int:
        state, steps = game.new_initial_state(), 0
        state.apply_action(noise.choice(openings))
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(noise.choice(state.legal_actions()))
            steps += 1
            if state.is_chance_node():
                state.apply_action(noise.choice(rolls))
        return steps

    return job


def _cartpole(seed: int) -> Job:
    actions = np.random.default_rng(seed).integers(2, size=SINGLE_STEPS).tolist()
    return _replay(gymnasium.make("CartPole-v1"), actions, seed)


def _env_spec(ruleset: str) -> EnvSpec:
    """Always `-v0`, so that the figures of different releases compare."""
    return gymnasium.spec(f"sparring/{ruleset.title()}-v0")


def _single_env(ruleset: str, seed: int) -> Job:
    env, noise = gymnasium.make(_env_spec(ruleset), strict=True), random.Random(seed)
    (_, info), actions = env.reset(seed=seed), []
    for _ in range(SINGLE_STEPS):
        actions.append(noise.choice(np.flatnonzero(info["action_mask"]).tolist()))
        _, _, over, _, info = env.step(actions[-1])
        if over:
            _, info = env.reset()
    return _replay(env, actions, seed)


def _replay(env: gymnasium.Env[Any, Any], actions: list[int], seed: int) -> Job:
    def job() -> int:
        env.reset(seed=seed)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return job


def _every_reward(ruleset: str) -> dict[str, Any]:
    duel = load_encounter(f"{ruleset}/duel")
    verbs = dict.fromkeys(duel.ruleset.verb_names, 0.01)
    return {"standing": {duel.ids[0]: 0.5}, "down": {duel.ids[1]: 0.5}, "verbs": verbs, "rounds": -0.01}


def _vector_env(ruleset: str, seed: int, **options: Any) -> Job:
    """Replays random legal actions. The steps that only start a new fight are timed, and not counted."""
    envs = gymnasium.make_vec(_env_spec(ruleset), VECTOR_ENVS, strict=True, **options)
    noise, (_, info) = np.random.default_rng(seed), envs.reset(seed=seed)
    recorded, steps, over = [], 0, np.zeros(VECTOR_ENVS, np.bool_)
    for _ in range(VECTOR_STEPS):
        mask = info["action_mask"]
        recorded.append((mask * (1 + noise.random(mask.shape))).argmax(axis=1))
        steps += int((~over).sum())
        _, _, over, _, info = envs.step(recorded[-1])

    def job() -> int:
        envs.reset(seed=seed)
        for actions in recorded:
            envs.step(actions)
        return steps

    return job


def _scripted_fights(ruleset: str, seed: int) -> Job:
    pool = Pool(f"{ruleset}/duel")
    return lambda: match(pool, "tactician", "tactician", SCRIPTED_FIGHTS, seed, workers=1).fights


@kernel
def play_in_view(
    batch: BatchView, spaces: SpacesView, player: Player, seed: int, fights: int, observation: Floats, mask: Bytes
) -> int:
    """Play whole fights with an observation and a mask at every decision, and count the decisions."""
    pool, fight, decisions = batch.pool, batch.first, 0
    for _ in range(fights):
        seed = advance(seed)
        begin_fight(pool, fight, scramble(seed))
        while not fight.over:
            write_view(spaces, fight, fight.decider, pointer(observation), pointer(mask))
            seed = advance(seed)
            pool.play(fight, pick_move(player, fight, scramble(seed)))
            decisions += 1
    return decisions


def _decisions(ruleset: str, fighters: int, seed: int) -> Job:
    """The duel's two fighters, each copied to fill half of the roster, and played by `tactician`."""
    duellists = [
        fighter.model_dump(mode="json", exclude_unset=True, exclude={"at"})
        for fighter in load_encounter(f"{ruleset}/duel").fighters
    ]
    sides = [{"fighters": [duellist | {"count": fighters // 2}]} for duellist in duellists]
    pool = Pool({"format": 1, "ruleset": ruleset, "sides": sides})
    batch, player = Batch(pool, 1), agent("tactician").compiled(pool.ruleset)
    assert player
    spaces = PinnedSpaces(pool.ruleset, pool.slots, version=0).view()
    observation, mask = np.empty(pool.observation_size, np.float32), np.empty(pool.action_count, np.int8)
    return lambda: play_in_view(batch.view, spaces, player, seed, 480 // fighters, observation, mask)
