"""The Charms of a Foundry VTT actor. What its dice roller would apply is read, and a description never is."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.spec import validated
from sparring.envs.exalted.encounter.charms.clauses import clauses_of
from sparring.envs.exalted.encounter.charms.spec import CharmSpec
from sparring.envs.exalted.importers.foundry_formulas import evaluate
from sparring.envs.exalted.importers.foundry_gear import system_of
from sparring.envs.exalted.importers.sheets import SKILLS
from sparring.envs.exalted.importers.traits import gear_named
from sparring.envs.exalted.state import MAX_CHARMS, MAX_CLAUSES, MAX_PERMANENT_CHARMS
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import excerpt, key_of, whole_number

_TYPES = ("simple", "supplemental", "reflexive", "permanent")
_DURATIONS = dict.fromkeys(("", "instant"), "instant")
_DURATIONS |= dict.fromkeys(("turn", "oneturn", "1turn", "untilnextturn"), "turn")
_DURATIONS |= dict.fromkeys(("scene", "onescene", "1scene", "onehour", "oneday", "indefinite", "permanent"), "scene")
_COSTS = {"motes": "motes", "commitmotes": "motes"} | {name: name for name in ("willpower", "initiative", "health")}

# Keywords, and the rolls that a Charm is added to, that show it to be for attacks: each with the kinds that it allows.
_ATTACKS = {"witheringonly": ["withering"], "decisiveonly": ["decisive"], "uniform": [], "dual": [], "attacks": []}
_ATTACKS |= {"witheringattacks": ["withering"], "decisiveattacks": ["decisive"], "gambits": ["gambit"]}
_ATTACKS |= {"witheringdecisive": ["withering", "decisive"]}
_DEFENSES = {"dodge": "evasion", "melee": "parry", "brawl": "parry"}
_DAMAGE_DICE = {"withering": "raw_damage", "decisive": "decisive_damage", "gambit": "gambit_dice"}
_DAMAGE = {"bonussuccesses": "damage_successes", "postsoakdamage": "post_soak_damage", "overwhelming": "overwhelming"}
_DAMAGE |= {"ignoresoak": "ignore_soak", "ignorehardness": "ignore_hardness"}
_FACES = ("one", "two", "three", "four", "five", "six")

_IDLE = {"doublesuccess": (10, 11), "damage.doublesuccess": (11,)}
"""The values at which a field does nothing, where that is not 0."""
_SETTINGS = ("enabled", "opposedbonuses.enabled", "settings.noncharmdice", "settings.noncharmsuccesses")
_SCRIPTED = ("triggers", "prerollmacro", "macro", "damagemacro", "multiactivate", "modes.alternates", "upgrades")


def read_charms(draft: Draft, items: list[Node], actor: Node, styles: list[Node]) -> None:
    """`actor` is the actor's `system`, and `styles` are the items that stand for Abilities."""
    martial = {style["_id"].word() for style in styles if _is_martial(style)} - {""}
    charms: list[Fields] = []
    unmodelled, surplus, effects = [], [], 0
    for item in items:
        name = gear_named(item["name"].text(), "Charm")["name"]
        try:
            reader = _Reader(name, item, actor, martial)
            charm, left_out = reader.read(), list(reader.left_out())
        except FieldError as error:
            draft.note(f"the Charm {name} is not modelled: {error}", "charms")
            draft.list_unmodelled([name])
            continue
        if not charm:
            unmodelled.append(name)
        elif effects + reader.count > MAX_CLAUSES or not _has_room(charms, charm):
            surplus.append(name)
        else:
            charms.append(charm)
            effects += reader.count
            draft.leave_out("some effects of these Charms are", [name] if left_out else [], "charms")
            draft.leave_out(f"{name}: fields", left_out, "charms", minor=True)
    if charms:
        draft.fields["charms"] = charms
        told = f"{len(charms)} of {len(items)} Charms are read from their numbers. Check their descriptions."
        draft.note(told, "charms")
    draft.leave_out_abilities("Charms", unmodelled, "charms")
    limits = f"{MAX_CHARMS}, {MAX_PERMANENT_CHARMS} permanent and {MAX_CLAUSES} effects"
    draft.leave_out_abilities(f"Charms past the limits of {limits}", surplus, "charms")


