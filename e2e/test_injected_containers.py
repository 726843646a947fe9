"""Pods and batch Jobs that an admission webhook changes, as a service mesh or a queue does."""

import json
from base64 import b64encode
from http.server import BaseHTTPRequestHandler

import pytest

from e2e.harness.api import path_of
from e2e.harness.host_server import host_address, self_signed_certificate, serving
from e2e.harness.manifests import UNTIL_SIGTERM, container, core, job, template
from e2e.harness.objects import exit_code_of, is_dead, message_of, name_of, outcome_of, state_of
from e2e.harness.waiting import wait_until

QUEUE_LABEL = "example.com/queue"
# It exits 1, which must not count against the run.
PROXY = container("trap 'exit 1' TERM; sleep 3600 & wait", "proxy")


def changes_to(found):
    if found["kind"] == "Pod":
        return [{"op": "add", "path": "/spec/containers/0", "value": PROXY}]
    is_queued = QUEUE_LABEL in found["metadata"].get("labels", {})
    return [{"op": "add", "path": "/spec/suspend", "value": is_queued}]


class Injector(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        patch = b64encode(json.dumps(changes_to(request["object"])).encode()).decode()
        review["response"] = {
            "uid": request["uid"],
            "allowed": True,
            "patchType": "JSONPatch",
            "patch": patch,
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(review).encode())

    def log_message(self, *_):
        """Keeps each request out of the test's output."""


def webhook_configuration(namespace, server, certificate):
    rule = {
        "operations": ["CREATE"],
        "apiGroups": ["", "batch"],
        "apiVersions": ["v1"],
        "resources": ["pods", "jobs"],
    }
    webhook = {
        "name": "injector.example.com",
        "clientConfig": {
            "url": f"https://{server}/",
            "caBundle": b64encode(certificate.read_bytes()).decode(),
        },
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "rules": [rule],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
        "timeoutSeconds": 30,
    }
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "MutatingWebhookConfiguration",
        "metadata": {"name": namespace},
        "webhooks": [webhook],
    }


@pytest.fixture(scope="module")
def injector(local_cluster, shared):
    address = host_address(shared.api)
    certificate, key = self_signed_certificate(address, shared.folder)
    with serving(address, Injector, (certificate, key)) as server:
        shared.api.create(webhook_configuration(shared.name, server, certificate))
        try:
            pod = core("Pod", "probe", **template(container()))
            wait_until(
                lambda: len(shared.create(pod, dryRun="All")["spec"]["containers"]) == 2, "the webhook"
            )
            yield
        finally:
            shared.api.send("DELETE", path_of("MutatingWebhookConfiguration", name=shared.name))


@pytest.fixture(scope="module")
def runs(shared, injector):
    jobs = [
        job(
            "succeeds",
            """echo '{"rows": "3"}' >/dev/termination-log; echo $ARG_TABLE""",
            defaultArguments={"table": "orders"},
        ),
        job("fails", "exit 9"),
        job("stopped", UNTIL_SIGTERM),
        job("queued", batchJob={"labels": {QUEUE_LABEL: "night"}}),
    ]
    shared.apply(*jobs)
    return {name: shared.run(name) for name in map(name_of, jobs)}


def test_a_run_succeeds_once_its_injected_container_has_been_ended(shared, runs):
    run = shared.ended("Run", runs["succeeds"])

    assert state_of(run) == "SUCCEEDED"
    pod = run["status"]["attempts"][0]["pod"]
    assert is_dead(shared.get("Pod", pod), "proxy")
    shared.wait("Pod", pod, lambda found: exit_code_of(found, "proxy") is not None)
    assert run["status"]["outputs"] == {"rows": "3"}
    assert shared.log(runs["succeeds"]) == "orders\n"


def test_ending_an_injected_container_leaves_no_failed_batch_job_but_keeps_the_log(shared, runs):
    (attempt,) = shared.ended("Run", runs["succeeds"])["status"]["attempts"]

    shared.gone("batch/Job", attempt["batchJob"])

    pod = shared.wait("Pod", attempt["pod"], lambda found: len(found["metadata"]["ownerReferences"]) == 1)
    assert pod["metadata"]["ownerReferences"][0]["name"] == runs["succeeds"]
    assert shared.log(runs["succeeds"]) == "orders\n"


def test_the_main_containers_failure_is_the_one_reported(shared, runs):
    run = shared.ended("Run", runs["fails"])

    assert outcome_of(run) == ("FAILED", "ExitCode")
    assert run["status"]["attempts"][0]["exitCode"] == 9


def test_a_stop_is_still_a_stop(shared, runs):
    shared.started(runs["stopped"])

    shared.stop("Run", runs["stopped"])

    assert state_of(shared.ended("Run", runs["stopped"])) == "STOPPED"


def test_a_suspended_batch_job_is_explained_and_runs_when_let_in(shared, runs):
    waiting = shared.explains("Run", runs["queued"], "Suspended")
    assert "suspended" in message_of(waiting).lower()

    shared.edit("batch/Job", waiting["status"]["attempts"][0]["batchJob"], suspend=False)

    assert state_of(shared.ended("Run", runs["queued"])) == "SUCCEEDED"
