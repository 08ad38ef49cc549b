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
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Räuber", "Étienne", "Señor Niño", "Þórr", "Große Bärin", "\u20130\xd72")),
        *((name, "cp1251") for name in ("Всеслав Волхв", "Марья Моревна")),
        *((name, "utf-8") for name in ("Ян", "меч", "Ýr", "Łucja", "沼の主", "☐☐☐", "●●●○○ ·", "a\u200bb")),
    ],
)
def test_a_short_file_with_one_name_in_it(name, encoding):
    text = f"Name,Use,Count\n{name},bandit,3\n"
    assert decode_text(text.encode(encoding), "roster") == text
    assert decode_text(b"", "roster") == ""


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("utf-16")[:-1], "is not a text file, or is damaged"),
        (b"\x7fELF\x02\x01\x01" + bytes(20), "is not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
        (b"PK\x03\x04", "is a spreadsheet"),
        (b"{\\rtf1 format: 1}", "is rich text"),
        (b"a" * 101, "is larger than the limit of 100 bytes"),
    ],
)
def test_what_cannot_be_decoded_is_refused_with_its_cause(content, message):
    with pytest.raises(InvalidFile, match=f"upload: {message}"):
        decode_text(content, "upload", limit=100)
