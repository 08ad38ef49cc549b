"""What a caller may attach to a fight for one call: events out, scripted dice in.

With no journal attached, dice are sampled and nothing is recorded.
"""

from typing import Annotated

from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.records import FighterIndex, Float64, Int64, Record

MAX_QUEUED = 256
MAX_DRAWS = 256
LEFT_TO_CHANCE = -1
"""In the queue, for a roll that is drawn as if nothing were queued."""


class EventRow(Record):
    kind: int
    fighter: int
    target: int
    values: Annotated[list[int], 4]


class Journal(Record):
    events: Ptr[EventRow]
    capacity: Int64
    noted: Int64  # Past the capacity, rows are counted and dropped.

    queued: int
    used: int
    faulty: bool  # A queued number was one that its roll cannot give.
    faulty_at: int
    highest: int  # The most that the faulty roll could give.
    queue: Annotated[list[int], MAX_QUEUED]

    enumerating: bool
    probability: Float64  # Of the branch just played.
    depth: int  # The draws made on this branch. Past MAX_DRAWS the enumeration is void.
    fixed: int  # The draws that `path` dictates.
    path: Annotated[list[int], MAX_DRAWS]
    following: Annotated[list[int], MAX_DRAWS]  # Each draw's next possible result, or 0.

    asked_verb: int  # The move whose refusal is to be explained, if `asked_target` is somebody.
    asked_target: FighterIndex
    refusal: int
