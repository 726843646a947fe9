"""Reads the events in a request: CloudEvents, S3 and MinIO notifications, or any other JSON."""

import base64
import hashlib
import uuid
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, unquote_plus

from pydantic import ValidationError

from runcue.api.base import Json
from runcue.api.trigger_event import MAX_DATA_BYTES, EventContent
from runcue.rules.runs.json_text import as_json, parse_json

MAX_EVENTS_IN_A_REQUEST = 1000
_REQUIRED = ("specversion", "id", "source", "type")
_KEPT = ("id", "source", "type", "subject", "time")


class RefusedRequestError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


def read_events(content_type: str, headers: Mapping[str, str], body: bytes) -> list[EventContent]:
    """Every event is checked before any is stored. The names of `headers` are in lower case."""
    try:
        found = _attributes_of_each(content_type, headers, body.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RefusedRequestError(400, "An event must be text in UTF-8.") from None
    except RecursionError:
        raise RefusedRequestError(400, "The JSON is nested too deeply.") from None
    if len(found) > MAX_EVENTS_IN_A_REQUEST:
        raise RefusedRequestError(413, f"A request may hold up to {MAX_EVENTS_IN_A_REQUEST:,} events.")
    return [
        _checked(attributes, f"Event {number}" if len(found) > 1 else "The event")
        for number, attributes in enumerate(found, 1)
    ]


def _attributes_of_each(content_type: str, headers: Mapping[str, str], text: str) -> list[Json]:
    if content_type == "application/cloudevents+json":
        return [_structured(_parsed(text))]
    if content_type == "application/cloudevents-batch+json":
        if not isinstance(batch := _parsed(text), list):
            raise RefusedRequestError(400, "A batch of CloudEvents is a JSON array.")
        return [_structured(event) for event in batch]
    if content_type.startswith("application/cloudevents"):
        raise RefusedRequestError(415, "Send structured CloudEvents as JSON.")
    if any(f"ce-{name}" in headers for name in _REQUIRED):
        if text and _is_json(content_type):
            _parsed(text)
        given = {k[3:]: unquote(v, errors="strict") for k, v in headers.items() if k.startswith("ce-")}
        return [_cloud_event(given) | {"data": text or None}]
    if (records := _s3_records(_parsed(text))) is not None:
        return records
    return [{"id": headers.get("idempotency-key") or str(uuid.uuid4()), "data": text.strip()}]


def _is_json(content_type: str) -> bool:
    return content_type.partition(";")[0].strip().lower().endswith(("/json", "+json"))


def _parsed(text: str) -> Any:
    try:
        return parse_json(text)
    except ValueError as error:
        raise RefusedRequestError(400, f"The body is not JSON: {error}.") from None


def _cloud_event(given: Json) -> Json:
    if missing := [name for name in _REQUIRED if not given.get(name)]:
        raise RefusedRequestError(400, f"A CloudEvent lacks its {', '.join(missing)}.")
    if given["specversion"] not in ("1.0", "0.3"):
        raise RefusedRequestError(400, "A CloudEvent's specversion must be 1.0 or 0.3.")
    return {name: given.get(name) or None for name in _KEPT}


def _structured(event: object) -> Json:
    if not isinstance(event, dict):
        raise RefusedRequestError(400, "A CloudEvent is a JSON object.")
    data = event.get("data")
    is_text = isinstance(data, str) and not _is_json(str(event.get("datacontenttype") or "application/json"))
    if event.get("data_base64") is not None:
        try:
            data = base64.b64decode(event["data_base64"], validate=True).decode()
        except (TypeError, ValueError):
            raise RefusedRequestError(400, "A CloudEvent's data_base64 must hold text in UTF-8.") from None
    elif data is not None and not is_text:
        data = as_json(data)
    return _cloud_event(event) | {"data": data}


def _s3_records(body: object) -> list[Json] | None:
    """None if it is not a notification. The test message that S3 sends first holds no event."""
    match body:
        case {"Service": "Amazon S3", "Event": "s3:TestEvent"}:
            return []
        case {"Records": [{"s3": _}, *_] as records}:
            return [_s3_record(record) for record in records]
    return None


def _s3_record(record: object) -> Json:
    match record:
        case {"eventName": str(change), "s3": {"bucket": {"name": str(bucket)}, "object": {"key": str(key)}}}:
            assert isinstance(record, dict)
            file, time = record["s3"]["object"], record.get("eventTime")
            # A repeat has the same sequencer, and another write of the same key has a new one.
            version = [file.get("versionId"), file.get("eTag"), file.get("sequencer") or time]
            return {
                "id": hashlib.sha256(ascii([change, key, *version]).encode()).hexdigest(),
                "source": f"s3://{bucket}",
                "type": change.removeprefix("s3:"),
                "subject": f"s3://{bucket}/{unquote_plus(key, errors='strict')}",
                "time": time,
                "data": as_json(record),
            }
    raise RefusedRequestError(400, "An S3 record needs eventName, s3.bucket.name and s3.object.key.")


def _checked(attributes: Json, which: str) -> EventContent:
    if len((attributes["data"] or "").encode(errors="replace")) > MAX_DATA_BYTES:
        raise RefusedRequestError(
            413, f"{which} has data over the limit of 64 KiB. Send a path to it instead."
        )
    try:
        return EventContent.from_wire(attributes)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RefusedRequestError(400, f"{which} has a bad {fault['loc'][0]}: {fault['msg']}.") from None
