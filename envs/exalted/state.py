"""The records of an Exalted fight."""

from enum import IntEnum, IntFlag, auto
from typing import Annotated

from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS, Fight
from sparring.envs.exalted.effects import Trigger
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.records import FighterIndex, FighterSet, Int8, Int32, Int64, Point, Record, saved

MAX_WEAPONS = 6
MAX_CHARMS = 16
MAX_PERMANENT_CHARMS = 16
MAX_CLAUSES = 112
"""The effects of all a fighter's Charms."""
MAX_DEED_CLAUSES = 4
MAX_GAMBITS = 4
MAX_TASKS = 4
MAX_HEALTH = 64
MAX_ZONES = 60
MAX_INITIATIVE = 999
MAX_COUNTER = 999
MAX_SIZE = 5
MAX_RATING = 50
MAX_STEPS = 20
MAX_BLOWS = 10
MAX_EXTRA_ATTACKS = 9
MAX_DURATION = 99
MAX_STUNT = 3
MAX_DIFFICULTY = 10
MAX_SHIFTS = 3

UNROLLED = -9999
NO_PARRY = -99
NO_CAP = 999
UNDECIDED = -1


class Band(IntEnum):
    """Each value is a distance in zones."""

    CLOSE = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    EXTREME = 4


class Tag(IntFlag):
    ARCHERY = auto()
    BALANCED = auto()
    BASHING = auto()
    CHOPPING = auto()
    CROSSBOW = auto()
    DISARMING = auto()
    FLAME = auto()
    FLEXIBLE = auto()
    GRAPPLING = auto()
    IMPROVISED = auto()
    LETHAL = auto()
    NATURAL = auto()
    PAIRED = auto()
    PIERCING = auto()
    POWERFUL = auto()
    REACHING = auto()
    SHIELD = auto()
    SLOW = auto()
    SMASHING = auto()
    THROWN = auto()
    TWO_HANDED = auto()


class Place(IntEnum):
    HELD = 0
    STOWED = 1
    DROPPED = 2


class Status(IntEnum):
    FIGHTING = 0
    UNCONSCIOUS = 1
    DYING = 2
    ESCAPED = 3
    ROUTED = 4


class Cover(IntEnum):
    """From the least up. Each value is the Defense that it adds."""

    NONE = 0
    LIGHT = 1
    HEAVY = 2
    FULL = 3


class Mount(IntEnum):
    NONE = 0
    RIDDEN = 1
    FLED = 2
    DEAD = 3


class Drill(IntEnum):
    """Each value is the Defense that it adds."""

    POOR = 0
    AVERAGE = 1
    ELITE = 2


class CharmType(IntEnum):
    SIMPLE = 0
    SUPPLEMENTAL = 1
    REFLEXIVE = 2
    PERMANENT = 3


class Once(IntEnum):
    NO_LIMIT = 0
    ROUND = 1
    SCENE = 2


class Harm(IntEnum):
    """What a poison takes from a fighter in Crash."""

    INITIATIVE = 0
    BASHING = 1
    LETHAL = 2


class Duration(IntEnum):
    """From the shortest up."""

    INSTANT = 0
    TURN = 1
    SCENE = 2


class Kind(IntEnum):
    """What an attack is. All after DECISIVE are gambits."""

    WITHERING = 0
    DECISIVE = 1
    DISARM = 2
    UNHORSE = 3
    KILL_MOUNT = 4
    DISTRACT = 5
    GRAPPLE = 6
    GAMBIT_1 = 7  # X62: the encounter's own.
    GAMBIT_2 = 8
    GAMBIT_3 = 9
    GAMBIT_4 = 10


class Option(IntEnum):
    """The tag chosen with an attack."""

    NONE = 0
    CHOPPING = 1
    PIERCING = 2
    SMASHING = 3


class Action(IntEnum):
    """The combat actions that a flurry tells apart."""

    NONE = 0
    ATTACK = 1
    DEFEND_OTHER = 2
    DRAW = 3
    FULL_DEFENSE = 4
    TASK = 5
    SOCIAL = 6
    RUSH = 7
    DISENGAGE = 8
    RISE = 9
    WITHDRAW = 10
    TAKE_COVER = 11
    WHOLE = 12  # One that is never flurried.


class Stage(IntEnum):
    """Where the engine stands. From WEAPON on, these are the steps of an attack, in order."""

    BETWEEN_TURNS = 0
    TURN_START = 1
    DELAYED = 2
    TURN = 3
    DRAW = 4
    FOLLOW_UP = 5
    COUNTER = 6
    WEAPON = 7
    BENEFIT = 8
    BOOST = 9
    CLASH = 10
    DEFEND = 11
    GUARD = 12
    LATE = 13
    KNOCK = 14
    AFTER = 15


