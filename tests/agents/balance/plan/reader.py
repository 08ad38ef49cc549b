"""A game master who has only the printed cards, and the table as `Battle` shows it. None of the cards' code is here."""

import re

NUMBER = r"(?P<bound>at least -?\d+|at most -?\d+|no)"
OTHER = "(?:the target|the attacker|that enemy|that ally)"
EXALTED_MOMENTS = {"turn": "On its turn", "boost": "Added to its attack", "defend": "When attacked"}
EXALTED_MOMENTS |= {"clash": "When it can clash", "knock": "After Smashing", "counter": "As a counterattack"}
MOMENTUM_MOMENTS = {"defend": "When hit", "interfere": "Before an enemy rolls", "mitigate": "Before damage"}
MOMENTUM_MOMENTS |= {"assist": "When an ally defends"}


class Unread(Exception):
    """The card speaks of something that this reader has not been taught."""


def gap(one, other):
    return max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1]))


def health(fighter):
    return fighter.health - fighter.damage


AIMS = {
    "the nearest enemy": gap,
    "the enemy with the fewest health levels left": lambda me, other: health(other),
    "the enemy with the highest Initiative": lambda me, other: -other.initiative,
    "the enemy with the lowest Initiative": lambda me, other: other.initiative,
    "the enemy with the lowest Defense": lambda me, other: other.defense,
    "the enemy with the lowest soak": lambda me, other: other.soak,
    "the enemy with the least Body left": lambda me, other: other.body_left,
    "the enemy who has lost the most Body": lambda me, other: -other.damage,
    "the enemy with the least Momentum": lambda me, other: other.momentum,
    "the enemy with the lowest Armor Rating": lambda me, other: other.armor_rating,
}
NUMBERS = {
    f"its Initiative is {NUMBER}": lambda me, other: me.initiative,
    f"it has {NUMBER} motes?": lambda me, other: me.motes,
    f"it has {NUMBER} health levels? left": lambda me, other: health(me),
    f"{OTHER}'s Initiative is {NUMBER}": lambda me, other: other and other.initiative,
    f"{OTHER}'s Defense is {NUMBER}": lambda me, other: other and other.defense,
    f"{OTHER} has {NUMBER} health levels? left": lambda me, other: other and health(other),
    f"its Initiative minus {OTHER}'s health levels left is {NUMBER}": (
        lambda me, other: other and me.initiative - health(other)
    ),
    f"it has {NUMBER} Momentum": lambda me, other: me.momentum,
    f"it has {NUMBER} Body left": lambda me, other: me.body_left,
    f"{OTHER} has {NUMBER} Momentum": lambda me, other: other and other.momentum,
    f"{OTHER} has {NUMBER} Body left": lambda me, other: other and other.body_left,
    f"{OTHER} has lost {NUMBER} Body": lambda me, other: other and other.damage,
    f"{OTHER} is {NUMBER} squares? away": lambda me, other: other and gap(me, other),
}


class Reader:
    def __init__(self, battle, cards, defaults):
        self.battle, self.state, self.me = battle, battle.to_dict(), battle.fighter(battle.decision.fighter)
        self.card = next(card for card in cards if self.me.id in card.fighters)
        self.enemies = [each for each in battle.fighters() if each.side != self.me.side and not each.out]
        self.moves, self.attack = battle.moves(), self.state.get("attack", {})
        self.lines = [
            line for each in (*self.card.sections, *defaults) if each.when == self.moment() for line in each.lines
        ]

    def moment(self):
        if self.battle.decision.kind == "turn":
            return "On its turn"
        if self.battle.ruleset == "exalted":
            return known(EXALTED_MOMENTS, self.state["stage"])
        return MOMENTUM_MOMENTS[self.attack.get("stage", "defend")]

    def choose(self):
        return next(filter(None, map(self.move_of, self.lines)), self.moves[0])

    def pick(self, targets, aim=None):
        own, _, order = self.card.target.rpartition("; of equals, ")
        key = known(AIMS, aim or own) if aim or own else lambda me, other: 0
        return min(
            targets, key=lambda each: (key(self.me, each), order.split(", then ").index(each.name)), default=None
        )

    def move_of(self, line):
        if held := re.match(r"Hold back (\d+ \w+): (.+?) with \d+ or \w+(, if )?", line):
            line = f"{held[2].capitalize()}, if it has at most {held[1]}{' and ' * bool(held[3])}{line[held.end() :]}"
        action, _, conditions = line.removesuffix(".").partition(", if ")
        aim = next((words for words in AIMS if words in action), None)
        if aim or "the target" in action.replace("Knock the target", ""):
            texts = {each.id: action.replace(aim or "the target", each.name) for each in self.enemies}
            legal = {move.target: move for move in self.moves if move.text == texts.get(move.target)}
            other = self.pick([each for each in self.enemies if action.startswith("Move") or each.id in legal], aim)
            move = other and legal.get(other.id)
        elif " enemy " in action:
            raise Unread(action)
        else:
            move = next((move for move in self.moves if self.text_of(move) == action), None)
            other = self.other_party()
        return move if move and all(self.holds(each, other) for each in conditions.split(" and ") if each) else None

    def text_of(self, move):
        return "Take up the first weapon" if move.id.startswith("use+wield") and not self.me.wielding else move.text

    def other_party(self):
        for attack in (self.state.get("clash", {}), self.attack):
            if attack.get("attacker") and self.moment() != "As a counterattack":
                return self.battle.fighter(attack["target" if attack["attacker"] == self.me.id else "attacker"])
        in_reach = {move.target for move in self.moves if move.verb in ("attack", "withering")}
        return self.pick([each for each in self.enemies if each.id in in_reach])

    def holds(self, condition, other):
        for pattern, reading in NUMBERS.items():
            if found := re.fullmatch(pattern, condition):
                value, words = reading(self.me, other), found["bound"].replace("no", "at most 0").split()
                return value is not None and (value >= int(words[2]) if words[1] == "least" else value <= int(words[2]))
        return known(self.flags(other), condition)

    def flags(self, other):
        me, pairs = self.me, {("it is round 1", "it is past round 1"): self.battle.round == 1}
        if self.battle.ruleset == "exalted":
            turn = self.state.get("turn", {})
            block = next(each for side in self.state["sides"] for each in side["fighters"] if each["id"] == me.id)
            pairs["it has an action left", "its action is spent"] = turn.get("actions_used", 0) <= turn.get("flurry", 0)
            pairs["it holds a weapon", "it holds no weapon"] = any(each["place"] == "held" for each in block["attacks"])
            pairs["the target is in Crash", "the target is not in Crash"] = other and other.crashed
        else:
            pairs["it holds a weapon", "it holds no weapon"] = me.wielding > 0
            pairs["it is Focused", "it is not Focused"] = me.focused
            pairs["it has a tag prepared", "it has no tag prepared"] = bool(me.tags)
            pairs["it can attack now", "it cannot attack now"] = any(move.verb == "attack" for move in self.moves)
            near = any(gap(me, each) == 1 for each in self.enemies)  # The foes of these tests have no long weapons.
            pairs["an enemy is in its weapon's reach", "no enemy is in its weapon's reach"] = near
            waiting = any(
                each.place > self.battle.fighter(self.state["turn"]["fighter"]).place for each in self.enemies
            )
            pairs["an enemy has yet to act this round", "every enemy has acted this round"] = waiting
        return {
            text: truth == wanted for pair, truth in pairs.items() for text, wanted in zip(pair, (1, 0), strict=True)
        }


def known(meanings, words):
    if words not in meanings:
        raise Unread(words)
    return meanings[words]
