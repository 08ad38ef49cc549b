import shutil

import pytest

from sparring.envs.jit.wasm import linker
from tests.support.commands import run
from tests.support.fights import ROOT, SHIPPED
from tests.support.node import javascript, require


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The browser example, with every shipped encounter exported into it."""
    require(linker(), "This needs the extra `web`.")
    folder = tmp_path_factory.mktemp("site")
    for name in ("index.html", "game.js"):
        shutil.copy(ROOT / "examples" / "browser" / name, folder)
    run("export", "trained", "--web", *SHIPPED, "--out", folder / "opponents")
    return folder


@pytest.fixture(scope="session")
def js(site):
    with javascript(site / "opponents") as evaluate:
        yield evaluate
