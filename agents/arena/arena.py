"""A round robin: every agent against every other, on every encounter."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from pathlib import Path

from sparring.agents.arena import cluster
from sparring.agents.arena.ablation import words_worth_banning
from sparring.agents.arena.bundles import AgentBundle
from sparring.agents.arena.matches import MAX_FIGHTS, checked_workers, pairs_for, split_pairs
from sparring.agents.arena.pairings import (
    AgentError,
    Job,
    MatchKey,
    Pairing,
    WorkerContext,
    engine_digest,
    pool_for,
    portable,
)
from sparring.agents.arena.progress import load_progress, save_progress
from sparring.agents.arena.tally import Tally
from sparring.agents.arena.workers import SerialExecutor, processes, threads
from sparring.agents.registry import agent
from sparring.agents.stopping import Stop
from sparring.agents.user_agent import UserAgent
from sparring.envs.battle.battle import Battle, checked_seed
from sparring.envs.core.errors import SparringError
from sparring.envs.encounters.encounter import Encounter

DEFAULT_FIGHTS = 2000
FIRST_GOAL = 100
"""The pairs that are played before an interval is first compared with the precision."""
FINEST_PRECISION = 0.0001
MAX_AGENTS = 32
MAX_ENCOUNTERS = 100
SAVE_SECONDS = 2.0

RunJobs = Callable[[Iterator[Job]], Iterator[tuple[MatchKey, Tally | AgentError]]]


class Arena:
    """An arena's plan and its matches so far. The results depend on the plan alone, not on how it is run.

    With `precision`, each match goes on until its interval is within that much of its score, or to `fights`.
    With `ablate`, the first agent also plays itself once for each verb, with the verb banned to one of the two.
    With a `ladder`, so many of the first agents meet everyone, and the rest do not meet each other.
    """

    def __init__(
        self,
        encounters: Sequence[str | Encounter],
        agents: Sequence[str],
        *,
        fights: int | None = None,
        precision: float | None = None,
        seed: int = 0,
        ablate: bool = False,
        ladder: int = 0,
    ) -> None:
        _check_plan(encounters, agents, precision, ablate)
        self.precision, self.seed, self.ablate = precision, checked_seed(seed), ablate
        self._max_pairs = pairs_for(fights if fights is not None else MAX_FIGHTS if precision else DEFAULT_FIGHTS)
        names = [each if isinstance(each, str) else each.origin for each in encounters]
        self.encounters, self.agents, self.ladder = labels_for(names), labels_for(agents), ladder
        texts = [portable(encounter) for encounter in encounters]
        self.rulesets = [pool_for(text, None).ruleset for text in texts]

        players = [agent(source, self.seed) for source in agents]
        self.has_users = any(isinstance(player, UserAgent) for player in players)
        self._compiled = {
            ruleset: [player.compiled(ruleset) is not None for player in players] for ruleset in set(self.rulesets)
        }
        battles = [Battle(encounter, seed=0) for encounter in encounters]
        for battle in sorted(battles, key=lambda battle: -len(battle.fighters())):
            for player in players:
                if battle.decision and not isinstance(player, UserAgent):
                    player.choose(battle)  # Refuses a policy for another ruleset or size before any match starts.

        engines = list(map(engine_digest, self.rulesets))
        self._context = WorkerContext(texts, [AgentBundle(source) for source in agents], self.seed, engines, ladder)
        self._bundles = [AgentBundle.of(source) for source in agents]
        plan = [texts, [bundle.digest for bundle in self._bundles], self._max_pairs, precision, self.seed, ablate]
        self.key = hashlib.sha256(json.dumps([engines, plan, ladder]).encode()).hexdigest()[:12]

        self.pairings: dict[MatchKey, Pairing] = {}
        pairs = [*combinations(range(ladder or len(agents)), 2), *([(0, 0)] if ablate else [])]
        pairs += product(range(ladder, len(agents)), range(ladder))
        self._add_pairings([MatchKey(encounter, *pair) for encounter in range(len(texts)) for pair in pairs])

    @property
    def fights_played(self) -> int:
        return 2 * sum(pairing.tally.pairs for pairing in self.pairings.values())

    @property
    def fights_planned(self) -> int:
        """So far: precision and ablation add to it as they go."""
        return 2 * sum(each.tally.pairs if each.error else each.goal for each in self.pairings.values())

    def progress_file(self, folder: Path) -> Path:
        return folder / f"arena-{self.key}.progress.json"

    def resume(self, folder: Path) -> bool:
        """Load the progress of an interrupted arena that had the same plan, files and rules, if there is one."""
        if not self.progress_file(folder).exists():
            return False
        self.pairings |= {pairing.key: pairing for pairing in load_progress(self.progress_file(folder), self.key)}
        return True

    def save(self, folder: Path) -> None:
        save_progress(self.progress_file(folder), self.key, self.pairings.values())

    def run(
        self,
        folder: Path | None = None,
        *,
        workers: int | None = None,
        ray: str | None = None,
        on_progress: Callable[[], None] = lambda: None,
    ) -> None:
        """Play all the remaining fights, and save the progress in a folder."""
        saved_at = time.monotonic()
        with self._workers(checked_workers(workers), ray) as play:
            try:
                while self._plan_ahead():
                    for key, result in play(self._jobs()):
                        self._record(self.pairings[key], result)
                        on_progress()
                        if folder and time.monotonic() - saved_at > SAVE_SECONDS:
                            self.save(folder)
                            saved_at = time.monotonic()
            except BaseException:
                if folder and self.fights_played:
                    self.save(folder)
                raise

    @contextmanager
    def _workers(self, count: int, ray: str | None) -> Iterator[RunJobs]:
        if ray is not None:
            with cluster.connect(ray) as nodes:
                yield partial(nodes.map, replace(self._context, bundles=self._bundles).play)
        elif self.has_users:
            with processes(count) if count > 1 else nullcontext(SerialExecutor()) as executor:
                yield partial(executor.map, self._context.play)
        else:
            stop = Stop()
            with threads(count, stop) as executor:
                yield partial(executor.map, partial(self._context.play, stop=stop))

    def _add_pairings(self, keys: Sequence[MatchKey]) -> None:
        for key in keys:
            # A mirror match only shows which verbs are used, so no precision applies.
            is_mirror = key.first == key.second and not key.ban
            goal = DEFAULT_FIGHTS // 2 if is_mirror else FIRST_GOAL if self.precision else self._max_pairs
            self.pairings.setdefault(key, Pairing(key, min(goal, self._max_pairs)))

    def _plan_ahead(self) -> bool:
        """Add the fights that the results so far call for. False when none are left to play."""
        for key, pairing in list(self.pairings.items()):
            if key.first != key.second or key.ban:
                if self.precision:
                    pairing.aim_for(self.precision, self._max_pairs)
            elif not pairing.pending and not pairing.error:
                words = words_worth_banning(self.rulesets[key.encounter], pairing.tally)
                self._add_pairings([key._replace(ban=word) for word in words])
        return any(pairing.pending for pairing in self.pairings.values())

    def _jobs(self) -> Iterator[Job]:
        for key, pairing in self.pairings.items():
            compiled = self._compiled[self.rulesets[key.encounter]]
            for pairs in split_pairs(pairing.tally.pairs, pairing.goal, compiled[key.first] and compiled[key.second]):
                if pairing.error:
                    break
                yield Job(key, pairs)

    @staticmethod
    def _record(pairing: Pairing, result: Tally | AgentError) -> None:
        if pairing.error:
            return  # The chunk was started before the error was known.
        if isinstance(result, AgentError):
            pairing.error = result
        else:
            pairing.tally += result


def _check_plan(encounters: Sized, agents: Sequence[str], precision: float | None, ablate: bool) -> None:
    if not 1 <= len(encounters) <= MAX_ENCOUNTERS:
        raise SparringError(f"An arena takes from 1 to {MAX_ENCOUNTERS} encounters, not {len(encounters)}.")
    if not (1 if ablate else 2) <= len(agents) <= MAX_AGENTS:
        raise SparringError(
            f"An arena takes from 2 to {MAX_AGENTS} agents, or one with --ablate, as in --agents greedy tactician."
        )
    if precision is not None and not FINEST_PRECISION <= precision < 0.5:
        raise SparringError(
            f"The precision is a share from {FINEST_PRECISION} to under 0.5, not {precision}: "
            "0.01 asks for each score to within a point."
        )


def labels_for(names: Sequence[str]) -> list[str]:
    """Names for display: all different, and with no control characters."""
    labels: list[str] = []
    for name in names:
        label = shown = "".join(letter if letter.isprintable() else "?" for letter in name)
        copies = 1
        while label in labels:
            copies += 1
            label = f"{shown} ({copies})"
        labels.append(label)
    return labels
