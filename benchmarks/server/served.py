"""For the server's benchmarks: `sparring serve` in a process of its own, and a client that costs little."""

import asyncio
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import psutil

SERVE = ("-m", "sparring", "serve", "--port", "0")
_LENGTH = re.compile(rb"content-length: ([0-9]+)")


@contextmanager
def served(*arguments: str) -> Iterator[tuple[int, Any]]:
    """Run Python with these arguments, and give the port that it announces and its psutil.Process."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            announced = re.search(r"127\.0\.0\.1:([0-9]+)", server.stdout.readline())
            assert announced, "the server did not start"
            yield int(announced[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


def request(path: str, body: Any = None) -> bytes:
    """A POST as it goes down the wire, or a GET if there is no body."""
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content


class Client:
    """One kept-alive connection. A full HTTP library would take more time than the server that it measures."""

    def __init__(self, port: int) -> None:
        self.port = port

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._writer.close()

    async def send(self, wire: bytes) -> bytes:
        """The answer's body. Raises ConnectionError for any status but 200."""
        self._writer.write(wire)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(f"{head.splitlines()[0].decode()}: {body.decode()}")
        return body

    async def ask(self, path: str, body: Any = None) -> Any:
        return json.loads(await self.send(request(path, body)))
