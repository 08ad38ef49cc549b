"""Actors of Foundry VTT's system `exaltedthird`, from before version 10 and since."""

from collections import defaultdict

from sparring.envs.exalted.totals import ARMOR_TRAITS, WEAPON_TRAITS, ArmorTraits
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.sheets import (
    ABILITIES,
    ATTRIBUTES,
    SKILLS,
    Arm,
    adjust_body,
    derived,
    give_arms,
    give_quick_draw,
    give_solar,
    note_specialties,
    sheet_spec,
    weapon_figures,
    wield,
)
from sparring.envs.importing.text import listed, squeezed
from sparring.envs.importing.traits import (
    attack_named,
    give_attacks,
    give_damage,
    give_group,
    give_group_health,
    give_motes,
    has_style,
    note_last_box,
    read_tags,
    spot_bow,
)

_BOXES = {"temp": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4}
_POOLS = {"join_battle": "joinbattle", "movement": "movement", "grapple_control": "grapple"}
_POOLS |= {"senses": "senses", "stealth": "stealth"}
_ROLLS = {  # Our pool: their roll, and what it is made of unless the actor's settings say otherwise.
    "join_battle": ("joinbattle", "wits", "awareness"),
    "movement": ("rush", "dexterity", "athletics"),
    "dodge": ("disengage", "dexterity", "dodge"),
    "grapple_control": ("grapplecontrol", "strength", "brawl"),
}
_STORED = {"parry": "parry", "evasion": "evasion", "soak": "soak", "hardness": "hardness", "armor_soak": "armoredsoak"}
_USUAL_WEAPON = {"decisivedamagetype": "initiative", "resetinitiative": "true", "targetstat": "defense"}
_STYLES = {"ranged": "archery", "siege": "archery", "thrown": "thrown"}
_USUAL = {"baseinitiative": "3", "crashbonus": "5", "sizecategory": "standard", "creaturetype": "mortal"}
_KINDS = {"charm": "Charms", "specialty": "specialties", "intimacy": "intimacies", "item": "items"}
_NO_TRAITS = ("collapse", "charcreation", "ship", "naturalsoak")
"""The sheet's layout, a blank ship, and what `soak` holds already."""


def is_actor(node: Node) -> bool:
    return node.has("type") and any(node.has(key) and isinstance(node[key].value, dict) for key in ("system", "data"))


def read_actor(draft: Draft, actor: Node) -> None:
    kind, reader = actor["type"].word(), _Reader(draft, actor)
    if kind not in ("character", "npc"):
        actor["type"].refuse("character or npc. Export an actor of the system exaltedthird")
    if not reader.system["health"].has("levels") and not any(reader.system.has(key) for key in ("attributes", "pools")):
        reader.system["health.levels"].refuse("given, as by every actor of the system exaltedthird")
    if kind == "character":
        reader.character()
    else:
        reader.npc()
    reader.finish()


def _system(document: Node) -> Node:
    return document.first("system", "data")


def _equipped(item: Node) -> bool:
    return _system(item).first("equipped", "equiped").flag(default=True)


