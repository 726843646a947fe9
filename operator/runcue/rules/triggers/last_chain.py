"""What a trigger's status remembers of its chains, after the chains themselves have been pruned."""

from collections.abc import Iterable
from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.reasons import Reason
from runcue.api.states import ChainState
from runcue.api.trigger import TriggerStatus
from runcue.rules.chains.scheduled_time import counted_time
from runcue.rules.schedules.backfill import backfill_of


def is_live(chain: Chain) -> bool:
    """A backfill's successes would hide that the schedule is failing. A copy or a waiver ran nothing."""
    return not backfill_of(chain) and not chain.spec.is_waiver and chain.status.reason != Reason.RESTORED


def last_started(chains: Iterable[Chain]) -> Chain | None:
    started = [(chain.status.start_time, chain.name, chain) for chain in chains if chain.status.start_time]
    return max(started, key=lambda entry: entry[:2])[2] if started else None


def with_last_chain(status: TriggerStatus, chains: Iterable[Chain], now: datetime) -> TriggerStatus:
    live = list(filter(is_live, chains))
    last = last_started(live)
    started = last.status.start_time if last else None
    if last and started and started >= (status.last_chain_time or started):
        state = last.status.state
        status = status.replace(last_chain=last.name, last_chain_state=state, last_chain_time=started)
    elif status.last_chain_state == ChainState.RUNNING:  # it was deleted before it ended
        status = status.replace(last_chain_state=ChainState.STOPPED)
    successes = [
        c.status.completion_time
        for c in live
        if c.status.state == ChainState.SUCCEEDED and _is_fresh(c, status, now)
    ]
    last_success = max(filter(None, [status.last_success_time, *successes]), default=None)
    return status.replace(last_success_time=last_success)


def _is_fresh(chain: Chain, status: TriggerStatus, now: datetime) -> bool:
    """Running an old slot, or a trial, must not make a schedule look as if it were delivering."""
    if status.slots is None:
        return True
    time = counted_time(chain, now)
    return time is not None and time >= (status.last_successful_slot or time)
