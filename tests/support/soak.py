"""Plays very many random fights over generated and shipped encounters, and checks every decision.

A share is played in a second process, with Numba's bounds checking on. Exits 1 at the first fault,
or if some verb was never played.

Example: python tests/support/soak.py --fights 1000000
"""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import CHECKED
from sparring.training.selfplay.fight_stream import training_fight
from tests.support.fights import NEVER_LEGAL, RULESETS, check_invariants
from tests.support.soundness import Unsound, soak

FIGHTS_AN_ENCOUNTER = 125
ENCOUNTERS_A_POOL = 200
FIGHTS_A_SAMPLE = 25_000
"""One fight in so many is played through `Battle`, for the ruleset's own invariants."""


def check_sample(encounter: Encounter, noise: random.Random) -> None:
    battle = Battle(encounter, seed := noise.getrandbits(32))
    while True:
        try:
            check_invariants(battle)
        except AssertionError as error:
            raise Unsound(f"{encounter.origin}, dice seed {seed}: {error!r}", battle) from error
        if not battle.decision:
            return
        battle.play(noise.choice(battle.moves()))


def run(ruleset: str, fights: int, seed: int) -> dict[str, Any]:
    noise = random.Random(f"{seed}:{CHECKED}")
    shipped = [name for name in shipped_encounters() if name.startswith(f"{ruleset}/")]
    totals: Counter[str] = Counter(encounters=len(shipped))
    plays: Counter[str] = Counter()
    while (share := min(fights - totals["fights"], FIGHTS_AN_ENCOUNTER * ENCOUNTERS_A_POOL)) > 0:
        generated = [
            training_fight(get_ruleset(ruleset), noise) if number % 2 else f"{ruleset}/random:{noise.getrandbits(48)}"
            for number in range(-(-share // FIGHTS_AN_ENCOUNTER))
        ]
        pool, samples = Pool([*shipped, *generated]), -(-share // FIGHTS_A_SAMPLE)
        played = soak(pool, share, noise.getrandbits(63), noise.choice(["tactician", "tactician", "greedy"]))
        for encounter in noise.choices(pool.encounters, k=samples):
            check_sample(encounter, noise)
        totals.update(fights=share, encounters=len(generated), decisions=played.decisions, samples=samples)
        plays.update(dict(zip(pool.ruleset.verb_names, played.plays.tolist(), strict=True)))
    return {**totals, "bounds_checked": fights if CHECKED else 0, "plays": dict(plays)}


def run_with_bounds_checks(ruleset: str, fights: int, seed: int) -> dict[str, Any]:
    options = ["--ruleset", ruleset, "--fights", str(fights), "--seed", str(seed), "--any-verbs", "--json"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    child = subprocess.run([sys.executable, __file__, *options], env=environment, stdout=subprocess.PIPE, text=True)
    if child.returncode:
        sys.exit(f"{child.stdout}The fights with bounds checking failed.")
    return json.loads(child.stdout)[ruleset]


def soak_ruleset(ruleset: str, fights: int, checked_share: float, seed: int) -> dict[str, Any]:
    checked = 0 if CHECKED else round(fights * checked_share)
    parts = [run(ruleset, fights - checked, seed)] if checked < fights else []
    parts += [run_with_bounds_checks(ruleset, checked, seed)] if checked else []
    totals = {key: sum(part[key] for part in parts) for key in parts[0] if key != "plays"}
    verbs = [verb for verb in parts[0]["plays"] if verb not in NEVER_LEGAL.get(ruleset, ())]
    return {**totals, "plays": {verb: sum(part["plays"][verb] for part in parts) for verb in verbs}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, help="soak only this one")
    parser.add_argument("--fights", type=int, default=1_000_000, help="for each ruleset")
    parser.add_argument("--checked", type=float, default=0.02, help="the share with bounds checking")
    parser.add_argument("--any-verbs", action="store_true", help="pass even if some verb was never played")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.fights < 1 or not 0 <= options.checked <= 1:
        parser.error("--fights is at least 1, and --checked is from 0 to 1")
    results, unplayed = {}, []
    for ruleset in [options.ruleset] if options.ruleset else RULESETS:
        try:
            result = results[ruleset] = soak_ruleset(ruleset, options.fights, options.checked, options.seed)
        except Unsound as fault:
            print(fault, flush=True)
            sys.exit(json.dumps(fault.battle.to_dict()))
        unplayed += [f"{verb} ({ruleset})" for verb, plays in result["plays"].items() if not plays]
        if not options.json:
            rarest = min(result["plays"], key=result["plays"].get)
            print(
                f"{ruleset}: no fault in {result['fights']:,} fights ({result['bounds_checked']:,} with bounds "
                f"checking), {result['decisions']:,} decisions and {result['encounters']:,} encounters, nor in "
                f"{result['samples']:,} more under the ruleset's own invariants. "
                f"The rarest verb, {rarest}, was played {result['plays'][rarest]:,} times."
            )
    if options.json:
        print(json.dumps(results, indent=2))
    if unplayed and not options.any_verbs:
        sys.exit(f"Never played: {', '.join(unplayed)}")


if __name__ == "__main__":
    main()
