"""A web export under Node, to which a test hands expressions; and a static file server that is not Python."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

_EVALUATE = """
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
globalThis.sparring = await import(pathToFileURL(`${process.argv[1]}/sparring.js`));
globalThis.game = await sparring.load();
for await (const line of createInterface({ input: process.stdin })) {
    const [code, given] = JSON.parse(line);
    Object.assign(globalThis, given);
    try {
        console.log(JSON.stringify({ value: (0, eval)(code) ?? null }));
    } catch (error) {
        console.log(JSON.stringify({ error: error instanceof sparring.SparringError ? `${error}` : error.stack }));
    }
}
"""
_SERVE = """
const types = { html: "text/html", js: "text/javascript" };
const server = require("node:http").createServer((request, response) => {
    const path = process.argv[1] + new URL(request.url, "http://here").pathname.replace(/\\/$/, "/index.html");
    require("node:fs").readFile(path, (error, content) => {
        response.writeHead(error ? 404 : 200, { "Content-Type": types[path.split(".").pop()] ?? "text/plain" });
        response.end(content);
    });
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
"""


class Refused(Exception):
    """JavaScript threw one of the export's own errors."""


def require(found, advice):
    """CI may not skip."""
    if not found:
        (pytest.fail if os.environ.get("SPARRING_REQUIRE_TOOLS") else pytest.skip)(advice)


@contextmanager
def _node(*arguments):
    require(shutil.which("node"), "This needs Node 20.")
    with subprocess.Popen(
        ["node", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as node:
        try:
            yield node
        finally:
            node.kill()


@contextmanager
def javascript(folder):
    """A function that evaluates code, with `game` loaded and its keywords as globals, and gives the value as JSON."""

    def evaluate(code, **given):
        print(json.dumps([code, given]), file=node.stdin, flush=True)
        answer = json.loads(node.stdout.readline())
        if "error" in answer:
            assert "\n    at " not in answer["error"], answer["error"]
            raise Refused(answer["error"])
        return answer["value"]

    with _node("--input-type=module", "--eval", _EVALUATE, folder) as node:
        yield evaluate


@contextmanager
def static_site(folder):
    with _node("--eval", _SERVE, folder) as node:
        yield node.stdout.readline().strip()
