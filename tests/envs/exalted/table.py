"""Small fights for the rules tests. Side 0 has `a` and `c`, side 1 has `b` and `d`; they act in the order a, c, b, d.

All stand in one zone, with Defense 4, soak 5, and a sword of 10 withering dice, 8 decisive dice and 12 raw damage.
"""

from functools import partial

from sparring import Battle
from tests.support.scripted import legal, small_encounter, values

INITIATIVES = {"a": 12, "c": 10, "b": 8, "d": 4}
SWORD = {"name": "sword", "pool": 10, "decisive_pool": 8, "damage": 12}
BOW = {**SWORD, "name": "bow", "tags": ["archery"], "range": "extreme"}
TOTALS = {"join_battle": 6, "movement": 5, "dodge": 7, "parry": 4, "evasion": 3, "soak": 5, "attacks": [SWORD]}
SHEET = {"strength": 3, "dexterity": 4, "stamina": 2, "wits": 3, "perception": 2, "awareness": 4, "athletics": 1}
SHEET |= {"dodge": 3, "melee": 3, "brawl": 1, "archery": 2, "thrown": 5}
RIDER = {"mount_speed": 3}
COREBOOK = {"preset": "corebook"}
ARMORED = {"armor_soak": 3, "hardness": 4}
"""Piercing and Chopping have something to do against this."""
CHARM = "charm+trick"
A_ACTS = {"fighter": "a"}


def fighter(name, **fields):
    return {
        "id": name,
        "at": [5, 5],
        "initiative": INITIATIVES[name],
        **({} if "sheet" in fields else TOTALS),
        **fields,
    }


encounter = partial(small_encounter, "exalted", fighter)


def fight(*, seed=0, **fields):
    return Battle(encounter(**fields), seed)


def after(*moves, **fields):
    battle = fight(**fields)
    for move in moves:
        battle.play(move)
    return battle


def resumed(battle):
    """The fight, saved and loaded again."""
    loaded = Battle(battle.to_dict())
    assert loaded.to_dict() == battle.to_dict() and legal(loaded) == legal(battle)
    return loaded


def trick(kind, effects, **fields):
    """A Charm, whose move is CHARM unless it is given a name."""
    return {"name": "Trick", "type": kind, "effects": effects, **fields}


def knowing(*charms, **fields):
    return {"mote_pool": 20, "charms": list(charms), **fields}


def always(**effects):
    """A fighter who has these effects from a permanent Charm."""
    return knowing(trick("permanent", effects))


def sword(*tags, **fields):
    """A fighter whose sword has these tags."""
    return {"attacks": [{**SWORD, "tags": list(tags)}], **fields}


def sheet(*attacks, traits=None, **fields):
    """A fighter given as a sheet. An attack is a catalog's name, or a block that needs no name."""
    attacks = [attack if isinstance(attack, str) else {"name": "weapon", **attack} for attack in attacks]
    return {"sheet": SHEET | (traits or {}), "attacks": attacks, **fields}


def away(bands, **fields):
    """A fighter some bands to the east of the rest."""
    return {"at": [5 + bands, 5], **fields}


def zone(at=(5, 5), **fields):
    return {"zones": [{"at": list(at), **fields}]}


def trial(battle, *moves, rolls=()):
    """The events of some moves, played on a copy. Choices that they leave open within an attack are declined."""
    battle, events = battle.copy(), []
    battle.queue_rolls(*rolls)
    for move in moves:
        events += battle.play(move)
    while "attack" in battle.to_dict() and "decline" in legal(battle):
        events += battle.play("decline")
    return events


def pool(battle, *moves):
    """The dice of the attack that these moves make."""
    return values(trial(battle, *(moves or ["withering:b"])), "attack_roll", "dice")[0]


def defense_met(battle, *moves):
    return values(trial(battle, *(moves or ["withering:b"])), "defense", "defense")[0]


def damage_dice(battle, *moves, successes=5):
    """By default, for a hit with threshold 1."""
    events = trial(battle, *(moves or ["withering:b"]), rolls=[successes])
    return (values(events, "withering_damage", "dice") + values(events, "decisive_damage", "dice"))[0]


def rolled(events):
    """The pools of the rolls that are not attacks."""
    return values(events, "roll", "dice")


def initiatives(battle):
    """In the order a, b, c, d."""
    return tuple(each.initiative for each in sorted(battle.fighters(), key=lambda each: each.id))


def verbs(battle):
    return {move.verb for move in battle.moves()}


def apart(battle, one="a", other="b"):
    return max(abs(p - q) for p, q in zip(battle.fighter(one).at, battle.fighter(other).at, strict=True))


def asked(battle):
    return battle.decision.fighter, battle.decision.kind


def end_turns(battle, count=1):
    for _ in range(count):
        battle.play("end_turn")
    return battle


def chance(battle, move, happened):
    return sum(probability for probability, outcome in battle.outcomes(move) if happened(outcome))
