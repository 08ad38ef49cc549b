"""An env id's version pins its spaces, so that a model trained on it fits it in every later release."""

import json
from functools import lru_cache

import numpy as np

from sparring.envs.core.action_space import write_mask
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import Fight, Observe
from sparring.envs.core.registry import env_versions
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import copy_items, new, pointer, records_in, zero_items
from sparring.envs.jit.records import Int8, Int64, Record, dtype_of

NAME_LISTS = ("verb_names", "fight_feature_names", "fighter_feature_names")


class Span(Record):
    start: Int64
    length: Int64


class SpacesView(Record):
    """For one thread."""

    observe: Observe
    slots: Int64
    verb_count: Int64
    observation_size: Int64

    whole: Ptr[float]  # Room for all of today's features.
    whole_size: Int64
    spans: Ptr[Span]  # The version's features among them.
    span_count: Int64


@rule
def write_view(spaces: SpacesView, fight: Fight, viewer: int, observation: Ptr[float], mask: Ptr[Int8]) -> None:
    """Write a fighter's observation and the decider's mask."""
    write_mask(fight, mask, spaces.verb_count, spaces.slots)
    if not spaces.span_count:
        zero_items(observation, spaces.whole_size)
        spaces.observe(fight, observation, viewer)
        return
    zero_items(spaces.whole, spaces.whole_size)
    spaces.observe(fight, spaces.whole, viewer)
    for number in range(spaces.span_count):
        span = spaces.spans[number]
        copy_items(observation, spaces.whole + span.start, span.length)
        observation = observation + span.length


class PinnedSpaces:
    """A version's verbs and features, picked out of those that the ruleset has today. With no version, all."""

    def __init__(self, ruleset: Ruleset, slots: int, version: int | None) -> None:
        versions = env_versions(ruleset.name)
        if version is not None and version not in versions:
            raise SparringError(f"version is {' or '.join(map(str, versions))} for {ruleset.name}, not {version!r}.")
        path = None if version is None else versions[version]
        names = json.loads(path.read_bytes()) if path else {kind: getattr(ruleset, kind) for kind in NAME_LISTS}
        self.verb_names, self.fight_feature_names, self.fighter_feature_names = (
            tuple[str, ...](names[kind]) for kind in NAME_LISTS
        )
        if ruleset.verb_names[: len(self.verb_names)] != self.verb_names:
            raise SparringError(f"{path}: the ruleset's verbs no longer begin with these. Only append verbs.")
        columns = ruleset.feature_columns(self.fight_feature_names, self.fighter_feature_names, slots)
        self.ruleset, self.slots, self.version = ruleset, slots, version
        self._observe = (version == 0 and ruleset.observe_v0) or ruleset.observe
        self.observation_size, self.action_count = len(columns), len(self.verb_names) * slots
        runs = np.split(columns, np.flatnonzero(np.diff(columns) != 1) + 1)
        is_whole = len(runs) == 1 and len(columns) == ruleset.observation_size(slots)
        self._spans = np.array([] if is_whole else [(run[0], len(run)) for run in runs], dtype_of(Span))

    def view(self) -> SpacesView:
        view = new(SpacesView, observe=self._observe, slots=self.slots, verb_count=len(self.verb_names))
        view.observation_size, view.whole_size = self.observation_size, self.ruleset.observation_size(self.slots)
        view.whole = pointer(np.empty(view.whole_size, np.float32))
        view.spans, view.span_count = records_in(self._spans, Span), len(self._spans)
        return view


pinned_spaces = lru_cache(maxsize=64)(PinnedSpaces)
