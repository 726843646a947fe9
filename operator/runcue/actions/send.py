"""Sending one event to an Event trigger."""

import uuid

from runcue.actions.lookup import find, if_permitted, split_reference
from runcue.actions.namespace import Namespace
from runcue.actions.start import checked, readiness_warnings
from runcue.api.trigger import Trigger
from runcue.api.trigger_event import EventContent, TriggerEventSpec
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.rules.events.identity import digest_of, remembered_digests
from runcue.rules.events.sending import event_object
from runcue.rules.runs.json_text import parse_json
from runcue.rules.triggers.trigger_types import is_off, takes_events, when_it_fires
from runcue.runtime.event_sending import send_event, store_event


async def send(
    namespace: Namespace, name: str, id: str | None, subject: str | None, data: str | None
) -> tuple[EventContent, list[str]]:
    """The event, and warnings."""
    _, name = split_reference(name, [Trigger])
    id = str(uuid.uuid4()) if id is None else id
    spec = checked(TriggerEventSpec, trigger=name, id=id, subject=subject, data=data)
    event = EventContent(id=spec.id, subject=spec.subject, data=spec.data)
    try:
        parse_json("null" if data is None else data)
    except (ValueError, RecursionError) as error:
        raise UserError(f"--data is not JSON: {error}.") from None
    trigger = None
    with if_permitted():  # the right to create TriggerEvents is enough
        trigger = await find(namespace, name, [Trigger])
    if trigger and not takes_events(trigger.spec):
        raise UserError(f"{name} fires {when_it_fires(trigger.spec)}. Only an Event trigger takes events.")
    try:
        if trigger:
            await send_event(namespace.client, trigger, event)
        else:
            await store_event(namespace.client, namespace.name, event_object(name, "", event))
    except ApiError as error:
        if not error.may_have_applied:
            raise
        advice = f"The event may have been stored. It is safe to send it again with --id {id}"
        raise UserError(f"{error.message.rstrip('.')}. {advice}") from error
    return event, _warnings(trigger, event) if trigger else []


def _warnings(trigger: Trigger, event: EventContent) -> list[str]:
    record = trigger.status.events
    if record and digest_of(event.source, event.id) in remembered_digests(record):
        return [f"{trigger.name} has already had an event with this id, so it drops this one."]
    off = [f"{trigger.name} is switched off, so the event waits."] if is_off(trigger.spec) else []
    return [*readiness_warnings(trigger), *off]
