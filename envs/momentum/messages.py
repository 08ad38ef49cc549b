"""All that the engine says: its events, the terms of its sums, and why a move is not legal."""

from sparring.envs.core.vocabulary import Worded
from sparring.envs.momentum.state import Condition, Defence, Tag

DIE_SIDES = (2, 4, 6, 8, 10, 12)
TRAINING_SIDES = (0, 4, 6, 8, 10, 12)

# Indexed by `rolls.dice_label`. Training dice start at 2d4, so the column for 2d2 is never used.
DICE = "|".join(
    f"d{talent} + 2d{training}" if training else f"d{talent} untrained"
    for talent in DIE_SIDES
    for training in (0, *DIE_SIDES)
)
_TAG = "|".join(
    name.title().replace("_Actions", " (actions)").replace("_Reactions", " (reactions)") for name in Tag.__members__
)
_CONDITION_WORDS = {
    Condition.ACTIONS_BOUND: "Bound: no Attack, Cast or Flourish",
    Condition.REACTIONS_BOUND: "Bound: no paid reactions",
    Condition.FEINTED: "Inept on all defences this round",
    Condition.HINDERED: "hindered: the next Talent die shows 1",
    Condition.SHAKEN: "shaken: less Momentum next round",
}
_CONDITION = "|".join(_CONDITION_WORDS.get(each, name.title()) for name, each in Condition.__members__.items())
_CONDITION_NAME = "|".join(words.partition(":")[0] for words in _CONDITION.split("|"))
_DEFENCE = "|".join(name.title() if each else "do nothing" for name, each in Defence.__members__.items())


class Event(Worded):
    INITIATIVE = "{fighter} rolls {total} for Initiative on {dice:" + DICE + "}."
    SURPRISED = "{fighter} is surprised, and has no Momentum this round."
    ROUND = "Round {round}"
    SHORT_REFILL = "{fighter} refills only {momentum} Momentum."
    TURN = "{fighter}'s turn, with {momentum} Momentum."
    HOLD = "{fighter} keeps {momentum} Momentum in hand."
    VICTORY = "Victory for {side:side}."
    DRAW = "The fight is a draw."
    ARRIVAL = "{fighter} arrives, at [{x}, {y}]."

    ROLL = (
        "{fighter} rolls {dice:" + DICE + "}, modifier {modifier:+}, against TN {tn}: "
        "{successes:success/successes}, {successes:a Botch|a failure|a success|a Triumph}."
    )
    TALENT = (
        "{fighter}'s Talent die {talent:shows its top face, by Focus|is rolled twice, by Focus|shows 1|"
        "is rolled as usual: Focus and Interfere cancel}."
    )
    DISADVANTAGE = "{fighter} has Disadvantage: the worse of two rolls counts."
    HELPING_DIE = "A helper's d{sides} joins {fighter}'s roll."

    ATTACK = "{fighter} attacks {target} with the {weapon:item}."
    RIPOSTE = "{fighter} strikes back at {target} with the {weapon:item}."
    MISS = "{fighter} misses."
    AVOIDED = "{fighter} avoids the attack."
    DAMAGE = "{fighter} takes {amount} damage ({terms}), and has {body} Body left."
    SOAKED = "{fighter}'s armor soaks it all."
    HEALED = "{fighter} <regains {amount} Body, and >has {body} Body."
    OUT = "{fighter} is out of the fight."
    CONDITION = "{fighter} is {condition:" + _CONDITION + "}."
    ALREADY = "{fighter} is {condition:" + _CONDITION_NAME + "} already, and it does not stack."

    FOCUS = "{fighter} Focuses."
    TAG = "{fighter} prepares {tag:" + _TAG + "}."
    TAG_SPENT = "{fighter} adds {tag:" + _TAG + "}."
    TAG_LOST = "{fighter}'s {tag:" + _TAG + "} does not fit this attack, and is lost."
    DISARMED = "{fighter} drops the {weapon:item}."
    DISTRACTED = "{fighter} is Distracted, and loses all that was prepared."
    SHOVED = "{fighter} is Shoved to [{x}, {y}]."
    STUNNED = "{fighter} is Stunned.< That takes {now} Momentum now.>< The next refill is {later} lower.>"
    RESIST = "{fighter} tries to resist the poison."
    POISON_ENDS = "{fighter} shakes off the poison."

    DECLINED = "{fighter} does not {reaction:defend|Interfere|Assist|Mitigate}."
    INTERFERE = "{fighter} tries to Interfere with {target}."
    ASSIST = "{fighter} tries to Assist {target}."
    DEFEND = "{fighter} tries to {defence:" + _DEFENCE + "}."
    MITIGATE = "{fighter} tries to Mitigate."
    STEP = "{fighter} steps to [{x}, {y}]."
    GEAR_DAMAGED = "{fighter}'s {gear:shield|weapon|armor} is damaged."
    STOPPED = "{fighter} is stopped short<, and loses {momentum} Momentum>."
    REGAINED = "{fighter} regains 1 Momentum."

    BUILD = "{fighter} works on {spell:item}: {progress} of {cost} Momentum."
    CAST = "{fighter} casts {spell:item} on {target}, and has {spirit} Spirit left."
    FIZZLE = "{fighter}'s spell fails."
    WARDED = "{fighter} is warded until round {round} ends<, with {armor_rating:+} Armor Rating><, with {soak:+} Soak>."
    WARD_ENDS = "{fighter}'s ward ends."
    GRANTED_FOCUS = "{fighter} is Focused."
    PUSHED = "{fighter} is pushed to [{x}, {y}]."
    CARRIED = "The spell carries {fighter} to [{x}, {y}]."
    FLOURISH = "{fighter} Flourishes."
    RETREAT = "{fighter} retreats from the fight."
    STEADFAST = "{fighter} is steadfast, and does not retreat."

    MOVE = "{fighter} moves to [{x}, {y}]."
    LEAVE = "{fighter} leaves the fight, alive."
    WIELD = "{fighter} takes up the {weapon:item}."
    STAND = "{fighter} stands up."
    FREED = "{fighter} gets free of {hold:Bind|Entangle}."
    DRINK = "{fighter} drinks a potion."
    COAT = "{fighter} coats the {weapon:item} with poison."
    DOOR = "{fighter} {way:shuts|opens} the {object:item}."
    GOAL = "{fighter} works the {object:item}: {progress} of {uses}."