class Poison(Record):
    damage: Int8 = saved("The Initiative that it takes as each turn starts.", most=MAX_RATING)
    duration: Int8 = saved("The turns on which it has yet to.", most=MAX_DURATION)
    penalty: Int8 = saved("The dice that it takes off all pools.", most=MAX_RATING)
    in_crash: Harm = saved("What its damage is, to a fighter in Crash.")


class Weapon(Record):
    pool: int  # Withering; for a ranged weapon, at short range.
    decisive_pool: int
    damage: int
    overwhelming: Int8
    close_damage: Int8
    parry: Int8
    parry_cap: int
    dice_cap: int
    range: Int8
    hands: Int8
    quick_draw: Int8
    twin: Int8  # The number of an identical weapon, or UNDECIDED.
    ability: Int8  # Counting from `Condition.ARCHERY`.
    tags: Tag
    poison: Poison

    place: Place = saved("Where the weapon is. By default, the first that fit in two hands are held.", always=True)
    at: Point = saved("The zone in which a dropped weapon lies.")
    unloaded: bool = saved("A Slow weapon has been shot, and not yet readied.")


class Clause(Record):
    """One effect of a Charm. Its amount is `plus`, and so many `times` a variable."""

    when: Int32  # Conditions.
    plus: int
    times: Int8
    variable: Int8
    most: Int8  # 0 for no limit. Below 0, this and the next name a Variable.
    least: Int8  # The damage that its trigger needs.
    effect: Int8
    upon: Int8  # Its triggers, if it happens at once.


class Charm(Record):
    when: Int32
    tags: Tag  # The weapon needs one of these, if there are any.
    poison: Poison
    type: Int8
    duration: Int8
    once: Int8
    upon: Int8  # The triggers upon which it is used, in place of the usual moments.
    motes: Int8
    willpower: Int8
    initiative: Int8
    health: Int8
    step_motes: Int8
    step_initiative: Int8
    most_steps: Int8
    first_clause: Int8
    last_clause: Int8  # One past its last.
    aids_attack: bool
    names_a_defense: bool  # Its conditions name Parry or Evasion.

    active: bool = saved("The Charm is in effect.")
    used: bool = saved("The Charm has been used on this turn.")
    spent: bool = saved("The Charm has had its one use of the round or the scene.")
    granted: bool = saved("The Charm has granted an attack, and is not set off again until none is owed.")
    bought: Int8 = saved("The steps that were bought of it.", most=MAX_STEPS)


