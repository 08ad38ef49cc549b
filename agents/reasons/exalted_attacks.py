"""Exalted: reasons for an attack, and for each choice and reaction that it asks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sparring.agents.reasons.forecast import Branches, Forecast, answer, forecast
from sparring.agents.reasons.phrases import Figure, compared, counted, joined, listed, prefixed, roll_call, span
from sparring.agents.reasons.position import Position
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.core.legality import among
from sparring.envs.core.records import NOBODY
from sparring.envs.exalted.state import MAX_WEAPONS, Kind, Stage
from sparring.envs.exalted.verbs import BLOWS, CHARMS, CLASHES, EXCELLENCIES, KIND_OF, SAVAGES, Verb
from sparring.envs.exalted.words import Event

END_OF_TURN = (Event.GIFT_LOST, Event.ROUND, Event.TURN)
_TO_HIT = (Event.ATTACK_ROLL, Event.COIN)
_TO_HARM = (*_TO_HIT, Event.WITHERING_DAMAGE, Event.DECISIVE_DAMAGE, Event.GAMBIT_ROLL)
_SPENDING = (EXCELLENCIES, CHARMS, Verb.WILLPOWER)
_GAMBITS = {
    Kind.DISARM: (Event.DISARMED, "to disarm {}"),
    Kind.UNHORSE: (Event.MOUNT_LOST, "to unhorse {}"),
    Kind.KILL_MOUNT: (Event.MOUNT_LOST, "to kill {}'s mount"),
    Kind.DISTRACT: (Event.DISTRACTED, "to distract {}"),
    Kind.GRAPPLE: (Event.GRAPPLED, "to grapple {}"),
}


class Blow(NamedTuple):
    attacker: int
    victim: int
    kind: Kind
    sure: bool = False
    """It is a Savage or a throw, which cannot miss."""


class Outlook:
    """An attack, or the two of a clash, followed through its dice with nothing more spent on either side."""

    def __init__(self, position: Position, move: int, blows: Sequence[Blow], harm: bool = True) -> None:
        self.position, self.blows, self.names = position, blows, position.names
        self.clashing, self.harm, self.weapon = len(blows) > 1, harm, ""
        self.odds = self._forecast(move, range(MAX_WEAPONS))
        chooser = blows[0].attacker
        weapons = [number for number in range(MAX_WEAPONS) if self.odds.was_offered(chooser, Verb.WEAPON_1 + number)]
        if weapons:
            tried = {weapons[0]: self.odds} | {number: self._forecast(move, [number]) for number in weapons[1:]}
            best = max(tried, key=lambda number: self._merit(tried[number]))
            self.odds, self.weapon = tried[best], position.encounter.item_name(chooser, "weapon", best)

    def figures(self) -> list[Figure]:
        """The first blow's chances, and in a clash what the other threatens."""
        odds, blow = self.odds, self.blows[0]
        figures = [] if blow.sure else [odds.chance(self.landed(odds, blow), self._success())]
        figures += self._harm(odds, blow)
        if self.clashing:
            threats = self._threats(odds, self.blows[1])
            figures += [each._replace(label=f"for {self.names[blow.victim]} {each.label}") for each in threats]
        return figures

    def landed(self, odds: Forecast, blow: Blow) -> Branches:
        if blow.sure:
            return odds.chances > 0
        return odds.when(Event.CLASH_WON if self.clashing else Event.HIT, blow.attacker, blow.victim)

    def assuming(self, text: str) -> str:
        """Figures, with the answers that they take for granted."""
        odds, me, everyone = self.odds, self.position.decider, range(len(self.names))
        spenders = [each for each in everyone if any(odds.was_offered(each, verbs) for verbs in _SPENDING)]
        others = [
            self.names[each]
            for each in everyone
            if each != me and (each in spenders or odds.was_offered(each, CLASHES))
        ]
        mine = f"{self.names[me]} spends nothing more" * (me in spenders)
        theirs = "nobody else reacts" if len(others) > 1 else "".join(f"{name} does not react" for name in others)
        conditions = prefixed(", if", joined([mine, theirs]))
        return prefixed(f"with {self.weapon}:", text + conditions) if self.weapon else text + conditions

    def remarks(self) -> Iterator[str]:
        odds, (me, victim, *_) = self.odds, self.blows[0]
        if stopped := odds.values(Event.HARDNESS, me):
            yield f"{self.names[victim]}'s Hardness of {stopped[0]} stops the damage"
        if guardians := [each for each in odds.subjects(Event.GUARDED) if each != victim]:
            guardian = guardians[0]
            past = odds.chance(odds.when(Event.GUARD_BEATEN, me, guardian))
            yield f"it must first get past {self.names[guardian]} ({past.shown})"
        elif others := [self.names[each] for each in odds.subjects(Event.DEFENSE) if each != victim]:
            yield f"it also falls on {roll_call(others)}" * bool(self.position.fighters[me]["group"])
        if odds.values(Event.SHIFT, me):
            yield "that Crash earns a Shift"
        if odds.was_offered(victim, BLOWS):
            yield f"{self.names[victim]} may counterattack"

    def price(self) -> str:
        """What the first blow takes from its maker's Initiative and Defense."""
        odds, blow = self.odds, self.blows[0]
        landed, paid = self.landed(odds, blow), odds.amount(Event.PAYMENT, blow.attacker)
        on_hit, on_miss = (span(paid[branches]) if branches.any() else "" for branches in (landed, ~landed))
        guard = "1 Defense" * bool(odds.values(Event.TAG, blow.attacker))
        reset, hit, miss = (
            odds.values(Event.RESET, blow.attacker),
            *(("win", "loss") if self.clashing else ("hit", "miss")),
        )
        if on_hit == on_miss or not on_hit or not on_miss:
            costs = [prefixed("for", joined([f"{on_hit or on_miss} Initiative" * bool(paid.any()), guard]))]
        else:
            after_hit = f"a {hit} costs {on_hit} Initiative" * (on_hit != "0" and not reset)
            costs = [after_hit, f"a {miss} costs {on_miss}{'' if after_hit else ' Initiative'}", prefixed("for", guard)]
        return ", ".join(filter(None, [(reset and f"a {hit} resets to Initiative {reset[0]}") or "", *costs]))

    def _success(self) -> str:
        return "to win the clash" if self.clashing else "to hit"

    def _forecast(self, move: int, weapons: Sequence[int]) -> Forecast:
        answers = [answer(Verb.WEAPON_1 + number) for number in weapons]
        answers += [answer(Verb.STRIKE, self.blows[0].victim), *map(answer, (Verb.STRIKE, Verb.BENEFIT, Verb.DECLINE))]
        # Against a group the plain rolls are rout checks. Otherwise they are for a grapple's control, which is not told.
        routing = any(self.position.fighters[blow.victim]["group"] for blow in self.blows)
        rolls = (*_TO_HARM, *[Event.ROLL] * routing) if self.harm else _TO_HIT
        return forecast(self.position, move, answers, END_OF_TURN, rolls)

    def _merit(self, odds: Forecast) -> tuple[float, float]:
        """Of a weapon: its mean effect, and then its chance to hit."""
        blow = self.blows[0]
        landed, harm = odds.chance(self.landed(odds, blow)).value, self._harm(odds, blow)
        effect = sum(each.value * (1 if each.label.startswith("to ") else landed) for each in harm)
        return round(effect, 9), landed

    def _harm(self, odds: Forecast, blow: Blow) -> list[Figure]:
        if not self.harm:
            return []
        figures, victim = self._threats(odds, blow), self.position.fighters[blow.victim]
        if blow.kind in _GAMBITS:
            return figures
        if victim["group"]:
            event, unit = Event.MAGNITUDE, "Magnitude"
        elif blow.kind == Kind.DECISIVE or odds.values(Event.WOUND, blow.victim):
            event, unit = Event.WOUND, "health levels"
        else:
            event, unit = Event.LOSS, "Initiative"
        basis = "on average" if blow.sure else f"on an average {'win' if self.clashing else 'hit'}"
        return [*figures, odds.mean(odds.amount(event, blow.victim), f"{unit} {basis}", self.landed(odds, blow))]

    def _threats(self, odds: Forecast, blow: Blow) -> list[Figure]:
        name = self.names[blow.victim]
        if blow.kind in _GAMBITS:
            event, words = _GAMBITS[blow.kind]
            return [odds.chance(odds.when(event), words.format(name))]
        out = odds.when(Event.OUT, blow.victim)
        if self.position.fighters[blow.victim]["group"]:
            shrunk = odds.when(Event.SIZE, blow.victim) & ~out
            return [odds.chance(out, f"to rout {name}"), odds.chance(shrunk, f"to cost {name} a Size")]
        return [
            odds.chance(odds.when(Event.CRASH, blow.victim), f"to crash {name}"),
            odds.chance(out, f"to put {name} out"),
        ]


