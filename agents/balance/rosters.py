"""Fighters as blocks of a file: telling which are alike, and writing an encounter out for people."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import yaml

from sparring.agents.advice.phrases import joined
from sparring.agents.balance.game import Fields
from sparring.envs.core.errors import printable
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.io.writing import Dumper

_PERSONAL = ("id", "name", "description", "at", "initiative", "tiebreak")
_LEADING = ("format", "ruleset", "id", "name", "count", "description", "rules", "kind")
_LONGEST_ROW = 100


def alike(encounter: Encounter, members: Iterable[int]) -> list[list[int]]:
    """Sort fighters into groups that differ only in name, place and Initiative."""
    groups: dict[str, list[int]] = {}
    for index in members:
        fields = encounter.fighters[index].model_dump(mode="json", exclude=set(_PERSONAL))
        groups.setdefault(json.dumps(fields), []).append(index)
    return list(groups.values())


def name_list(names: Sequence[str]) -> str:
    """Names in a sentence, with `goblin 1 to goblin 4` for a numbered run."""
    parts: list[str] = []
    keys = [(stem, number - place) for place, (stem, number) in enumerate(map(unnumbered, names))]
    for _, places in groupby(range(len(names)), keys.__getitem__):
        run = [names[place] for place in places]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return joined(parts)


def unnumbered(label: str) -> tuple[str, int]:
    """`goblin_2` is the goblin with the number 2. One with no number is the first."""
    found = re.fullmatch(r"(.+)[_ ]([1-9][0-9]?)", label)
    return (found[1], int(found[2])) if found else (label, 1)


def as_yaml(encounter: Encounter, remarks: Sequence[str]) -> str:
    """A file that needs no other, under some lines of comment."""
    data = encounter.written_out()
    data["sides"] = [side | {"fighters": _counted(side["fighters"])} for side in data.pop("sides")]
    comments = "".join(f"# {printable(remark)}\n" for remark in remarks)
    return comments + yaml.dump(data, Dumper=_Dumper, allow_unicode=True, width=2 * _LONGEST_ROW)


def _counted(fighters: Sequence[Fields]) -> list[Fields]:
    """Fold copies into a `count`, where reading that would give them back."""

    def original(fighter: Fields) -> Fields:
        return fighter | {key: unnumbered(fighter[key])[0] for key in ("id", "name") if key in fighter}

    def copy(fighter: Fields, number: int) -> Fields:
        marks = {"id": "_", "name": " "}
        return fighter | {key: f"{fighter[key]}{mark}{number}" for key, mark in marks.items() if key in fighter}

    entries: list[Fields] = []
    for first, members in groupby(fighters, original):
        run = list(members)
        folds = len(run) > 1 and run == [copy(first, number) for number in range(1, len(run) + 1)]
        entries += [first | {"count": len(run)}] if folds else run
    return entries


class _Dumper(Dumper):
    """Puts names first, and keeps what is short on one row."""

    def block(self, fields: Fields) -> yaml.Node:
        keys = [*(key for key in _LEADING if key in fields), *(key for key in fields if key not in _LEADING)]
        pairs = [(key, fields[key]) for key in keys]
        return self.represent_mapping("tag:yaml.org,2002:map", pairs, len(str(fields)) <= _LONGEST_ROW)

    def row(self, items: list[Any]) -> yaml.Node:
        drawing = all(isinstance(item, str) and not item.strip("#.") for item in items)
        flat = not drawing and not any(isinstance(item, dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flat)


_Dumper.add_representer(dict, _Dumper.block)
_Dumper.add_representer(list, _Dumper.row)
