"""Events: the time from a POST to its batch Job, and the receiver's rate."""

import asyncio
import json
import time
from statistics import median

import aiohttp

from bench.report import Row, against
from bench.stopwatch import Stopwatch
from e2e.harness.manifests import job, on_demand, resource
from e2e.harness.receiver_process import AUTHORIZATION, ReceiverProcess, event_trigger
from runcue.api.trigger_event import TriggerEvent

ROUNDS, EVENTS, SENDERS = 9, 300, 8


async def post(session, url, body):
    async with session.post(url, data=body, headers=AUTHORIZATION) as response:
        assert response.status == 202, await response.text()


async def until_its_batch_job(bed, request):
    async with Stopwatch(bed.client, bed.name, pods=False) as watch:
        began = time.time()
        await request
        await watch.until(lambda: watch.created)
    await bed.quiet()
    return min(watch.created.values()) - began


async def latency(new_bed, session):
    posted, fired = [], []
    async with new_bed() as bed:
        room = {"maxConcurrentChains": ROUNDS}
        no_op = job("no-op", maxConcurrentRuns=2 * ROUNDS)
        await bed.define(
            no_op, on_demand("asked", "no-op", **room), event_trigger("drop", {"job": "no-op"}, **room)
        )
        with ReceiverProcess(bed.name, bed.api.kubeconfig) as receiver:
            for _ in range(ROUNDS):
                posted.append(await until_its_batch_job(bed, post(session, receiver.url("drop"), "{}")))
                fired.append(
                    await until_its_batch_job(bed, bed.create(resource("Chain", "asked-", trigger="asked")))
                )
    return against("From a POST to its batch Job", median(posted), "From a new Chain", median(fired), most=2)


async def rate_of(send):
    async def sender():
        for _ in range(EVENTS // SENDERS):
            await send()

    began = time.time()
    await asyncio.gather(*(sender() for _ in range(SENDERS)))
    return EVENTS // SENDERS * SENDERS / (time.time() - began)


async def throughput(new_bed, session):
    data, ours, bare = json.dumps({"text": "x" * 1000}), [], []
    event = resource("TriggerEvent", "drop-", trigger="drop", id="an-id", data=data)
    async with new_bed(with_operator=False) as bed:
        await bed.create(event_trigger("drop", {"job": "no-op"}))
        with ReceiverProcess(bed.name, bed.api.kubeconfig) as receiver:
            for _ in range(3):
                ours.append(await rate_of(lambda: post(session, receiver.url("drop"), data)))
                bare.append(await rate_of(lambda: bed.create(event, kind=TriggerEvent)))
    ratio = median(ours) / median(bare)
    return Row(
        f"Events of 1 KiB that one receiver accepts from {SENDERS} senders",
        f"{median(ours):.0f} a second, **{ratio:.2f} times** the peer",
        f"A client that creates the objects itself: {median(bare):.0f} a second",
        "at least 0.8 times",
        ratio >= 0.8,
    )


async def measure(new_bed):
    async with aiohttp.ClientSession() as session:
        return [await latency(new_bed, session), await throughput(new_bed, session)]
