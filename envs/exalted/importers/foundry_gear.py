"""The weapons and armor of a Foundry VTT actor."""

from sparring.envs.exalted.encounter.totals import ARMOR_TRAITS, WEAPON_TRAITS, ArmorTraits
from sparring.envs.exalted.importers.poisons import dose_of
from sparring.envs.exalted.importers.sheets import SKILLS, SheetWeapon, adjust_body, sheet_spec, weapon_figures, wield
from sparring.envs.exalted.importers.traits import (
    gear_class,
    gear_named,
    has_style,
    is_wielded,
    keep_close,
    make_bolt,
    note_attack,
    read_tags,
    tag_by_name,
)
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import key_of

_USUAL_WEAPON = {"decisivedamagetype": "initiative", "resetinitiative": "true", "targetstat": "defense"}
_STYLES = {"ranged": "archery", "siege": "archery", "thrown": "thrown", "bolt": "thrown"}
_IN_CRASH = {"initiativebashing": "bashing", "initiativelethal": "lethal"}


def system_of(document: Node) -> Node:
    return document.first("system", "data")


def equipped(item: Node) -> bool:
    return system_of(item).first("equipped", "equiped").flag(default=True)


def attribute(system: Node, name: str) -> int | None:
    rating = system[f"attributes.{name}"]
    return None if rating["value"].blank else rating["value"].number() + rating["upgrade"].number()


def _is_none(weapon: Node, key: str) -> bool:
    """Files from before the field was added lack it, and mean the usual one."""
    return weapon.has(key) and weapon[key].word() in ("", "none")


def _is_grapple(attack: Fields, weapon: Node) -> bool:
    return "grappl" in attack["name"].lower() and weapon["witheringdamage"].number() <= 1


