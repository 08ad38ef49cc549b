from hypothesis import given, settings
from hypothesis import strategies as st

from sparring.envs.core.action_mask import NO_MOVE, is_legal, next_move
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, move_of
from sparring.envs.core.vocabulary import MAX_VERBS, verb_set
from sparring.envs.jit.memory import new

VERBS = st.one_of(st.integers(0, MAX_VERBS - 1), st.sampled_from([0, 47, 48, MAX_VERBS - 1]))


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(VERBS, st.sets(st.integers(0, MAX_FIGHTERS - 1), min_size=1)))
def test_next_move_visits_every_legal_move_in_order(mask):
    fight, found = new(Fight), [NO_MOVE]
    fight.open[0], fight.open[1] = verb_set(*mask)
    for verb, targets in mask.items():
        fight.targets[verb] = sum(1 << target for target in targets)
    while (move := next_move(fight, found[-1])) != NO_MOVE:
        found.append(move)
    assert found[1:] == sorted(move_of(verb, target) for verb, targets in mask.items() for target in targets)
    assert all(is_legal(fight, move) for move in found[1:])
    assert not is_legal(fight, NO_MOVE) and not is_legal(fight, move_of(MAX_VERBS, 0))
