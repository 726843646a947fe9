"""The chains whose events have not been dealt with.

Each chain of an Event trigger has different data, so a later success does not make up for an earlier failure.
"""

from collections.abc import Sequence

from runcue.api.chain import Chain
from runcue.api.reasons import Reason
from runcue.api.states import ChainState
from runcue.rules.chains.scheduled_time import has_started
from runcue.rules.events.batch_reading import events_of
from runcue.rules.origin import is_copy

MAX_FAILED_BATCHES = 100


def repaired_by(chain: Chain) -> str | None:
    """The earlier chain that this one takes over from, as its retry or its waiver."""
    if is_copy(chain):
        return None
    if chain.spec.retry:
        return chain.spec.retry.of if has_started(chain) else None
    return chain.spec.waive_chain if chain.status.reason == Reason.WAIVED else None


def failed_batches(chains: Sequence[Chain]) -> list[Chain]:
    """Oldest first."""
    repaired = set(map(repaired_by, chains))
    failed = (
        chain
        for chain in chains
        if chain.status.state in (ChainState.FAILED, ChainState.STOPPED)
        and chain.name not in repaired
        and events_of(chain)
        and (chain.spec.retry is None or has_started(chain))
        and chain.status.reason != Reason.RESTORED
        and not (is_copy(chain) or chain.being_deleted)
    )
    return sorted(
        failed, key=lambda c: c.status.completion_time.timestamp() if c.status.completion_time else 0
    )
