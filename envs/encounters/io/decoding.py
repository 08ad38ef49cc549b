"""From bytes to text, in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import re

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.punctuation import BYTE_ORDER_MARK

# UTF-32 comes first, since its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
}
# An accented letter, a dash or a curly quote in UTF-8. No real text in Windows-1252 has these bytes.
_SIGN_OF_UTF8 = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x80-\xbf]")
_LINE_END = re.compile(r"\r\r\n|\r\n?")


def decoded(content: bytes) -> str:
    """The text, with no byte-order mark and with `\\n` at the end of each line."""
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise InvalidFile(f"is {kind}, not a plain text file. Save it as plain text.")
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in content and not content.startswith(tuple(_MARKS)):
            raise InvalidFile("is not a text file.") from None
        line = content[: error.start].decode(encoding).count("\n") + 1
        raise InvalidFile(f"line {line}: is not in {encoding}, as the rest is. Save the file as UTF-8.") from None
    if "\0" in text:
        raise InvalidFile("is not a text file, or mixes encodings. Save it as UTF-8.")
    return with_plain_lines(text)


def with_plain_lines(text: str) -> str:
    # DOS tools end a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.lstrip(BYTE_ORDER_MARK).removesuffix("\x1a"))


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # In UTF-16, every second byte of Latin text is zero.
    even, odd = content[0::2].count(0), content[1::2].count(0)
    if max(even, odd) > max(len(content) // 8, 4 * min(even, odd)):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    try:
        content.decode()
    except UnicodeDecodeError:
        return "UTF-8" if _SIGN_OF_UTF8.search(content) else "Windows-1252"
    return "UTF-8"
