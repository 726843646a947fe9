"""Which chains of a trigger hold a place under maxConcurrentChains, and which may take the next one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from runcue.api.chain import Chain
from runcue.api.names import Annotation
from runcue.api.reasons import Reason
from runcue.rules.origin import is_fired_by_trigger
from runcue.rules.schedules.backfill import backfill_of


def holds_place(chain: Chain) -> bool:
    """A chain that the trigger created holds a place from its creation, unless it has to wait."""
    if chain.status.plan:
        return True
    has_waited = chain.status.reason in (Reason.WAITING_FOR_UPSTREAM, Reason.OFF, Reason.QUEUED)
    return (
        is_fired_by_trigger(chain)
        and not has_waited
        and Annotation.HOLDS_NO_PLACE not in chain.metadata.annotations
    )


def is_held_back(chain: Chain) -> bool:
    """Such a chain is not in the queue, so that a later chain whose inputs are ready goes first."""
    return chain.status.reason in (Reason.WAITING_FOR_UPSTREAM, Reason.OFF)


def backfill_limit(chain: Chain, max_concurrent_chains: int) -> tuple[str, int] | None:
    """The key and size of the limit on a backfill's chains.

    Backfills without `--parallel` share one limit, which leaves a place free for the live schedule.
    """
    if not (name := backfill_of(chain)):
        return None
    parallel = chain.metadata.annotations.get(Annotation.PARALLEL, "")
    if parallel.isdecimal() and len(parallel) < 10 and int(parallel):
        return name, int(parallel)
    return "", max(max_concurrent_chains - 1, 1)


def admissible(queue: Iterable[Chain], holders: Sequence[Chain], max_concurrent_chains: int) -> list[Chain]:
    """The queue without the chains that their backfill's limit keeps back."""
    taken = Counter[str]()
    for chain in holders:
        if limit := backfill_limit(chain, max_concurrent_chains):
            taken[limit[0]] += 1
    admitted = []
    for chain in queue:
        limit = backfill_limit(chain, max_concurrent_chains)
        if limit is None or taken[limit[0]] < limit[1]:
            admitted.append(chain)
        if limit:
            taken[limit[0]] += 1
    return admitted
