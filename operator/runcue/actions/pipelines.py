"""A cluster's triggers and jobs, as the rules take them."""

import asyncio

from runcue.actions.namespace import Namespace
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from runcue.rules.triggers.pipelines import Pipelines
from runcue.rules.triggers.trigger_graph import TriggerGraph


async def definitions_in(namespace: Namespace) -> Pipelines:
    triggers, jobs = await asyncio.gather(namespace.all(Trigger), namespace.all(Job))
    return Pipelines(
        TriggerGraph({each.name: each.spec for each in triggers}), {job.name: job.spec for job in jobs}
    )
