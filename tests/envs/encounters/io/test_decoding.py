import codecs

import pytest

from sparring import InvalidFile
from sparring.envs.encounters.io.files import decode_text, read_text

TEXT = "name: “JOSÉ” \N{EN DASH} Zoë\n\nsoak: 3\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_is_the_same_in_every_encoding(tmp_path, line_end):
    text = TEXT.replace("\n", line_end)
    encodings = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
    for content in (*map(text.encode, encodings), f"\ufeff{text}".encode("utf-16-be"), f"{text}\x1a".encode()):
        (tmp_path / "file").write_bytes(content)
        assert read_text(tmp_path / "file") == TEXT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Zoë\n".encode() + "Zoë".encode("cp1252"), "line 2: is not in UTF-8"),
        (codecs.BOM_UTF8 + b"\xeb", "line 1: is not in UTF-8"),
        (TEXT.encode("utf-16")[:-1], "line 3: is not in UTF-16"),
        (b"a\n\x81", "line 2: is not in Windows-1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not a text file"),
        (b"PK\x03\x04", "is a spreadsheet"),
        (b"{\\rtf1 format: 1}", "is rich text"),
        (b"a" * 101, "is larger than the limit of 100 bytes"),
    ],
)
def test_what_cannot_be_decoded_is_refused_with_its_cause(content, message):
    with pytest.raises(InvalidFile, match=f"upload: {message}"):
        decode_text(content, "upload", limit=100)
