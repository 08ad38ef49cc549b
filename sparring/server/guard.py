"""Keeps other web sites from using the server through a visitor's browser."""

import re
from collections.abc import Collection

from starlette.types import ASGIApp, Receive, Scope, Send

from sparring.envs.core.errors import SparringError, quoted
from sparring.server.errors import RequestError

LOOPBACK = "127.0.0.1"
# Any port, so that a tunnel may forward another one. A rebound DNS name can never be one of these.
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def checked_origin(origin: str) -> str:
    """An `--allow-origin`, spelled as a browser sends it."""
    spelled = origin.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(spelled):
        raise SparringError(
            f"--allow-origin {quoted(origin)}: write a scheme, a host and any port, as in http://localhost:30000. "
            "Repeat the option for each origin."
        )
    return spelled.removesuffix(_USUAL_PORTS.get(spelled.partition(":")[0], ""))


class OriginGuard:
    """Refuses a foreign Host or Origin. With CORS alone, the request would run and only its answer be hidden."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self.app, self.origins = app, frozenset(origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(dict(scope["headers"])) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self.app)(scope, receive, send)

    def _refusal(self, headers: dict[bytes, bytes]) -> RequestError | None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if not _LOCAL_HOST.fullmatch(host):
            return RequestError("Host", f"should be {LOOPBACK} or localhost, not {quoted(host)}.", 400)
        if b"origin" not in headers:
            return None
        origin = headers[b"origin"].decode("latin-1")
        if origin == f"http://{host}" or origin in self.origins:
            return None
        return RequestError(
            "Origin", f"{quoted(origin)} is not allowed. Name it in `sparring serve --allow-origin`.", 403
        )
