"""What to say about an Event trigger's waiting events, and about a chain's batch."""

from collections.abc import Sequence

from runcue.api.chain import Chain
from runcue.api.event_trigger import Batch
from runcue.api.reasons import Reason
from runcue.api.times import format_duration, format_instant
from runcue.api.trigger import Trigger
from runcue.rules.events.batch_reading import events_of
from runcue.rules.events.failed_batches import repaired_by
from runcue.rules.triggers.trigger_types import is_off
from runcue.text import count_of, listing, shorten

_SUBJECT_LENGTH = 100


def describe_batching(batch: Batch) -> str:
    quiet = f", or {format_duration(batch.quiet)} after the last" if batch.quiet else ""
    return f"at {count_of(batch.size, 'event')}, or {format_duration(batch.window)} after the first{quiet}"


def waiting_events(trigger: Trigger) -> str:
    """How many events wait and until when, or "" if none does."""
    status, events = trigger.status, trigger.status.events
    if not events or not events.waiting:
        return ""
    if status.reason in (Reason.BATCHING, Reason.QUEUED, Reason.TOO_MANY_FAILURES):
        return status.message
    since = f" since {format_instant(events.oldest_waiting_time)}" if events.oldest_waiting_time else ""
    until = ", until it is switched on" if is_off(trigger.spec) else ""
    return f"Waiting with {count_of(events.waiting, 'event')}{since}{until}."


def describe_events(chain: Chain, most: int = 5) -> str:
    """`2 events: s3://drop/a.csv and s3://drop/b.csv`, or "" for a chain without events."""
    events = events_of(chain)
    names = (shorten(event.subject or event.id or "", _SUBJECT_LENGTH) for event in events)
    return f"{count_of(len(events), 'event')}: {listing(names, most=most)}" if events else ""


def waiver_of(chain: Chain, chains: Sequence[Chain]) -> Chain | None:
    return next(
        (other for other in chains if other.spec.waive_chain and repaired_by(other) == chain.name), None
    )
