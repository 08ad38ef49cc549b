"""Random rulings, most of them within a field's bounds."""

from sparring.envs.battle.battle import raw_state
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.jit.records import FighterIndex

COMMON = {
    "exalted": {
        "status": ["fighting", "dying", "escaped"],
        "cover": ["none", "light"],
        "poison": [{"damage": 1, "duration": 2}],
    },
    "momentum": {
        "conditions": [[], ["prone"], ["poisoned", "actions_bound"]],
        "ward": [{"soak": 2}],
        "tags": [["feint"]],
    },
}


def random_fields(battle, noise):
    encounter, _ = raw_state(battle)
    ground = battle.scene()["field"]
    options = COMMON[battle.ruleset] | {"at": [[noise.randrange(ground[side] + 1) for side in ("width", "height")]]}
    for field in saved_fields(encounter.ruleset.fighter_record):
        if field.hint is bool:
            options[field.name] = [False, True]
        elif field.hint == FighterIndex:
            options[field.name] = [*encounter.ids]
        elif field.name not in options and not field.shape and isinstance(field.default, int) and field.saved.most:
            options[field.name] = [0, 1, 2, 3, 8, noise.randint(-6, 30)]
    names = noise.choices([*options, *["damage", "initiative", "at"] * 8], k=noise.choice((1, 1, 2)))
    return {
        name: noise.choice([*options[name], *[None] * (name not in ("at", "refill", "momentum", "motes", "wielding"))])
        for name in names
    }
