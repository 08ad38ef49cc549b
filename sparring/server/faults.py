"""How a request is refused: always a 4xx with `{error: {field, message}}`."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from sparring.envs.core.errors import FieldError, SparringError

UNPROCESSABLE = 422


class Refusal(SparringError):
    def __init__(self, field: str, message: str, status: int = UNPROCESSABLE) -> None:
        super().__init__(f"{field}: {message}")
        self.field, self.message, self.status = field, message, status

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return json_response({"error": {"field": self.field, "message": self.message}}, self.status, headers)


def json_response(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(content, inf_nan_mode="null"), status, headers, "application/json")


class Blaming:
    """Within `with Blaming(field)`, any of Sparring's errors is laid at that field of the request."""

    def __init__(self, field: str) -> None:
        self.field = field

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, FieldError):
            raise Refusal(f"{self.field}.{error.field}".strip(".") or "body", error.problem) from None
        if isinstance(error, SparringError) and not isinstance(error, Refusal):
            raise Refusal(self.field, str(error).removeprefix(f"{self.field}: ")) from None
