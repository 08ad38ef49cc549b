"""YAML for people to read and edit, which reads back as it was meant."""

import re
from typing import Any

import yaml

_MISTAKABLE = re.compile(r"^[0-9]|^[yn]$|(?:^|\s)[^\w\s(]", re.IGNORECASE)
"""Text to quote, which PyYAML would leave bare.

Some readers take `1e3` for a number and `N` for a boolean. Ours repairs a curly quote, a dash or a `//` that begins a
value or a line, and a line may wrap before any word.
"""


class Dumper(yaml.SafeDumper):
    """Indents its lists and writes no aliases. A subclass chooses what stands on one row."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "'" if _MISTAKABLE.search(text) else None)


Dumper.add_representer(str, Dumper.text)
