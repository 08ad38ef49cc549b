import json

import pytest

from tests import regenerate
from tests.support.fights import RULESETS


def test_fights_go_as_their_transcripts_say():
    for path, transcript in regenerate.golden().items():
        assert transcript == path.read_text("utf-8"), "If this is meant, run: python -m tests.regenerate golden"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_env_id_keeps_its_names(ruleset):
    frozen, current = json.loads(regenerate.names_path(ruleset).read_text()), regenerate.names_of(ruleset)
    for kind, names in frozen.items():
        assert current[kind][: len(names)] == names, f"{kind} may only be appended to"
        assert len(set(current[kind])) == len(current[kind])
    assert current == frozen, (
        "New names change the env's spaces. If v0 is released, register a v1. "
        "Otherwise run: python -m tests.regenerate names"
    )
