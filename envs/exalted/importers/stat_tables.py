"""Markdown's tables in a stat block. Each row is written out as the line of stats that it stands for."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from sparring.envs.importing.text import key_of

_RULE = re.compile(r"[-:| ]*")
_POOL_HEADINGS = ("pool", "dice", "dicepool", "accuracy", "acc", "withering", "witheringpool", "attack")
_VALUE = re.compile(r"[-+\u2212\u2013]?[0-9]|[\u25cf\u2610\u25a1\[]")


def without_tables(lines: Sequence[str]) -> Iterator[str]:
    for is_table, group in groupby(lines, lambda line: line.startswith("|")):
        run = list(group)
        yield from _table(run) if is_table else run


def _table(lines: list[str]) -> Iterator[str]:
    rows = [[] if _RULE.fullmatch(line) else [cell.strip() for cell in line.strip("|").split("|")] for line in lines]
    headings, first = [*filter(None, rows), [], []][:2]
    keys = list(map(key_of, headings))
    pool = next((at for at, key in enumerate(keys) if at and key in _POOL_HEADINGS), None)
    if pool and any(key.endswith(("damage", "dmg")) for key in keys):
        return (_attack(headings, row, pool) if row and row is not headings else "" for row in rows)
    if first and _VALUE.match(first[0]) and not any(map(_VALUE.match, headings)):  # The stats go across.
        return (_labelled(headings, row) if row is not headings else "" for row in rows)
    return ("; ".join(filter(None, _paired(row))) for row in rows)


def _labelled(labels: Sequence[str], cells: Sequence[str]) -> str:
    return "; ".join(f"{label.rstrip(':')}: {cell}" for label, cell in zip(labels, cells, strict=False) if cell)


def _paired(row: list[str]) -> list[str]:
    """Labels and values alternate, unless a value fills several cells, as a health track may."""
    if len(row) % 2 or any(map(_VALUE.match, row[::2])):
        return [" ".join(row)]
    return [_labelled(row[::2], row[1::2])] if any(row[1::2]) else row


def _attack(headings: list[str], row: list[str], pool: int) -> str:
    if len(row) <= pool:
        return " ".join(row)
    details = [
        (label, cell) for at, (label, cell) in enumerate(zip(headings, row, strict=False)) if at not in (0, pool)
    ]
    details.sort(key=lambda detail: key_of(detail[0]) == "tags")
    return f"Attack ({row[0]}): {row[pool]} ({_labelled(*zip(*details, strict=True)) if details else ''})"
