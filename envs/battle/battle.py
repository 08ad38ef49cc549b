"""`Battle`: one fight, for programs that play it move by move."""

import hashlib
import secrets
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal, SupportsIndex

import numpy as np

from sparring.envs.battle import actions
from sparring.envs.battle.amounts import named_amount, open_amounts
from sparring.envs.battle.free_moves import destinations, free_move, is_free_move
from sparring.envs.battle.moves import Move, legal_codes, located_moves, why_illegal
from sparring.envs.battle.narration import Event, narrate
from sparring.envs.battle.rulings import edited, with_turn
from sparring.envs.battle.scene import Scenes
from sparring.envs.battle.sources import Source, load_encounter
from sparring.envs.battle.stepping import enumerate_outcomes, step_with_events
from sparring.envs.battle.views import Decision, FighterView, view_fighter
from sparring.envs.core.action_space import ILLEGAL
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.errors import IllegalMove, SparringError, suggest
from sparring.envs.core.fight import ASK, FREE_MOVE, SETTLE, Fight, is_decided
from sparring.envs.core.journal import MAX_QUEUED
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.spec import MAX_QUEUED_RESULT
from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY

_KINDS: tuple[Literal["turn", "reaction", "choice"], ...] = ("turn", "reaction", "choice")


@kernel
def reseed(fight: Fight, seed: int) -> None:
    seed_dice(fight, seed)


def checked_seed(seed: object) -> int:
    """A seed as the engine takes it. None draws a fresh one."""
    if seed is None:
        return secrets.randbits(63)
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise SparringError(f"A seed is a whole number from 0 up, not {seed!r}.")
    return int(seed) % 2**63


