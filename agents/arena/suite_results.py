"""What a suite says of each agent: a rating against the ladder, and what it loses in the solvable duels."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

from sparring.agents.arena.arena import Arena
from sparring.agents.arena.matches import checked_workers
from sparring.agents.arena.ratings import Meeting, rate
from sparring.agents.arena.results import Fault, Score, Standings, SuiteResult, SuiteRow, rating_of, standings_of
from sparring.agents.arena.suites import Suite
from sparring.agents.arena.tally import Tally
from sparring.agents.registry import agent
from sparring.agents.solver.exploitability import searches
from sparring.agents.solver.solution import solve
from sparring.agents.user_agent import AgentFault
from sparring.envs.encounters.encounter import Encounter


def suite_standings(suite: Suite, arena: Arena, sources: Sequence[str], workers: int | None) -> Standings:
    """An agent that was at fault in a match gets no row, since the fights that it finished are not the suite."""
    standings = standings_of(arena)
    faulty = {fault.agent for fault in standings.faults}
    sound = {number: source for number, source in enumerate(sources) if arena.agents[number] not in faulty}
    with ThreadPoolExecutor(1 if arena.has_users else checked_workers(workers)) as executor:
        by_duel = list(executor.map(lambda duel: _losses(duel, sound, arena), suite.duels))
    standings.faults += [loss for losses in by_duel for loss in losses.values() if isinstance(loss, Fault)]

    meetings, rows = _meetings(arena), []
    for number in sound:
        # Each is rated with the ladder alone, so that its rating does not depend on who else takes part.
        counted = [meeting for meeting in meetings if meeting.first == number or meeting.first < len(suite.ladder)]
        points = [loss for losses in by_duel if isinstance(loss := losses.get(number), float)]
        loss = fmean(points) if points and len(points) == len(by_duel) else None
        rating = rating_of(arena.agents[number], rate(counted)[number])
        rows.append(SuiteRow(**dict(rating), scores=_scores(number, counted, arena.agents), loss=loss))
    rows.sort(key=lambda row: -row.rating)
    standings.ratings = [rating_of(row.agent, (row.rating, *row.interval)) for row in rows]
    fights = 2 * meetings[0].tally.pairs
    standings.suite = SuiteResult(
        name=suite.name, ladder=list(suite.ladder), fights=fights, duels=len(by_duel), rows=rows
    )
    return standings


def _meetings(arena: Arena) -> list[Meeting]:
    """One for each two agents, over all the suite's fights."""
    tallies: dict[tuple[int, int], Tally] = defaultdict(Tally)
    for key, pairing in arena.pairings.items():
        if not pairing.error:
            tallies[key.first, key.second] += pairing.tally
    return [Meeting(*agents, tally) for agents, tally in tallies.items()]


def _scores(number: int, meetings: Sequence[Meeting], labels: Sequence[str]) -> dict[str, Score]:
    scores = {}
    for first, second, tally in meetings:
        score, (low, high) = tally.overall
        if first == number:
            scores[labels[second]] = Score(score=score, interval=(low, high))
        elif second == number:
            scores[labels[first]] = Score(score=1 - score, interval=(1 - high, 1 - low))
    return scores


def _losses(duel: Encounter, sources: dict[int, str], arena: Arena) -> dict[int, float | Fault]:
    """An agent that searches is too slow to be asked in every state."""
    solution, losses = solve(duel), dict[int, float | Fault]()
    for number, source in sources.items():
        if not searches(player := agent(source, arena.seed)):
            try:
                losses[number] = float(solution.loss(player, arena.seed).points)
            except AgentFault as fault:
                losses[number] = Fault(
                    agent=arena.agents[number],
                    opponent="a best response",
                    encounter=duel.origin,
                    ban=None,
                    problem=fault.problem,
                    state=fault.state,
                )
    return losses
