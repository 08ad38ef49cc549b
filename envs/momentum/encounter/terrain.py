"""Reading the map of an encounter, and placing fighters on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sparring.envs.core.errors import FieldError
from sparring.envs.jit.bits import signed
from sparring.envs.momentum.encounter.spec import MapSpec

Square: TypeAlias = tuple[int, int]

_FLOOR_BITS = str.maketrans("#.>", "011")


@dataclass(frozen=True)
class Terrain:
    """`rows` are those of an Area: bit `x` of row `y + 1` is set for floor."""

    width: int
    height: int
    rows: Sequence[int]

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return x < self.width and y < self.height and self.rows[y + 1] >> x & 1 == 1

    def __iter__(self) -> Iterator[Square]:
        return ((x, y) for y in range(self.height) for x in range(self.width) if (x, y) in self)

    @property
    def walled(self) -> bool:
        return sum(map(int.bit_count, self.rows)) < self.width * self.height

    def without(self, squares: Sequence[Square]) -> "Terrain":
        if not squares:
            return self
        rows = list(self.rows)
        for x, y in squares:
            rows[y + 1] &= ~(1 << x)
        return Terrain(self.width, self.height, rows)

    def only(self, squares: Sequence[Square]) -> "Terrain":
        rest = self.without(squares).rows
        return Terrain(self.width, self.height, [row & ~others for row, others in zip(self.rows, rest, strict=True)])

    def region(self, square: Square) -> "Terrain":
        """The floor that can be walked to from a square."""
        if not self.walled:
            return self
        rows, before = [0] * len(self.rows), None
        rows[square[1] + 1] = 1 << square[0]
        while rows != before:
            before = rows.copy()
            for y in (*range(1, self.height + 1), *range(self.height, 0, -1)):
                band = rows[y - 1] | rows[y] | rows[y + 1]
                rows[y] = (band | band << 1 | band >> 1) & self.rows[y]
        return Terrain(self.width, self.height, rows)

    @property
    def words(self) -> list[int]:
        """The rows as an Area stores them."""
        return [signed(row) for row in self.rows]

    def check(self, square: Square, field: str) -> None:
        if square[0] >= self.width or square[1] >= self.height:
            corner = [self.width - 1, self.height - 1]
            raise FieldError(field, f"{list(square)} is off the map, which runs from [0, 0] to {corner}.")
        if square not in self:
            raise FieldError(field, f"{list(square)} is in a wall. Choose a square of floor.")


def read_map(spec: MapSpec, usual_side: int) -> Terrain:
    width = spec.width or (len(spec.rows[0]) if spec.rows else usual_side)
    height = spec.height or len(spec.rows) or usual_side
    if spec.rows and (len(spec.rows) != height or not width or any(len(row) != width for row in spec.rows)):
        raise FieldError("map.rows", f'should be {height} rows of equal width, each in quotes, as in "..#..".')
    if stray := set("".join(spec.rows)) - set("#.>"):
        raise FieldError("map.rows", f"has {min(stray)!r} in it. Draw walls as '#', floor as '.' and exits as '>'.")
    drawn = [int(row[::-1].translate(_FLOOR_BITS), 2) for row in spec.rows]
    terrain = Terrain(width, height, [0, *(drawn or [(1 << width) - 1] * height), 0])
    for x, y in spec.walls:
        if x >= width or y >= height:
            terrain.check((x, y), "map.walls")
    return terrain.without(spec.walls)


def exits_of(spec: MapSpec) -> list[Square]:
    return [*((x, y) for y, row in enumerate(spec.rows) for x, sign in enumerate(row) if sign == ">"), *spec.exits]


def place(squares: Sequence[Square | None], split: int, room: Terrain) -> list[Square]:
    """Give each fighter who has no square one as near an enemy as can be, the sides taking turns."""
    placed = {index: square for index, square in enumerate(squares) if square}
    if len(placed) == len(squares):
        return list(placed.values())
    waiting = [index for index, square in enumerate(squares) if not square]
    free = list(room.without([square for square in placed.values() if square in room]))
    if len(free) < len(waiting):
        raise FieldError("map", "has too little floor for all the fighters. Make it larger.")
    for index in sorted(waiting, key=lambda index: index - split * (index >= split)):
        enemies = [square for other, square in placed.items() if (other >= split) != (index >= split)]
        home = (room.width // 2 - (index < split), room.height // 2)
        placed[index] = min(free, key=lambda square: _remoteness(square, enemies, home))
        free.remove(placed[index])
    return [placed[index] for index in range(len(squares))]


def _remoteness(square: Square, enemies: Sequence[Square], home: Square) -> tuple[int, int, int]:
    x, y = square
    gap = min((max(abs(x - enemy[0]), abs(y - enemy[1])) for enemy in enemies), default=0)
    return gap, abs(x - home[0]), abs(y - home[1])
