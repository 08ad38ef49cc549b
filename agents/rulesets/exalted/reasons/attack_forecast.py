"""An attack, or the two of a clash, followed through its dice with nothing more spent on either side."""

from collections.abc import Sequence
from typing import NamedTuple

from sparring.agents.advice.forecast import Branches, Forecast, answer, forecast
from sparring.agents.advice.phrases import Figure, joined, prefixed
from sparring.agents.advice.position import Position
from sparring.envs.core.fight import only
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import MAX_WEAPONS, Kind, Stage
from sparring.envs.exalted.verbs import CHARMS, CLASHES, EXCELLENCIES, Verb
from sparring.envs.jit.records import NOBODY

END_OF_TURN = (Event.GIFT_LOST, Event.ROUND, Event.TURN)
_TO_HIT = (Event.ATTACK_ROLL, Event.COIN)
_TO_HARM = (*_TO_HIT, Event.WITHERING_DAMAGE, Event.DECISIVE_DAMAGE, Event.GAMBIT_ROLL)
_GAMBITS = {
    Kind.DISARM: (Event.DISARMED, "to disarm {}"),
    Kind.UNHORSE: (Event.MOUNT_LOST, "to unhorse {}"),
    Kind.KILL_MOUNT: (Event.MOUNT_LOST, "to kill {}'s mount"),
    Kind.DISTRACT: (Event.DISTRACTED, "to distract {}"),
    Kind.GRAPPLE: (Event.GRAPPLED, "to grapple {}"),
}
_OWN_GAMBIT = Event.GAMBIT_WORKS, "to work on {}"


class Blow(NamedTuple):
    attacker: int
    victim: int
    kind: Kind
    sure: bool = False
    """It is a Savage or a throw, which cannot miss."""


