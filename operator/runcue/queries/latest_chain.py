"""Which of a trigger's chains is its latest."""

from collections.abc import Iterable

from runcue.api.chain import Chain
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.rules.schedules.backfill import backfill_of


def creation_order(request: Chain | Run) -> tuple[float, float, str]:
    """A sort key. Creation times are whole seconds, so within one second the later start is the newer."""
    created, started = request.metadata.creation_timestamp, request.status.start_time
    return (
        created.timestamp() if created else 0,
        started.timestamp() if started else float("inf"),
        request.name,
    )


def is_live(chain: Chain) -> bool:
    """A backfill's successes would hide that the schedule is failing. A restored copy ran nothing."""
    return not backfill_of(chain) and chain.status.reason != Reason.RESTORED


def latest_chain(chains: Iterable[Chain]) -> Chain | None:
    """The newest live chain, which may still be waiting. Other chains count only if none is live."""
    return max(chains, key=lambda chain: (is_live(chain), creation_order(chain)), default=None)


def latest_started_chain(chains: Iterable[Chain]) -> Chain | None:
    """The live chain that started last. A trigger's status names it as `lastChain`."""
    started = [(c.status.start_time, c.name, c) for c in chains if c.status.start_time and is_live(c)]
    return max(started, key=lambda entry: entry[:2])[2] if started else None
