import pytest
import yaml

from sparring.envs.encounters.io.files import parse_document
from sparring.envs.encounters.io.writing import Dumper

MISTAKABLE = [
    "\u201cAce\u201d",
    "\u2018Ace\u2019",
    "\u2013 Ace",
    "// Ace",
    "/* Ace */",
    "```",
    "1e3",
    "007",
    "N",
    "null",
]


@pytest.mark.parametrize("on_one_row", [False, True])
@pytest.mark.parametrize("words", MISTAKABLE)
def test_text_reads_back_as_written_wherever_its_line_wraps(words, on_one_row):
    data = {"name": words, "tags": [words], "description": " ".join(["Zoë's", words] * 9)}
    written = yaml.dump(data, Dumper=Dumper, allow_unicode=True, width=20, default_flow_style=on_one_row)
    assert parse_document(written) == data


def test_ordinary_text_stays_bare():
    assert yaml.dump(["Zoë O'Marr (2nd)"], Dumper=Dumper, allow_unicode=True) == "- Zoë O'Marr (2nd)\n"