class AttackForecast:
    """The figures are those of `blow`. Where its maker has yet to choose a weapon, they are the best one's."""

    def __init__(self, position: Position, move: int, blow: Blow, clash: Blow | None = None, harm: bool = True) -> None:
        self.position, self.move, self.blow, self.clash, self.harm = position, move, blow, clash, harm
        self.names, self.weapon = position.names, ""
        self.bystanders = self._set_bystanders_aside() if harm and position.fighters[blow.attacker]["group"] else []
        self.odds = self._with_best_weapon()

    def figures(self) -> list[Figure]:
        """The chance to hit and what a hit does; and in a clash, what the other blow threatens."""
        if self.blow.sure:
            return [*self._damage(self.odds), *self._threats(self.blow)]
        figures = [self.odds.chance(self.landed(self.odds), "to win the clash" if self.clash else "to hit")]
        if self.harm:
            figures += [*self._threats(self.blow), *self._damage(self.odds)]
        if self.clash:
            rival = self.names[self.clash.attacker]
            figures += [each._replace(label=f"for {rival} {each.label}") for each in self._threats(self.clash)]
        return figures

    def landed(self, odds: Forecast) -> Branches:
        if self.blow.sure or self.position.fields["stage"] == Stage.LATE:
            return ~odds.when(Event.TURNED_ASIDE, self.blow.victim)
        return odds.when(
            Event.CLASH_WON if self.clash else Event.HIT, self.blow.attacker, self.blow.victim
        ) & ~odds.when(Event.TURNED_ASIDE, self.blow.victim)

    def qualified(self, figures: str) -> str:
        """Some of the figures, with whose they are and the reactions that they assume."""
        me, attacker = self.position.decider, self.blow.attacker
        asked = self.odds.asked(EXCELLENCIES, CHARMS, Verb.WILLPOWER, CLASHES)
        others = [self.names[each] for each in asked if each != me]
        conditions = ["nobody else reacts"] if len(others) > 1 else [f"{name} does not react" for name in others]
        if me in asked:
            spending = self.position.fields["stage"] in (Stage.BOOST, Stage.DEFEND, Stage.LATE)
            conditions.insert(0, f"{self.names[me]} spends nothing{' more' if spending else ''}")
        subject = prefixed("with the", self.weapon) if attacker == me else f"{self.names[attacker]}'s attack"
        if self.blow.sure:
            subject = f"{subject} cannot miss".lstrip()
        return (subject and f"{subject}: ") + figures + prefixed(", if", joined(conditions))

    def _set_bystanders_aside(self) -> list[int]:
        """A group's attack may fall on many. Their damage rolls would multiply the branches, and change no figure."""
        trial = self._forecast(range(MAX_WEAPONS), harm=False)
        struck = trial.subjects(Event.DEFENSE)
        if trial.values(Event.GUARDED) or self.position.fields["attack"]["guardian"] != NOBODY:
            return []
        self.position = self.position.fork()
        bystanders = [each for each in struck if each != self.blow.victim]
        self.position.fields["standing"] &= ~sum(map(only, bystanders))
        return bystanders

    def _with_best_weapon(self) -> Forecast:
        # A clash's damage is too slow to enumerate for each weapon.
        harm, attacker = self.harm and not self.clash, self.blow.attacker
        best = self._forecast(range(MAX_WEAPONS), harm)
        weapons = [number for number in range(MAX_WEAPONS) if best.was_offered(attacker, Verb.WEAPON_1 + number)]
        if weapons:
            tried = {weapons[0]: best} | {number: self._forecast([number], harm) for number in weapons[1:]}
            weapons.sort(key=lambda number: self._score(tried[number], harm), reverse=True)
            best, self.weapon = tried[weapons[0]], self.position.encounter.item_name(attacker, "weapon", weapons[0])
        return best if harm == self.harm else self._forecast(weapons, self.harm)

    def _score(self, odds: Forecast, harm: bool) -> float:
        """Of a weapon: the mean damage of the attack, or the chance that it works."""
        landed = odds.chance(self.landed(odds)).value
        if harm and self.blow.kind > Kind.DECISIVE:
            return odds.chance(odds.when(_GAMBITS.get(self.blow.kind, _OWN_GAMBIT)[0])).value
        return landed * (self._damage(odds)[0].value or 1e-9) if harm else landed

    def _forecast(self, weapons: Sequence[int], harm: bool) -> Forecast:
        answers = [answer(Verb.WEAPON_1 + number) for number in weapons]
        answers += [answer(Verb.STRIKE, self.blow.victim), *map(answer, (Verb.STRIKE, Verb.BENEFIT, Verb.DECLINE))]
        # Against a group, the plain rolls are rout checks. Otherwise they are a grapple's, for control.
        rolls = (*_TO_HARM, Event.ROLL) if self.position.fighters[self.blow.victim]["group"] else _TO_HARM
        return forecast(self.position, self.move, answers, END_OF_TURN, rolls if harm else _TO_HIT)

    def _damage(self, odds: Forecast) -> list[Figure]:
        blow = self.blow
        if blow.kind > Kind.DECISIVE:
            return []
        if self.position.fighters[blow.victim]["group"]:
            event, unit = Event.MAGNITUDE, "Magnitude"
        elif blow.kind == Kind.DECISIVE or odds.values(Event.WOUND, blow.victim):
            event, unit = Event.WOUND, "health levels"
        else:
            event, unit = Event.LOSS, "Initiative damage"
        basis = "on average" if blow.sure else f"on an average {'win' if self.clash else 'hit'}"
        return [odds.mean(odds.amount(event, blow.victim), f"{unit} {basis}", self.landed(odds))]

    def _threats(self, blow: Blow) -> list[Figure]:
        odds, name = self.odds, self.names[blow.victim]
        if blow.kind > Kind.DECISIVE:
            event, words = _GAMBITS.get(blow.kind, _OWN_GAMBIT)
            return [odds.chance(odds.when(event), words.format(name))]
        out = odds.when(Event.OUT, blow.victim)
        if self.position.fighters[blow.victim]["group"]:
            shrunk = odds.when(Event.SIZE, blow.victim) & ~out
            return [odds.chance(out, f"to rout {name}"), odds.chance(shrunk, f"to cost {name} a Size")]
        crashed = odds.when(Event.CRASH, blow.victim)
        return [odds.chance(crashed, f"to crash {name}"), odds.chance(out, f"to put {name} out")]
