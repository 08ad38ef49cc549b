"""Feeds the engine states that no fight led to. Each must be refused by field, or play soundly to its end.

It runs with Numba's bounds checking, under which a number that does not fit its field raises too.
Exits 1 at the first fault, and prints the state.

Example: python tests/support/fuzz.py --states 100000
"""

import argparse
import faulthandler
import json
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"

from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.core.errors import IllegalMove, InvalidFile
from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS
from tests.support.edits import Editor, State, edited, ids_of, saved_names, saves, slots, sparse, telling_values
from tests.support.extremes import extreme
from tests.support.fights import RULESETS
from tests.support.soundness import soak

EDITS_A_WALK = 25
MOVES_ALOUD = 5
STATES_A_FIGHT = 200
SECONDS_A_STATE = 600
"""Longer is taken for a hang. It leaves time to compile."""

_NAMES_A_FIELD = re.compile(r"encounter: [a-z_]+(\[[^\]]*\]|\.[a-z_]+)*: [^\n]+")


def check_sound(battle: Battle, noise: random.Random) -> int:
    """Do all that a front end would, then play to the end. Returns the decisions played."""
    pool = Pool(raw_state(battle)[0])
    played = sum(soak(pool, 2, noise.getrandbits(63), script).decisions for script in ("greedy", "tactician"))
    battle.clear_rolls()
    for number in range(MOVES_ALOUD + 1):
        if number in (0, MOVES_ALOUD) or not battle.decision:
            _check_resumes(battle)
        if not battle.decision:
            break
        free = [f"move+to:{x},{y}" for x, y in battle.destinations()]
        free += [f"{stem}+{noise.randint(1, most)}" for stem, most in battle.amounts().items()]
        battle.play(noise.choice(free if free and noise.random() < 0.15 else [move.id for move in battle.moves()]))
    return played


def _check_resumes(battle: Battle) -> None:
    saved = battle.to_dict()
    resumed = Battle(json.loads(json.dumps(saved, allow_nan=False)))
    assert resumed.to_dict() == saved and not resumed.opening, "the saved state resumes as another"
    assert (resumed.moves(), resumed.destinations()) == (battle.moves(), battle.destinations()), "its moves differ"
    assert json.loads(json.dumps(resumed.scene())) == battle.scene() and str(battle), "its scene differs"


class Trial:
    def __init__(self, ruleset: str, seed: int) -> None:
        self.ruleset, self.noise = ruleset, random.Random(f"{ruleset}:{seed}")
        self.counts: Counter[str] = Counter()

    def accepts(self, state: State) -> bool:
        faulthandler.dump_traceback_later(SECONDS_A_STATE, exit=True, file=sys.__stderr__ or sys.stderr)
        try:
            return self._judge(state)
        except Exception as error:
            error.add_note(json.dumps(state))
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _judge(self, state: State) -> bool:
        try:
            battle = Battle(state, self.noise.getrandbits(32))
        except (InvalidFile, IllegalMove) as error:
            assert _NAMES_A_FIELD.fullmatch(str(error)) or "`queued_rolls`" in str(error), "the refusal names no field"
            self.counts["refused"] += 1
            return False
        self.counts.update(played=1, decisions=check_sound(battle, self.noise))
        return True

    def walk(self, starts: list[State], states: int) -> None:
        """Pile edit on edit, keeping those that are accepted, from saved fights and from sparse ones."""
        for number in range(-(-states // EDITS_A_WALK)):
            state = self.noise.choice(starts)
            editor, bare = Editor(state, self.noise), sparse(state, self.noise)
            state = bare if number % 2 and self.accepts(bare) else state
            for _ in range(EDITS_A_WALK):
                candidate = editor.edit(state)
                state = candidate if self.accepts(candidate) else state

    def sweep(self, starts: list[State]) -> None:
        """Give every mid-fight field each of its telling values, in one state or another."""
        done: set[tuple[str, str]] = set()
        for state in self.noise.sample(starts, len(starts)):
            for key, candidate in _single_edits(state):
                if key not in done and self.accepts(candidate):
                    done.add(key)

    def strain(self, fighters: int, rounds: int, mixed: int) -> None:
        """Every number at its most, for so many rounds; then mixes of the most and the least."""
        endless = edited(extreme(self.ruleset, fighters, self.noise, endless=True), ("rules", "max_rounds"), rounds)
        self.counts["rounds_at_the_limits"] = soak(Pool(endless), 2, self.noise.getrandbits(63)).longest
        for state in (extreme(self.ruleset, fighters, self.noise, self.noise.random()) for _ in range(mixed)):
            assert self.accepts(edited(state, ("rules", "max_rounds"), 30)), "a fight within the limits is refused"


def _single_edits(state: State) -> Iterator[tuple[tuple[str, str], State]]:
    ruleset, ids, seen = state["ruleset"], ids_of(state), set()
    for slot in slots(state):
        if slot.name in saved_names(ruleset) and slot.name not in seen:
            seen.add(slot.name)
            for number, value in enumerate(telling_values(slot.schema, ruleset, [ids[0], ids[-1]])):
                yield (slot.name, str(number)), edited(state, slot.path, value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, help="fuzz only this one")
    parser.add_argument("--states", type=int, default=100_000, help="edited at random, for each ruleset")
    parser.add_argument("--fighters", type=int, default=MAX_FIGHTERS, help="in the fights at the limits")
    parser.add_argument("--rounds", type=int, default=MAX_ROUNDS, help="of the longest of those")
    parser.add_argument("--no-sweep", action="store_true", help="skip giving each field each of its values")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.states < 1 or not 2 <= options.fighters <= MAX_FIGHTERS:
        parser.error(f"--states is at least 1, and --fighters is from 2 to {MAX_FIGHTERS}")
    faulthandler.enable()
    results = {}
    for ruleset in [options.ruleset] if options.ruleset else RULESETS:
        trial = Trial(ruleset, options.seed)
        starts = saves(ruleset, 2 + options.states // STATES_A_FIGHT, trial.noise)
        trial.walk(starts, options.states)
        if not options.no_sweep:
            trial.sweep(starts)
        trial.strain(options.fighters, options.rounds, 1 + options.states // 2000)
        counts = results[ruleset] = trial.counts
        if not options.json:
            print(
                f"{ruleset}: no fault. {counts['refused']:,} states were refused by field, and {counts['played']:,} "
                f"played out, in {counts['decisions']:,} decisions. A fight of {options.fighters} at the limits "
                f"lasted {counts['rounds_at_the_limits']} rounds."
            )
    if options.json:
        print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
