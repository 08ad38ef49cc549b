"""How a request is refused: with `{error: {field, message}}`, and a 4xx unless the server is stopping."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from sparring.envs.core.errors import FieldError, FileError, SparringError

UNPROCESSABLE = 422


class RequestError(SparringError):
    def __init__(self, field: str, message: str, status: int = UNPROCESSABLE) -> None:
        super().__init__(f"{field}: {message}")
        self.field, self.message, self.status = field, message, status

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return json_response({"error": {"field": self.field, "message": self.message}}, self.status, headers)


def json_response(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(content, inf_nan_mode="null"), status, headers, "application/json")


@contextmanager
def errors_at(field: str, instead_of: str | None = None) -> Iterator[None]:
    """Turn any of Sparring's errors into a RequestError about this field of the request."""
    try:
        yield
    except RequestError as error:
        raise (RequestError(field, error.message) if error.field == instead_of else error) from None
    except FieldError as error:
        raise RequestError(f"{field}.{error.field}".strip(".") or "body", error.problem) from None
    except FileError as error:
        raise RequestError(field, error.problem) from None
    except SparringError as error:
        raise RequestError(field, str(error)) from None
