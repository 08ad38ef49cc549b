"""The routes that read a user's file, which comes in the request itself."""

import base64
import re
from contextlib import suppress
from typing import Any

from pydantic_core import to_json

from sparring.envs.battle.replay import MAX_REPLAY_BYTES, parse_replay, reads_as_replay
from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.files import MAX_FILE_BYTES, decode_text, parse_document
from sparring.envs.importing.reading import MAX_EXPORT_BYTES, Imported, import_fighters
from sparring.server.errors import RequestError, errors_at
from sparring.server.requests import ImportRequest, OpenRequest, Upload
from sparring.server.states import sent_encounter

# With room for base64.
MAX_IMPORT_BODY_BYTES = MAX_EXPORT_BYTES * 3 // 2
MAX_REPLAY_BODY_BYTES = MAX_REPLAY_BYTES * 3 // 2
MAX_UNFOLDED_BYTES = 64_000_000

_SIDES = re.compile(r"""(?:^|[{,])[ \t]{0,40}["']?sides["']? ?:""", re.MULTILINE | re.IGNORECASE)


def parse(upload: Upload) -> dict[str, Any]:
    with errors_at(upload.field):
        data = parse_document(_text(upload))
    with errors_at("state"):
        return {"state": sent_encounter(data).written_out()}


def import_characters(upload: ImportRequest) -> Imported:
    with errors_at(upload.field):
        return import_fighters(_text(upload, MAX_EXPORT_BYTES), upload.field, upload.ruleset)


def open_replay(upload: Upload) -> dict[str, Any]:
    with errors_at(upload.field):
        opened = parse_replay(_text(upload, MAX_REPLAY_BYTES))
    # Frames share what they do not change, so a small file can unfold to a very large answer.
    size = 0
    for frame in opened.frames:
        try:
            size += len(to_json(frame))
        except ValueError:
            raise RequestError(
                upload.field, "holds broken text, or is nested too deeply. The file is damaged."
            ) from None
        if size > MAX_UNFOLDED_BYTES:
            raise RequestError(upload.field, f"unfolds to more than the limit of {MAX_UNFOLDED_BYTES:,} bytes.")
    return {"replay": opened}


def open_anything(upload: OpenRequest) -> dict[str, Any]:
    nothing = dict.fromkeys(("characters", "state", "replay"))
    with errors_at(upload.field):
        text = _text(upload, MAX_REPLAY_BYTES)
    if reads_as_replay(text):
        return nothing | open_replay(upload)
    if _SIDES.search(text):
        return nothing | parse(upload)
    with errors_at(upload.field):
        text = _text(upload, MAX_EXPORT_BYTES)
        try:
            return nothing | {"characters": import_fighters(text, upload.field, upload.ruleset)}
        except InvalidFile:
            with suppress(InvalidFile):
                return nothing | {"characters": import_fighters(text, upload.field)}
            raise


def _text(upload: Upload, limit: int = MAX_FILE_BYTES) -> str:
    if upload.base64 is None:
        return decode_text((upload.text or "").encode(), upload.field, limit)
    try:
        content = base64.b64decode("".join(upload.base64.split()), validate=True)
    except ValueError:
        raise RequestError("base64", "is not base64. Send the file's bytes in it, with no `data:` prefix.") from None
    return decode_text(content, upload.field, limit)
