"""The search for the smallest changes that give the party a wanted chance to win."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sparring.agents.balance.changes import DIFFICULTY, Change, Series, series_of_changes
from sparring.agents.balance.findings import Adjustment, Measure, Offer
from sparring.agents.balance.forecast import affordable, work_of
from sparring.agents.balance.simulator import Matchup, Outcomes, Simulator

TOLERANCE = 0.025
FIRST_FIGHTS = 100
"""The fights that a candidate gets at first. They double for as long as it might be on target."""
SCREENING, CONFIRMATION = 0.16, 0.4
"""The most fights to screen a candidate and to confirm one, as shares of the forecast's."""
MIN_FIGHTS = 200
KINDS_BUDGET, MIXTURES_BUDGET = 3, 2
"""The work of the two parts of a search, in forecasts. Once that is spent, candidates get only FIRST_FIGHTS."""
USUAL_WORK = 1500
MAX_MIXTURES = 3


@dataclass(frozen=True)
class Trial:
    """A candidate change, and the fights that were played with it."""

    change: Change
    outcomes: Outcomes

    @property
    def wins(self) -> float:
        return self.outcomes.wins.score


def adjust(simulator: Simulator, matchup: Matchup, seen: Outcomes, target: float) -> tuple[Adjustment, Change | None]:
    """The best change of each kind, confirmed; and the smallest that is on target and fits in a file, if any is."""
    search = _Search(simulator, Trial(Change(matchup), seen), target)
    if search.on_target(search.start):
        return Adjustment(target=target, tolerance=search.tolerance, verdict="met", offers=[]), Change(matchup)
    trials = sorted(search.run(), key=search.rank)
    adjustment = Adjustment(
        target=target,
        tolerance=search.tolerance,
        verdict="reached" if any(map(search.on_target, trials)) else "out_of_reach",
        offers=[_offer(trial, search.on_target(trial)) for trial in trials],
    )
    return adjustment, next((trial.change for trial in trials if search.on_target(trial) and _fits_file(trial)), None)


def _fits_file(trial: Trial) -> bool:
    return DIFFICULTY not in trial.change.kinds


def _offer(trial: Trial, on_target: bool) -> Offer:
    return Offer(
        kind="+".join(trial.change.kinds),
        steps=trial.change.steps,
        changes=list(trial.change.words),
        opponent=str(trial.change.matchup.opponent),
        fights=len(trial.outcomes),
        win=Measure.of(trial.outcomes.wins),
        on_target=on_target,
        state=trial.change.matchup.encounter.written_out(),
    )


class _Search:
    def __init__(self, simulator: Simulator, start: Trial, target: float) -> None:
        self.simulator, self.start, self.target = simulator, start, target
        self.tolerance = min(TOLERANCE, target / 2, (1 - target) / 2)
        self.fights = len(start.outcomes)
        work = max(work_of(start.change.matchup, start.outcomes), USUAL_WORK)
        self.usual_work, self.unit = work, max(self.fights * work, 10 * FIRST_FIGHTS * USUAL_WORK)
        self.budget: float = KINDS_BUDGET * self.unit

    def run(self) -> list[Trial]:
        """The best of each kind; and the best mixture, if adding another kind improves a change that misses."""
        trials = [self.confirm(trial) for trial in self.best_of_each_kind(self.start)]
        starts, mixtures = list(filter(_fits_file, trials)), list[Trial]()
        self.budget = max(self.budget, 0) + MIXTURES_BUDGET * self.unit
        for _ in range(MAX_MIXTURES):
            fewest = min((self.rank(trial)[0] for trial in trials + mixtures if _fits_file(trial)), default=math.inf)
            starts = sorted((trial for trial in starts if trial.change.steps + 1 < fewest), key=self.miss)
            if not starts or self.budget <= 0:
                break
            if found := list(self.best_of_each_kind(starts.pop(0), fewest - 1)):
                mixtures.append(self.confirm(min(found, key=self.screening_rank)))
                starts.append(mixtures[-1])
        best = min(trials + mixtures, key=self.rank, default=None)
        useful = [trial for trial in mixtures if self.on_target(trial) or trial is best]
        return trials + sorted(useful, key=self.rank)[:1]

    def miss(self, trial: Trial) -> float:
        return abs(trial.wins - self.target)

    def on_target(self, trial: Trial, slack: float = 1.0) -> bool:
        return round(self.miss(trial), 9) <= self.tolerance * slack

    def rank(self, trial: Trial, slack: float = 1.0) -> tuple[float, float]:
        return trial.change.steps if self.on_target(trial, slack) else math.inf, self.miss(trial)

    def screening_rank(self, trial: Trial) -> tuple[float, float]:
        """Screening is noisier than confirmation, so a screened change must be nearer to count as on target."""
        return self.rank(trial, 0.5)

    def best_of_each_kind(self, start: Trial, most_steps: float = math.inf) -> Iterator[Trial]:
        barred = (*start.change.kinds, DIFFICULTY) if start.change.kinds else ()
        usable = (each for each in series_of_changes(start.change, start.wins > self.target) if each.kind not in barred)
        for _, alternatives in groupby(usable, lambda series: series.kind):
            cut = (each.cut_to(most_steps - start.change.steps) for each in alternatives)
            if trials := [trial for series in cut for trial in self.bisect(series, start)]:
                yield min(trials, key=self.screening_rank)

    def bisect(self, series: Series, start: Trial) -> list[Trial]:
        """Double the steps until the target is reached, then bisect. Returns the changes on either side of it."""
        sign, tried = 1 if start.wins < self.target else -1, {}
        short, enough = 0, series.length + 1
        while enough - short > 1:
            steps = min(max(2 * short, 1), series.length) if enough > series.length else (short + enough) // 2
            if change := series.change_at(steps):
                tried[steps] = self.screen(change)
            if change and sign * (self.target - tried[steps].wins) > self.tolerance / 2:
                short = steps
            else:
                enough = steps
        return [tried[steps] for steps in (short, enough) if steps in tried]

    def screen(self, change: Change) -> Trial:
        """Play a candidate with common random numbers, so that chance seldom reorders the candidates."""
        seen = self.play(change, "Searching", range(min(FIRST_FIGHTS, self.fights)))
        most = self.fights_for(SCREENING, change, seen)
        while len(seen) < most and self.budget > 0:
            low, high = seen.wins.interval
            if not low - self.tolerance / 2 <= self.target <= high + self.tolerance / 2:
                break
            seen = Outcomes.joined([seen, self.play(change, "Searching", range(len(seen), min(2 * len(seen), most)))])
        return Trial(change, seen)

    def confirm(self, trial: Trial) -> Trial:
        """Play it with dice that had no part in choosing it. One that is clearly off the target gets fewer fights."""
        low, high = trial.outcomes.wins.interval
        near = low - self.tolerance <= self.target <= high + self.tolerance
        fights = self.fights_for(CONFIRMATION if near else CONFIRMATION / 4, trial.change, trial.outcomes)
        return Trial(trial.change, self.play(trial.change, f"Confirming {'+'.join(trial.change.kinds)}", range(fights)))

    def fights_for(self, share: float, change: Change, seen: Outcomes) -> int:
        """Part of the forecast's fights, and fewer still if the change has made them slower."""
        fights = max(round(share * self.fights), min(self.fights, MIN_FIGHTS))
        return affordable(fights, work_of(change.matchup, seen), self.usual_work)

    def play(self, change: Change, stream: str, fights: range) -> Outcomes:
        outcomes = self.simulator.play(change.matchup, stream, fights)
        self.budget -= work_of(change.matchup, outcomes) * len(outcomes)
        return outcomes
