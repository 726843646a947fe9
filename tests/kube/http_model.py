"""The model's API server behind HTTP on loopback, for the real client and kopf to meet trouble at."""

import asyncio
import contextlib
import json

from aiohttp import web

from runcue.api.builtin import Event, Lease
from runcue.daemon.engine import WATCHED
from runcue.kube.errors import ApiError

KINDS = (*WATCHED, Event, Lease)


def failure(code, reason="", name=None):
    details = {"details": {"name": name}} if name else {}
    return {"kind": "Status", "code": code, "reason": reason, "message": f"{code} {reason}", **details}


def refusal(code, reason="", headers=None):
    return web.json_response(failure(code, reason), status=code, headers=headers)


def _root(api_version):
    return "/api/v1" if api_version == "v1" else f"/apis/{api_version}"


def _discovery():
    versions = {kind.api_version for kind in KINDS}
    groups = [
        {
            "name": version.split("/")[0],
            "versions": [{"version": "v1"}],
            "preferredVersion": {"version": "v1"},
        }
        for version in versions - {"v1"}
    ]
    documents = {"/version": {}, "/api": {"versions": ["v1"]}, "/apis": {"groups": groups}}
    for kind in KINDS:
        resource = {
            "name": kind.plural,
            "singularName": kind.kind.lower(),
            "kind": kind.kind,
            "namespaced": True,
            "verbs": ["get", "list", "watch", "create", "patch", "delete"],
        }
        documents.setdefault(_root(kind.api_version), {"resources": []})["resources"].append(resource)
    namespaces = {"name": "namespaces", "singularName": "namespace", "kind": "Namespace", "namespaced": False}
    documents["/api/v1"]["resources"].append(namespaces)  # kopf does not start without them
    return documents


class HttpModel:
    def __init__(self, server):
        self._server = server
        self.token = "first"
        self.trouble = None
        """Takes a request and a function that answers it properly, and returns the response."""
        self.open_watches = 0
        self._history, self._lines = [], {}
        server.watchers.append(self._on_change)

    @contextlib.asynccontextmanager
    async def serving(self):
        """Yields its URL."""
        app = web.Application(middlewares=[self._meet])
        for path, document in _discovery().items():
            app.router.add_get(path, self._showing(document))
        for kind in KINDS:
            collection = f"{_root(kind.api_version)}/namespaces/{{namespace}}/{kind.plural}"
            for rest in ("", "/{name}", "/{name}/{part}"):
                app.router.add_route("*", collection + rest, self._handling(kind))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    def end_watch(self, kind, error=None):
        """Nothing that happens from now on reaches it."""
        line = self._lines.pop(kind)
        if error:
            line.put_nowait({"type": "ERROR", "object": error})
        line.put_nowait(None)

    def is_watched(self, kind):
        return kind in self._lines

    @web.middleware
    async def _meet(self, request, handler):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return refusal(401, "Unauthorized")
        if self.trouble:
            return await self.trouble(request, lambda: handler(request))
        return await handler(request)

    def _showing(self, document):
        async def show(_):
            return web.json_response(document)

        return show

    def _handling(self, kind):
        async def handle(request):
            if "watch" in request.query:
                return await self._watch(kind, request)
            try:
                return web.json_response(await self._answer(kind, request))
            except ApiError as error:
                body = failure(error.status, error.reason, request.match_info.get("name"))
                return web.json_response(body, status=error.status)

        return handle

    async def _answer(self, kind, request):
        server, query = self._server, request.query
        where = kind, request.match_info["namespace"]
        name, body = request.match_info.get("name"), request.can_read_body and await request.json()
        match request.method:
            case "POST":
                return await server.create(*where, body, dry_run="dryRun" in query)
            case "PUT":
                return await server.replace_status(*where, name, body)
            case "PATCH":
                return await server.patch(*where, name, body)
            case "DELETE":
                await server.delete(*where, name, body["preconditions"]["uid"], body["propagationPolicy"])
                return {}
            case _ if not name:
                selectors = {
                    "labels": query.get("labelSelector", ""),
                    "fields": query.get("fieldSelector", ""),
                }
                items = [raw async for raw in server.list(*where, **selectors)]
                return {"items": items, "metadata": {"resourceVersion": str(self._version())}}
        if found := await server.get(*where, name):
            return found
        raise ApiError(404, "not found", "NotFound")

    def _version(self):
        return int(self._history[-1][1]["object"]["metadata"]["resourceVersion"]) if self._history else 0

    def _on_change(self, kind, change, raw):
        self._history.append((kind, event := {"type": change, "object": raw}))
        if kind in self._lines:
            self._lines[kind].put_nowait(event)

    async def _watch(self, kind, request):
        self._lines[kind] = line = asyncio.Queue()
        since = int(request.query["resourceVersion"])
        for other, event in self._history:
            if other is kind and int(event["object"]["metadata"]["resourceVersion"]) > since:
                line.put_nowait(event)
        response = web.StreamResponse(headers={"Content-Type": "application/json"})
        self.open_watches += 1
        try:
            await response.prepare(request)
            while event := await line.get():
                await response.write(json.dumps(event).encode() + b"\n")
        finally:
            self.open_watches -= 1
            if self._lines.get(kind) is line:
                del self._lines[kind]
        return response
