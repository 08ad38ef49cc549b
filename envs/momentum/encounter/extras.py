"""What the generator adds to some of its fights: combined spells, exits, late arrivals, roles and house rules."""

from random import Random

from sparring.envs.momentum.encounter.spec import Entry

COMBINED_SPELLS = ("stone_skin", "shield_circle", "clear_mind", "gale", "blink", "leech", "thunder_step", "mire")
HOUSE_RULES = {
    "move_squares": (4, 5, 8),
    "moves_per_turn": (1, 3),
    "nearby": (1, 3),
    "long_reach": (3,),
    "max_tags": (1, 3),
    "fist_strike": (2, 4),
    "triumph_damage": (0, 4),
    "least_damage": (0, 2),
    "potion_healing": (6, 8),
    "poison_damage": (1, 3, 4),
    "stun_momentum": (1, 3),
    "interfere_tn": (3, 5),
    "assist_tn": (3, 5),
    "morale": (5, 7),
    "flourish_momentum": (2,),
    "flourishes_per_round": (2,),
}
ROLES = (["tag"], ["flourish", "focus"], ["disarm", "feint", "flourish"], ["away", "dodge"], ["assist", "interfere"])


def add_extras(fight: Entry, random: Random) -> None:
    sides = [side["fighters"] for side in fight["sides"]]
    for fighter in (*sides[0], *sides[1]):
        if "spells" in fighter and random.random() < 0.7:
            fighter["spells"] = [*fighter["spells"][:2], *random.sample(COMBINED_SPELLS, random.randint(1, 2))]
            random.shuffle(fighter["spells"])
        if random.random() < 0.1:
            fighter["never"] = random.choice(ROLES)
    if random.random() < 0.5:
        names = random.sample(tuple(HOUSE_RULES), random.randint(1, 4))
        fight["rules"] |= {name: random.choice(HOUSE_RULES[name]) for name in names}
    if random.random() < 0.25:
        ground = fight["map"]
        ground["exits"] = [[x, random.randrange(ground["height"])] for x in (0, ground["width"] - 1)]
    if random.random() < 0.3:
        late = max(random.sample(sides, 2), key=len)
        for fighter in random.sample(late, random.choice((1, 1, 1, len(late)))):
            fighter["arrives"] = random.choice((2, 2, 3))
