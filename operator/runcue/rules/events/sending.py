"""What every sender of events shares: the TriggerEvent to create, and whether its trigger has room."""

import hashlib

from runcue.api.base import Metadata
from runcue.api.names import request_name_prefix
from runcue.api.trigger import Trigger
from runcue.api.trigger_event import EventContent, TriggerEvent, TriggerEventSpec
from runcue.rules.events.batching import MAX_WAITING_EVENTS
from runcue.rules.events.identity import digest_of


def event_object(trigger: str, trigger_uid: str, event: EventContent) -> TriggerEvent:
    """Its name follows from its source and id, so the API server refuses a repeat of an event that waits.

    The trigger's UID is in the name too. Otherwise a restored copy, which never fires, would hold the name.
    """
    assert event.id
    suffix = hashlib.sha256(f"{trigger}/{trigger_uid}/{digest_of(event.source, event.id)}".encode())
    name = request_name_prefix(trigger[:38]) + suffix.hexdigest()[:24]
    return TriggerEvent(metadata=Metadata(name=name), spec=TriggerEventSpec(trigger=trigger, **dict(event)))


def why_full(trigger: Trigger) -> str | None:
    waiting = trigger.status.events.waiting if trigger.status.events else 0
    if waiting < MAX_WAITING_EVENTS:
        return None
    return f"Trigger {trigger.name} has {waiting:,} events waiting, and takes no more until some have fired."
