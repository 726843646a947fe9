"""A run's log on its way to the page: a JSON object a line, the last of which has `end` or `problem`."""

import asyncio
import contextlib
import json
from collections import deque
from collections.abc import Sequence

from aiohttp import web

from runcue.actions.archive import ArchiveFallback
from runcue.actions.error_messages import describe_error
from runcue.actions.logs import Selection, read_logs
from runcue.actions.namespace import Namespace
from runcue.api.base import Json
from runcue.api.run import Run
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.text import printable, shorten

MAX_LINES = 5000
_LONGEST_LINE = 10_000
_BATCH_SECONDS = 0.2


class _Backlog:
    """A program can print faster than a page can read, so only the newest lines wait."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, str, bool]] = deque(maxlen=MAX_LINES)
        self._count = 0

    def lines(self, step: str, lines: Sequence[str]) -> None:
        self._waiting.extend((step, line, False) for line in lines)
        self._count += len(lines)

    def note(self, step: str, message: str) -> None:
        self._waiting.append((step, message, True))
        self._count += 1

    def take(self) -> Json:
        lines = [
            {"task": task, "text": printable(shorten(text, _LONGEST_LINE)), "note": is_note}
            for task, text, is_note in self._waiting
        ]
        dropped, self._count = self._count - len(lines), 0
        self._waiting.clear()
        return {"lines": lines, "dropped": dropped}


async def _read(namespace: Namespace, run: str, selection: Selection, backlog: _Backlog) -> Json:
    try:
        archive = ArchiveFallback(namespace)
        await read_logs(namespace, await archive.find(run, [Run]), selection, backlog, archive)
    except (UserError, ApiError) as error:
        return {"problem": describe_error(error)}
    return {"end": True}


async def stream_log(
    request: web.Request, namespace: Namespace, run: str, selection: Selection
) -> web.StreamResponse:
    response, backlog = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"}), _Backlog()
    reading = asyncio.create_task(_read(namespace, run, selection, backlog))
    try:
        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            ending: Json = {}
            while not ending:  # an empty batch is sent too: only a write shows that the page has gone
                await asyncio.wait([reading], timeout=_BATCH_SECONDS)
                ending = reading.result() if reading.done() else {}
                await response.write(json.dumps(backlog.take() | ending).encode() + b"\n")
    finally:
        reading.cancel()
    return response
