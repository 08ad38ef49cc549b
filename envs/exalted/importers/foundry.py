"""Actors of Foundry VTT's system `exaltedthird`, from before version 10 and since."""

from collections import defaultdict

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.importers import sheets, traits
from sparring.envs.exalted.importers.foundry_charms import read_charms
from sparring.envs.exalted.importers.foundry_gear import Gear, attribute, equipped, system_of
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft
from sparring.envs.importing.text import key_of, listed

_BOXES = {"temp": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4}
_POOLS = {"join_battle": "joinbattle", "movement": "movement", "grapple_control": "grapple"}
_POOLS |= {"senses": "senses", "stealth": "stealth", "resistance": "resistance"}
_ROLLS = {  # Our pool: their roll, and what it is made of unless the actor's settings say otherwise.
    "join_battle": ("joinbattle", "wits", "awareness"),
    "movement": ("rush", "dexterity", "athletics"),
    "dodge": ("disengage", "dexterity", "dodge"),
    "grapple_control": ("grapplecontrol", "strength", "brawl"),
}
_STORED = {"parry": "parry", "evasion": "evasion", "soak": "soak", "hardness": "hardness", "armor_soak": "armoredsoak"}
_USUAL = {"baseinitiative": "3", "crashbonus": "5", "creaturetype": "mortal"}
_KINDS = {"merit": "merits", "spell": "spells", "specialability": "special abilities", "action": "actions"}
_KINDS |= {"specialty": "specialties", "intimacy": "intimacies", "item": "items"}
_IGNORED = ("collapse", "charcreation", "ship", "naturalsoak")
"""The sheet's layout, a blank ship, and what `soak` holds already."""


def is_actor(node: Node) -> bool:
    return node.has("type") and any(node.has(key) and isinstance(node[key].value, dict) for key in ("system", "data"))


def read_actor(draft: Draft, actor: Node) -> None:
    kind, reader = actor["type"].word(), _Reader(draft, actor)
    if kind not in ("character", "npc"):
        actor["type"].refuse("character or npc. Export an actor of the system exaltedthird")
    if (
        not reader.system["health"].has("levels")
        and not reader.system.has("pools")
        and not reader.system["attributes"].has("wits")
    ):
        raise FieldError("", "is an actor of another Foundry system. Only those of exaltedthird can be imported.")
    if kind == "character":
        reader.character()
    else:
        reader.npc()
    reader.finish()