class Term(Worded):
    STRIKE = "Strike"
    STRENGTH = "Strength"
    SOAK = "Soak"
    TRIUMPH = "Triumph"
    DAMAGED = "damaged weapon"
    MITIGATED = "mitigated"
    MINIMUM = "to the minimum"
    SPELL = "spell"
    POISON = "poison"


class Why(Worded):
    NO_SUCH_THING = "{fighter} has no such thing."
    BOUND = "{fighter} is Bound, and must get free first."
    ROOTED = "{fighter} is Prone or Entangled."
    ENTANGLED = "{fighter} is Entangled."
    NOT_AN_ENEMY = "{target} is not an enemy in the fight."
    NOT_AN_ALLY = "{target} is not an ally in the fight."
    NOT_ANOTHER = "{target} is not another fighter in the fight."
    OUT_OF_REACH = "{target} is out of reach, or behind a wall."
    ENEMY_BESIDE = "that weapon cannot be used beside an enemy."
    NO_ATTACKS_LEFT = "{fighter} has made all the Attacks that a turn allows."
    EMPTY_HANDED = "with no weapon in hand, a plain `attack` is the fist."
    NO_SHIELD = "{fighter} has no shield."
    FLOURISHED = "{fighter} has no Flourish left this round."
    NO_AUDIENCE = "no enemy is near enough to see it."
    FOCUSED = "{fighter} is already Focused."

    TOO_MANY_TAGS = "{fighter} has prepared all the tags that can wait."
    TAG_PREPARED = "{fighter} has already prepared that tag."
    WRONG_WEAPON = "nothing that {fighter} holds allows that tag."
    NO_POISON_READY = "Poison needs the skill, and a coated blade in hand."
    WRONG_SIZE = "no enemy is of a size for that tag."

    NO_SPIRIT = "{fighter} has too little Spirit."
    SPELL_UNFINISHED = "the spell needs more Momentum first: use `cast+build`."
    SPELL_READY = "the next Momentum finishes the spell: cast it on a target."

    NOT_AFFLICTED = "{fighter} does not have that condition."
    NO_POTION = "{fighter} has no potion."
    UNHURT = "{fighter} is unhurt."
    NO_DOSE = "{fighter} has no dose of poison."
    NO_BLADE = "{fighter} holds no clean edged or piercing weapon."
    IN_HAND = "it is already in hand."
    NOT_AT_HAND = "it is more than a square away."
    DOORWAY_FULL = "somebody stands in the doorway."
    NOT_OUR_GOAL = "that goal is the other side's."

    NO_MOVES_LEFT = "{fighter} has made all the Moves that a turn allows."
    HEMMED_IN = "{fighter} has no free square to step to."
    NO_BETTER_SQUARE = "no square that {fighter} can reach is better for that."
    NOTHING_DROPPED = "{fighter} has dropped no weapon."
    NOT_ON_AN_EXIT = "{fighter} is not on an exit."
    ENEMY_AT_EXIT = "an enemy stands beside {fighter}."
    TOO_LITTLE_MOMENTUM = "{fighter} has too little Momentum."

    SHIELD_DAMAGED = "{fighter}'s shield is damaged."
    CANNOT_PARRY = "Parry needs an undamaged one-handed weapon in hand."
    NOT_MELEE = "only a melee attack can be Parried."
