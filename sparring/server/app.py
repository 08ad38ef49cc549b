"""The routes."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import FastAPI, Path
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response

from sparring.agents.balance.findings import Findings
from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.core.registry import RULESETS
from sparring.server import previews, requests, responses, uploads
from sparring.server.agents import AgentTable
from sparring.server.balancing import BalancePost
from sparring.server.errors import RequestError, json_response
from sparring.server.fights import FightService
from sparring.server.guard import OriginGuard
from sparring.server.lifecycle import Lifecycle, lifecycle_of
from sparring.server.openapi import add_openapi
from sparring.server.pages import add_pages
from sparring.server.routing import Post
from sparring.server.states import list_encounters, named_encounter

ABOUT = (
    "Trained opponents for tabletop combat. The server keeps no fights: each request carries its own `state`, "
    "in the encounter format, with only the fields that you know."
)
REFUSED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": responses.Error, "description": "Refused. The error names the field, and says how to mend it."}
}


def create_app(service: FightService, origins: Sequence[str] = ()) -> FastAPI:
    app = FastAPI(
        title="Sparring",
        version=version("sparring"),
        description=ABOUT,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=REFUSED,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={RequestError: _refused, HTTPException: _not_routed},
    )
    app.state.lifecycle, bodies = Lifecycle(), {}
    for name, summary, post, answer in _posts(service):
        app.post(f"/v1/{name}", name=name, summary=summary, response_model=answer)(post.respond)
        bodies[f"/v1/{name}"] = post.model
    _add_listings(app, service.agents)
    add_openapi(app, bodies)
    add_pages(app)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        )
    app.add_middleware(OriginGuard, origins=origins)
    return app


def _posts(service: FightService) -> list[tuple[str, str, Post[Any] | BalancePost, type[BaseModel]]]:
    """The name, summary, endpoint and answer of each POST route."""
    move = Post(requests.MoveRequest, service.move, lambda request: service.agents.searches(request.agent))
    turn = replace(move, answer=service.turn)
    advice = Post(requests.AdviceRequest, service.advice, lambda request: True)
    step = Post(requests.StepRequest, service.step, lambda request: request.playouts > 0)
    roll = Post(requests.RollRequest, service.roll, lambda request: request.playouts > 0)
    controls = Post(requests.ControlsRequest, service.controls)
    preview = Post(requests.PreviewRequest, previews.preview)
    anything = Post(requests.OpenRequest, uploads.open_anything, limit=uploads.MAX_REPLAY_BODY_BYTES)
    characters = Post(requests.ImportRequest, uploads.import_characters, limit=uploads.MAX_IMPORT_BODY_BYTES)
    replay = Post(requests.Upload, uploads.open_replay, limit=uploads.MAX_REPLAY_BODY_BYTES)
    return [
        ("move", "An agent's move, for whoever owes the decision", move, responses.MoveAnswer),
        ("turn", "An agent's moves, up to the first that leads to a roll", turn, responses.TurnAnswer),
        ("advice", "The legal moves, ranked, with win chances and reasons", advice, responses.AdviceAnswer),
        ("step", "Play a move, or start a fight", step, responses.StepAnswer),
        ("roll", "A step with real dice: the next roll to make, or else the step", roll, responses.RollAnswer),
        ("controls", "What a ruling may set of a fighter", controls, responses.ControlsAnswer),
        ("balance", "How deadly a fight is, and what would change that", BalancePost(service), Findings),
        ("preview", "An encounter before any roll", preview, responses.PreviewAnswer),
        ("open", "Read characters, an encounter, a saved fight or a replay", anything, responses.OpenAnswer),
        ("parse", "Read a YAML or JSON encounter", Post(requests.Upload, uploads.parse), responses.StateAnswer),
        ("import", "Read characters from another tool", characters, responses.ImportAnswer),
        ("replay", "Check a replay file, and unfold its frames", replay, responses.ReplayAnswer),
    ]


def _add_listings(app: FastAPI, table: AgentTable) -> None:
    @app.get("/v1/agents", summary="The agents that a request may name", response_model=responses.Agents)
    async def agents() -> Response:
        return json_response({"agents": list(table.listings.values())})

    @app.get("/v1/encounters", summary="The shipped encounters", response_model=responses.Encounters)
    async def encounters() -> Response:
        return json_response({"encounters": list_encounters()})

    @app.get("/v1/encounters/{ruleset}/{name}", summary="One shipped encounter", response_model=responses.StateAnswer)
    def encounter(
        ruleset: Annotated[str, Path(examples=list(RULESETS))],
        name: Annotated[str, Path(examples=["duel", "random:7"])],
    ) -> Response:
        try:
            return json_response({"state": named_encounter(f"{ruleset}/{name}", None).written_out()})
        except InvalidFile as error:
            raise RequestError("name" if ruleset in RULESETS else "ruleset", str(error), 404) from None

    @app.get("/v1/catalog/{ruleset}", summary="A ruleset's stock fighters", response_model=responses.Catalog)
    def catalog(ruleset: Annotated[str, Path(examples=list(RULESETS))]) -> Response:
        try:
            return json_response({"fighters": previews.stock_fighters(ruleset)})
        except FieldError as error:
            raise RequestError("ruleset", error.problem, 404) from None

    @app.get("/v1/health", summary="Answers once the server is ready", response_model=responses.Health)
    async def health(request: Request) -> Response:
        await lifecycle_of(request).until_ready(request)
        return json_response({"status": "ok", "version": app.version})

    @app.get("/v1/status", summary="What the server is waiting for, if anything", response_model=responses.Status)
    async def status(request: Request) -> Response:
        lifecycle = lifecycle_of(request)
        return json_response({"waiting_for": lifecycle.waiting_for, "done": lifecycle.done})


async def _refused(request: Request, error: RequestError) -> Response:
    return error.response()


async def _not_routed(request: Request, error: HTTPException) -> Response:
    if allowed := (error.headers or {}).get("Allow"):
        return RequestError("method", f"should be {allowed}.", error.status_code).response(error.headers)
    return RequestError("path", "there is no such route. /docs lists them.", error.status_code).response()
