"""A policy for other runtimes: its file, a manifest, and real decisions against which to check a port."""

import hashlib
import json
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
import onnx

from sparring.agents.neural.onnx_agent import PolicyAgent, view_of
from sparring.agents.neural.policy_file import ABSENT, OPSET, positions
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.sources import shipped_encounters
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.ruleset import Ruleset, get_ruleset

FORMAT = 1
POLICY, VECTORS, MANIFEST = "policy.onnx", "vectors.json", "manifest.json"
TOLERANCE = 1e-4

RANDOM_SHARE = 0.2
"""Moves played at random, which lead to positions that the policy would avoid."""
KEPT_SHARE = 0.5
"""The decisions that become vectors, so that a thousand span many fights."""


def exported(policy: PolicyAgent, decisions: int, seed: int, float_mask: bool = False) -> dict[str, bytes]:
    """The content of each file, by its name. The manifest comes last."""
    ruleset = get_ruleset(policy.spec.ruleset)
    if not set(policy.spec.verbs) & set(ruleset.verb_names):
        raise InvalidFile(f"{policy.name}: knows none of the verbs of {ruleset.name}. Train it again.")
    policy = PolicyAgent(policy.name, _for_engines(policy.content, float_mask))
    lines = (json.dumps(vector, separators=(",", ":")) for vector in islice(_vectors(policy, ruleset, seed), decisions))
    vectors = "\n".join([f'{{"format":{FORMAT},"vectors":[', ",\n".join(lines), "]}\n"])
    files = {POLICY: policy.content, VECTORS: vectors.encode()}
    manifest = _manifest(policy, ruleset, files, decisions, seed)
    return files | {MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode()}


def _for_engines(content: bytes, float_mask: bool) -> bytes:
    """The same policy at today's opset, which is older than that of some files, and if asked with a mask of floats."""
    model = onnx.load_model_from_string(content)
    [opset] = (each for each in model.opset_import if not each.domain)
    if opset.version <= OPSET and not float_mask:
        return content
    if all(onnx.defs.get_schema(node.op_type, opset.version).since_version <= OPSET for node in model.graph.node):
        opset.version = min(opset.version, OPSET)
    if float_mask:  # Whatever reads the mask casts it first.
        next(
            each for each in model.graph.input if each.name == "mask"
        ).type.tensor_type.elem_type = onnx.TensorProto.FLOAT
    return model.SerializeToString()


def _manifest(
    policy: PolicyAgent, ruleset: Ruleset, files: dict[str, bytes], decisions: int, seed: int
) -> dict[str, Any]:
    def entry(name: str) -> dict[str, Any]:
        return {"file": name, "bytes": len(files[name]), "sha256": hashlib.sha256(files[name]).hexdigest()}

    spec = policy.spec
    features = f"{len(spec.fight_features)} + {len(spec.fighter_features)} * slots"
    actions = f"{len(spec.verbs)} * slots"
    return {
        "format": FORMAT,
        "ruleset": spec.ruleset,
        "policy": entry(POLICY),
        "vectors": entry(VECTORS) | {"count": decisions, "seed": seed, "tolerance": TOLERANCE},
        "inputs": {
            "observation": {"type": "float32", "shape": ["batch", features]},
            "mask": {"type": policy.mask_type.name, "shape": ["batch", actions]},
        },
        "outputs": {
            "probabilities": {"type": "float32", "shape": ["batch", actions]},
            "value": {"type": "float32", "shape": ["batch"]},
        },
        "slot_order": ["decider", "allies", "enemies"],
        "max_slots": policy.slots or MAX_FIGHTERS,
        "fixed_slots": policy.slots,
        "action": "verb * slots + slot",
        "fight_features": spec.fight_features,
        "fighter_features": spec.fighter_features,
        "verbs": spec.verbs,
        "targeted_verbs": [verb.id for verb in ruleset.verb_list if verb.targeted and verb.id in spec.verbs],
    }


def _vectors(policy: PolicyAgent, ruleset: Ruleset, seed: int) -> Iterator[dict[str, Any]]:
    """Decisions without end, from the shipped encounters and generated ones."""
    noise = random.Random(seed)
    shipped = [name for name in shipped_encounters() if name.startswith(f"{ruleset.name}/")]
    while True:
        is_shipped = noise.random() < 0.5 or not ruleset.generate
        encounter = noise.choice(shipped) if is_shipped else f"{ruleset.name}/random:{noise.getrandbits(20)}"
        battle = Battle(encounter, noise.getrandbits(62))
        fits = len(battle.fighters()) <= (policy.slots or MAX_FIGHTERS)
        while fits and battle.decision:
            best = policy.choose(battle)
            if noise.random() < KEPT_SHARE:
                vector = _vector(policy, ruleset, battle)
                if any(move["id"] == best.id for move in vector["moves"]):  # An older file may know no legal verb.
                    yield {"encounter": encounter, "best": best.id, **vector, "state": battle.to_dict()}
            battle.play(noise.choice(battle.moves()) if noise.random() < RANDOM_SHARE else best)


def _vector(policy: PolicyAgent, ruleset: Ruleset, battle: Battle) -> dict[str, Any]:
    """A decision in the file's own order of features and verbs, which may be older than today's."""
    spec, slots = policy.spec, _slots(battle, policy.slots)
    observations, masks = view_of(battle, len(slots))
    [probabilities], [value] = policy.evaluate(ruleset, observations, masks)
    fight, fighters = np.split(observations[0], [len(ruleset.fight_feature_names)])
    fight = fight[positions(spec.fight_features, ruleset.fight_feature_names)]
    fighters = fighters.reshape(len(slots), -1)[:, positions(spec.fighter_features, ruleset.fighter_feature_names)]
    verbs = positions(ruleset.verb_names, spec.verbs)
    mask, moves = [0] * len(spec.verbs) * len(slots), []
    for move in battle.moves():
        action_today = action_for(battle, move, len(slots))
        verb, slot = divmod(action_today, len(slots))
        if verbs[verb] != ABSENT:
            action = int(verbs[verb]) * len(slots) + slot
            mask[action] = 1
            moves.append({"id": move.id, "action": action, "probability": _shortest(probabilities[action_today])})
    observation = [_shortest(feature) for feature in np.append(fight, fighters).tolist()]
    return {"slots": slots, "moves": moves, "value": _shortest(value), "observation": observation, "mask": mask}


def _slots(battle: Battle, count: int | None) -> list[str | None]:
    """Whom each slot holds. None for one that is empty."""
    decision = battle.decision
    assert decision
    fighters = sorted(battle.fighters(), key=lambda each: (each.id != decision.fighter, each.side != decision.side))
    return [*(fighter.id for fighter in fighters), *[None] * ((count or 0) - len(fighters))]


@lru_cache(maxsize=4096)
def _shortest(number: float) -> float:
    """The fewest digits that give the same float32."""
    return int(number) if number == int(number) else float(str(np.float32(number)))
