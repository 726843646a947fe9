"""The archive, with a folder and with S3, while its archiver, its store and its definitions come and go."""

import gzip
import json
import random
import re
import subprocess
import time
from contextlib import contextmanager

import pytest

from e2e.harness.accounts import rule
from e2e.harness.cli import RUNCUE, environment
from e2e.harness.manifests import UNTIL_SIGTERM, job, on_demand, resource
from e2e.harness.objects import name_of
from e2e.harness.waiting import let_time_pass, wait_until
from tests.servers import only_local_aws, s3_server

ARCHIVER_RIGHTS = [
    rule("runcue.dev", ["chains", "runs"], ["get", "list", "watch", "patch", "archive"]),
    rule("", ["pods", "pods/log"], ["get"]),
]


class FolderStore:
    def __init__(self, folder):
        self._folder, self.url = folder, str(folder)
        folder.mkdir()

    def files(self):
        found = (file for file in self._folder.rglob("*") if file.is_file() and "#" not in file.name)
        return {str(file.relative_to(self._folder)): file.read_bytes() for file in found}

    def break_down(self):
        self._folder.rmdir()
        self._folder.touch()

    def recover(self):
        self._folder.unlink()
        self._folder.mkdir()


class BucketStore:
    url = "s3://archive"

    def __init__(self, server):
        self._server, self._client = server, server.client()
        self.recover()

    def files(self):
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket="archive")
        keys = [each["Key"] for page in pages for each in page.get("Contents", ())]
        return {key: self._client.get_object(Bucket="archive", Key=key)["Body"].read() for key in keys}

    def break_down(self):
        self._client.delete_bucket(Bucket="archive")

    def recover(self):
        self._server.fill("archive", {})


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path, monkeypatch):
    if request.param == "folder":
        yield FolderStore(tmp_path / "archive")
        return
    with s3_server() as server:
        variables = server.environment | only_local_aws(server, tmp_path) | {"AWS_REGION": server.region}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield BucketStore(server)


@pytest.fixture
def namespace(new_namespace):
    """Each test starts the operator itself, with its archive."""
    return new_namespace


def archive_to(namespace, store, *options):
    namespace.operator.options = ["--archive", store.url, *options]
    namespace.operator.start()


def is_archived(request):
    return "runcue.dev/archived" in request["metadata"].get("labels", {})


def records(files, kind):
    return [json.loads(content) for key, content in files.items() if f"/v1/{kind}/" in key]


def history(namespace, name):
    done = namespace.cli("history", name, "-o", "json")
    assert done.returncode == 0, done.stderr
    return {record["name"]: record for record in json.loads(done.stdout)}


def test_the_archive_catches_up_after_an_outage_and_outlives_a_deleted_trigger(namespace, store):
    store.break_down()
    archive_to(namespace, store)
    namespace.apply(
        job("load", "echo loaded"),
        job("endless", UNTIL_SIGTERM),
        on_demand("nightly", "load", {"job": "endless", "after": ["load"], "timeout": "1h"}),
        on_demand("doomed", "endless"),
    )
    timed_out = namespace.cli("fire", "nightly").stdout.split()[0].removeprefix("chain/")
    namespace.time_out(namespace.step_run(timed_out, "endless"))
    namespace.ended("Chain", timed_out)
    wait_until(lambda: "the archive at" in namespace.operator.log(), "the archiver to report the outage")
    assert not is_archived(namespace.get("Chain", timed_out))
    cut_off = namespace.fire("doomed")
    store.recover()
    namespace.wait("Chain", timed_out, is_archived)

    namespace.started(name_of(namespace.wait_for_list("Run", chain=cut_off)[0]))
    wait_until(lambda: any(cut_off in key for key in store.files()), "the record of the running chain")
    for trigger in ("nightly", "doomed"):
        namespace.delete("Trigger", trigger)
    namespace.wait_for_list("Pod", lambda pods: not pods)
    wait_until(
        lambda: history(namespace, "doomed").get(cut_off, {}).get("state") == "DELETED",
        "the record of the deletion",
    )
    record = history(namespace, "nightly")[timed_out]
    assert record["state"] == "FAILED" and record["requestedBy"]
    logs = namespace.cli("logs", timed_out)
    assert logs.stdout.splitlines() == ["[load] loaded", "[endless] started", "[endless] terminated"], (
        logs.stderr
    )
    assert "sha256:" in "".join(
        image for run in history(namespace, "load").values() for image in run["images"]
    )


