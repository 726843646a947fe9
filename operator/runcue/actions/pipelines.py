"""A cluster's triggers and jobs, as the rules take them."""

import asyncio

from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from runcue.rules.triggers.pipelines import Pipelines
from runcue.rules.triggers.trigger_graph import TriggerGraph, joins
from runcue.rules.triggers.trigger_types import starts_chains


async def definitions_in(namespace: Namespace) -> Pipelines:
    triggers, jobs = await asyncio.gather(namespace.all(Trigger), namespace.all(Job))
    return Pipelines(
        TriggerGraph({each.name: each.spec for each in triggers}), {job.name: job.spec for job in jobs}
    )


async def first_triggers_of(namespace: Namespace, conditional: Trigger) -> list[str]:
    """The triggers in whose chains it can fire. Empty for someone who may not list triggers."""
    with if_permitted():
        specs = {trigger.name: trigger.spec for trigger in await namespace.all(Trigger)}
        if conditional.spec.is_final:
            return [
                name
                for name, spec in specs.items()
                if starts_chains(spec) and joins(conditional.spec, spec.workflow)
            ]
        graph = TriggerGraph(specs | {conditional.name: conditional.spec})
        return [
            name for name in graph.firsts_before(conditional.name) if conditional.name in graph.can_fire(name)
        ]
    return []
