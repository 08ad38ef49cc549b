"""What a brawl is made of: its record, its verbs and its messages."""

from typing import Annotated

from sparring.authoring import MAX_FIGHTERS, Fight, FighterIndex, FighterSet, Record, VerbList, Worded, saved

MAX_POWER = 6
MAX_BREATH = 2


class Brawler(Record):
    power: int
    health: int = saved("At 0, the brawler is out.", most=99, default=6, always=True)
    breath: int = saved("A block costs 1.", most=MAX_BREATH, default=1, always=True)
    exposed: bool = saved("Threw a haymaker, and cannot block until their next turn.")


class Brawl(Fight):
    acted: FighterSet = saved("Those whose turn in this round has begun.")
    turn: FighterIndex = saved("Who is choosing an action.")
    struck: FighterIndex = saved("Who is choosing whether to block.")
    damage: int = saved("What the blow will do to them.", most=MAX_POWER + 2)
    fighters: Annotated[list[Brawler], MAX_FIGHTERS]


class Verb(VerbList):
    REST = "rest", "Catch your breath"
    DECLINE = "decline", "Take the blow"
    JAB = "jab", "Jab {target}"
    HAYMAKER = "haymaker", "Throw a haymaker at {target}"
    BLOCK = "block", "Block"


class Event(Worded):
    ROUND = "Round {round}"
    TURN = "{fighter}'s turn."
    REST = "{fighter} rests, and has {breath} breath."
    PUNCH = "{fighter} throws a {punch:jab|haymaker} at {target}: {dice:die/dice}, {hits:hit/hits}."
    BLOCK = "{fighter} blocks."
    DAMAGE = "{fighter} takes {damage} damage, and has {health} health left."
    VICTORY = "Victory for {side:side}."
    DRAW = "The fight is a draw."


class Why(Worded):
    NOT_AN_ENEMY = "{target} is not a standing enemy."
    NO_BREATH = "{fighter} is out of breath."
    EXPOSED = "{fighter} is exposed by their haymaker."
