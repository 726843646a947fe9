"""Stores a chain's batch of events in the ConfigMap that its pods mount."""

from runcue.api.builtin import ConfigMap
from runcue.api.chain import Chain, Plan
from runcue.api.names import Label, events_config_map_name
from runcue.api.reasons import Reason
from runcue.controllers.context import Context
from runcue.kube.errors import ApiError
from runcue.rules.events.batch_reading import EVENTS_FILE, batch_file, events_of
from runcue.rules.status_conditions import Why
from runcue.runtime.queue import StaleError
from runcue.runtime.store import key_of


async def with_event_data(context: Context, chain: Chain) -> Chain:
    """The store drops the data of a finished chain's events, so a retry reads it from the API server."""
    if not events_of(chain):
        return chain
    raw = await context.api.get(*key_of(chain))
    if raw is None or raw["metadata"]["uid"] != chain.uid:
        await context.read_into_store(key_of(chain))
        raise StaleError
    return Chain.from_wire(raw)


async def store_events(context: Context, chain: Chain, plan: Plan) -> Why | None:
    """Returns why a quota or a policy refuses it. The ConfigMap goes when its Chain does."""
    body = {
        "apiVersion": ConfigMap.api_version,
        "kind": ConfigMap.kind,
        "metadata": {
            "name": events_config_map_name(chain.uid),
            "labels": {Label.TRIGGER: chain.spec.trigger, Label.CHAIN: chain.name},
            "ownerReferences": [chain.as_owner().to_wire()],
        },
        "immutable": True,
        "data": {EVENTS_FILE: batch_file(chain.spec.events or plan.events)},
    }
    try:
        await context.api.create(ConfigMap, chain.namespace, body)
    except ApiError as error:
        if error.is_denied:
            return Why(Reason.REFUSED, f"The ConfigMap for its events is refused: {error.message}")
        if error.status != 409:  # an earlier pass has created it
            raise
    return None