class Battle:
    """A fight, always at a decision or at its end.

    `source` is a shipped name, a path or a dict. A saved fight goes on with its own dice, unless
    a seed is given. `opening` holds the events before the first decision.
    """

    __slots__ = ("_encounter", "_fight", "_legal", "_queue", "opening")

    def __init__(self, source: Source, seed: int | None = None) -> None:
        dice_seed = checked_seed(seed)
        encounter = load_encounter(source, dice_seed)
        self._begin(encounter, seed if encounter.spec.random_state else dice_seed, SETTLE)

    def _begin(self, encounter: Encounter, seed: int | None, code: int) -> None:
        fight, spec = RecordBuffer(encounter.ruleset.record, encounter.start), encounter.spec
        if seed is None and spec.random_state:
            fight.fields["random_state"] = np.uint64(int(spec.random_state, 16)).astype(np.int64)
        else:
            reseed(fight.record, checked_seed(seed))
        self._hold(encounter, fight, spec.queued_rolls)
        self.opening = tuple(self._advance(code))

    def _hold(self, encounter: Encounter, fight: RecordBuffer, queue: Sequence[int]) -> None:
        self._encounter, self._fight, self._queue = encounter, fight, tuple(queue)
        self._legal: dict[str, tuple[int, Move]] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._encounter, self._record(), self._queue, self.opening)

    def __repr__(self) -> str:
        return f"<Battle {self._encounter.origin}, round {self.round}: {self.decision or 'over'}>"

    def __str__(self) -> str:
        fighters, lines = self.fighters(), [f"Round {self.round}"]
        for side, name in enumerate(self._encounter.side_names):
            lines += [name, *(f"  {view.name}: {view.summary}" for view in fighters if view.side == side)]
        return "\n".join(lines)

    @property
    def ruleset(self) -> str:
        return self._encounter.ruleset.name

    @property
    def round(self) -> int:
        return int(self._fight.fields["round"])

    @property
    def decision(self) -> Decision | None:
        """Who owes the next move. None once the fight is over."""
        record = self._fight.fields
        if record["over"]:
            return None
        decider = int(record["decider"])
        return Decision(self._encounter.ids[decider], int(decider >= record["split"]), _KINDS[record["decision_kind"]])

    @property
    def winner(self) -> int | None:
        """The winning side. None while the fight goes on, and after a draw."""
        winner = int(self._fight.fields["winner"])
        return winner if winner >= 0 else None

    @property
    def queued_rolls(self) -> tuple[int, ...]:
        return self._queue

    def fighter(self, fighter_id: str) -> FighterView:
        return view_fighter(self._fight, self._index_of(fighter_id), self._encounter)

    def fighters(self) -> list[FighterView]:
        return [self.fighter(fighter_id) for fighter_id in self._encounter.ids]

    def moves(self) -> list[Move]:
        return [move for _, move in self._legal_moves().values()]

    def destinations(self) -> list[tuple[int, int]]:
        """Each (x, y) to which the decider may move now, by `play("move+to:x,y")`."""
        return destinations(self._fight, self._encounter)

    def amounts(self) -> dict[str, int]:
        """What may be bought now by naming an amount, and the most: `{"excellency": 7}` allows `excellency+4`."""
        return open_amounts(self._fight, self._encounter)

    def play(self, move: Move | str) -> list[Event]:
        """Play a move, run to the next decision, and return what happened."""
        return self._advance(self._find(move)[0])

    def edit(self, fighter_id: str, /, **fields: Any) -> list[Event]:
        """Set some of a fighter's saved fields, as a game master may, and run to the next decision."""
        return self._rule(*edited(self._record(), self._encounter, self._index_of(fighter_id), fields))

    def give_turn(self, fighter_id: str) -> list[Event]:
        """Drop whatever is in progress, and begin this fighter's turn."""
        return self._rule(*with_turn(self._record(), self._encounter, self._index_of(fighter_id)))

    def observe(self, slots: int | None = None, *, version: int | None = 0) -> tuple[Floats, Bytes]:
        """The decider's observation and action mask, as an env of that version and so many slots gives them."""
        return actions.observe(self._fight, self._encounter, actions.checked_slots(slots, self._encounter), version)

    def move_for(self, action: SupportsIndex, slots: int | None = None) -> Move:
        """The Move that an env's action stands for. Raises IllegalMove if it is not legal."""
        fight, encounter, slots = self._fight, self._encounter, actions.checked_slots(slots, self._encounter)
        number = actions.checked_action(action, len(encounter.ruleset.verb_names) * slots)
        if (code := actions.action_to_move(fight.record, number, slots)) == ILLEGAL:
            raise actions.refusal(f"Action {number}", fight, encounter, number, slots)
        return move_for(self, code)

    def scene(self) -> dict[str, Any]:
        """All that it takes to draw the fight without knowing its rules, as plain JSON."""
        return Scenes(self._encounter).of(self._fight, self.decision, self.winner)

    def queue_rolls(self, *successes: int) -> None:
        """The next rolls of dice give these numbers of successes. Lots and coins are still drawn."""
        for number in successes:
            if not isinstance(number, Integral) or not 0 <= number <= MAX_QUEUED_RESULT:
                raise SparringError(f"A roll is a number of successes from 0 to {MAX_QUEUED_RESULT}, not {number!r}.")
        if len(self._queue) + len(successes) > MAX_QUEUED:
            raise SparringError(f"At most {MAX_QUEUED} rolls can wait in the queue.")
        self._queue += tuple(map(int, successes))

    def clear_rolls(self) -> None:
        self._queue = ()

    def outcomes(self, move: Move | str) -> list[tuple[float, "Battle"]]:
        """Every position that a move can lead to, with its exact probability. This fight is unchanged."""
        outcomes = enumerate_outcomes(self._encounter.ruleset, self._record(), self._find(move)[0], self._queue)
        return [
            (probability, restored(self._encounter, record, self._queue[used:]))
            for (record, used), probability in outcomes.items()
        ]

    def copy(self, seed: int | None = None) -> "Battle":
        """An independent fork. It has the same dice to come, unless a seed is given."""
        fork = restored(self._encounter, self._record(), self._queue, self.opening)
        if seed is not None:
            reseed(fork._fight.record, checked_seed(seed))
        return fork

    def to_dict(self) -> dict[str, Any]:
        """The fight in the encounter format, ready for JSON or YAML. `Battle(that)` resumes it exactly."""
        return self._encounter.saved(self._fight, self._queue)

    def _index_of(self, fighter_id: str) -> int:
        ids = self._encounter.ids
        if fighter_id not in ids:
            raise SparringError(f"No fighter has the id {fighter_id!r}. {suggest(fighter_id, ids)}")
        return ids.index(fighter_id)

    def _rule(self, record: bytes, rulings: list[Event]) -> list[Event]:
        return rulings + self._advance(SETTLE, record)

    def _record(self) -> bytes:
        return self._fight.bytes[: len(self._encounter.start)].tobytes()

    def _legal_moves(self) -> dict[str, tuple[int, Move]]:
        if self._legal is None:
            found = legal_codes(self._fight)
            moves = located_moves(found, self._fight, self._encounter)
            self._legal = {move.id: (code, move) for code, move in zip(found, moves, strict=True)}
        return self._legal

    def _find(self, move: Move | str) -> tuple[int, Move]:
        """A legal move, listed or free, and the engine's integer for it."""
        move_id = move.id if isinstance(move, Move) else move
        if not isinstance(move_id, str):
            raise IllegalMove(f"A move is a Move or its id, not {move!r}.")
        if is_free_move(move_id):
            return free_move(move_id, self._fight, self._encounter)
        if found := self._legal_moves().get(move_id) or named_amount(move_id, self._fight, self._encounter):
            return found
        raise IllegalMove(f"{move_id!r} is not legal: {why_illegal(move_id, self._fight, self._encounter)}")

    def _code_of(self, move: Move | str) -> int:
        """The integer for a move of the action space."""
        code, found = self._find(move)
        if code >= FREE_MOVE:
            raise IllegalMove(f"{found.id!r} is a free move, which only Battle.play takes. Pick one of moves().")
        return code

    def _advance(self, code: int, record: bytes = b"") -> list[Event]:
        fight, rows, used = step_with_events(self._encounter.ruleset, record or self._record(), code, self._queue)
        self._hold(self._encounter, fight, self._queue[used:])
        return narrate(rows, self._encounter)


