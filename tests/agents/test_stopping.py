"""Searches that would take minutes. If one did not stop, its test would not end."""

import signal
import subprocess
import sys
import threading

import pytest

import sparring
from sparring.agents.arena.paired_games import play_pairs
from sparring.agents.stopping import Stop, Stopped
from sparring.envs.battle.batch import Pool
from tests.support.fights import ROOT

CROWD = {
    "format": 1,
    "ruleset": "exalted",
    "sides": [{"fighters": [{"use": each, "count": 12}]} for each in ("soldier", "militia")],
}
ENDLESS = {
    "search": lambda battle: sparring.agent("search:1000000").choose(battle),
    "expert": lambda battle: sparring.agent("expert:1000000").choose(battle),
    "advice": lambda battle: sparring.agent("expert:1000000").advise(battle),
    "win_chance": lambda battle: sparring.agent("trained").win_chance(battle, playouts=1_000_000),
}


def stopping_soon():
    threading.Timer(0.3, stop := Stop()).start()
    return stop


@pytest.mark.parametrize("work", ENDLESS)
def test_a_search_that_is_stopped_gives_no_answer(work):
    battle = sparring.Battle(CROWD, seed=1)
    with pytest.raises(Stopped):
        stopping_soon().run(lambda: ENDLESS[work](battle))


def test_a_match_stops_in_the_middle_of_a_move():
    pool, agents = Pool(CROWD), [sparring.agent("search:1000000")] * 2
    with pytest.raises(Stopped):
        play_pairs(pool, agents, 0, range(1), stopping_soon())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_a_search():
    program = f"""
import sparring, threading
battle = sparring.Battle({CROWD}, seed=1)
sparring.agent("search:50").choose(battle)
threading.Timer(0.3, lambda: print(flush=True)).start()
sparring.agent("search:1000000").choose(battle)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()
