"""Checkpoints: plain arrays and one JSON header in an .npz file. Nothing in them is pickled."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import Field

from sparring.agents.neural.policy_file import PolicySpec, check_version
from sparring.agents.neural.weights import Weights, adapted
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.io.files import write_atomically
from sparring.envs.encounters.spec import Spec, validated
from sparring.training.recipe import Stage

FORMAT = 1
MAX_CHECKPOINT_BYTES = 1_000_000_000


class Progress(Spec):
    steps: int = Field(default=0, ge=0)
    rollouts: int = Field(default=0, ge=0)
    seconds: float = Field(default=0.0, ge=0, allow_inf_nan=False)
    stage: Stage = "imitation"
    """It never goes back, even if the run is made longer."""


class Header(Spec):
    format: int
    lexicon: PolicySpec
    progress: Progress
    optimizer_steps: int = Field(ge=0)


@dataclass(frozen=True)
class Checkpoint:
    header: Header
    network: Weights
    moments: dict[str, Weights]
    """Adam's running averages, each shaped like the network's parameters."""
    snapshots: list[Weights]

    def write(self, path: Path) -> None:
        groups = {"network": self.network}
        groups |= {f"adam.{name}": weights for name, weights in self.moments.items()}
        groups |= {f"snapshot.{number:03}": weights for number, weights in enumerate(self.snapshots)}
        arrays: dict[str, Any] = {
            f"{group}/{name}": array for group, weights in groups.items() for name, array in weights.items()
        }
        content = io.BytesIO()
        header = np.frombuffer(self.header.model_dump_json().encode(), np.uint8)
        np.savez_compressed(content, header=header, **arrays)
        write_atomically(path, content.getvalue())

    @classmethod
    def read(cls, path: Path, ruleset: Ruleset) -> Self:
        """The weights come in the order of the ruleset's features and verbs today."""
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
                if sum(member.file_size for member in archive.zip.infolist()) > MAX_CHECKPOINT_BYTES:
                    raise InvalidFile(f"holds more than the limit of {MAX_CHECKPOINT_BYTES:,} bytes.")
                data = json.loads(archive["header"].tobytes())
                check_version(data["format"], FORMAT)
                header = validated(Header, data)
                header.lexicon.check_fits(ruleset)
                groups: dict[str, dict[str, np.ndarray]] = {}
                # Before NumPy 2.2, an option of that name was stored as if it were an array.
                for key in sorted({*archive.files} - {"header", "allow_pickle"}):
                    group, name = key.split("/")
                    groups.setdefault(group, {})[name] = archive[key].astype(np.float32, casting="equiv")
            today = {
                group: adapted(weights, header.lexicon, PolicySpec.of(ruleset)) for group, weights in groups.items()
            }
            moments = {group.removeprefix("adam."): today[group] for group in today if group.startswith("adam.")}
            return cls(header, today["network"], moments, [today[key] for key in today if key.startswith("snapshot.")])
        except InvalidFile as error:
            raise InvalidFile(f"{path}: {error}") from None
        except (OSError, EOFError, ValueError, LookupError, TypeError, MemoryError, zipfile.BadZipFile, zlib.error):
            raise damaged(path) from None


def damaged(path: Path) -> InvalidFile:
    return InvalidFile(f"{path}: is cut short, damaged or from another run. Restore it, or start again.")