class Fighter(Record):
    index: Int8

    initiative: int = saved(
        "If left out, Join Battle is rolled.", least=-MAX_INITIATIVE, most=MAX_INITIATIVE, default=UNROLLED
    )
    damage: int = saved("Health levels lost; for a group, Magnitude lost at this Size.", most=99, always=True)
    status: Status = saved("Whether the fighter is still in the fight, and if not, why.")
    at: Point = saved("The fighter's zone.", always=True)
    acted: bool = saved("The fighter has had a turn in this round.")
    delaying: bool = saved("The fighter has Delayed, and not yet acted.")
    onslaught: int = saved("Attacks received since the last turn.", most=MAX_COUNTER)
    defense_penalty: int = saved("Other Defense lost until the next turn.", most=MAX_COUNTER)
    full_defense: bool = saved("The fighter is in Full Defense.")
    crash_turns: Int8 = saved("Turns begun in Crash, running.", most=3)
    crash_immunity: Int8 = saved("Ends of rounds to pass before crashing this fighter earns a bonus.", most=2)
    crashed_by: FighterIndex = saved("The enemy who caused the present Crash.")
    last_attacker: FighterIndex = saved("The enemy who last attacked this fighter.")
    shifting_on: FighterIndex = saved("A Shift has earned a new turn against this enemy.")
    aiming_at: FighterIndex = saved("The target of an Aim.")
    aims: Int8 = saved("Turns running spent aiming at that target.", most=2)
    guarding: FighterIndex = saved("The ally protected by Defend Other.")
    gift: Int8 = saved("Initiative received from a Distract, and not yet earned.", most=6)
    gift_target: FighterIndex = saved("The enemy on whom that gift must be spent.")
    holding: FighterIndex = saved("The victim of this fighter's grapple.")
    control: int = saved("Rounds of control left in that grapple.", most=MAX_COUNTER)
    restrained: bool = saved("The fighter is held, and loses the next turn.")
    prone: bool = saved("The fighter is prone.")
    cover: Cover = saved("The cover that the fighter has taken.")
    hidden: bool = saved("No enemy has noticed the fighter.")
    mount: Mount = saved("What has become of the mount. Giving `mount_speed` makes it `ridden`.")
    rushing: FighterIndex = saved("The enemy whose next move this fighter will follow.")
    evading: FighterSet = saved("The enemies from whose next approach this fighter will retreat.")
    wading: bool = saved("The first of two moves into difficult terrain is made.")
    withdrawal: Int8 = saved("Successes gathered toward Withdrawing.", most=9)
    size: Int8 = saved("A battle group's Size now. By default, its full Size.", most=MAX_SIZE)
    motes: int = saved("Motes in hand. By default, all that are not committed.", always=True)
    willpower_points: Int8 = saved("Willpower that the fighter may spend.", most=10)
    bought_dice: int = saved("Excellency dice bought for the pending attack.", most=MAX_RATING)
    bought_defense: int = saved("Defense bought by Excellency against the pending attack.", most=MAX_RATING)
    willed_success: bool = saved("Willpower has bought a success on the pending attack.")
    willed_defense: bool = saved("Willpower has bought Defense against the pending attack.")
    stunted: Int8 = saved("The level of a stunt on the fighter's next roll or Defense.", most=MAX_STUNT)
    roll_modifier: Int8 = saved("Dice that a ruling adds to the next attack or action.", least=-20, most=20)
    poison: Poison = saved("The poison from which the fighter suffers.")
    turn_penalty: Int8 = saved("Dice off all pools, until the fighter's next turn ends.", most=MAX_RATING)
    penalty_kept: bool = saved("That penalty came in the present turn, and outlasts it.")
    scene_penalty: Int8 = saved("Dice off all pools, for the scene.", most=MAX_RATING)
    onslaught_kept: bool = saved("The next turn will not end the fighter's onslaught.")
    shifts: Int8 = saved("The Shifts that the fighter has earned in this round.", most=MAX_SHIFTS)
    arrives: int = saved("The round at whose start the fighter joins the fight.", most=MAX_ROUNDS)

    # Derived from the rest, and kept up to date by the rules.
    held_by: FighterIndex
    wounds: Int8
    parry: Int8
    parry_cap: int
    main_weapon: Int8
    tags_in_hand: Tag
    follows: FighterIndex  # These two are free steps owed. They are taken before the next decision.
    flees: FighterIndex
    triggers: Int8  # This and the next two are those of the active Charms.
    favours_a_defense: bool  # Some effect is for Parry alone, or for Evasion.
    in_effect: Int64  # A bit for each Effect that does not happen at once.

    join_battle: Int8
    movement: Int8
    dodge: Int8
    senses: Int8
    stealth: Int8
    grapple_pool: Int8
    control_pool: Int8
    resistance: Int8
    strength: Int8
    stamina: Int8
    willpower: Int8
    evasion: Int8
    evasion_cap: int
    soak: int
    armor_soak: Int8
    hardness: Int8
    health: Int8  # Levels that put the fighter out.
    stunt: Int8
    mount_speed: Int8
    mote_pool: int
    excellency: bool
    legendary_size: bool
    group: bool
    full_size: Int8
    drill: Int8
    might: Int8
    perfect_morale: bool
    unarmed: Int8  # The number of the bare-handed attack, which follows the listed ones.
    charm_count: Int8
    usable_charms: Int8  # The permanent ones follow these.
    reacts: Int8  # The triggers upon which some Charm is used.
    charm_range: Int8  # The farthest that a Charm lets a weapon reach.
    knows: Int64  # A bit for each Effect that any Charm has.

    attacks: Annotated[list[Weapon], MAX_WEAPONS + 1] = saved("")
    penalties: Annotated[list[Int8], MAX_HEALTH + 1]  # The wound penalty, by levels lost.
    charms: Annotated[list[Charm], MAX_CHARMS + MAX_PERMANENT_CHARMS] = saved("")
    clauses: Annotated[list[Clause], MAX_CLAUSES]


class Turn(Record):
    fighter: FighterIndex = saved("Whose turn it is.")
    actions_used: Int8 = saved("Combat actions taken.", most=2)
    moved: bool = saved("The turn's movement is spent.")
    flurry: bool = saved("A flurry has been declared.")
    first_action: Action = saved("The first combat action taken.")
    quick_drawn: Int8 = saved("The number of a weapon just drawn by Quick Draw 4, from 0.", most=5, default=UNDECIDED)
    aimed: bool = saved("The turn was spent on an Aim.")
    resumed: bool = saved("The turn was Delayed.")
    same_tick: FighterSet = saved("Those whose Initiative equalled this fighter's as the turn began.")
    only_target: FighterIndex = saved("In a Shift's turn, the one enemy who may be attacked.")
    grapple_owed: bool = saved("The grappler has yet to savage, restrain, throw or release.")
    dragging: bool = saved("A Restrain lets the grappler drag the victim.")
    charm_attack: bool = saved("A simple Charm has made an attack the turn's action.")
    counters: FighterSet = saved("Those who may yet counterattack.")
    extra_attacks: Int8 = saved("Attacks that Charms have granted, and are yet to be made.", most=MAX_EXTRA_ATTACKS)
    sharing: bool = saved("A decisive attack is sharing its Initiative among several damage rolls.")
    blows: Int8 = saved("The attacks of that split that are yet to be declared.", most=MAX_BLOWS)
    unshared: int = saved("The Initiative that is kept for them.", most=MAX_INITIATIVE)
    landed: bool = saved("One of them has hit.")