class Gear:
    def __init__(self, draft: Draft, system: Node, styles: list[Node]) -> None:
        """`styles` are the items that stand for Abilities."""
        self.draft, self.fields, self.system, self.styles = draft, draft.fields, system, styles

    def wear(self, armors: list[Node], bonuses: dict[str, int]) -> None:
        """`bonuses` go on the pools, beside what the armor's own numbers change."""
        worn = [item for item in armors if equipped(item)]
        self.draft.leave_out(
            "unequipped armor", (item["name"].text() for item in armors if item not in worn), minor=True
        )
        if not worn:
            return adjust_body(self.draft, **bonuses)
        pieces = [system_of(item) for item in worn]
        own = ArmorTraits(
            soak=sum(piece["soak"].number() for piece in pieces),
            mobility=sum(abs(piece["penalty"].number()) for piece in pieces),
            hardness=max(piece["hardness"].number() for piece in pieces),
        )
        if len(worn) > 1:
            self.draft.note(f"wears {len(worn)} armors, whose soak and penalties are added together.", "soak", "armor")
        tags = (word for piece in pieces for word in _tags(piece, "armortags") if key_of(word) != "artifact")
        self.draft.leave_out("armor tags", tags, "armor", minor=True)
        # The nearest of our armors stands in, and the differences are written out.
        (weight, artifact), ours = min(
            ARMOR_TRAITS.items(), key=lambda entry: sum(abs(a - b) for a, b in zip(entry[1], own, strict=True))
        )
        self.fields["armor"] = gear_named(worn[0]["name"].text(), "armor") | gear_class(weight, artifact)
        soak, mobility, hardness = (a - b for a, b in zip(own, ours, strict=True))
        return adjust_body(self.draft, mobility, soak=soak, armor_soak=soak, hardness=hardness, **bonuses)

    def attack(self, item: Node) -> Fields:
        attack, weapon = gear_named(item["name"].text()), system_of(item)
        read_tags(self.draft, attack, _tags(weapon, "weapontags"))
        if dose := _dose(weapon["poison"]):
            attack["poison"] = dose
        elif weapon["poison"].filled:
            name = weapon["poison.name"].text() or "unnamed"
            self.draft.leave_out_abilities(f"{attack['name']}: poison", [name], "attacks")
        special = (key for key, usual in _USUAL_WEAPON.items() if weapon[key].word() not in ("", usual))
        self.draft.leave_out(f"{attack['name']}: settings", special, "attacks")
        if weapon["weapontype"].word() == "bolt":
            attack["tags"] = [*attack.get("tags", ()), *["archery"] * (weapon["ability"].word() == "archery")]
            make_bolt(attack)
        if not equipped(item) and "natural" not in attack.get("tags", ()) and attack["name"].lower() != "unarmed":
            attack["place"] = "stowed"
        return attack

    def sheet_weapon(self, item: Node) -> SheetWeapon | None:
        attack, weapon, ratings = self.attack(item), system_of(item), {}
        ability = weapon["ability"].word() or "melee"
        if ability not in (*SKILLS, "none"):
            ratings["martial_arts"] = self.rating_of(ability, attack)
        style = _STYLES.get(weapon["weapontype"].word(), ability if ability in ("archery", "thrown") else "close")
        wield(self.draft, attack, SKILLS.get(ability, "melee" if ability == "none" else "martial_arts"), style)
        for usual, key in (("dexterity", "attribute"), ("strength", "damageattribute")):
            if (other := weapon[key].word()) not in ("", "none", usual):
                ratings[usual] = attribute(self.system, other) or self.system[f"{other}.value"].number()
        totals = self.whole_totals(attack, weapon, ratings)
        if _is_grapple(attack, weapon) and "grapple" not in self.fields:
            dice = weapon_figures(sheet_spec(self.draft), attack, ratings)["decisive_pool"]
            self.fields["grapple"] = totals.get("decisive_pool", dice)
            return None
        damage, defense = weapon["witheringdamage"].number(), weapon.first("defense", "defence").number()
        accuracy = weapon["witheringaccuracy"].number()
        artifact = weapon["artifact"].flag() or "artifact" in map(key_of, _tags(weapon, "weapontags"))
        weights = [kind for kind in WEAPON_TRAITS if kind == (weapon["weighttype"].word(), artifact)]
        kind = min(
            weights or WEAPON_TRAITS, key=lambda kind: _distance(kind, damage, defense if style == "close" else None)
        )
        attack |= gear_class(*kind)
        if not accuracy and not damage:
            note_attack(self.draft, attack, f"has no numbers, so those of a {kind[0]} weapon stand in.")
            return SheetWeapon(attack, ratings)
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
        return SheetWeapon(attack, ratings, bonuses, totals)

    def whole_totals(self, attack: Fields, weapon: Node, ratings: dict[str, int]) -> dict[str, int]:
        """The figures of a weapon that is set to add no Attribute, or no Ability."""
        totals = {"damage": weapon["witheringdamage"].number()} if _is_none(weapon, "damageattribute") else {}
        unused = {
            name: 0
            for key, name in (("attribute", "dexterity"), ("ability", attack["ability"]))
            if _is_none(weapon, key)
        }
        if unused:
            dice = weapon_figures(sheet_spec(self.draft), attack, ratings | unused)["decisive_pool"]
            totals["pool"] = dice + weapon["witheringaccuracy"].number()
            totals["decisive_pool"] = dice if len(unused) == 1 else totals["pool"]
        return totals

    def rating_of(self, ability: str, attack: Fields) -> int:
        """An Ability that is no usual weapon's: one of the sheet's, or an item such as a style."""
        if self.system["abilities"].has(ability):
            return self.system[f"abilities.{ability}.value"].number()
        for item in self.styles:
            if ability in (item["_id"].word(), item["name"].word()):
                return system_of(item)["points"].number()
        note_attack(self.draft, attack, "its Ability is not in the file, so a rating of 0 stands in.")
        return 0

    def quick_attack(self, item: Node) -> Fields | None:
        attack, weapon = self.attack(item), system_of(item)
        attack |= {"pool": weapon["witheringaccuracy"].number(), "damage": weapon["witheringdamage"].number()}
        if _is_grapple(attack, weapon) and "grapple" not in self.fields:
            self.fields["grapple"] = attack["pool"]
            return None
        attack["overwhelming"] = weapon["overwhelming"].number(1)
        if (ability := SKILLS.get(weapon["ability"].word(), "melee")) != "melee":  # Melee is also what a blank holds.
            attack["ability"] = ability
        if (style := _STYLES.get(weapon["weapontype"].word())) and not has_style(attack):
            attack["tags"] = [*attack.get("tags", ()), style]
        tag_by_name(self.draft, attack)
        if not style and ability != "thrown" and is_wielded(attack, _tags(weapon, "weapontags")):
            keep_close(self.draft, attack)
        return attack


def _tags(item: Node, kind: str) -> list[str]:
    return [word for path in (f"traits.{kind}.value", f"traits.{kind}.custom", "tags") for word in item[path].words()]


def _dose(poison: Node) -> Fields | None:
    """None if it is switched off, or takes health outside Crash."""
    damage, in_crash = poison["damage"].number(), _IN_CRASH.get(poison["damagetype"].word())
    if not poison["apply"].flag() or (damage and not in_crash):
        return None
    return dose_of(damage, poison["duration"].number(), poison["penalty"].number(), in_crash)


def _distance(kind: tuple[str, bool], damage: int, defense: int | None) -> tuple[bool, int]:
    """How far a weapon's numbers are from one of our classes. Defense matters most, as it cannot be overridden."""
    return defense not in (None, WEAPON_TRAITS[kind].defense), abs(WEAPON_TRAITS[kind].damage - damage)
