"""Has schemathesis send the server all that its OpenAPI document suggests, valid or not.

    python -m benchmarks.server.fuzz

It fails on a 5xx, and on an answer that the document does not describe. It does not ask that whatever fits the schema
be accepted, or all else refused: the loader checks more than a schema can, and forgives more.
"""

import argparse
import os
import subprocess
import sys
import tempfile

from benchmarks.server.served import SERVE, served
from sparring.server.balancing import MAX_SECONDS

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--examples", type=int, default=300, help="for each route")
    parser.add_argument("--seed", type=int, default=0)
    options, others = parser.parse_known_args()
    with served(*SERVE) as (port, _), tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"http://127.0.0.1:{port}/openapi.json"]
        command += ["--checks", CHECKS, "--max-examples", str(options.examples), "--seed", str(options.seed)]
        command += ["--request-timeout", str(2 * MAX_SECONDS), "--suppress-health-check", "all", *others]
        sys.exit(subprocess.run(command, cwd=scratch, env=os.environ | {"NO_PROXY": "127.0.0.1"}).returncode)


if __name__ == "__main__":
    main()
