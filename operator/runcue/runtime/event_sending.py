"""Stores an event for a trigger. Every source of events goes through here."""

from runcue.api.trigger import Trigger
from runcue.api.trigger_event import EventContent, TriggerEvent
from runcue.errors import UserError
from runcue.kube.api import Api
from runcue.kube.errors import ApiError
from runcue.rules.events.sending import event_object, why_full


class TriggerFullError(UserError):
    """So many events wait that the sender must try again later."""


async def send_event(api: Api, trigger: Trigger, event: EventContent) -> None:
    """The event needs an id. Sending it again is harmless, so that is the answer to any doubt."""
    if full := why_full(trigger):
        raise TriggerFullError(full)
    await store_event(api, trigger.namespace, event_object(trigger.name, trigger.uid, event))


async def store_event(api: Api, namespace: str, event: TriggerEvent) -> None:
    """Whether or not the trigger is full."""
    try:
        await api.create(TriggerEvent, namespace, event.manifest())
    except ApiError as error:
        if error.reason != "AlreadyExists":  # a quota's conflict is a 409 too, and stores nothing
            raise
