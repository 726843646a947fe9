"""When a batch of events closes, and which events are in it."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.event_trigger import Batch
from runcue.api.trigger_event import EventContent, TriggerEvent
from runcue.rules.events.identity import content_of

MAX_BATCH_BYTES = 256 * 1024
MAX_WAITING_EVENTS = 1000
_ONE_AT_A_TIME = Batch(size=1)


class NextBatch(NamedTuple):
    events: tuple[EventContent, ...]
    closes_at: datetime | None
    """None if it is full, and so closed already."""


def _stored_bytes(event: EventContent) -> int:
    text = json.dumps(event.to_wire(), ensure_ascii=False)
    return len(text.encode(errors="replace")) + 5 * sum(
        map(text.count, "<>&")
    )  # the API server escapes these


def _arrival(event: TriggerEvent) -> datetime:
    """Creation times are cut to the second, and a batch must not close early."""
    assert event.metadata.creation_timestamp
    return event.metadata.creation_timestamp + timedelta(seconds=1)


def next_batch(waiting: Sequence[TriggerEvent], batch: Batch | None) -> NextBatch:
    """`waiting` is in the order of arrival, and is not empty."""
    batch, events, size = batch or _ONE_AT_A_TIME, list[EventContent](), 0
    for event in map(content_of, waiting[: batch.size]):
        size += _stored_bytes(event)
        if events and size > MAX_BATCH_BYTES:
            return NextBatch(tuple(events), None)
        events.append(event)
    if len(events) == batch.size:
        return NextBatch(tuple(events), None)
    closes_at = _arrival(waiting[0]) + batch.window
    return NextBatch(
        tuple(events), min(closes_at, _arrival(waiting[-1]) + batch.quiet) if batch.quiet else closes_at
    )
