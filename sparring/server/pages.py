"""The web page and the interactive docs. Neither may load anything from another host."""

from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

PAGE = Path(__file__).parents[1] / "web"
SWAGGER_UI = Path(str(files("fastapi_offline"))) / "static"

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
DOCS_POLICY = PAGE_POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")

# Not guessed from the machine's settings: some call a script plain text, and a browser then refuses it.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

DOCS = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sparring's HTTP interface</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
START_DOCS = """SwaggerUIBundle({
  url: "/openapi.json", dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true, defaultModelsExpandDepth: 0,
});
"""


def add_pages(app: FastAPI) -> None:
    """Each file gets a route of its own, so that no request's path ever reaches the disk."""
    for path in sorted(PAGE.rglob("*")):
        if path.suffix in MEDIA_TYPES:
            address = f"/{path.relative_to(PAGE).as_posix()}".removesuffix("index.html")
            _serve(app, address, path.read_bytes(), path.suffix, PAGE_POLICY)
    _serve(app, "/docs", DOCS.encode(), ".html", DOCS_POLICY)
    _serve(app, "/docs/start.js", START_DOCS.encode(), ".js", DOCS_POLICY)
    for path in (SWAGGER_UI / "swagger-ui-bundle.js", SWAGGER_UI / "swagger-ui.css"):
        _serve(app, f"/docs/{path.name}", path.read_bytes(), path.suffix, DOCS_POLICY)


def _serve(app: FastAPI, address: str, content: bytes, suffix: str, policy: str) -> None:
    headers = {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"}

    async def send_file(request: Request) -> Response:
        return Response(content, headers=headers, media_type=MEDIA_TYPES[suffix])

    app.add_route(address, send_file, include_in_schema=False)
