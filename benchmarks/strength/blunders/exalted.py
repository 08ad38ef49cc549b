"""Exalted's blunders and tactics."""

from itertools import takewhile

from benchmarks.strength.blunders.steps import Detector, Step, idles, pacing
from sparring.agents.advice.forecast import Forecast
from sparring.agents.rulesets.exalted.reasons.attack_forecast import AttackForecast, Blow
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import Duration, Kind, Option
from sparring.envs.exalted.verbs import ATTACKS, CHARM_OF, GAMBITS, KIND_OF, OPTION_OF, Verb

ROLLED_ACTIONS = ("hide", "take_cover", "rush", "disengage", "rise", "task", "withdraw")
NOT_ACTIONS = {"end_turn", "move", "flurry", "charm", "release"}
ATTACK_STEMS = {verb.id.partition("+")[0] for verb in Verb if among(ATTACKS, verb)}
STANDOFF_ROUNDS = 4
TACTICS = {
    "tags": {verb.id: Option(OPTION_OF[verb]).name.lower() for verb in Verb if OPTION_OF[verb]},
    "gambits": {verb.id: verb.id.partition("+")[0] for verb in Verb if among(GAMBITS, verb)},
}


def _odds(step: Step, verb: int | None = None) -> Forecast:
    """The step's attack, or another on the same target, with nothing spent on either side."""
    position, (played, target) = step.position, divmod(step.code, MOVE_STRIDE)
    verb = played if verb is None else verb
    blow = Blow(position.decider, target, Kind(KIND_OF[verb]))
    return AttackForecast(position, move_of(verb, target), blow, harm=False).odds


def rolls_no_dice(step: Step) -> bool | None:
    rolls = [roll for roll in step.own("roll") if roll in step.events] if step.stem in ROLLED_ACTIONS else []
    return rolls[0].values["dice"] == 0 if rolls else None


def cannot_hit(step: Step) -> bool | None:
    if step.stem not in ATTACK_STEMS or step.own("charm", "excellency", "willpower"):
        return None
    odds = _odds(step)
    return not (odds.when(Event.HIT) | odds.when(Event.GUARD_BEATEN)).any()


def cannot_pass_hardness(step: Step) -> bool | None:
    if step.stem != "decisive":
        return None
    odds = _odds(step)
    stopped = odds.when(Event.HARDNESS).any() and not odds.when(Event.DECISIVE_DAMAGE).any()
    return bool(stopped) and not step.own("charm", "decisive_damage")


def charm_without_attack(step: Step) -> bool | None:
    """Of the Charms that are used on a turn, last an instant, and aid an attack."""
    if step.stem != "charm" or step.decision.kind != "turn":
        return None
    position = step.position
    charm = position.fighters[position.decider]["charms"][CHARM_OF[step.code // MOVE_STRIDE]]
    if charm["duration"] != Duration.INSTANT or not charm["aids_attack"]:
        return None
    return not step.own("attack", "savage")


def tag_without_effect(step: Step) -> bool | None:
    """Chopping or Piercing that changes neither the damage dice nor what Hardness stops."""
    plain, _, tag = step.move.verb.partition("+")
    if plain not in ("withering", "decisive") or tag not in ("chopping", "piercing"):
        return None
    tagged, untagged = _odds(step), _odds(step, Verb[plain.upper()])
    if plain == "decisive":
        return bool(tagged.when(Event.HARDNESS).any() >= untagged.when(Event.HARDNESS).any())
    dice = [odds.amount(Event.WITHERING_DAMAGE).max() for odds in (tagged, untagged)]
    return bool(dice[0] <= dice[1])


def flurry_of_one(step: Step) -> bool | None:
    if step.stem != "flurry" or any(event.kind == "victory" for event in step.until("turn")):
        return None
    rest = takewhile(lambda later: not later.opens_turn, step.later_choices())
    return sum(later.stem not in NOT_ACTIONS for later in rest) < 2


def rushes_an_ally(step: Step) -> bool | None:
    if step.stem != "rush" or not (target := step.move.target):
        return None
    return step.before.fighter(target).side == step.decision.side


def crashes_itself(step: Step) -> bool | None:
    """By a cost that is certain. A miss that crashes the attacker is a gamble lost, and is not counted."""
    certain = takewhile(lambda event: event.kind not in ("attack_roll", "gift_lost", "turn"), step.events)
    own = {event.kind for event in certain if event.fighter == step.fighter}
    return "self_crash" in own if "payment" in own else None


def forgoes_attack(step: Step) -> bool | None:
    """The turn ends with its action unused, though an attack is legal."""
    if step.stem in NOT_ACTIONS - {"end_turn"} or step.decision.kind != "turn":
        return None
    armed = any(move.verb.partition("+")[0] in ATTACK_STEMS for move in step.before.moves())
    return step.stem == "end_turn" if armed else None


def delays_for_nothing(step: Step) -> bool | None:
    """The turn for which Initiative was paid comes, and ends with its action unused."""
    return bool(step.own("idle", until=("round",))) if step.stem == "delay" else None


def leaves_the_ward(step: Step) -> bool | None:
    """Defend Other protects only at close range."""
    if step.stem != "defend_other":
        return None
    then = next(step.later_choices(), None)
    return then is not None and then.stem == "move" and not then.opens_turn


def stands_off(step: Step) -> bool | None:
    """Rounds begin, and pass with no attack and no work. A longer standoff is counted once, as it nears its end."""
    if not any(event.kind == "round" for event in step.events):
        return None
    kinds = [event.kind for event in step.until("attack", "task")]
    return kinds.count("round") == STANDOFF_ROUNDS + 1


def abandons_aim(step: Step) -> bool | None:
    """The next turn neither attacks the target nor Aims at them again, though the Aim is still good."""
    if step.stem != "aim" or not (target := step.move.target):
        return None
    then = next((later for later in step.later_choices() if later.opens_turn and later.stem != "delay"), None)
    if not then or then.before.fighter(step.fighter).aiming_at != target or then.before.fighter(target).out:
        return None
    return all(event.target != target for event in then.own("attack", "aim"))


DETECTORS: dict[str, Detector] = {
    "an action rolled with no dice": rolls_no_dice,
    "an attack that cannot hit": cannot_hit,
    "a decisive attack that Hardness must stop": cannot_pass_hardness,
    "a Charm for an attack, and no attack": charm_without_attack,
    "a tag that cannot matter": tag_without_effect,
    "a flurry of fewer than two actions": flurry_of_one,
    "a Rush at an ally": rushes_an_ally,
    "a cost that crashes the payer": crashes_itself,
    "a Move there and back": pacing({*ATTACK_STEMS, "task"}),
    "a turn with nothing done": idles,
    "a turn ended in place of an attack": forgoes_attack,
    "an Aim abandoned": abandons_aim,
    "a Delay, and then no action": delays_for_nothing,
    "a Defend Other, and then a Move away": leaves_the_ward,
    f"a standoff of {STANDOFF_ROUNDS} rounds": stands_off,
}
