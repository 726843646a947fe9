"""`runcue operator --archive` as real processes, against the model's API server and node."""

import asyncio
import os
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from tests.actions.stub_cluster import NAMESPACE, TEMPLATE
from tests.archive.test_archiver import records, until
from tests.builders import on_demand
from tests.model.node import Node, Program


def children_of(pid):
    return [int(c) for file in Path(f"/proc/{pid}/task").glob("*/children") for c in file.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


async def test_the_archiver_is_started_again_and_does_not_outlive_the_operator(cluster, tmp_path, runcue):
    server, folder = cluster.server, tmp_path / "archive"
    server.now, cluster.http.trouble = lambda: datetime.now(UTC), None
    Node(server).program_for = lambda _: Program(seconds=0.1)
    server.add(Job, NAMESPACE, {"metadata": {"name": "load"}, "spec": {"template": TEMPLATE}})
    server.add(Trigger, NAMESPACE, {"metadata": {"name": "go"}, "spec": on_demand("load").to_wire()})
    command = ("-m", "runcue", "operator", "-n", NAMESPACE, "--archive", folder)
    operator = await asyncio.create_subprocess_exec(sys.executable, *command)
    try:
        await until(lambda: children_of(operator.pid))
        (first,) = children_of(operator.pid)
        os.kill(first, signal.SIGKILL)
        server.add(Chain, NAMESPACE, {"metadata": {"name": "once"}, "spec": {"trigger": "go"}})
        await until(lambda: records(folder, "chains").get("once", {}).get("state") == "SUCCEEDED")
        (second,) = children_of(operator.pid)
        await server.delete(Chain, NAMESPACE, "once", records(folder, "chains")["once"]["uid"], "Background")
        assert (await runcue("history", "go")).out.splitlines()[1].split()[:2] == ["once", "SUCCEEDED"]
    finally:
        operator.kill()
        await operator.wait()
    await until(lambda: not is_running(second))
