"""What the steps of a chain read of its batch of events."""

import json
from collections.abc import Sequence

from runcue.api.chain import Chain
from runcue.api.times import format_instant
from runcue.api.trigger_event import EventContent
from runcue.rules.runs.json_text import as_json, parse_json

EVENTS_FOLDER, EVENTS_FILE = "/var/run/runcue", "events.json"


def events_of(chain: Chain) -> tuple[EventContent, ...]:
    """A retry has the batch of the chain that it retries."""
    return chain.spec.events or (chain.status.plan.events if chain.status.plan else ())


def _as_cloud_event(event: EventContent) -> dict[str, object]:
    """Data that is JSON is embedded as JSON, and any other as a string."""
    attributes: dict[str, object] = {
        "specversion": "1.0",
        "id": event.id,
        "source": event.source,
        "type": event.type,
        "subject": event.subject,
        "time": event.time and format_instant(event.time),
    }
    if event.data is not None:
        try:
            data = parse_json(event.data)
            as_json(data).encode()  # half a surrogate pair can't be stored
            attributes |= {"datacontenttype": "application/json", "data": data}
        except (ValueError, RecursionError):
            attributes |= {"datacontenttype": "text/plain", "data": event.data}
    return {name: value for name, value in attributes.items() if value is not None}


def batch_file(events: Sequence[EventContent]) -> str:
    return as_json([_as_cloud_event(event) for event in events]) + "\n"


def _values(events: Sequence[EventContent], attribute: str) -> list[object]:
    def value(event: EventContent) -> object:
        found: object = _as_cloud_event(event)
        for key in attribute.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return found

    return [value(event) for event in events]


def attribute_list(events: Sequence[EventContent], attribute: str) -> str:
    """A JSON list with one value for each event, and null where an event has none."""
    return as_json(_values(events, attribute))


def distinct_attribute_list(events: Sequence[EventContent], attribute: str) -> str:
    """Equal values are merged, as when a file was overwritten within one batch. Raises LookupError."""
    distinct: dict[str, object] = {}
    for event, value in zip(events, _values(events, attribute), strict=True):
        if value is None:
            raise LookupError(f"event {event.id} has no {attribute}")
        distinct.setdefault(json.dumps(value, sort_keys=True), value)
    return as_json(list(distinct.values()))
