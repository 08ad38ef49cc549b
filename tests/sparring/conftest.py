import pytest

from tests.support.commands import served
from tests.support.fights import FROZEN

POLICY = FROZEN / "run-1" / "policy.onnx"


@pytest.fixture(scope="session")
def address():
    """One real server for all the tests."""
    with served("--agent", f"mine={POLICY}", "--allow-origin", "HTTP://Table.test:30000/") as address:
        yield address
