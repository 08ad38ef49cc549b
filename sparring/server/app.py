"""The routes."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import FastAPI, Path
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response

from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.registry import RULESETS
from sparring.server import answers, messages, uploads
from sparring.server.faults import Refusal, json_response
from sparring.server.fights import Referee
from sparring.server.guard import Guard
from sparring.server.openapi import complete_openapi
from sparring.server.pages import add_pages
from sparring.server.roster import Roster
from sparring.server.routing import THINKERS, Lane, Post
from sparring.server.states import list_encounters, named_encounter

ABOUT = (
    "Trained opponents for tabletop combat. The server keeps no fights: each request carries its own `state`, "
    "in the encounter format, with only the fields that you know."
)
REFUSED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": answers.Error, "description": "Refused. The error names the field, and says how to mend it."}
}


def create_app(referee: Referee, origins: Sequence[str] = ()) -> FastAPI:
    app = FastAPI(
        title="Sparring",
        version=version("sparring"),
        description=ABOUT,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=REFUSED,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={Refusal: _refused, HTTPException: _not_routed},
    )
    bodies = _add_posts(app, referee)
    _add_listings(app, referee.roster)
    complete_openapi(app, bodies)
    add_pages(app)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        )
    app.add_middleware(Guard, origins=origins)
    return app


def _add_posts(app: FastAPI, referee: Referee) -> dict[str, type[BaseModel]]:
    bodies: dict[str, type[BaseModel]] = {}

    def add(name: str, summary: str, post: Post[Any], answer: type[BaseModel]) -> None:
        app.post(f"/v1/{name}", name=name, summary=summary, response_model=answer)(post.respond)
        bodies[f"/v1/{name}"] = post.model

    def lane(asked: messages.MoveRequest) -> Lane:
        return None if asked.agent in referee.roster.quick else THINKERS

    move = Post(messages.MoveRequest, referee.move, lane)
    advice = Post(messages.AdviceRequest, referee.advice, lambda asked: THINKERS)
    characters = Post(messages.ImportRequest, uploads.import_characters, limit=uploads.MAX_IMPORT_BODY_BYTES)
    replay = Post(messages.Upload, uploads.open_replay, limit=uploads.MAX_REPLAY_BODY_BYTES)
    add("move", "An agent's move, for whoever owes the decision", move, answers.MoveAnswer)
    add("advice", "The legal moves, ranked, with win chances and reasons", advice, answers.AdviceAnswer)
    add("step", "Play a move, or start a fight", Post(messages.StepRequest, referee.step), answers.StepAnswer)
    add("parse", "Read a YAML or JSON encounter", Post(messages.Upload, uploads.parse), answers.StateAnswer)
    add("import", "Read characters from another tool", characters, answers.ImportAnswer)
    add("replay", "Check a replay file, and unfold its frames", replay, answers.ReplayAnswer)
    return bodies


def _add_listings(app: FastAPI, roster: Roster) -> None:
    @app.get("/v1/agents", summary="The agents that a request may name", response_model=answers.Agents)
    async def agents() -> Response:
        return json_response({"agents": list(roster.listings.values())})

    @app.get("/v1/encounters", summary="The shipped encounters", response_model=answers.Encounters)
    async def encounters() -> Response:
        return json_response({"encounters": list_encounters()})

    @app.get("/v1/encounters/{ruleset}/{name}", summary="One shipped encounter", response_model=answers.StateAnswer)
    def encounter(
        ruleset: Annotated[str, Path(examples=list(RULESETS))],
        name: Annotated[str, Path(examples=["duel", "random:7"])],
    ) -> Response:
        try:
            return json_response({"state": named_encounter(f"{ruleset}/{name}", None).written_out()})
        except InvalidFile as error:
            raise Refusal("name" if ruleset in RULESETS else "ruleset", str(error), 404) from None

    @app.get("/v1/health", summary="Whether the server is up", response_model=answers.Health)
    async def health() -> Response:
        return json_response({"status": "ok", "version": app.version})


async def _refused(request: Request, refusal: Refusal) -> Response:
    return refusal.response()


async def _not_routed(request: Request, error: HTTPException) -> Response:
    if allowed := (error.headers or {}).get("Allow"):
        return Refusal("method", f"should be {allowed}.", error.status_code).response(error.headers)
    return Refusal("path", "there is no such route. /docs lists them.", error.status_code).response()
