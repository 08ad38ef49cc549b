"""The NumPy arrays that rules and kernels can take. Each is contiguous."""

from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray


class ArraySpec(NamedTuple):
    dtype: Any
    ndim: int = 1
    writable: bool = True

    def fits(self, array: object) -> bool:
        if not isinstance(array, np.ndarray) or array.dtype != self.dtype or array.ndim != self.ndim:
            return False
        return array.flags.carray or (array.flags.c_contiguous and not self.writable)


Odds: TypeAlias = Annotated[NDArray[np.float64], ArraySpec(np.float64, writable=False)]
Bytes: TypeAlias = Annotated[NDArray[np.int8], ArraySpec(np.int8)]
Bytes2D: TypeAlias = Annotated[NDArray[np.int8], ArraySpec(np.int8, 2)]
Floats: TypeAlias = Annotated[NDArray[np.float32], ArraySpec(np.float32)]
Floats2D: TypeAlias = Annotated[NDArray[np.float32], ArraySpec(np.float32, 2)]
Doubles: TypeAlias = Annotated[NDArray[np.float64], ArraySpec(np.float64)]
Integers: TypeAlias = Annotated[NDArray[np.int64], ArraySpec(np.int64)]


def array_spec(hint: Any) -> ArraySpec | None:
    return next((note for note in getattr(hint, "__metadata__", ()) if isinstance(note, ArraySpec)), None)
