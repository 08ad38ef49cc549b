"""How `expert` chooses: three opinions of each likely move, pooled by how far each can be trusted.

The policy's is free, and lookahead's costs little. Simulations see a round or two ahead, but the dice blur them.
"""

from typing import Annotated, Any

from sparring.agents import lookahead
from sparring.agents.compiled import ScriptedAgent
from sparring.agents.lookahead import Lookahead, appraise, deal_dice, weigh, worth_of
from sparring.agents.network import CompiledWeights, Verdict, favourite, judge, list_options, promote_best, take_in
from sparring.envs.core.chance import advance, scramble, seed_dice
from sparring.envs.core.compiler import rule
from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS, Fight, copy_fight
from sparring.envs.core.memory import address_of, at, call, local
from sparring.envs.core.records import Block, Double, Record, Wide
from sparring.envs.core.ruleset import Ruleset

MAX_CANDIDATES = 4
UNLIKELY = 6.0
"""A move whose logit is so far below the best is not considered."""
THROWS = 16
FOLLOW_UPS = 3


class Candidate(Record):
    move: Wide
    logit: Double
    worth: Double
    gain: Double
    squares: Double
    score: Double


class Deliberation(Record):
    script: Wide
    simulations: Wide
    fork: Wide
    logit_worth: Double
    look_weight: Double
    doubt: Double
    horizon: Wide
    by_net: Wide
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    throws: Annotated[list[Wide], MAX_FIGHTERS]
    look: Lookahead


@rule
def _simulate(mind: Deliberation, fight: Fight, move: int, dice: int, prospect: float) -> float:
    copy_fight(mind.fork, fight)
    fork, verdict, throws = at(Fight, mind.fork), local(Verdict), mind.throws
    follow_ups, total = FOLLOW_UPS, 0.0
    for _ in range(mind.horizon):
        this_round = fork.round
        for index in range(fork.count):
            throws[index] = 0
        while not fork.over and fork.round == this_round:
            decider = fork.decider
            seed = dice + (throws[decider] * MAX_FIGHTERS + decider) * (MAX_ROUNDS + 1) + this_round
            seed_dice(fork, seed)
            unrolled = fork.random_state
            call(mind.look.play, address_of(fork), move, 0)
            throws[decider] += fork.random_state != unrolled
            follow_ups = follow_ups - 1 if fork.decider == fight.decider and fork.random_state == unrolled else -1
            if not fork.over:
                move = (
                    favourite(mind.look.network, fork)
                    if follow_ups >= 0 or mind.by_net
                    else call(mind.script, mind.fork, 0, scramble(seed))
                )
        appraise(mind.look, fork, fight.decider, verdict)
        total += worth_of(verdict, prospect)
    return total / mind.horizon


@rule
def deliberate(mind: Deliberation, fight: Fight, noise: int) -> int:
    network, candidates, verdict = mind.look.network, mind.candidates, local(Verdict)
    take_in(network, fight, fight.decider)
    judge(network, verdict)
    list_options(network, fight)
    listed = 0
    while listed < min(MAX_CANDIDATES, network.option_count):
        option, candidate = promote_best(network, listed), candidates[listed]
        if option.logit < network.options[0].logit - UNLIKELY:
            break
        candidate.move, candidate.logit, candidate.gain, candidate.squares = option.move, option.logit, 0.0, 0.0
        listed += 1
    if listed == 1:
        return candidates[0].move
    deal_dice(mind.look, noise if mind.simulations else 0)
    for index in range(listed):
        candidates[index].worth = weigh(mind.look, fight, candidates[index].move, verdict.result)
    trials = mind.simulations // listed
    for _ in range(trials):
        noise = scramble(advance(noise))
        par = _simulate(mind, fight, candidates[0].move, noise, verdict.result)
        for index in range(1, listed):
            gain = _simulate(mind, fight, candidates[index].move, noise, verdict.result) - par
            candidates[index].gain += gain
            candidates[index].squares += gain * gain
    best, top = candidates[0].move, 0.0
    for index in range(1, listed):
        each = candidates[index]
        score = (1 - mind.look_weight) * mind.logit_worth * (each.logit - candidates[0].logit) + mind.look_weight * (
            each.worth - candidates[0].worth
        )
        if trials > 1:
            error = (each.squares / trials - (each.gain / trials) ** 2) / trials + 0.005**2
            trust = mind.doubt**2 / (mind.doubt**2 + error)
            score += trust * (each.gain / trials - score)
        if score > top:
            best, top = each.move, score
    return best


TUNING = dict(logit_worth=0.004, look_weight=0.3, doubt=0.012, horizon=1, by_net=0)


def install(fields: Any, weights: CompiledWeights, ruleset: Ruleset, simulations: int) -> list[Any]:
    fork = Block(ruleset.record)
    fields["fork"], fields["simulations"] = fork.address, simulations
    for name, value in TUNING.items():
        fields[name] = value
    fields["script"] = ScriptedAgent("tactician").compiled(ruleset).pick
    return [fork, lookahead.install(fields["look"], weights, ruleset, THROWS)]
