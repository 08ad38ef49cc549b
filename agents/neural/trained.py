"""`trained`: the shipped network, called once a move, at some level and in some style."""

from functools import cache
from typing import Annotated, Any

from sparring.agents.compiled import script_or_random
from sparring.agents.neural.network import (
    Network,
    ValueOutput,
    encode,
    features_of,
    policy_head,
    promote_best,
    value_head,
)
from sparring.agents.neural.pretrained import PretrainedAgent
from sparring.agents.neural.styles import LEVELS, Subject, level_and_style, verbs_named
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.core.action_mask import among
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.chance import scramble
from sparring.envs.core.fight import MOVE_STRIDE, Fight
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, local, new
from sparring.envs.jit.records import Float64, Int64, Record, Ref

MAX_BIASES = 8
MAX_CONDITIONS = 4


class Condition(Record):
    subject: Int64
    feature: Int64
    least: Float64
    most: Float64


class PackedBias(Record):
    verbs: Annotated[list[Int64], 2]
    bonus: Float64
    condition_count: Int64
    conditions: Annotated[list[Condition], MAX_CONDITIONS]


class PackedStyle(Record):
    bias_count: Int64
    biases: Annotated[list[PackedBias], MAX_BIASES]


class StyledNetwork(Record):
    style: Ref[PackedStyle]
    network: Ref[Network]


class Mixture(Record):
    usual: Ref[Player]
    script: Ref[Player]
    epsilon: Float64


@rule
def _applies(bias: PackedBias, move: int, network: Network, fight: Fight, value: float) -> bool:
    if not among((bias.verbs[0], bias.verbs[1]), move // MOVE_STRIDE):
        return False
    for number in range(bias.condition_count):
        condition = bias.conditions[number]
        slot = slot_of(fight, fight.decider, move % MOVE_STRIDE) if condition.subject == Subject.TARGET else 0
        seen = features_of(network, slot)[condition.feature] + 0.0
        if not condition.least <= (value if condition.subject == Subject.VALUE else seen) <= condition.most:
            return False
    return True


@kernel
def pick(fight: Fight, styled: StyledNetwork, noise: int) -> int:
    style, network, expected = styled.style, styled.network, local(ValueOutput)
    encode(network, fight, fight.decider)
    policy_head(network, fight)
    if style.bias_count:
        value_head(network, expected)
    for number in range(style.bias_count):
        for index in range(network.move_count):
            if _applies(style.biases[number], network.moves[index].move, network, fight, expected.result):
                network.moves[index].logit += style.biases[number].bonus
    return promote_best(network, 0).move


@kernel
def pick_from_mixture(fight: Fight, mixture: Mixture, noise: int) -> int:
    return pick_move(mixture.script if scramble(noise + 1) / 2.0**63 < mixture.epsilon else mixture.usual, fight, noise)


def meaning_of(style: str | None, ruleset: Ruleset) -> Any:
    """What a ruleset has registered for a style. With nothing, the style plays as plain `trained` does."""
    return (load_part("styles", ruleset.name) or {}).get(style, ())


@cache
def _packed(name: str | None, ruleset: Ruleset) -> PackedStyle:
    style, biases = RecordBuffer(PackedStyle), meaning_of(name, ruleset)
    style.record.bias_count = len(biases)
    for packed, bias in zip(style.fields["biases"][: len(biases)], biases, strict=True):
        named = verbs_named(ruleset, bias.verbs)
        packed["verbs"], packed["bonus"], packed["condition_count"] = verb_set(*named), bias.bonus, len(bias.when)
        for number, when in enumerate(bias.when):
            feature = ruleset.fighter_feature_names.index(when.feature)
            packed["conditions"][number] = when.subject, feature, when.least, when.most
    return style.record


class TrainedAgent(PretrainedAgent):
    """`trained`, or `trained:easy`, `trained:cautious`, `trained:easy+cautious` and so on."""

    def __init__(self, name: str = "trained", seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.level, self.style = level_and_style(name)

    def compiled(self, ruleset: Ruleset) -> Player:
        styled = new(StyledNetwork, style=_packed(self.style, ruleset), network=self.weights(ruleset).network(ruleset))
        return self._at_level(player_of(pick, styled), ruleset)

    def _at_level(self, player: Player, ruleset: Ruleset) -> Player:
        if not (epsilon := LEVELS[self.level].epsilon):
            return player
        script = script_or_random(ruleset, "greedy")
        return player_of(pick_from_mixture, new(Mixture, usual=player, script=script, epsilon=epsilon))
