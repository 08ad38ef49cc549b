"""Prints the lowest version that pyproject.toml allows of each library that Sparring itself uses, for pip."""

import re
import tomllib
from pathlib import Path

EXTRAS = ("serve", "report")

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *(each for extra in EXTRAS for each in project["optional-dependencies"][extra])]
    print(*(re.sub(r">=([^,]+).*", r"==\1", each) for each in wanted), sep="\n")