def _is_martial(style: Node) -> bool:
    return "martialart" in (style["type"].word(), system_of(style)["abilitytype"].word())


def _has_room(charms: list[Fields], charm: Fields) -> bool:
    permanent = charm["type"] == "permanent"
    alike = sum((other["type"] == "permanent") == permanent for other in charms)
    return alike < (MAX_PERMANENT_CHARMS if permanent else MAX_CHARMS)


def _filled(node: Node, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value in a block that does something, by its path."""
    for name, child in node.unread():
        where = f"{path}.{key_of(name)}".lstrip(".")
        if isinstance(child.value, dict) and where.count(".") < 2:
            yield from _filled(child, where)
        elif child.filled and whole_number(child.value) not in _IDLE.get(where, ()):
            yield where, child.value


class _Reader:
    """One Charm. A field leaves `unread` once it is applied exactly, so those that remain are the ones to list."""

    def __init__(self, name: str, item: Node, actor: Node, martial: set[str]) -> None:
        self.item, self.actor = item, actor
        self.system = system = system_of(item)
        self.unread = dict(_filled(system["diceroller"]))
        self.unread |= dict(_filled(system["cost"], "cost")) | dict(_filled(system["restore"], "restore"))
        self.ability = "martialarts" if system["ability"].word() in martial else system["ability"].word()
        self.keywords = [key_of(word) for word in system["keywords"].words()]
        marks = [word for word in (*self.keywords, system["autoaddtorolls"].word()) if word in _ATTACKS]
        self.for_attacks = bool(marks) or self.ability in SKILLS
        self.kinds = next(filter(None, map(_ATTACKS.get, marks)), [])
        self.charm: Fields = {"name": name, "type": system["type"].word() or "supplemental"}
        self.blocks: dict[tuple[str, ...], Fields] = defaultdict(dict)
        """The effects, by their conditions."""

    @property
    def count(self) -> int:
        return sum(map(len, self.blocks.values()))

    def read(self) -> Fields | None:
        """None if it has no effect of ours. Raises FieldError if it has, and cannot be a Charm of ours."""
        # An Excellency holds the numbers of a single die, and is added to a roll many times.
        if "excellency" in (*self.keywords, *self.charm["name"].lower().split()):
            return None
        duration = _DURATIONS.get(self.system["duration"].word())
        self.effects(lasts=duration != "instant" or self.charm["type"] == "permanent")
        if not self.blocks:
            return None
        if self.charm["type"] not in _TYPES:
            self.system["type"].refuse(" or ".join(_TYPES))
        if duration is None:
            self.system["duration"].refuse("an instant, a turn, a scene or longer")
        self.terms(duration)
        if len(self.blocks) > 1:
            self.charm["effects"] = [_conditions(when) | block for when, block in self.blocks.items()]
        else:
            ((when, block),) = self.blocks.items()
            self.charm |= _conditions(when) | {"effects": block}
        validated(CharmSpec, self.charm)
        return self.charm

    def terms(self, duration: str) -> None:
        """What it costs, and how long it lasts."""
        cost: dict[str, int] = defaultdict(int)
        for theirs, ours in _COSTS.items():
            if self.unread.pop(f"cost.{theirs}", None):
                cost[ours] += self.system["cost"][theirs].count()
        if self.charm["type"] == "permanent":
            if cost:
                raise FieldError("cost", "cannot go with a permanent Charm, which is always on.")
            return
        self.charm |= ({"duration": duration} if duration != "instant" else {}) | ({"cost": {**cost}} if cost else {})
        if duration == "scene" and self.system["active"].flag():
            self.charm["active"] = True

    def effects(self, lasts: bool) -> None:
        roller, kind = self.system["diceroller"], self.charm["type"]
        attacking = (*self.kinds, *([SKILLS[self.ability]] if self.ability in SKILLS else []))
        if roller["enabled"].flag(default=True):
            if self.for_attacks:  # Otherwise its dice may be for any roll at all.
                self.attack_roll(attacking)
            self.damage_roll(attacking)
        supplements = bool(self.blocks) and not lasts
        if supplements:
            self.add_amount(attacking, "selfdefensepenalty", "lose_defense")
        if roller["opposedbonuses.enabled"].flag(default=True) and (lasts or kind == "reflexive"):
            defense = [_DEFENSES[self.ability]] if self.ability in _DEFENSES else []
            self.add_amount((*self.kinds, *defense), "opposedbonuses.defense", "defense")
            for name in ("soak", "hardness"):
                self.add_amount(tuple(self.kinds), f"opposedbonuses.{name}", name)
        if supplements or kind in ("simple", "reflexive"):
            self.add_amount(attacking if supplements else (), "restore.initiative", "gain_initiative")
            self.add_amount(attacking if supplements else (), "restore.health", "heal")

    def attack_roll(self, when: tuple[str, ...]) -> None:
        for name in ("dice", "successes"):
            outside = f"settings.noncharm{name}" in self.unread
            self.add_amount(when, f"bonus{name}", f"uncapped_{name}" if outside else f"attack_{name}")
        self.tricks(when, "", "")

    def damage_roll(self, when: tuple[str, ...]) -> None:
        dice = evaluate(self.unread.get("damage.bonusdice"), self.actor)
        for kind in self.kinds or ("withering", "decisive"):
            self.add(when, ["damage.bonusdice"], _DAMAGE_DICE[kind], dice)
        if "damage.threshholdtodamage" in self.unread:
            more = self.blocks.get(when, {}).get("decisive_damage")
            amount = f"{more} + threshold" if more else "threshold"
            self.add(when, ["damage.threshholdtodamage"], "decisive_damage", amount)
        for theirs, ours in _DAMAGE.items():
            self.add_amount(when, f"damage.{theirs}", ours)
        self.tricks(when, "damage.", "damage_")

    def tricks(self, when: tuple[str, ...], theirs: str, ours: str) -> None:
        """The arguments are the prefixes of one roll's fields. We have no trick that is limited to some of the dice."""
        limits = {path.removeprefix(theirs).partition(".")[0] for path in self.unread if path.startswith(theirs)}
        if "doublesucccesscaps" not in limits:  # Foundry's spelling.
            self.add_amount(when, f"{theirs}doublesuccess", f"{ours}double")
        if "rerollcap" not in limits:
            faces = {path: at for at, face in enumerate(_FACES, 1) if (path := f"{theirs}reroll.{face}") in self.unread}
            self.add(when, list(faces), f"{ours}reroll", list(faces.values()))
        if "rerollfailed" in limits and "excludeonesfromrerolls" not in limits:
            self.add(when, [f"{theirs}rerollfailed"], f"{ours}reroll_failures", True)

    def add_amount(self, when: tuple[str, ...], path: str, effect: str) -> None:
        if path in self.unread:
            self.add(when, [path], effect, evaluate(self.unread[path], self.actor))

    def add(self, when: tuple[str, ...], paths: list[str], effect: str, amount: Any) -> None:
        """Apply the fields at `paths` as an effect, if the encounter format accepts it."""
        if not amount:
            return
        trial = {"name": "trial", "type": "reflexive", "effects": _conditions(when) | {effect: amount}}
        try:
            clauses_of(validated(CharmSpec, trial), {}, "")
        except FieldError:
            return
        self.blocks[when][effect] = amount
        for path in paths:
            self.unread.pop(path, None)

    def left_out(self) -> Iterator[str]:
        for path, value in self.unread.items():
            if path not in (*_SETTINGS, "cost.healthtype"):
                yield path if value is True else f"{path} {excerpt(str(value), 30)}"
        yield from (f"keyword {word}" for word in self.keywords if word not in (*_ATTACKS, "mute", "none", ""))
        yield from (path for path in _SCRIPTED if self.system[path].filled)
        if " per " in self.system["costdisplay"].text():
            yield f"cost {self.system['costdisplay'].text()}"
        if self.item["effects"].filled:
            yield "active effects"


def _conditions(when: tuple[str, ...]) -> Fields:
    return {"when": list(when)} if when else {}
