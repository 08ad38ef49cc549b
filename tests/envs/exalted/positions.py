"""Positions in which, between them, every verb is legal that ever can be."""

from sparring import Battle
from tests.envs.exalted.table import A_ACTS, ARMORED, BOW, RIDER, SWORD, away, encounter, fight, sword, zone

TAGGED = sword("chopping", "piercing", "smashing")
TASK = {"side": 0, "at": [5, 5], "pool": 6, "needed": 5}
ON_B = {"attacker": "a", "target": "b"}


def positions():
    lasting = {"type": "reflexive", "duration": "turn", "effects": {"soak": "steps"}}
    lasting["steps"] = {"cost": {}, "up_to": 2}
    charms = [{"name": f"charm {letter}", **lasting} for letter in "abcdefghijklmnop"]
    gambits = [{"name": f"trip {letter}", "difficulty": 2, "effects": {"knock_prone": True}} for letter in "abcd"]
    stowed = [SWORD | {"name": f"sword {letter}", "place": "stowed"} for letter in "abcdef"]
    disarmed = {"attacks": [SWORD | {"place": "dropped", "at": [3, 3]}]}
    return [
        fight(a=TAGGED | {"charms": charms}, b=RIDER | ARMORED, c={}, tasks=[TASK], gambits=gambits),
        fight(a={"attacks": [BOW]}, b=away(1, **RIDER), field=zone(cover="light")),
        fight(a=disarmed, b=away(3), field=zone((2, 2), cover="light"), tasks=[TASK | {"at": [1, 1]}]),
        fight(a={"cover": "light"}, b=away(2), field=zone(cover="light")),
        fight(a={"attacks": stowed, "prone": True}),
        fight(a={"attacks": stowed}, turn=A_ACTS | {"actions_used": 1}, stage="draw"),
        fight(a={"holding": "b", "control": 3}),
        fight(a={"delaying": True}, turn=A_ACTS, stage="delayed"),
        fight(a=ARMORED, b=TAGGED | {"delaying": True}, attack=ON_B),
        fight(a={"solar": True, "willpower_points": 1}, attack=ON_B, stage="boost"),
        fight(d={"guarding": "b"}, attack=ON_B | {"guardian": "d", "threshold": 2}, stage="guard"),
        fight(attack=ON_B | {"smashed": "b"}, stage="knock"),
        two_to_benefit(),
    ]


def two_to_benefit():
    data = encounter(c={}, attack=ON_B | {"kind": "distract"}, stage="benefit")
    data["sides"][0]["fighters"].append(data["sides"][0]["fighters"][1] | {"id": "e"})
    return Battle(data)
