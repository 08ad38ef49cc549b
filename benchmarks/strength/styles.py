"""The ratings of `trained`'s levels, and what each style does and costs, on the held-out fights or the shipped ones."""

from itertools import combinations

import numpy as np
import typer
from scipy import stats

import sparring
from benchmarks.common import Names, held_out
from benchmarks.strength.opponents import total
from sparring.agents.arena.matches import play_chunk
from sparring.agents.arena.ratings import Meeting, rate
from sparring.agents.arena.tally import Tally
from sparring.agents.neural.styles import verbs_named
from sparring.agents.neural.trained import meaning_of
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.core.ruleset import get_ruleset

LEVELS = ("tactician", "trained:easy", "trained:normal", "trained:hard")
STYLES = ("trained", "trained:reckless", "trained:cautious", "trained:protective")
HABITS = {
    "exalted": {
        "decisive attacks": ("decisive",),
        "withering attacks": ("withering",),
        "Full Defenses": ("full_defense",),
        "Disengages and Withdraws": ("disengage", "withdraw"),
        "Defend Others": ("defend_other",),
    },
    "momentum": {
        "attacks": ("attack",),
        "turns ended with Momentum in hand": ("end_turn",),
        "Blocks, Dodges and Parries": ("block", "dodge", "parry"),
        "Moves away": ("away",),
        "Assists and Interferes": ("assist", "interfere"),
    },
}
BATCHES = 8


def levels(ruleset: str, fights: int, seed: int) -> None:
    meetings = []
    for lower, upper in combinations(range(len(LEVELS)), 2):
        tally = total(ruleset, LEVELS[upper], LEVELS[lower], fights, seed)
        meetings.append(Meeting(upper, lower, tally))
        print(f"{LEVELS[upper]} v {LEVELS[lower]}: {tally.overall} in {2 * tally.pairs:,} fights")
    for number, (rating, low, high) in rate(meetings).items():
        print(f"{LEVELS[number]}: rated {rating:+.0f} ({low:+.0f} to {high:+.0f})")


def styles(ruleset: str, fights: int, seed: int) -> None:
    verbs = get_ruleset(ruleset).verb_names
    for style in STYLES:
        batches = [total(ruleset, style, "tactician", fights // BATCHES, BATCHES * seed + n) for n in range(BATCHES)]
        whole = sum(batches, Tally())
        print(f"{style} v tactician: {whole.overall} in {2 * whole.pairs:,} fights, {whole.draws:.1%} drawn")
        for habit, words in HABITS[ruleset].items():
            counted = [number for number, verb in enumerate(verbs) if {*verb.split("+")} & {*words}]
            rates = [batch.uses[0][:, counted].sum() / (2 * batch.pairs) for batch in batches]
            print(f"  {habit}: {np.mean(rates):.2f} ± {stats.t.ppf(0.975, BATCHES - 1) * stats.sem(rates):.2f} a fight")


def escapes(ruleset: str, fights: int, seed: int) -> None:
    """In how many lost fights somebody gets away. Only Exalted has a way to leave the field by choice."""
    for style in ("trained", "trained:cautious"):
        lost, fled, rival = 0, 0, sparring.agent("tactician", seed)
        for path in held_out(ruleset):
            for number in range(fights):
                battle, side, npc = sparring.Battle(path, 1000 * seed + number), number % 2, sparring.agent(style)
                while decision := battle.decision:
                    battle.play((npc if decision.side == side else rival).choose(battle))
                lost += battle.winner == 1 - side
                escaped = any(each.side == side and each.status == "escaped" for each in battle.fighters())
                fled += escaped and battle.winner == 1 - side
        low, high = stats.binomtest(fled, lost).proportion_ci()
        print(f"{style}: somebody escapes in {fled} of {lost} lost fights ({low:.0%} to {high:.0%})")


def showy(ruleset: str, encounters: list[str], fights: int, seed: int) -> None:
    """How often each tactic is used, and at what cost."""
    rules, pools = get_ruleset(ruleset), [Pool(encounter) for encounter in encounters]
    for style in ("trained", "trained:showy"):
        shares = (
            play_chunk(pool, [style, "tactician"], 1000 * seed + n, range(fights // 2)) for n, pool in enumerate(pools)
        )
        whole = sum(shares, Tally())
        uses = {tactic: whole.uses[0][:, verbs_named(rules, [tactic])].sum() for tactic in meaning_of("showy", rules)}
        print(f"{style} v tactician: {whole.overall} in {2 * whole.pairs:,} fights")
        print(f"  uses {np.count_nonzero([*uses.values()])} of {len(uses)} tactics:")
        print(f"  {', '.join(f'{tactic} {count:,}' for tactic, count in uses.items())}")


def main(ruleset: str, parts: Names = None, fights: int = 320, generated: int = 0, seed: int = 0) -> None:
    """The parts are `levels`, `styles` and `showy`. Each figure is from so many fights of each encounter.

    `showy` plays the shipped encounters, or for tuning, as many as --generated asks for.
    """
    for part in parts or ("levels", "styles", "showy"):
        if part == "levels":
            levels(ruleset, fights, seed)
        elif part == "styles":
            styles(ruleset, fights, seed)
            if ruleset == "exalted":
                escapes(ruleset, fights // 32, seed)
        elif part == "showy":
            shipped = [*shipped_encounters([ruleset])]
            showy(ruleset, [f"{ruleset}/random:{number}" for number in range(generated)] or shipped, fights, seed)
        else:
            raise typer.BadParameter(f"There is no part {part!r}. Choose from: levels, styles, showy.")


if __name__ == "__main__":
    typer.run(main)
