"""The chains and runs that have come of a definition."""

from collections.abc import Sequence

from runcue.actions.namespace import Namespace, R
from runcue.api.chain import Chain
from runcue.api.kinds import Runnable, label_for, subject_of
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.trigger import Trigger, TriggerType
from runcue.rules.chains.chain_retry import is_void_retry
from runcue.rules.schedules.backfill import backfill_of

Definition = Trigger | Runnable


def arrival(request: Chain | Run) -> tuple[float, float, str]:
    """A sort key. Creation times are whole seconds; within one, what has yet to start is the newer."""
    created, started = request.metadata.creation_timestamp, request.status.start_time
    return (
        created.timestamp() if created else 0,
        started.timestamp() if started else float("inf"),
        request.name,
    )


async def chains_of(namespace: Namespace, trigger: Trigger) -> list[Chain]:
    """Newest first. For a Conditional trigger, the chains in which it has fired."""
    if trigger.spec.type == TriggerType.CONDITIONAL:
        chains = [
            c for c in await namespace.all(Chain) if trigger.name in (s.trigger for s in c.status.steps)
        ]
    else:
        candidates = await _labelled_or_new(namespace, Chain, Label.TRIGGER, trigger.name, [Label.TRIGGER])
        chains = [chain for chain in candidates if chain.spec.trigger == trigger.name]
    return sorted(chains, key=arrival, reverse=True)


async def latest_chain(namespace: Namespace, trigger: Trigger) -> Chain | None:
    """The newest that it started or was planned in. A backfill's counts only if there is no other."""
    if trigger.spec.type == TriggerType.CONDITIONAL:
        everything = await namespace.all(Chain)
        chains = [c for c in everything if trigger.name in (t.name for t in c.status.triggers)]
    else:
        chains = await chains_of(namespace, trigger)
    return max(chains, key=lambda chain: (not backfill_of(chain), arrival(chain)), default=None)


async def latest_retry(namespace: Namespace, chain: Chain) -> Chain | None:
    """The last of its retries, and of theirs."""
    chains = await _labelled_or_new(namespace, Chain, Label.TRIGGER, chain.spec.trigger, [Label.TRIGGER])
    retries = {
        c.spec.retry.of: c for c in sorted(chains, key=arrival) if c.spec.retry and not is_void_retry(c)
    }
    latest = chain
    while later := retries.pop(latest.name, None):
        latest = later
    return None if latest is chain else latest


async def runs_of(namespace: Namespace, definition: Runnable) -> list[Run]:
    """Newest first, inside chains and outside them."""
    target = subject_of(type(definition), definition.name)
    labels = [Label.JOB, Label.CRAWLER, Label.CONTINUOUS_JOB]
    candidates = await _labelled_or_new(namespace, Run, label_for(target), target.name, labels)
    return sorted((run for run in candidates if run.spec.target == target), key=arrival, reverse=True)


async def requests_of(namespace: Namespace, definition: Definition) -> Sequence[Chain | Run]:
    if isinstance(definition, Trigger):
        return await chains_of(namespace, definition)
    return await runs_of(namespace, definition)


async def _labelled_or_new(
    namespace: Namespace, kind: type[R], label: str, name: str, labels_of_seen: list[str]
) -> list[R]:
    # The operator adds the labels, so a request has none at first. Read in this order, none slips between.
    new = await namespace.all(kind, ",".join(f"!{other}" for other in labels_of_seen))
    labelled = await namespace.all(kind, f"{label}={name}")
    return list({request.name: request for request in (*new, *labelled)}.values())
