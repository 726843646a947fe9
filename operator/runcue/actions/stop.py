"""Stopping chains and runs."""

from collections.abc import Sequence

from runcue.actions.history import chains_of, requests_of
from runcue.actions.namespace import Namespace
from runcue.api.chain import Chain, defining_trigger
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.kube.errors import ApiError
from runcue.queries.history import Definition
from runcue.rules.triggers.trigger_types import starts_chains


async def unfinished(namespace: Namespace, definition: Definition) -> Sequence[Chain | Run]:
    """Newest first. A Conditional trigger has runs, and no chains of its own."""
    if not isinstance(definition, Trigger) or starts_chains(definition.spec):
        return [request for request in await requests_of(namespace, definition) if not request.ended]
    runs = [
        await namespace.get(Run, name)
        for chain in await chains_of(namespace, definition)
        for step in chain.status.steps
        if defining_trigger(step.trigger) == definition.name and not step.state.ended
        for name in ([item.run for item in step.items.unfinished] if step.items else [step.run])
    ]
    return [run for run in runs if run and not run.ended]


async def stop(namespace: Namespace, requests: Sequence[Chain | Run]) -> list[Chain | Run]:
    """Stops the waiting ones first. Otherwise one of them would start in the place that a stop frees."""
    waiting_first = sorted(requests, key=lambda request: request.status.state not in (None, "WAITING"))
    stopped = []
    for request in waiting_first:
        try:
            stopped.append(await namespace.set_spec(request, stop=True))
        except ApiError as error:
            if error.status != 404:  # one that has been deleted meanwhile must not spare the others
                raise
    return stopped
