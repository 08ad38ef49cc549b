"""Momentum's blunders and tactics."""

from benchmarks.strength.blunders.steps import Detector, Step, idles, pacing
from sparring.agents.rulesets.momentum.reasons.queries import follow, succeeded
from sparring.envs.battle.narration import Event
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.momentum.rules.tags import TAG_RULES
from sparring.envs.momentum.state import Tag
from sparring.envs.momentum.verbs import TAGS, Verb

REACTIONS = ("block", "dodge", "parry", "assist", "interfere", "mitigate")
WEAKENED = {tag: [Verb[defence.name] for defence in rule.hinders] for tag, rule in TAG_RULES.items() if rule.hinders}
WEAKENED |= {Tag.PIERCE: [Verb.MITIGATE]}
"""The tags that do nothing but weaken some of the target's reactions to one attack."""
TACTICS = {
    "tags": {verb.id: verb.id.split("+")[1] for verb in Verb if among(TAGS, verb)},
    "reactions": {name: name for name in REACTIONS},
}


def _cannot_succeed(step: Step) -> bool:
    position = step.position
    return not succeeded(follow(position, step.code), position.decider).any()


def hopeless_action(step: Step) -> bool | None:
    rolled = step.stem in ("attack", "flourish") or (step.stem == "cast" and step.move.target)
    return _cannot_succeed(step) if rolled else None


def hopeless_reaction(step: Step) -> bool | None:
    """A defence that an ally goes on to Assist has another die, and is not counted."""
    if step.stem not in REACTIONS:
        return None
    assisted = step.stem != "assist" and any(event.kind == "assist" for event in step.until("roll"))
    return not assisted and _cannot_succeed(step)


def loses_tag(step: Step) -> bool | None:
    """Of the attacks made with a tag prepared."""
    if step.stem != "attack" or not step.before.fighter(step.fighter).tags:
        return None
    return any(event.kind == "tag_lost" for event in step.events)


def hinders_nothing(step: Step) -> bool | None:
    """Even without the tag, the target would be offered none of the reactions that it weakens."""
    if step.stem != "attack":
        return None
    position, target = step.position, step.code % MOVE_STRIDE
    tags = [tag for tag in Tag(int(position.fighters[position.decider]["tags"])) if tag in WEAKENED]
    if not tags:
        return None
    plain = position.fork()
    plain.fighters[position.decider]["tags"] = 0
    odds = follow(plain, step.code)
    return not all(any(odds.was_offered(target, verb) for verb in WEAKENED[tag]) for tag in tags)


def forgoes_attack(step: Step) -> bool | None:
    """The turn ends though an attack is legal, and no enemy has a turn before the Momentum refills."""
    if step.stem != "end_turn" or not any(move.verb.startswith("attack") for move in step.before.moves()):
        return None
    turns = (str(event.fighter) for event in step.until("round") if event.kind == "turn")
    return all(step.before.fighter(fighter).side == step.decision.side for fighter in turns)


def _fate(step: Step, *uses: str) -> tuple[Event | None, bool]:
    """What next uses or undoes a preparation; and whether nothing does, though the fighter has two more turns."""
    later = [event for event in step.own("turn", "distracted", *uses, until=()) if event is not step.events[0]]
    use = next((event for event in later if event.kind != "turn"), None)
    return use, use is None and len(later) >= 2


def abandons_preparation(step: Step) -> bool | None:
    uses = {"tag": ["attack"], "focus": ["attack", "flourish", "cast"]}.get(step.stem)
    return _fate(step, *uses)[1] if uses else None


def abandons_spell(step: Step) -> bool | None:
    """Turning to another spell loses the progress, and so counts too."""
    if not step.move.verb.startswith("cast+build"):
        return None
    spell, (use, never) = step.events[0].values["spell"], _fate(step, "build", "cast")
    return never or (use is not None and use.values.get("spell", spell) != spell)


def swaps_weapons(step: Step) -> bool | None:
    if not step.move.verb.startswith("use+wield"):
        return None
    use, _ = _fate(step, "attack", "wield")
    return use is not None and use.kind == "wield"


def shakes_nobody(step: Step) -> bool | None:
    """Every enemy is shaken already, though a Triumph might still make one retreat."""
    if step.stem != "flourish":
        return None
    enemies = (each for each in step.before.fighters() if each.side != step.decision.side and not each.out)
    return all("shaken" in each.conditions for each in enemies)


DETECTORS: dict[str, Detector] = {
    "an attack, spell or Flourish that cannot succeed": hopeless_action,
    "a reaction that cannot succeed": hopeless_reaction,
    "a tag that the attack loses": loses_tag,
    "a tag that cannot matter": hinders_nothing,
    "a Move there and back": pacing({"attack", "cast", "flourish", "use"}),
    "a turn with nothing done": idles,
    "an attack forgone, with no enemy to react to": forgoes_attack,
    "a tag or Focus abandoned": abandons_preparation,
    "a spell abandoned": abandons_spell,
    "a weapon taken up, and put away unused": swaps_weapons,
    "a Flourish at enemies who are all shaken": shakes_nobody,
}
