"""A Momentum fight as one record."""

from enum import IntEnum, IntFlag, auto
from typing import Annotated

from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS, Fight
from sparring.envs.jit.records import FighterIndex, FighterSet, Int8, Int64, Point, Record, saved

MAX_WEAPONS = 4
MAX_SPELLS = 4
MAX_OBJECTS = 4
MAX_MOMENTUM = 20
MAX_MAP_SIDE = 64
MAX_WARD = 20

NOWHERE = -1
UNROLLED = -100


class Skill(IntEnum):
    """What an Ability is rolled for."""

    WEAPON = 0
    SHIELD = 1
    ARMOR = 2
    MANEUVER = 3
    CASTING = 4
    RESISTING = 5


class Size(IntEnum):
    """From the smallest up: the rules compare them."""

    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4


class Property(IntFlag):
    ONE_HANDED = auto()
    LIGHT = auto()
    HEAVY = auto()
    EDGED = auto()
    AXE = auto()
    PIERCING = auto()
    REACH = auto()
    BINDING = auto()
    ENTANGLING = auto()
    THROWN = auto()


class Tag(IntFlag):
    """Each has a row in `rules.tags.TAG_RULES`. Bind is one tag in two forms."""

    CRUSH = auto()
    SWEEP = auto()
    OVERBEAR = auto()
    SUNDER = auto()
    FEINT = auto()
    DISARM = auto()
    BIND_ACTIONS = auto()
    BIND_REACTIONS = auto()
    DISTRACT = auto()
    ENTANGLE = auto()
    PIERCE = auto()
    POISON = auto()
    SHOVE = auto()
    STUN = auto()
    THROW = auto()


BINDS = Tag.BIND_ACTIONS | Tag.BIND_REACTIONS


class Condition(IntFlag):
    PRONE = auto()
    ENTANGLED = auto()
    ACTIONS_BOUND = auto()
    REACTIONS_BOUND = auto()
    POISONED = auto()
    FEINTED = auto()  # Inept on all defences until the round ends.
    HINDERED = auto()  # The Talent die of the next roll shows 1.
    SHAKEN = auto()  # The next refill is lower.


BOUND = Condition.ACTIONS_BOUND | Condition.REACTIONS_BOUND
ROOTED = Condition.PRONE | Condition.ENTANGLED


class Ability(Record):
    talent: Int8  # The sides of the Talent die.
    training: Int8  # The sides of both Training dice; 0 if untrained.
    modifier: Int8
    inept: Int8  # The sides of the Talent die when it is Inept.
    rating: Int8  # The chance of a success at TN 5, in hundredths: a quick measure for agents.


class Weapon(Record):
    properties: Property
    allows: Tag
    strike: Int8
    reach: Int8  # In squares, near or far.
    ranged: bool
    damaged: bool = saved("It cannot Parry, and deals less damage.")
    coated: bool = saved("It bears a dose of poison.")
    dropped_at: Point = saved("Where it lies, if its owner was disarmed.", default=NOWHERE)


class Way(IntEnum):
    """Where a Move goes, relative to its aim."""

    TOWARD = 0
    REACH = 1
    AWAY = 2


class Ward(Record):
    armor_rating: Int8 = saved("What it adds to Armor Rating.", most=MAX_WARD)
    soak: Int8 = saved("What it adds to Soak.", most=MAX_WARD)
    rounds: Int8 = saved("The rounds that it lasts after this one.", most=99)


class Spell(Record):
    condition: Condition
    on_enemies: bool  # Whom it may be cast on.
    on_allies: bool
    cost: Int8
    spirit: Int8
    range: Int8
    radius: Int8
    damage: Int8
    healing: Int8
    ward: Ward
    focus: bool
    push: Int8  # In squares, as is the caster's `move`.
    move: Int8
    way: Annotated[Way, "int8"]


class Fighter(Record):
    verbs: Annotated[list[Int64], 2]  # A VerbSet: those that name no weapon, spell or object that is not there.
    body: int
    strength: Int8
    soak: Int8  # This and the next include a ward's.
    armor_rating: Int8
    own_soak: Int8  # These two do not.
    own_armor_rating: Int8
    abjuration: Int8
    size: Int8
    armored: bool
    shield: bool
    defends: bool
    steadfast: bool
    poisoner: bool
    surprised: bool
    weapon_count: Int8
    spell_count: Int8
    place: Int8  # In the order of turns.
    abilities: Annotated[list[Ability], len(Skill)]
    spells: Annotated[list[Spell], MAX_SPELLS]
    weapons: Annotated[list[Weapon], MAX_WEAPONS] = saved("The state of each weapon.")

    at: Point = saved("The fighter's square, [x, y] from the top left.", always=True)
    initiative: int = saved("Turns go from the highest down. Left out, it is rolled.", least=-99, default=UNROLLED)
    tiebreak: Int8 = saved("Of fighters with equal Initiative, the lowest here goes first.", most=MAX_FIGHTERS)
    acted: bool = saved("The fighter's turn this round has come. If nobody says, it is read from the order.")
    arrives: int = saved("The round at whose start the fighter joins the fight.", most=MAX_ROUNDS)
    damage: int = saved("The Body lost.")
    retreated: bool = saved("The fighter has left the fight.")
    momentum: Int8 = saved(
        "The Momentum in hand. In a fight not yet begun, it also sets `refill`.", most=MAX_MOMENTUM, always=True
    )
    refill: Int8 = saved("The Momentum of each round. By default, the tier's.", least=1, most=MAX_MOMENTUM, always=True)
    owed: Int8 = saved("The Momentum that Stun will take from the next refill.", most=MAX_MOMENTUM)
    conditions: Condition = saved("What afflicts the fighter.")
    tags: Tag = saved("The tags prepared for the next Attack.")
    focused: bool = saved("Focus awaits the next Attack, Flourish or Cast.")
    roll_modifier: Int8 = saved("What a ruling adds to the modifier of the next roll.", least=-10, most=10)
    flourished: bool = saved("The fighter has no Flourish left this round.")
    ward: Ward = saved("The ward that a spell has left on the fighter.")
    wielding: Int8 = saved(
        "The weapon in hand, counting from 1; 0 for none. By default, the first.", most=MAX_WEAPONS, always=True
    )
    shield_damaged: bool = saved("The shield cannot Block.")
    armor_damaged: bool = saved("The armor cannot Mitigate.")
    spirit: int = saved("The Spirit left to pay for spells.")
    casting: Int8 = saved("The spell under way, counting from 1.", most=MAX_SPELLS)
    progress: Int8 = saved("The Momentum put into that spell so far.", most=MAX_MOMENTUM)
    potions: Int8 = saved("The healing potions left.", most=99)
    doses: Int8 = saved("The doses of contact poison left.", most=99)