class _Reader:
    def __init__(self, draft: Draft, actor: Node) -> None:
        self.draft, self.fields, self.actor, self.system = draft, draft.fields, actor, system_of(actor)
        self.items: dict[str, list[Node]] = defaultdict(list)
        for item in actor["items"].entries():
            self.items[item["type"].word()].append(item)
        self.weapons = sorted(self.items.pop("weapon", ()), key=lambda weapon: not equipped(weapon))
        self.gear = Gear(draft, self.system, [*self.items["customability"], *self.items["martialart"]])

    def character(self) -> None:
        system, attributes, abilities = self.system, self.system["attributes"], self.system["abilities"]
        ratings = {name: attribute(system, name) for name in sheets.ATTRIBUTES}
        ratings |= {name: abilities[name]["value"].given() for name in sheets.ABILITIES}
        self.fields["sheet"] = {name: rating for name, rating in ratings.items() if rating is not None}
        self.health()
        self.body()
        parry = sheets.set_weapons(self.draft, list(filter(None, map(self.gear.sheet_weapon, self.weapons))))
        ours = sheets.derived(self.draft) | self.fields | {"parry": parry}
        for name, key in _STORED.items():
            if (stored := system[f"{key}.value"].number()) not in (0, ours[name]):
                told = f"the sheet gives {name} {ours[name]}, not the stored {stored}. Set `{name}` to differ."
                self.draft.note(told, name)
        self.items["merit"] = [
            merit
            for merit in self.items["merit"]
            if not sheets.set_quick_draw(self.draft, merit["name"].text(), system_of(merit)["points"].number())
        ]
        specialties = [(system_of(item)["ability"], item["name"]) for item in self.items.pop("specialty", ())]
        sheets.note_specialties(self.draft, specialties)
        others = (name for group in (attributes, abilities) for name, node in group.unread() if node["value"].filled)
        self.draft.leave_out("other ratings", others, minor=True)

    def body(self) -> None:
        """The armor, and the bonuses in the actor's roll settings."""
        bonuses = {}
        for name, (roll, *usual) in _ROLLS.items():
            setting = self.system[f"settings.rollsettings.{roll}"]
            bonuses[name] = setting["bonus"].number()
            if others := {setting["attribute"].word(), setting["ability"].word()} - {"", *usual}:
                self.draft.note(f"{name} is rolled with {' + '.join(usual)}, not with {listed(sorted(others))}.", name)
        self.gear.wear(self.items.pop("armor", []), bonuses)

    def npc(self) -> None:
        system, pools = self.system, self.system["pools"]
        totals = {name: system[key]["value"].given() for name, key in _STORED.items()}
        self.fields |= {name: total for name, total in totals.items() if total is not None}
        if (armored := self.fields.get("armor_soak")) and armored > (soak := self.fields.get("soak", 0)):
            self.draft.note(
                f"its armor's soak, {armored}, is more than its soak, so {soak} stands in.", "armor_soak", "soak"
            )
            self.fields["armor_soak"] = soak
        # A pool that nobody has filled in is 0.
        self.fields |= {name: pool for name, key in _POOLS.items() if (pool := pools[key]["value"].number())}
        others = [name for name, pool in pools.unread() if pool["value"].filled]
        for action in self.items.pop("action", ()):
            if (name := traits.pool_for(action["name"].text())) and name not in self.fields:
                self.fields[name] = system_of(action)["value"].number()
            else:
                others.append(action["name"].text())
        self.draft.leave_out("actions", others, minor=True)
        traits.set_attacks(self.draft, [attack for attack in map(self.gear.quick_attack, self.weapons) if attack])
        if armor := listed(item["name"].text() for item in self.items.pop("armor", ())):
            self.draft.note(f"its totals are taken to include its armor: {armor}.", "soak", topic="armor")
        size, drill, might = system["size.value"].number(), system["drill.value"].word(), system["might.value"].number()
        if system["battlegroup"].flag():
            traits.set_group(self.draft, size, drill or "0", might)
            traits.set_group_health(self.draft, system["health.levels.zero.value"].count())
        else:
            self.health()

    def health(self) -> None:
        levels = self.system["health.levels"]
        if not levels.blank:
            boxes = [(penalty, levels[f"{name}.value"].count()) for name, penalty in _BOXES.items()]
            self.fields["health"] = [penalty for penalty, count in boxes for _ in range(count)]
            traits.note_last_box(self.draft, levels["inc.value"].count(1))

    def finish(self) -> None:
        system, fields = self.system, self.fields
        traits.set_damage(self.draft, sum(system["health"][kind].count() for kind in traits.DAMAGE_TYPES))
        ratings = {"essence": system["essence.value"], "willpower": system.first("willpower.max", "willpower.value")}
        ratings |= {"willpower_points": system["willpower.value"]}
        fields |= {name: node.number() for name, node in ratings.items() if node.number()}
        read_charms(self.draft, self.items.pop("charm", []), system, self.gear.styles)
        self.motes()
        self.size()
        # Old files say `solar` for every npc.
        is_exalt = self.actor["type"].word() == "character" or system["creaturetype"].word() == "exalt"
        if is_exalt and system["details.exalt"].word() == "solar":
            sheets.set_solar(self.draft)
        if system["mount.mounted"].flag():
            fields["mount_speed"] = system["mount.speedbonus.value"].number()
        self.note_unread()

    def motes(self) -> None:
        pools = [self.system["motes.personal"], self.system["motes.peripheral"]]
        totals = [pool["max"].number() or pool["total"].number() or pool["value"].number() for pool in pools]
        in_hand = sum(pool["value"].number(total) for pool, total in zip(pools, totals, strict=True))
        # The motes in an active Charm of ours stay in the pool, as the rules commit them.
        active = [charm for charm in self.fields.get("charms", ()) if charm.get("active")]
        ours = sum(charm.get("cost", {}).get("motes", 0) for charm in active)
        others = max(sum(pool["committed"].number() for pool in pools) - ours, 0)
        traits.set_motes(self.draft, sum(totals), others, min(in_hand, max(sum(totals) - others - ours, 0)))

    def size(self) -> None:
        """Older actors have a flag in place of the category, and some have only a merit."""
        category = self.system["sizecategory"].word()
        if self.system["legendarysize"].flag() or category == "legendary":
            self.fields["legendary_size"] = True
        if category not in ("", "standard", "legendary"):
            self.draft.leave_out("size category", [category], "legendary_size")
        for kind in ("merit", "specialability"):
            items = self.items[kind]
            items[:] = [item for item in items if not traits.set_legendary_size(self.draft, item["name"].text())]

    def note_unread(self) -> None:
        system = self.system
        for kind, items in self.items.items():
            names = [item["name"].text() for item in items]
            if kind in ("merit", "spell", "specialability"):
                self.draft.leave_out_abilities(_KINDS[kind], names)
            else:
                self.draft.leave_out(_KINDS.get(kind, f"{kind} items"), names, minor=True)
        effects = (effect.first("name", "label").text() or "unnamed" for effect in self.actor["effects"].entries())
        self.draft.leave_out("active effects", effects)
        paths = ("settings.attackrollsettings", "warstrider.equipped", "health.penaltymod", "sorcery.motes")
        others = [path for path in (*paths, "settings.rollsettings.attacks.bonus") if system[path].filled]
        self.draft.leave_out("settings", others)
        others = []
        for name, node in system.unread():
            held = node["value"] if node.has("value") else node
            if key_of(name) not in _IGNORED and held.filled and key_of(held.value) != _USUAL.get(key_of(name)):
                others.append(name)
        self.draft.leave_out("other fields", others, minor=True)