class _Reader:
    def __init__(self, draft: Draft, actor: Node) -> None:
        self.draft, self.fields, self.actor, self.system = draft, draft.fields, actor, _system(actor)
        self.items: dict[str, list[Node]] = defaultdict(list)
        for item in actor["items"].entries():
            self.items[item["type"].word()].append(item)
        self.weapons = sorted(self.items.pop("weapon", ()), key=lambda weapon: not _equipped(weapon))

    def character(self) -> None:
        system, attributes, abilities = self.system, self.system["attributes"], self.system["abilities"]
        ratings = {name: attributes[name]["value"].given() for name in ATTRIBUTES}
        ratings |= {name: abilities[name]["value"].given() for name in ABILITIES}
        self.fields["sheet"] = {name: rating for name, rating in ratings.items() if rating is not None}
        self.health()
        self.body()
        parry = give_arms(self.draft, [self.arm(weapon) for weapon in self.weapons])
        ours = derived(self.draft) | self.fields | {"parry": parry}
        for name, key in _STORED.items():
            if (stored := system[f"{key}.value"].number()) not in (0, ours[name]):
                self.draft.note(
                    f"the sheet gives {name} {ours[name]}, not the stored {stored}. Set `{name}` to differ."
                )
        self.items["merit"] = [
            merit
            for merit in self.items["merit"]
            if not give_quick_draw(self.draft, merit["name"].text(), _system(merit)["points"].number())
        ]
        specialties = self.items.pop("specialty", ())
        note_specialties(self.draft, [(_system(item)["ability"].text(), item["name"].text()) for item in specialties])
        others = (name for group in (attributes, abilities) for name, node in group.unread() if node["value"].filled)
        self.draft.leave_out("other ratings", others)

    def body(self) -> None:
        """The armor's own numbers, and the bonuses in the actor's roll settings."""
        bonuses = {}
        for name, (roll, *usual) in _ROLLS.items():
            setting = self.system[f"settings.rollsettings.{roll}"]
            bonuses[name] = setting["bonus"].number()
            if others := {setting["attribute"].word(), setting["ability"].word()} - {"", *usual}:
                self.draft.note(f"{name} is rolled with {' + '.join(usual)}, not with {listed(sorted(others))}.")
        worn = [item for item in self.items["armor"] if _equipped(item)]
        self.draft.leave_out(
            "unequipped armor", (item["name"].text() for item in self.items.pop("armor") if item not in worn)
        )
        if not worn:
            return adjust_body(self.draft, **bonuses)
        pieces = [_system(item) for item in worn]
        own = ArmorTraits(
            soak=sum(piece["soak"].number() for piece in pieces),
            mobility=sum(abs(piece["penalty"].number()) for piece in pieces),
            hardness=max(piece["hardness"].number() for piece in pieces),
        )
        if len(worn) > 1:
            self.draft.note(f"wears {len(worn)} armors, whose soak and penalties are added together.")
        tags = (word for piece in pieces for word in _tags(piece, "armortags") if squeezed(word) != "artifact")
        self.draft.leave_out("armor tags", tags)
        # The nearest of our armors stands in, and the differences are written out.
        (weight, artifact), ours = min(
            ARMOR_TRAITS.items(), key=lambda entry: sum(abs(a - b) for a, b in zip(entry[1], own, strict=True))
        )
        self.fields["armor"] = attack_named(worn[0]["name"].text() or "armor") | _class(weight, artifact)
        soak, mobility, hardness = (a - b for a, b in zip(own, ours, strict=True))
        return adjust_body(self.draft, mobility, soak=soak, armor_soak=soak, hardness=hardness, **bonuses)

    def attack(self, item: Node) -> Fields:
        attack, weapon = attack_named(item["name"].text()), _system(item)
        read_tags(self.draft, attack, _tags(weapon, "weapontags"))
        if weapon["poison.apply"].flag():
            self.draft.leave_out(f"{attack['name']}: poison", [weapon["poison.name"].text() or "unnamed"])
        special = (key for key, usual in _USUAL_WEAPON.items() if weapon[key].word() not in ("", usual))
        self.draft.leave_out(f"{attack['name']}: settings", special)
        if not _equipped(item) and "natural" not in attack.get("tags", ()) and attack["name"].lower() != "unarmed":
            attack["place"] = "stowed"
        return attack

    def arm(self, item: Node) -> Arm:
        attack, weapon, ratings = self.attack(item), _system(item), {}
        ability = weapon["ability"].word() or "melee"
        if ability not in SKILLS:
            ratings["martial_arts"] = self.rating_of(ability, attack["name"])
        style = _STYLES.get(weapon["weapontype"].word(), ability if ability in ("archery", "thrown") else "close")
        wield(self.draft, attack, SKILLS.get(ability, "martial_arts"), style)
        for usual, key in (("dexterity", "attribute"), ("strength", "damageattribute")):
            if (other := weapon[key].word()) not in ("", usual):
                ratings[usual] = self.system[f"attributes.{other}.value"].number()
        damage, defense = weapon["witheringdamage"].number(), weapon.first("defense", "defence").number()
        accuracy = weapon["witheringaccuracy"].number()
        artifact = weapon["artifact"].flag() or "artifact" in map(squeezed, _tags(weapon, "weapontags"))
        weights = [kind for kind in WEAPON_TRAITS if kind == (weapon["weighttype"].word(), artifact)]
        kind = min(
            weights or WEAPON_TRAITS, key=lambda kind: _distance(kind, damage, defense if style == "close" else None)
        )
        attack |= _class(*kind)
        if not accuracy and not damage:
            self.draft.note(f"{attack['name']}: has no numbers, so those of a {kind[0]} weapon stand in.")
            return Arm(attack, ratings)
        # Foundry rolls the numbers that it stores, whatever the weight and the tags would give.
        spec, traits = sheet_spec(self.draft), WEAPON_TRAITS[kind]
        ours = weapon_figures(spec, attack)
        untagged = attack | {"tags": [tag for tag in attack.get("tags", ()) if tag != "shield"]}
        bonuses = {
            "pool": accuracy - (ours["pool"] - ours["decisive_pool"]),
            "damage": damage - traits.damage + weapon_figures(spec, untagged)["damage"] - ours["damage"],
            "overwhelming": weapon["overwhelming"].number(ours["overwhelming"]) - ours["overwhelming"],
            "parry": defense - traits.defense,
        }
        return Arm(attack, ratings, bonuses)

    def rating_of(self, ability: str, weapon: str) -> int:
        """An Ability that is no usual weapon's: one of the sheet's, or an item such as a style."""
        if self.system["abilities"].has(ability):
            return self.system[f"abilities.{ability}.value"].number()
        for item in (*self.items["customability"], *self.items["martialart"]):
            if ability in (item["_id"].word(), item["name"].word()):
                return _system(item)["points"].number()
        self.draft.note(f"{weapon}: its Ability is not in the file, so a rating of 0 stands in.")
        return 0

    def npc(self) -> None:
        system, pools = self.system, self.system["pools"]
        totals = {name: system[key]["value"].given() for name, key in _STORED.items()}
        self.fields |= {name: total for name, total in totals.items() if total is not None}
        if self.fields.get("armor_soak", 0) > (soak := self.fields.get("soak", 0)):
            self.draft.note(
                f"its armor's soak, {self.fields['armor_soak']}, is more than its soak, so {soak} stands in."
            )
            self.fields["armor_soak"] = soak
        # A pool that nobody has filled in is 0.
        self.fields |= {name: pool for name, key in _POOLS.items() if (pool := pools[key]["value"].number())}
        others = [name for name, pool in pools.unread() if pool["value"].filled]
        for action in self.items.pop("action", ()):
            if action["name"].word() in ("senses", "stealth") and action["name"].word() not in self.fields:
                self.fields[action["name"].word()] = _system(action)["value"].number()
            else:
                others.append(action["name"].text())
        self.draft.leave_out("actions", others)
        give_attacks(self.draft, [attack for attack in map(self.quick_attack, self.weapons) if attack])
        if armor := listed(item["name"].text() for item in self.items.pop("armor", ())):
            self.draft.note(f"its totals are taken to include its armor: {armor}.")
        size, drill, might = system["size.value"].number(), system["drill.value"].word(), system["might.value"].number()
        if system["battlegroup"].flag():
            give_group(self.draft, size, drill or "0", might)
            give_group_health(self.draft, system["health.levels.zero.value"].count())
        else:
            self.health()

    def quick_attack(self, item: Node) -> Fields | None:
        attack, weapon = self.attack(item), _system(item)
        attack |= {"pool": weapon["witheringaccuracy"].number(), "damage": weapon["witheringdamage"].number()}
        if not attack["damage"] and "grappl" in attack["name"].lower() and "grapple" not in self.fields:
            self.fields["grapple"] = attack["pool"]
            return None
        attack["overwhelming"] = weapon["overwhelming"].number(1)
        if (style := _STYLES.get(weapon["weapontype"].word())) and not has_style(attack):
            attack["tags"] = [*attack.get("tags", ()), style]
        spot_bow(self.draft, attack)
        return attack

    def health(self) -> None:
        levels = self.system["health.levels"]
        if not levels.blank:
            boxes = [(penalty, levels[f"{name}.value"].count()) for name, penalty in _BOXES.items()]
            self.fields["health"] = [penalty for penalty, count in boxes for _ in range(count)]
            note_last_box(self.draft, levels["inc.value"].count(1))

    def finish(self) -> None:
        system, fields = self.system, self.fields
        give_damage(self.draft, sum(system["health"][kind].count() for kind in ("bashing", "lethal", "aggravated")))
        ratings = {"essence": system["essence.value"], "willpower": system.first("willpower.max", "willpower.value")}
        ratings |= {"willpower_points": system["willpower.value"]}
        fields |= {name: node.number() for name, node in ratings.items() if node.number()}
        pools = [system["motes.personal"], system["motes.peripheral"]]
        totals = [pool["max"].number() or pool["total"].number() or pool["value"].number() for pool in pools]
        in_hand = sum(pool["value"].number(total) for pool, total in zip(pools, totals, strict=True))
        give_motes(self.draft, sum(totals), sum(pool["committed"].number() for pool in pools), in_hand)
        if system["details.exalt"].word() == "solar" and (sum(totals) or "sheet" in fields):
            give_solar(self.draft)
        if system["mount.mounted"].flag():
            fields["mount_speed"] = system["mount.speedbonus.value"].number()
        self.note_the_rest()

    def note_the_rest(self) -> None:
        system = self.system
        for kind, items in self.items.items():
            self.draft.leave_out(_KINDS.get(kind, f"{kind} items"), (item["name"].text() for item in items))
        effects = (effect.first("name", "label").text() or "unnamed" for effect in self.actor["effects"].entries())
        self.draft.leave_out("active effects", effects)
        paths = ("settings.attackrollsettings", "warstrider.equipped", "health.penaltymod", "sorcery.motes")
        others = [path for path in (*paths, "settings.rollsettings.attacks.bonus") if system[path].filled]
        for name, node in system.unread():
            held = node["value"] if node.has("value") else node
            if squeezed(name) not in _NO_TRAITS and held.filled and squeezed(held.value) != _USUAL.get(squeezed(name)):
                others.append(name)
        self.draft.leave_out("other fields", others)


def _tags(item: Node, kind: str) -> list[str]:
    return [word for path in (f"traits.{kind}.value", f"traits.{kind}.custom", "tags") for word in item[path].words()]


def _class(weight: str, artifact: bool) -> Fields:
    return {"weight": weight} | ({"artifact": True} if artifact else {})


def _distance(kind: tuple[str, bool], damage: int, defense: int | None) -> tuple[bool, int]:
    """How far a weapon's numbers are from one of our classes. Only its Parry cannot be written out."""
    return defense not in (None, WEAPON_TRAITS[kind].defense), abs(WEAPON_TRAITS[kind].damage - damage)
