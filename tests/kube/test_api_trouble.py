"""The whole operator, with its real client and kopf, against an API server that gives it trouble."""

import asyncio
import json
import signal
import ssl
import time
from collections import Counter
from datetime import UTC, datetime

import aiohttp
import pytest
import trustme

from runcue.api.builtin import BatchJob, Pod
from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.daemon.engine import WATCHED
from runcue.daemon.operator import Operator
from runcue.daemon.settings import Settings
from runcue.kube.client import Client
from tests.builders import conditional, on_demand
from tests.model.http import HttpModel, failure, refusal
from tests.model.node import Program
from tests.model.world import NAMESPACE, World


class Stage(World):
    """A world on the real clock, whose operator is the real process's."""

    def __init__(self, folder):
        super().__init__()
        self.http = HttpModel(self.server)
        self.kubeconfig = folder / "config"
        self.node.program_for = lambda process: Program(seconds=0.01)
        self.job("a", "b")
        self.triggers({"go": on_demand("a"), "then": conditional("all", "a", "b")})

    def now(self):
        return datetime.now(UTC)

    def write_kubeconfig(self):
        config = {
            "current-context": "here",
            "contexts": [{"name": "here", "context": {"cluster": "here", "user": "me"}}],
            "clusters": [
                {"name": "here", "cluster": {"server": self.url, "certificate-authority": "ca.crt"}}
            ],
            "users": [{"name": "me", "user": {"token": self.http.token}}],
        }
        self.kubeconfig.write_text(json.dumps(config))

    async def until(self, holds, within=60, every=0.02):
        return await super().until(holds, within, every)

    async def assert_a_chain_runs_each_step_once(self):
        chain = await self.ended(Chain, self.fire("go"), within=60)
        assert (chain.status.state, self.ran()) == ("SUCCEEDED", ["a", "b"])


@pytest.fixture
async def stage(tmp_path, monkeypatch):
    monkeypatch.setenv("POD_ID", "operator")
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.cert_pem.write_to_path(tmp_path / "ca.crt")
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    stage = Stage(tmp_path)
    async with stage.http.serving(tls) as stage.url:
        stage.write_kubeconfig()
        async with Client.connect(str(stage.kubeconfig)) as client:
            stage.operator = Operator(client, Settings("operator", NAMESPACE, namespaces=[NAMESPACE]))
            stage.running = asyncio.create_task(stage.operator.run(None))
            await stage.until(lambda: stage.running.done() or stage.get(Job, "b").status.holds("Ready"))
            yield stage
            stage.running.cancel()
            await asyncio.wait([stage.running])
            assert stage.running.cancelled() or not stage.running.exception()


def is_for(request, method, kind):
    return (
        request.method == method
        and f"/{kind.api_version}/namespaces/{NAMESPACE}/{kind.plural}" in request.path
    )


@pytest.mark.parametrize("applied", [False, True], ids=["lost", "applied"])
async def test_creations_that_time_out(stage, monkeypatch, applied):
    monkeypatch.setattr(Client._request.__wrapped__, "__defaults__", (None, None, aiohttp.ClientTimeout(0.5)))
    unanswered = {Run, BatchJob}

    async def keep_silent(request, answer):
        for kind in list(unanswered):
            if is_for(request, "POST", kind) and "dryRun" not in request.query:
                unanswered.remove(kind)
                if applied:
                    await answer()
                await asyncio.Event().wait()
        return await answer()

    stage.http.trouble = keep_silent
    await stage.assert_a_chain_runs_each_step_once()
    assert not unanswered


async def test_server_errors_before_and_after_a_write_takes_effect(stage):
    tries = Counter()

    async def fail_twice(request, answer):
        if request.method == "GET":
            return await answer()
        tries[request.path] += 1
        if tries[request.path] == 1:
            return aiohttp.web.Response(status=502, text="<html>Bad Gateway</html>")
        response = await answer()
        return refusal(500, "InternalError") if tries[request.path] == 2 else response

    stage.http.trouble = fail_twice
    await stage.assert_a_chain_runs_each_step_once()
    assert max(tries.values()) > 2


async def test_too_many_requests_are_not_sent_again_before_their_time(stage):
    arrivals = []

    async def throttle(request, answer):
        if is_for(request, "POST", Run):
            arrivals.append(time.monotonic())
            if len(arrivals) == 1:
                return refusal(429, "TooManyRequests", {"Retry-After": "2"})
        return await answer()

    stage.http.trouble = throttle
    await stage.assert_a_chain_runs_each_step_once()
    assert arrivals[1] - arrivals[0] >= 1.99  # a slow machine only adds to it


@pytest.mark.parametrize(("code", "reason"), [(410, "Expired"), (500, "InternalError")])
async def test_a_deletion_is_noticed_after_a_watch_has_ended_in_an_error(stage, code, reason):
    queue = stage.operator.engine.queue
    stage.http.end_watch(Job, failure(code, reason))
    await stage.delete(Job, "b")

    await stage.until(lambda: stage.operator.engine.context.store.get(Job, NAMESPACE, "b") is None)

    stage.job("b")
    await stage.assert_a_chain_runs_each_step_once()
    assert stage.http.open_watches == len(WATCHED)
    assert stage.operator.engine.queue is queue, "it gave up the lead"


async def test_sigterm_is_heeded_while_the_watches_start_again(stage, caplog):
    stage.http.end_watch(Job, failure(500, "InternalError"))
    await stage.until(lambda: "The watches start again" in caplog.text)

    signal.raise_signal(signal.SIGTERM)

    await stage.until(stage.running.done, within=20)
    assert stage.running.result() is None


async def test_a_rotated_token_is_taken_up_by_requests_and_watches(stage):
    stage.http.token = "second"
    stage.write_kubeconfig()
    stage.http.end_watch(Pod)

    await stage.assert_a_chain_runs_each_step_once()
    assert stage.http.is_watched(Pod)


@pytest.mark.parametrize("code", [403, 503])
async def test_the_probes_show_a_watch_that_is_down_until_it_is_back(stage, monkeypatch, code):
    monkeypatch.setattr("runcue.daemon.operator._UNREADY_AFTER", 0.05)
    monkeypatch.setattr("runcue.daemon.operator._DEAD_AFTER", 0.1)
    operator = stage.operator
    assert (operator.why_not_ready(), operator.why_not_alive()) == ("", "")

    async def refuse_pods(request, answer):
        return refusal(code) if is_for(request, "GET", Pod) else await answer()

    stage.http.trouble = refuse_pods
    stage.http.end_watch(Pod)
    await stage.until(lambda: operator.why_not_ready() == "a watch is down")
    await stage.until(lambda: operator.why_not_alive() == "a watch is down, though the API server answers")

    stage.http.trouble = None
    await stage.until(lambda: not operator.why_not_ready())
    assert stage.http.is_watched(Pod)
