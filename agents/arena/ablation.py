"""Ablation of a verb: an agent that may not use it plays a copy of itself that may."""

from dataclasses import replace

import numpy as np

from sparring.agents.arena.tally import Tally
from sparring.envs.battle.batch import Pool
from sparring.envs.core.errors import FieldError
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.encounters.encounter import Encounter, banned_verbs
from sparring.envs.jit.records import dtype_of


def words_worth_banning(ruleset: Ruleset, mirror: Tally) -> list[str]:
    """The verbs and options that an agent used against itself, and that can be banned."""
    used = [ruleset.verb_list[verb] for verb in np.flatnonzero(mirror.uses.sum(axis=(0, 1)))]
    used_set = verb_set(*used)
    words: dict[VerbSet, str] = {}
    for word in dict.fromkeys(part for verb in used for part in verb.id.split("+") if not part.isdecimal()):
        try:
            banned = banned_verbs([word], ruleset, "")
        except FieldError:
            continue
        if banned[0] & used_set[0] or banned[1] & used_set[1]:
            words.setdefault(banned, word)
    return list(words.values())


def handicapped(pool: Pool, word: str) -> Pool:
    """Each encounter twice: with the word banned to side 0, then to side 1."""
    verbs = banned_verbs([word], pool.ruleset, "ban")
    return Pool([_with_ban(encounter, side, word, verbs) for encounter in pool.encounters for side in (0, 1)])


def _with_ban(encounter: Encounter, side: int, word: str, verbs: VerbSet) -> Encounter:
    """As if the file gave the side `ban: [word]`. Validating a generator's every fight again would take seconds."""
    sides = list(encounter.spec.sides)
    sides[side] = sides[side].model_copy(update={"ban": [*sides[side].ban, word]})
    start = bytearray(encounter.start)
    banned, split = np.frombuffer(start, dtype_of(Fight), count=1)["banned"].reshape(-1, 2), len(sides[0].fighters)
    banned[slice(split, len(encounter.ids)) if side else slice(split)] |= verbs
    return replace(encounter, spec=encounter.spec.model_copy(update={"sides": sides}), start=bytes(start))
