import re
from collections import Counter
from itertools import islice

import pytest

from sparring import Battle, IllegalMove
from sparring.agents.advice.phrases import percent
from sparring.agents.advice.reasons import reason_for
from sparring.envs.battle.battle import raw_state
from sparring.envs.core.ruleset import get_ruleset
from tests.support.fights import NEVER_LEGAL, RULESETS, SHIPPED, decisions

EACH_VERB = 12


def family(verb):
    """A verb without the name or number of its item."""
    return re.sub(r"^(weapon|charm|cast\+build|cast|use\+wield|use\+work|move|clash|unhorse|gambit)\+.*", r"\1", verb)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_kind_of_move_has_a_reason_that_leaves_the_fight_alone(ruleset):
    seen = Counter()
    encounters = [name for name in SHIPPED if name.startswith(ruleset)] + [f"{ruleset}/random:{n}" for n in range(12)]
    for seed, encounter in enumerate(encounters):
        for battle in islice(decisions(encounter, seed), 50):
            for move in battle.moves():
                seen[family(move.verb), battle.decision.kind] += 1
                if seen[family(move.verb), battle.decision.kind] <= EACH_VERB:
                    before = raw_state(battle)[1].bytes.tobytes()
                    assert re.fullmatch(r"\w[^{}\n]{5,400}[\w%)]|\+.+", reason_for(battle, move)), move
                    assert raw_state(battle)[1].bytes.tobytes() == before
    verbs = set(get_ruleset(ruleset).verb_names) - NEVER_LEGAL.get(ruleset, set())
    unseen = set(map(family, verbs)) - {verb for verb, _ in seen}
    assert len(unseen) <= 3, unseen  # The rarest depend on how these fights happen to go.


def test_an_illegal_move_has_none():
    with pytest.raises(IllegalMove, match="no verb 'fly'"):
        reason_for(Battle("exalted/duel", 1), "fly")


def test_the_odds_depend_on_neither_the_dice_to_come_nor_the_queue():
    battle = Battle("exalted/duel", 1)
    other = battle.copy(seed=2)
    other.queue_rolls(0)
    assert [reason_for(battle, move) for move in battle.moves()] == [reason_for(other, move) for move in other.moves()]


def test_only_what_is_certain_rounds_to_nothing_or_to_all():
    assert [*map(percent, (0, 0.001, 0.624, 0.999, 1))] == ["0%", "under 1%", "62%", "over 99%", "100%"]
