"""`trained`: the shipped network, called once a move, at some level or in some style."""

from functools import cache
from typing import Annotated

from sparring.agents.advice.advice import Adviser
from sparring.agents.compiled import ScriptedAgent
from sparring.agents.neural.layers import cell
from sparring.agents.neural.network import (
    Network,
    Option,
    Verdict,
    features_at,
    judge,
    list_options,
    promote_best,
    take_in,
)
from sparring.agents.neural.styles import TEMPERAMENTS, Whose
from sparring.envs.battle.agent import Player
from sparring.envs.core.action_mask import among
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.chance import scramble
from sparring.envs.core.errors import SparringError, suggest
from sparring.envs.core.fight import MOVE_STRIDE, Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, at, call, local
from sparring.envs.jit.records import Float64, Int64, Record

MAX_LEANINGS = 8
MAX_CONDITIONS = 4


class Condition(Record):
    whose: Int64
    feature: Int64
    least: Float64
    most: Float64


class Bias(Record):
    verbs: Annotated[list[Int64], 2]
    bonus: Float64
    condition_count: Int64
    conditions: Annotated[list[Condition], MAX_CONDITIONS]


class Temper(Record):
    instinct: Int64
    lapses: Float64
    bias_count: Int64
    biases: Annotated[list[Bias], MAX_LEANINGS]


class Mind(Record):
    temper: Int64
    network: Network


@rule
def _applies(bias: Bias, option: Option, network: Network, fight: Fight, prospect: float) -> bool:
    if not among((bias.verbs[0], bias.verbs[1]), option.move // MOVE_STRIDE):
        return False
    for number in range(bias.condition_count):
        condition = bias.conditions[number]
        slot = slot_of(fight, fight.decider, option.move % MOVE_STRIDE) if condition.whose == Whose.TARGETS else 0
        seen = cell(features_at(network, slot), condition.feature).value + 0.0
        if not condition.least <= (prospect if condition.whose == Whose.PROSPECT else seen) <= condition.most:
            return False
    return True


@kernel
def pick(address: int, context: int, noise: int) -> int:
    fight, mind = at(Fight, address), at(Mind, context)
    temper, network, verdict = at(Temper, mind.temper), mind.network, local(Verdict)
    if scramble(noise + 1) / 2.0**63 < temper.lapses:
        return call(temper.instinct, address, 0, noise)
    take_in(network, fight, fight.decider)
    list_options(network, fight)
    if temper.bias_count:
        judge(network, verdict)
    for number in range(temper.bias_count):
        for index in range(network.option_count):
            if _applies(temper.biases[number], network.options[index], network, fight, verdict.result):
                network.options[index].logit += temper.biases[number].bonus
    return promote_best(network, 0).move


@cache
def _temper(name: str, ruleset: Ruleset) -> RecordBuffer:
    temperament, temper = TEMPERAMENTS[name], RecordBuffer(Temper)
    if temperament.lapses:
        temper.fields["instinct"] = ScriptedAgent("greedy").compiled(ruleset).pick
        temper.fields["lapses"] = temperament.lapses
    leanings = temperament.leanings.get(ruleset.name, ())
    temper.fields["bias_count"] = len(leanings)
    for bias, leaning in zip(temper.fields["biases"], leanings, strict=False):
        named = (verb for verb in ruleset.verbs if {verb.id, *verb.id.split("+")} & {*leaning.verbs})
        bias["verbs"], bias["bonus"], bias["condition_count"] = verb_set(*named), leaning.bonus, len(leaning.when)
        for number, when in enumerate(leaning.when):
            feature = ruleset.fighter_feature_names.index(when.feature)
            bias["conditions"][number] = when.whose, feature, when.least, when.most
    return temper


class TrainedAgent(Adviser):
    """`trained`, or `trained:easy`, `trained:cautious` and so on."""

    def __init__(self, name: str = "trained", seed: int | None = None) -> None:
        super().__init__(name, seed)
        _, has_option, option = name.partition(":")
        self.temperament = option if has_option else "hard"
        if self.temperament not in TEMPERAMENTS:
            raise SparringError(f"{name!r}: there is no level or style {option!r}. {suggest(option, TEMPERAMENTS)}")

    def compiled(self, ruleset: Ruleset) -> Player:
        mind, temper = RecordBuffer(Mind), _temper(self.temperament, ruleset)
        mind.fields["temper"] = temper.address
        memory = self.weights(ruleset).install(mind.fields["network"], ruleset)
        return Player(pick.address, mind.address, (mind, temper, memory))