def explain_attack(position: Position, move: int) -> Iterator[str]:
    me, verb = position.decider, Verb(move // MOVE_STRIDE)
    outlook = Outlook(position, move, _blows(position, move))
    blow, odds, figures = outlook.blows[0], outlook.odds, outlook.figures()
    attacking = blow.attacker == me
    subject = "" if attacking else f"{position.names[blow.attacker]} has "
    if blow.sure:
        subject = "cannot miss: " if attacking else f"{position.names[blow.attacker]} cannot miss: "
        figures = figures[-1:] + figures[:-1]
    if among(EXCELLENCIES, verb) or among(CHARMS, verb) or verb == Verb.WILLPOWER:
        before = Outlook(position, answer(Verb.DECLINE, me), outlook.blows).figures()
        changes = compared(before, figures)
        yield outlook.assuming(subject + changes) if changes else "leaves this attack's odds as they are"
        yield from _purchase(position, verb, odds)
        return
    yield outlook.assuming(subject + listed(figures))
    yield from outlook.remarks()
    if verb == Verb.DECLINE:
        yield _kept(position)
    elif verb == Verb.BENEFIT:
        ally = move % MOVE_STRIDE
        if gained := odds.values(Event.GAIN, ally):
            yield f"that lifts {position.names[ally]} to Initiative {gained[1]}"
    else:
        yield outlook.price()
        crash = odds.chance(odds.when(Event.SELF_CRASH, me), f"that the cost crashes {position.names[me]}")
        yield str(crash) * bool(crash.value)
        yield f"it is {position.names[me]}'s turn for the round" * among(CLASHES, verb)
        yield f"leaves {position.names[blow.victim]} prone, and ends the hold" * verb.id.startswith("throw")
        yield "a hit knocks down or back" * (
            verb.id.endswith("smashing") and not position.fighters[blow.victim]["group"]
        )


def _blows(position: Position, move: int) -> list[Blow]:
    """The blows at stake, as the decider sees them: their own first, and any other as falling on them."""
    me, (verb, target) = position.decider, divmod(move, MOVE_STRIDE)
    pending = [
        Blow(int(each["attacker"]), int(each["target"]), Kind(each["kind"]), bool(each["savage"]))
        for each in (position.fields["attack"], position.fields["clash"])
        if each["attacker"] != NOBODY
    ]
    if among(SAVAGES, verb):
        return [Blow(me, int(position.fighters[me]["holding"]), Kind(KIND_OF[verb]), sure=True)]
    if among(CLASHES, verb):
        return [Blow(me, pending[0].attacker, Kind(KIND_OF[verb])), pending[0]]
    if not pending:
        return [Blow(me, target, Kind(KIND_OF[verb]))]
    if len(pending) > 1:
        return pending if pending[0].attacker == me else pending[::-1]
    if verb == Verb.STRIKE:
        return [pending[0]._replace(victim=target)]
    return pending if pending[0].attacker == me else [pending[0]._replace(victim=me)]


def _purchase(position: Position, verb: int, odds: Forecast) -> Iterator[str]:
    me = position.decider
    if verb == Verb.WILLPOWER:
        yield f"for 1 of {position.fighters[me]['willpower_points']} Willpower"
    elif among(EXCELLENCIES, verb):
        amount, defending, motes, left = odds.values(Event.EXCELLENCY, me)
        bought = "Defense" if defending else "die" if amount == 1 else "dice"
        yield f"+{amount} {bought} for {motes} of {counted(motes + left, 'mote')}"
    else:
        charm = position.fighters[me]["charms"][verb - Verb.CHARM_1]
        yield "allows a counterattack" * bool(charm["effects"]["counterattack"])
        yield f"gains {charm['gain_initiative']} Initiative" * bool(charm["gain_initiative"])
        yield f"heals up to {counted(charm['heal'], 'health level')}" * bool(charm["heal"])
        yield charm_terms(position, verb)


def charm_terms(position: Position, verb: int) -> str:
    """A Charm's cost, and how long it lasts."""
    me = position.fighters[position.decider]
    charm = me["charms"][verb - Verb.CHARM_1]
    costs = {
        f"{charm['motes']} of {counted(me['motes'], 'mote')}": charm["motes"],
        f"{charm['willpower']} Willpower": charm["willpower"],
        f"{charm['initiative']} Initiative": charm["initiative"],
    }
    lasts = ("", "lasts until the next turn, ", "lasts the scene, ")[charm["duration"]]
    return f"{lasts}for {joined(words for words, amount in costs.items() if amount) or 'nothing'}"


def _kept(position: Position) -> str:
    if position.fields["stage"] == Stage.CLASH:
        return "keeps the turn"
    me = position.fighters[position.decider]
    motes, willpower = counted(me["motes"], "mote"), f"{me['willpower_points']} Willpower"
    return prefixed("keeps", joined([motes * bool(me["motes"]), willpower * bool(me["willpower_points"])]))