def restored(encounter: Encounter, record: bytes, queue: Sequence[int] = (), opening: tuple[Event, ...] = ()) -> Battle:
    """The Battle for a record that the engine left at a decision."""
    battle = Battle.__new__(Battle)
    battle._hold(encounter, RecordBuffer(encounter.ruleset.record, record), queue)
    battle.opening = opening
    return battle


def requeued(battle: Battle, rolls: Sequence[int]) -> Battle:
    """A copy with more rolls in its queue, which may be LEFT_TO_CHANCE."""
    return restored(battle._encounter, battle._record(), (*battle._queue, *rolls), battle.opening)


def as_it_stands(encounter: Encounter, seed: int | None) -> Battle | None:
    """The fight at the turn or the reaction that it names, even if that has only one move. None if it names none."""
    start: Any = RecordBuffer(encounter.ruleset.record, encounter.start).record
    if not encounter.ruleset.asks or start.over or start.turn.fighter == NOBODY or is_decided(start):
        return None
    battle = Battle.__new__(Battle)
    battle._begin(encounter, seed, ASK)
    return battle


def with_other_dice(battle: Battle) -> Battle:
    """A copy whose dice are a hash of the real ones. It tells nothing of them, and is the same each time."""
    digest = hashlib.blake2b(battle._fight.fields["random_state"].tobytes(), digest_size=8).digest()
    shown = battle.copy(seed=int.from_bytes(digest))
    shown.clear_rolls()
    return shown


def raw_state(battle: Battle) -> tuple[Encounter, RecordBuffer]:
    """For Sparring's own agents: the encounter and the live record, which they must not change."""
    return battle._encounter, battle._fight


def move_for(battle: Battle, code: int) -> Move:
    """The Move for one of the engine's integers."""
    return located_moves([code], battle._fight, battle._encounter)[0]


def code_for(battle: Battle, move: Move | str) -> int:
    """The engine's integer for a move, listed or free. Raises IllegalMove if it is not legal."""
    return battle._find(move)[0]


def find_move(battle: Battle, move: Move | str) -> Move:
    """The Move that an id stands for, listed or free. Raises IllegalMove if it is not legal."""
    return battle._find(move)[1]