class MapObject(Record):
    """An object on the map: a door, or a goal."""

    at: Point
    door: bool
    side: Int8  # Whose goal it is.
    uses: Int8
    open: bool = saved("The door stands open.")
    progress: Int8 = saved("The uses that the goal has had.", most=99)


class Area(Record):
    """A set of squares: a word for each row of the map, with an empty one above and below. Bit x is the column x."""

    rows: Annotated[list[Int64], MAX_MAP_SIDE + 2]


class Turn(Record):
    fighter: FighterIndex = saved("Whose turn it is.")
    moves: Int8 = saved("The Moves made this turn.", most=MAX_MOMENTUM)
    attacks: Int8 = saved("The Attacks made this turn, where they are limited.", most=MAX_MOMENTUM)
    flourishes: Int8 = saved("The Flourishes made this turn, while another is allowed.", most=MAX_MOMENTUM)


class Kind(IntEnum):
    ATTACK = 0
    RIPOSTE = 1  # The free attack that a Parry's Triumph earns.
    FLOURISH = 2
    SPELL = 3


class Stage(IntEnum):
    """The reaction that is awaited."""

    DEFEND = 0
    INTERFERE = 1
    ASSIST = 2
    MITIGATE = 3


class Implement(IntEnum):
    WEAPON = 0  # Or a fist, if the hand is empty.
    FIST = 1
    SHIELD = 2


class Defence(IntEnum):
    NONE = 0
    BLOCK = 1
    DODGE = 2
    PARRY = 3


class Attack(Record):
    """An Attack, Flourish or spell that awaits a reaction."""

    tags: Tag = saved("The tags spent on it.")
    kind: Kind = saved("What is being done. By default, an attack.")
    stage: Stage = saved("The reaction awaited. By default `defend`: the attack has been rolled, and has hit.")
    using: Implement = saved("What it strikes with. By default, the weapon in hand.")
    defence: Defence = saved("At the stage `assist`, the defence that the target is about to roll.")
    attacker: FighterIndex = saved("Who attacks, Flourishes or casts.")
    target: FighterIndex = saved("At whom. A Flourish has no target.")
    spell: Int8 = saved("The attacker's spell, counting from 1.", most=MAX_SPELLS)
    triumph: bool = saved("The attack roll was a Triumph.")
    declined: FighterSet = saved("Those who have let this stage pass.")


class Options(Record):
    """M39: the numbers that a table may change. `RulesSpec` says what each is."""

    move_squares: Int8
    moves_per_turn: Int8
    nearby: Int8
    leave_cost: Int8
    max_tags: Int8
    triumph_damage: Int8
    least_damage: Int8
    damaged_weapon_loss: Int8
    potion_healing: Int8
    poison_damage: Int8
    stun_momentum: Int8
    least_refill: Int8
    poison_tn: Int8
    ally_spell_tn: Int8
    assist_tn: Int8
    interfere_tn: Int8
    flourishes_per_round: Int8
    flourish_range: Int8
    flourish_momentum: Int8
    morale: Int8
    morale_loss: Int8
    morale_loss_percent: Int8
    retreat_percent: Int8


class MomentumFight(Fight):
    options: Options
    attacks_per_turn: Int8  # 0 for no limit.
    focus_maximizes: bool
    width: Int8
    height: Int8
    walled: bool  # The map has a wall or a door.
    divided: bool  # Walls cut some of the floor off from the rest.
    has_exits: bool
    floor: Area  # All but the walls.
    clear: Area  # The floor, less the doors that are shut.
    exits: Area
    fist: Weapon
    shield: Weapon
    object_count: Int8
    objects: Annotated[list[MapObject], MAX_OBJECTS] = saved("The state of each object.")
    order: Annotated[list[Int8], MAX_FIGHTERS]
    turn: Turn = saved("The turn in progress. Left out, the first fighter who has not acted begins one.")
    attack: Attack = saved("What awaits a reaction.")
    fighters: Annotated[list[Fighter], MAX_FIGHTERS]
