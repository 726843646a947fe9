"""The requests that the page makes."""

import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import cast

from aiohttp import web

from runcue.actions.logs import Selection
from runcue.actions.lookup import find, split_reference
from runcue.actions.start import checked
from runcue.actions.why import why
from runcue.api.base import Json
from runcue.api.chain import Chain
from runcue.api.kinds import ALL_KINDS
from runcue.api.run import Run
from runcue.api.times import format_instant
from runcue.errors import UserError
from runcue.queries.history import Definition
from runcue.queries.operator_liveness import operator_warning
from runcue.queries.wording import with_times_in
from runcue.web.buttons import Form, press, preview
from runcue.web.cache import NamespaceCache
from runcue.web.log_stream import stream_log
from runcue.web.views.dependencies import dependencies_view
from runcue.web.views.details import detail_view
from runcue.web.views.frame import frame_view
from runcue.web.views.row_status import Shown
from runcue.web.views.rows import list_view

CommandLine = Callable[[Sequence[str]], str]

_answer = partial(web.json_response, dumps=partial(json.dumps, default=format_instant))


def _target(request: web.Request) -> str:
    return f"{request.match_info['kind']}/{request.match_info['name']}"


def _number(request: web.Request, name: str) -> int:
    try:
        return int(request.query.get(name) or 0)
    except ValueError:
        raise UserError(f"{name} must be a number.") from None


class Routes:
    def __init__(self, cache: NamespaceCache, command_line: CommandLine) -> None:
        self._cache, self._namespace, self._command_line = cache, cache.namespace, command_line

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/api/list", self._list),
            web.get("/api/dependencies", self._dependencies),
            web.get("/api/detail/{kind}/{name}", self._detail),
            web.get("/api/why/{kind}/{name}", self._why),
            web.get("/api/log/{run}", self._log),
            web.post("/api/preview/{verb}/{kind}/{name}", partial(self._press, preview)),
            web.post("/api/{verb}/{kind}/{name}", partial(self._press, press)),
        ]

    def _framed(self, view: Json | None) -> web.Response:
        cache, snapshot = self._cache, self._cache.snapshot()
        everything: list[Definition | Chain | Run] = [*snapshot.definitions, *snapshot.chains, *snapshot.runs]
        warning = "" if cache.lost else operator_warning(cache.operator, everything, datetime.now(UTC))
        frame = frame_view(snapshot) | {
            "namespace": self._namespace.name,
            "server": self._namespace.client.server,
            "loaded": cache.is_loaded,
            "lost": cache.lost,
            "notices": cache.left_out(),
            "operator": warning,
            "operatorIsDown": cache.operator.is_down,
        }
        return _answer({"frame": frame, "view": view})

    async def _list(self, request: web.Request) -> web.Response:
        kind, search, type, group = (request.query.get(key, "") for key in ("kind", "q", "type", "group"))
        page = _number(request, "page")
        return self._framed(list_view(self._cache.snapshot(), kind, search, type, group, page))

    async def _dependencies(self, _: web.Request) -> web.Response:
        return self._framed({"graph": dependencies_view(self._cache.snapshot())})

    async def _detail(self, request: web.Request) -> web.Response:
        (kind,), name = split_reference(_target(request), ALL_KINDS)
        snapshot = self._cache.snapshot()
        found = cast(Shown | None, snapshot.get(kind, name))
        return self._framed(detail_view(found, snapshot, request.query) if found else None)

    async def _why(self, request: web.Request) -> web.Response:
        named = cast(Shown, await find(self._namespace, _target(request), ALL_KINDS))
        answer = (await why(self._namespace, named)).as_json(self._command_line)
        for clue in answer["clues"]:
            summary, newline, log = clue["text"].partition("\n")
            clue["text"] = with_times_in(self._cache.snapshot().zone_of(named), summary) + newline + log
        return _answer(answer)

    async def _log(self, request: web.Request) -> web.StreamResponse:
        attempt, task = _number(request, "attempt") or None, request.query.get("task") or None
        selection = Selection(attempt=attempt, task=task, follow=True)
        return await stream_log(request, self._namespace, request.match_info["run"], selection)

    async def _press(self, action: Callable[..., Awaitable[Json]], request: web.Request) -> web.Response:
        try:
            form = checked(Form, **await request.json())
        except (ValueError, TypeError):
            raise UserError("The request must be a JSON object.") from None
        return _answer(await action(self._namespace, request.match_info["verb"], _target(request), form))
