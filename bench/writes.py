"""What a write to Runcue's kinds costs the API server, beside a write to a ConfigMap."""

import time
from collections import defaultdict
from statistics import median

from bench.report import against
from bench.schedules import HELD
from e2e.harness.manifests import core, resource
from runcue.api.builtin import ConfigMap
from runcue.api.chain import Chain
from runcue.api.run import Run

ROUNDS = 60


async def measure(new_bed):
    seconds = defaultdict(list)

    async def timed(what, request):
        began = time.perf_counter()
        written = await request
        seconds[what].append(time.perf_counter() - began)
        return written

    async with new_bed() as bed:
        await bed.define(HELD)
        started = await bed.wait(
            await bed.create(resource("Run", "real", job="held")), lambda s: "attempts" in s
        )
        await bed.stop_operator()
        client, namespace = bed.client, bed.name
        for name in (f"write-{number}" for number in range(ROUNDS)):
            await timed("peer", client.create(ConfigMap, namespace, core("ConfigMap", name, data={"a": "b"})))
            await timed(
                "Creating a Chain", client.create(Chain, namespace, resource("Chain", name, trigger="go"))
            )
            run = await timed(
                "Creating a Run", client.create(Run, namespace, resource("Run", name, job="held"))
            )
            del run["metadata"]["managedFields"]
            body = run | {"status": started["status"]}
            await timed("Writing a started Run's status", client.replace_status(Run, namespace, name, body))
    peer = median(seconds.pop("peer"))
    return [against(what, median(times), "Creating a ConfigMap", peer) for what, times in seconds.items()]
