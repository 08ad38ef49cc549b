import numpy as np
import pytest
from scipy.stats import chisquare

from sparring.envs.battle.battle import reseed
from sparring.envs.core.chance import lot, next_branch, pick, roll
from sparring.envs.core.fight import Fight
from sparring.envs.core.journal import Journal
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer

ODDS = np.array([0.5, 0.0, 0.3, 0.2])
CUMULATIVE = np.array([0.5, 0.5, 0.8, 1.0])
ROLL, LOT, PICK, ROLL_THEN_LOT, NEXT_BRANCH = range(5)


@kernel
def draw(fight: Fight, what: int, argument: int) -> int:
    if what == ROLL:
        return roll(fight, CUMULATIVE)
    if what == LOT:
        return lot(fight, argument)
    if what == PICK:
        return pick(fight, argument)
    if what == ROLL_THEN_LOT:
        rolled = roll(fight, CUMULATIVE)
        return 10 * rolled + lot(fight, rolled + 1)
    return int(next_branch(fight.journal))


def seeded(seed):
    fight = RecordBuffer(Fight)
    reseed(fight.record, seed)
    return fight


def draws(fight, what, times, argument=0):
    return [draw(fight.record, what, argument) for _ in range(times)]


def attach_journal(fight, queue=()):
    journal = RecordBuffer(Journal)
    journal.fields["queued"], journal.fields["queue"][: len(queue)] = len(queue), queue
    fight.record.journal = journal.record
    return journal


def test_rolls_follow_their_odds():
    counts = np.bincount(draws(seeded(0), ROLL, 20_000))
    assert counts[1] == 0
    assert chisquare(counts[ODDS > 0], 20_000 * ODDS[ODDS > 0]).pvalue > 0.001


def test_the_first_draws_of_neighbouring_seeds_are_independent():
    first = np.array([draw(fight.record, LOT, 4) for fight in map(seeded, range(8000))])
    assert chisquare(np.bincount(4 * first[::2] + first[1::2])).pvalue > 0.001


def test_a_pick_is_even_among_the_members():
    members, counts = np.unique(draws(seeded(1), PICK, 6000, 0b1000_0000_0000_0000_0001_0010), return_counts=True)
    assert members.tolist() == [1, 4, 23] and chisquare(counts).pvalue > 0.001


def test_a_seed_repeats_its_draws():
    assert draws(seeded(5), LOT, 20, 64) == draws(seeded(5), LOT, 20, 64) != draws(seeded(6), LOT, 20, 64)


def test_the_queue_serves_rolls_but_not_lots_and_then_the_dice_go_on():
    fight, plain = seeded(2), seeded(2)
    journal = attach_journal(fight, [3, 0])
    assert draws(fight, LOT, 5, 9) == draws(plain, LOT, 5, 9)
    assert draws(fight, ROLL, 12) == [3, 0, *draws(plain, ROLL, 10)]
    assert journal.fields["used"] == 2 and not journal.fields["faulty"]


def test_a_queued_roll_that_is_too_high_is_noted():
    fight = seeded(0)
    journal = attach_journal(fight, [0, 4])
    draws(fight, ROLL, 2)
    assert [journal.fields[name] for name in ("faulty", "faulty_at", "highest")] == [True, 1, 3]


def test_enumeration_visits_each_branch_once_and_rolls_no_dice():
    fight, found = seeded(0), []
    journal, dice = attach_journal(fight), fight.fields["random_state"]
    journal.fields["enumerating"], journal.fields["probability"] = True, 1.0
    while not found or draw(fight.record, NEXT_BRANCH, 0):
        found.append((draw(fight.record, ROLL_THEN_LOT, 0), journal.fields["probability"]))
    exact = {10 * rolled + drawn: ODDS[rolled] / (rolled + 1) for rolled in (0, 2, 3) for drawn in range(rolled + 1)}
    assert len(found) == len(exact) and dict(found) == pytest.approx(exact)
    assert fight.fields["random_state"] == dice
