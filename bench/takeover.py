"""From the end of a leader to its standby's first piece of work: the status of a new Job."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from bench.bed import cpu_seconds
from bench.idle_objects import MANY, copies, idle_pipeline, seed
from bench.report import Row, beside, time_of
from e2e.harness.api import Api
from e2e.harness.manifests import job
from e2e.harness.namespace import Namespace
from e2e.harness.objects import name_of
from e2e.harness.operator_process import OperatorProcess
from e2e.harness.replicas import Replicas

ENDINGS = {"`kill -9`": (OperatorProcess.kill, 20), "A clean stop": (OperatorProcess.stop, 3)}
ROUNDS = 3


def wait_until_idle(replicas):
    """Until both have listed and compared all objects, as they have long before a real takeover."""
    before = -1
    while (used := sum(cpu_seconds(each.pid) for each in replicas.both)) - before > 0.1:
        before = used
        time.sleep(4)


def seconds_to_take_over(namespace, replicas, end):
    leader = replicas.leader()
    with ThreadPoolExecutor(1) as aside:  # the standby need not wait for the old process to exit
        began = time.monotonic()
        ended = aside.submit(end, leader)
        replicas.wait_for_successor(leader)  # only then, or the old leader might do the work
        namespace.observed("Job", name_of(namespace.create(job("probe-"))))
        seconds = time.monotonic() - began
        ended.result()
    leader.start()
    wait_until_idle(replicas)
    return seconds


async def takeovers(definitions, rounds):
    """The worst time for each ending."""
    api = Api(os.environ["RUNCUE_E2E_KUBECONFIG"])
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        namespace = Namespace(api, "takeover", Path(folder))
        stack.callback(namespace.leave)  # deleting thousands of objects would disturb the next benchmark
        await seed([raw for model in definitions for raw in copies(model, range(MANY), namespace.name)])
        namespace.operator.start()
        with Replicas(namespace) as replicas:
            wait_until_idle(replicas)
            return {
                name: max(seconds_to_take_over(namespace, replicas, end) for _ in range(rounds))
                for name, (end, _) in ENDINGS.items()
            }


async def measure(new_bed):
    async with new_bed() as bed:
        definitions, _ = await idle_pipeline(bed)
    none, many, rows = await takeovers([], ROUNDS), await takeovers(definitions, 1), []
    for name, (_, aim) in ENDINGS.items():
        rows.append(Row(name, time_of(none[name]), "", f"within {aim} s", none[name] <= aim))
        row = beside(f"The same, with {4 * MANY:,} definitions", many[name], "Without them", none[name])
        rows.append(row._replace(goal="at most 5 s longer", is_met=many[name] <= none[name] + 5))
    return rows
