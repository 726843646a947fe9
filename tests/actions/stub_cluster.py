"""The model's API server with no operator. A test sets each status itself, and can refuse any request."""

import contextlib
import itertools
import json
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from aiohttp import web

from runcue.api.builtin import BatchJob
from tests.model.http import KINDS, HttpModel, failure
from tests.model.server import Server, copied

NAMESPACE = "data"
EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
TEMPLATE = {"spec": {"containers": [{"name": "main", "image": "busybox"}]}}
_KINDS = {kind.plural: kind for kind in KINDS if kind is not BatchJob} | {"jobs.batch": BatchJob}
_PLURALS = {kind: plural for plural, kind in _KINDS.items()}


class _ByPluralAndName(Mapping):
    """The server's objects in NAMESPACE. A change that is made here reaches no watch."""

    def __init__(self, server):
        self._objects = server.objects

    def __getitem__(self, key):
        return self._objects[_KINDS[key[0]], NAMESPACE, key[1]]

    def __delitem__(self, key):
        del self._objects[_KINDS[key[0]], NAMESPACE, key[1]]

    def __iter__(self):
        return iter([(_PLURALS[kind], name) for kind, where, name in self._objects if where == NAMESPACE])

    def __len__(self):
        return sum(1 for _ in self)


class StubCluster:
    def __init__(self, kubeconfig):
        self.kubeconfig = kubeconfig
        self.server = Server(lambda: EPOCH + timedelta(seconds=len(self.server.objects)))
        suffixes = map("".join, itertools.permutations("abcde"))
        self.server.name_suffix = lambda _: next(suffixes)
        self.http = HttpModel(self.server)
        self.http.token, self.http.trouble = None, self._intercept
        self.objects, self.logs = _ByPluralAndName(self.server), self.http.logs
        self.break_watches = self.http.break_watches
        self.refuse = lambda verb, plural: None
        """Returns the status code to refuse a request with."""
        self.on_write = lambda plural, name: None
        self.writes = []

    def put(self, plural, name, spec, status=None, **metadata):
        """Stores the object as it is given, valid or not."""
        created = self.server.now().isoformat()
        given = {"name": name, "namespace": NAMESPACE, "uid": name, "creationTimestamp": created}
        body = {"metadata": {**given, "generation": 1, **metadata}, "spec": spec}
        if status is not None:
            body["status"] = {**status, "observedGeneration": body["metadata"]["generation"]}
        self.server.store(_KINDS[plural], copied(body))

    def report(self, plural, name, **status):
        """Writes a status, as an operator does."""
        body = self.objects[plural, name]
        status = {**body.get("status", {}), **status, "observedGeneration": body["metadata"]["generation"]}
        self.server.store(_KINDS[plural], copied(body | {"status": status}))

    def job(self, name, **spec):
        self.put("jobs", name, {"template": TEMPLATE, **spec}, {})

    def trigger(self, name, type, job, **spec):
        self.put("triggers", name, {"type": type, "actions": [{"job": job}], **spec}, {})

    def pod(self, name, state, init_state=None, **metadata):
        spec = {"containers": [{"name": "injected"}, {"name": "main"}], "initContainers": [{"name": "setup"}]}
        status = {
            "containerStatuses": [{"name": "main", "state": state}],
            "initContainerStatuses": [{"name": "setup", "state": init_state or {}}],
        }
        self.put("pods", name, spec, status, annotations={"runcue.dev/containers": "main"}, **metadata)

    @contextlib.asynccontextmanager
    async def serving(self):
        async with self.http.serving() as url:
            config = {
                "current-context": "stub",
                "contexts": [{"name": "stub", "context": {"cluster": "stub", "namespace": NAMESPACE}}],
                "clusters": [{"name": "stub", "cluster": {"server": url}}],
                "users": [],
            }
            self.kubeconfig.write_text(json.dumps(config))
            yield self

    async def _intercept(self, request, answer):
        if "/namespaces/" not in request.path:  # its user has no rights across namespaces
            return web.json_response(failure(403, message=f"cannot use {request.path}"), status=403)
        plural, name = (
            request.path.partition("/namespaces/")[2].split("/")[1],
            request.match_info.get("name", ""),
        )
        reading = "watch" if "watch" in request.query else "get" if name else "list"
        verb = {"GET": reading, "POST": "create"}.get(request.method, request.method.lower())
        if code := self.refuse(verb, plural):
            return web.json_response(failure(code, message=f"cannot {verb} {plural}"), status=code)
        response = await answer()
        if verb in ("create", "patch") and response.status == 200:
            self.writes.append((plural, name, (await request.json()).get("spec")))
            self.on_write(plural, json.loads(response.text)["metadata"]["name"])
        return response


def attempt(number, state, pod="", **fields):
    begun = {"number": number, "batchJob": f"batch-{number}", "startTime": EPOCH.isoformat()}
    return {**begun, "state": state, "pod": pod, **fields}


def exited(code=0):
    return {"terminated": {"exitCode": code, "startedAt": EPOCH.isoformat()}}