class Attack(Record):
    attacker: FighterIndex = saved("Who attacks.")
    target: FighterIndex = saved("Who is attacked.")
    kind: Kind = saved("What kind of attack it is.")
    option: Option = saved("The tag chosen with it, already paid for.")
    weapon: Int8 = saved("The weapon's number, from 0. By default, the first in hand.", most=6, default=UNDECIDED)
    difficulty: Int8 = saved("A gambit's difficulty.", most=MAX_DIFFICULTY)
    ally: FighterIndex = saved("Who gains by a Distract.")
    savage: bool = saved("It is a grappler's Savage or throw.")
    throw: bool = saved("It is a throw.")
    counter: bool = saved("It is a counterattack.")
    guardian: FighterIndex = saved("Who meets it first, by Defend Other.")
    defended: FighterSet = saved("The defenders who have finished declaring.")
    threshold: int = saved("Successes beyond the guardian's Parry, and then beyond the victim's Defense.")
    guardian_defense: int = saved("The Parry that the guardian put up.")
    smashed: FighterIndex = saved("Who was hit by Smashing, and is yet to be knocked back or down.")
    granted: bool = saved("A Charm has granted it, over the turn's action.")
    opening: bool = saved("It takes the opening that a Distract gave.")
    whole_zone: bool = saved("A Charm sets it against every enemy in the target's zone.")
    share: int = saved("The shared Initiative that it has yet to roll as damage.", most=MAX_INITIATIVE)
    hits: Int8 = saved("The hits among which that is divided.", most=MAX_FIGHTERS)
    gained: int = saved("The most Initiative that one of its withering hits has earned.", most=MAX_COUNTER)
    successes: int = saved("Its roll.", most=MAX_COUNTER)
    untried: FighterSet = saved("Those whose Defense the roll has yet to meet.")
    tested: FighterSet = saved("Those who will take onslaught from it.")
    victim: FighterIndex = saved("Whom it has just hit or missed.")
    damage: int = saved("The damage that it dealt to the victim.", most=MAX_COUNTER)
    outcome: Trigger = saved("The triggers that it has set off.")


class Zone(Record):
    at: Point
    cover: Annotated[Cover, "int8"]
    difficulty: Int8
    difficult: bool
    hazard_difficulty: Int8
    hazard_damage: Int8


class Deed(Record):
    """X62: what an encounter's own gambit does, or a task."""

    clause_count: Int8
    poison: Poison
    clauses: Annotated[list[Clause], MAX_DEED_CLAUSES]


class Gambit(Deed):
    difficulty: Int8


class Task(Record):
    side: FighterIndex
    at: Point
    pool: Int8
    difficulty: Int8
    needed: int
    social: bool
    wins: bool
    changes_zone: bool
    zone: Zone  # Where its effects fall, and what that zone may become.
    admits: FighterSet
    deed: Deed
    progress: int = saved("Successes gathered so far.")


class Options(Record):
    hit_on_tie: bool
    flurry_attacks: bool
    piercing_cost: Int8
    hardness_on_tie: bool
    gambit_doubles: bool


class ExaltedFight(Fight):
    stage: Stage = saved("The step that awaits a decision. By default, the one that `turn` and `attack` imply.")
    turn: Turn = saved("The turn in progress.")
    attack: Attack = saved("The attack in progress.")
    clash: Attack = saved("The attack made back, in a clash.")
    passed: FighterSet = saved("The delayers who have let the present chance to act go by.")

    options: Options
    grants_attacks: bool  # Some Charm does.
    task_count: Int8
    gambit_count: Int8
    width: Int8
    height: Int8
    zone_count: Int8
    zones: Annotated[list[Zone], MAX_ZONES]
    tasks: Annotated[list[Task], MAX_TASKS] = saved("")
    gambits: Annotated[list[Gambit], MAX_GAMBITS]
    fighters: Annotated[list[Fighter], MAX_FIGHTERS]


@rule
def fighter(fight: ExaltedFight, index: int) -> Fighter:
    if CHECKED and not 0 <= index < fight.count:
        raise IndexError("no such fighter")
    return fight.fighters[index]


@rule
def weapon(owner: Fighter, number: int) -> Weapon:
    if CHECKED and not 0 <= number <= owner.unarmed:
        raise IndexError("no such weapon")
    return owner.attacks[number]


@rule
def charm(owner: Fighter, number: int) -> Charm:
    if CHECKED and not 0 <= number < owner.charm_count:
        raise IndexError("no such Charm")
    return owner.charms[number]
