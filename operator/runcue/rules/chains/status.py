"""The fields that every status of a Chain has, whatever its state."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from runcue.api.chain import Cause, Chain, ChainStatus
from runcue.api.run import Run
from runcue.rules.chains.scheduled_time import is_trial, scheduled_time_of
from runcue.rules.origin import batch_of, slot_of
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.status_conditions import Why, request_status

_SEEN_LATE = timedelta(seconds=30)


def cause_of(chain: Chain) -> Cause:
    if chain.spec.retry:
        return Cause.RETRY
    if batch_of(chain):
        return Cause.EVENT
    return Cause.SCHEDULE if slot_of(chain) else Cause.BACKFILL if backfill_of(chain) else Cause.REQUEST


def chain_status(chain: Chain, status: ChainStatus, why: Why, now: datetime) -> ChainStatus:
    if status.scheduled_time is None and status.plan:  # it was started by the first release
        status = status.replace(scheduled_time=scheduled_time_of(chain), trial=is_trial(chain))
    written = request_status(status.replace(cause=cause_of(chain)), chain, why, now)
    return written.replace(completion_time=status.completion_time or written.completion_time)


def dated_by_last_run(status: ChainStatus, runs: Sequence[Run | None], now: datetime) -> ChainStatus:
    """`runs` are those that had not ended at the last write. They may have ended during an outage."""
    ends = [run.status.completion_time for run in runs if run and run.status.completion_time]
    is_late = bool(ends) and len(ends) == len(runs) and now - max(ends) > _SEEN_LATE
    return (
        status.replace(completion_time=max(ends))
        if is_late and status.state and status.state.ended
        else status
    )