def test_a_run_that_is_full_of_annotations_is_marked_and_not_hidden_by_its_names_next_user(
    namespace, tmp_path
):
    namespace.operator.options += ["--archive", str(tmp_path)]
    namespace.operator.start()
    namespace.apply(job("load", 'echo "$ARG_WHICH"'))
    full = resource("Run", "load-", job="load", arguments={"which": "first"})
    room = 256 * 1024 - len("runcue.dev/uid") - 36  # all but what the operator adds when it accepts a Run
    full["metadata"]["annotations"] = {"note": "x" * (room - len("note"))}
    first = namespace.create(full)
    full["metadata"]["annotations"]["note"] = "x" * (256 * 1024 - len("note"))  # which fails for lack of room
    namespace.create(full)
    namespace.wait_for_list("Run", lambda runs: all(map(is_archived, runs)))
    namespace.delete("Run", name_of(first))  # as pruning would, two minutes later
    namespace.create(resource("Run", name_of(first), job="load", arguments={"which": "second"}))
    namespace.ended("Run", name_of(first))
    choices = re.findall(r"run/\S+@\w+", namespace.cli("logs", name_of(first)).stderr)
    assert [namespace.cli("logs", choice).stdout for choice in choices] == ["second\n", "first\n"]


@pytest.mark.long
def test_pruning_waits_for_a_store_that_is_down_and_reports_the_loss_past_the_bound(namespace, store):
    store.break_down()
    archive_to(namespace, store)
    trigger = on_demand("nightly", "load", history={"succeeded": 0}, maxConcurrentChains=11)
    namespace.apply(job("load", "echo loaded", maxConcurrentRuns=11), trigger)
    chains = {namespace.fire("nightly") for _ in range(11)}
    for chain in chains:
        namespace.ended("Chain", chain)
    let_time_pass(120)  # nothing is pruned sooner
    (lost,) = chains - set(map(name_of, namespace.wait_for_list("Chain", lambda left: len(left) <= 10)))
    assert lost in namespace.event("nightly", "ArchiveLost")["message"]
    assert lost in namespace.cli("status", "nightly").stdout.partition("Not archived:")[2]
    namespace.wait_for_list("Pod", lambda pods: len(pods) == 10)
    store.recover()
    namespace.wait_for_list("Chain", lambda left: not left)
    assert sum(key.endswith(".log.gz") for key in store.files()) == 10


@contextmanager
def archiver(namespace, store, kubeconfig):
    command = [RUNCUE, "archiver", "--archive", store.url, "-n", namespace.name]
    with subprocess.Popen(command, env=environment(kubeconfig)) as process:
        try:
            yield
        finally:
            process.kill()


@pytest.mark.long
@pytest.mark.timeout(1800)
@pytest.mark.xdist_group("heavy")
def test_every_chain_and_log_is_there_once_though_the_archiver_is_killed_at_random(namespace, store):
    archive_to(namespace, store, "--no-start-archiver")
    kubeconfig, chance = namespace.account("archiver", ARCHIVER_RIGHTS), random.Random(0)
    namespace.apply(
        # Few and long lines, because the kubelet sends each line by itself.
        job("load", 'echo "$RUNCUE_CHAIN"; seq 20000 | xargs -n 100', maxConcurrentRuns=8),
        on_demand("nightly", "load", maxConcurrentChains=100, history={"succeeded": 100}),
    )
    chains, kills, marked = sorted(namespace.fire("nightly") for _ in range(100)), 0, 0
    while marked < len(chains):
        kills += 1
        # Each archiver lives until it has marked a chain, however slow its start is.
        with archiver(namespace, store, kubeconfig):
            namespace.wait_for_list(
                "Chain", lambda found, before=marked: sum(map(is_archived, found)) > before
            )
            time.sleep(chance.uniform(0, 1))
        marked = sum(map(is_archived, namespace.list("Chain")))
    print(f"The archiver was killed {kills} times.")

    files, numbers = store.files(), "".join(f"{n} " if n % 100 else f"{n}\n" for n in range(1, 20001))
    assert sorted((r["name"], r["state"]) for r in records(files, "chains")) == [
        (c, "SUCCEEDED") for c in chains
    ]
    assert sorted(run["chain"] for run in records(files, "runs")) == chains
    logs = [gzip.decompress(content).decode() for key, content in files.items() if key.endswith(".log.gz")]
    assert sorted(log.removesuffix(numbers) for log in logs) == [f"{chain}\n" for chain in chains]
