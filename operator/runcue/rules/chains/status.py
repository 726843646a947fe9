"""The fields that every status of a Chain has, whatever its state."""

from datetime import datetime

from runcue.api.chain import Cause, Chain, ChainStatus
from runcue.rules.chains.scheduled_time import is_trial, scheduled_time_of
from runcue.rules.origin import batch_of, slot_of
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.status_conditions import Why, request_status


def cause_of(chain: Chain) -> Cause:
    if chain.spec.retry:
        return Cause.RETRY
    if batch_of(chain):
        return Cause.EVENT
    return Cause.SCHEDULE if slot_of(chain) else Cause.BACKFILL if backfill_of(chain) else Cause.REQUEST


def chain_status(chain: Chain, status: ChainStatus, why: Why, now: datetime) -> ChainStatus:
    if status.scheduled_time is None and status.plan:  # it was started by the first release
        status = status.replace(scheduled_time=scheduled_time_of(chain), trial=is_trial(chain))
    return request_status(status.replace(cause=cause_of(chain)), chain, why, now)
