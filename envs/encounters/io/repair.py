"""Repairs the punctuation of YAML or JSON that has been through a word processor, a web page or a chat.

Only the syntax is touched. What a name or a description holds stays as it is, and so does the number of each line.
"""

import re
from collections.abc import Iterator

from sparring.envs.encounters.io import punctuation

_SUSPECT = re.compile(r"[^\n -~]|//|/\*|```")
_VISIBLE = str.maketrans(dict.fromkeys(punctuation.LINE_BREAKS, "\n") | dict.fromkeys(punctuation.INVISIBLE, ""))
_SPACE = r"[^\S\n]"
_BULLETS = f"-{punctuation.DASHES}{punctuation.BULLET}"
_SINGLE, _DOUBLE = punctuation.OPENING_SINGLE_QUOTES, punctuation.DOUBLE_QUOTES
_MARGIN = re.compile(rf"[{_BULLETS}\s]*")
_TAB_WIDTHS = 2, 4, 8


def _tokens(delimiters: str) -> re.Pattern[str]:
    """YAML's tokens, roughly. A search for a closing quote stops at the next opening one, so time stays linear."""
    ends_quote = rf"(?={_SPACE}*+(?:[\n:#{delimiters}]|/[/*]|\Z))"
    ends_words = rf"{_SPACE}*+(?::?\Z|:\s|[\n{delimiters}])|{_SPACE}++#"
    tokens = {
        "space": rf"{_SPACE}++",
        "comment": r"^```.*|//.*|/\*(?s:.*?)(?:\*/|\Z)",
        "bullet": rf"[{_BULLETS}](?=\s)",
        "opening": r"[\[{]",
        "closing": r"[\]}]",
        "block_scalar": rf"[|>][-+1-9]{{0,2}}(?={_SPACE}*+[\n#])",
        "double": rf'[{_DOUBLE}](?:\\.|[^\\\n"{_DOUBLE}]++)*["{_DOUBLE}]{ends_quote}',
        "single": rf"[{_SINGLE}][^\n{_SINGLE}]*?['{punctuation.APOSTROPHE}]{ends_quote}",
        "verbatim": rf""""(?s:\\.|[^\\"]++)*"?|'[^']*+'?|#.*|[\n,:]|[&*!][^\s{delimiters}]*+""",
        "before_comment": rf"(?:[-.0-9]++|true|false|null)(?={_SPACE}*+/[/*])",
        "words": rf".(?:(?!{ends_words})(?:{_SPACE}++|\w++|.))*",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in tokens.items()), re.MULTILINE)


_IN_BLOCK = _tokens("")
_IN_BRACKETS = _tokens(r",\[\]{}")


def repaired(text: str) -> str:
    """The text with plain spaces, bullets and quotes, and with no ``` fences or // comments.

    A tab that indents is left for `tab_expansions`, unless it is within brackets, where its width does not matter.
    """
    return "".join(_pieces(text.translate(_VISIBLE))) if _SUSPECT.search(text) else text


def _pieces(text: str) -> Iterator[str]:
    position = depth = line_start = 0
    in_margin = True
    while token := (_IN_BRACKETS if depth else _IN_BLOCK).match(text, position):
        kind, piece, position = token.lastgroup, token[0], token.end()
        if kind == "space":
            piece = _spaces(piece) if in_margin and not depth else " " * len(piece)
        elif kind == "comment" and (depth or in_margin or text[token.start() - 2 : token.start()] in ("} ", "] ")):
            piece = "\n" * piece.count("\n")
        elif kind == "bullet" and in_margin and not depth:
            piece = "-"
        elif kind in ("opening", "closing"):
            depth = depth + 1 if kind == "opening" else max(depth - 1, 0)
        elif kind == "double":
            piece = '"' + re.sub(rf"\\([{_DOUBLE}])|(\\.)", r"\1\2", piece[1:-1]) + '"'
        elif kind == "single":
            piece = "'" + piece[1:-1].replace("'", "''") + "'"
        elif kind == "block_scalar":
            position = _end_of_block_scalar(text, line_start, position)
            piece = re.sub(rf"(?m)^{_SPACE}+", lambda margin: _spaces(margin[0]), text[token.start() : position])
        if piece == "\n":
            line_start = position
        in_margin = piece == "\n" or (in_margin and kind in ("space", "bullet", "comment"))
        yield piece


def _spaces(margin: str) -> str:
    return re.sub(r"[^\t]", " ", margin)


def _end_of_block_scalar(text: str, line_start: int, position: int) -> int:
    """Where the lines under a `|` or a `>` stop being indented past its key."""
    margin = len(_MARGIN.findall(text, line_start, position)[0])
    end = re.compile(rf"\n{_SPACE}{{0,{margin}}}\S").search(text, position)
    return end.start() if end else len(text)


def tab_expansions(text: str) -> list[str]:
    """The text with spaces for the tabs that indent it, at each width that a tab commonly has."""
    return list(dict.fromkeys(_expanded(text, width) for width in _TAB_WIDTHS)) if "\t" in text else [text]


def _expanded(text: str, width: int) -> str:
    return re.sub(r"(?m)^(?:-?[ \t]++)+", lambda margin: margin[0].expandtabs(width), text)
