"""M38: names each spell that can never take effect for the fighter who has it."""

from collections.abc import Iterator

from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.momentum.encounter.spec import EncounterSpec
from sparring.envs.momentum.encounter.validation import has_begun
from sparring.envs.momentum.state import Skill


def remarks(spec: EncounterSpec, fight: RecordBuffer) -> Iterator[str]:
    for index, (fighter, path) in enumerate(fighter_paths(spec)):
        spirit = fighter.spirit or 0
        for spell in fighter.spells:
            field = f"{path}.spells[{spell.name}]"
            if not fight.fields["fighters"][index]["abilities"][Skill.CASTING]["training"]:
                yield f"{field}: can never succeed: one die cannot make 2 successes. Give `casting` some `training`."
            elif spell.spirit > spirit and not has_begun(fight.record):  # In mid-fight, the Spirit may well be spent.
                yield f"{field}: can never be cast: it costs {spell.spirit} Spirit, and `spirit` is {spirit}."
