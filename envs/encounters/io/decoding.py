"""From bytes to text, in whichever encoding an editor or a spreadsheet saved them."""

import math
import re

from charset_normalizer import from_bytes

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.punctuation import BYTE_ORDER_MARK

# Given every encoding to choose from, the library guesses badly on short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_LINE_END = re.compile(r"\r\r\n|\r\n?")


def decoded(content: bytes) -> str:
    """The text, with no byte-order mark and with `\\n` at the end of each line."""
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise InvalidFile(f"is {kind}, not a plain text file. Save it as plain text.")
    # No threshold, as tables and tick boxes do not look like prose. For the same reason, valid UTF-8 always wins.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = [str(each) for each in sorted(readings, key=lambda each: "utf_8" not in each.could_be_from_charset)]
    if (text := next((text for text in texts if "\0" not in text), None)) is None:
        raise InvalidFile("is not a text file, or is damaged. Save it as UTF-8.")
    return with_plain_lines(text)


def with_plain_lines(text: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.lstrip(BYTE_ORDER_MARK).removesuffix("\x1a"))
