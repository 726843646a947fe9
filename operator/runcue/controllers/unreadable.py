"""Objects that their CRD let in but the models refuse, as when the CRDs are newer than the operator.

Such an object gets no pass of its reconciler, and only its status is written, to say so. A pass that
needs it gets an UnreadableError from the read, and waits.
"""

import contextlib

from pydantic import ValidationError

from runcue.api.base import Json, Resource, Status
from runcue.api.kinds import kind_of
from runcue.api.trigger import Trigger
from runcue.controllers.context import Context
from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.rules.pass_errors import held_up, why_unreadable
from runcue.rules.triggers.trigger_graph import TriggerGraph, references


async def report_unreadable(context: Context, kind: Kind, namespace: str, name: str) -> None:
    """Works on the raw object, because writing a model would drop the fields that it does not know."""
    key = (kind, namespace, name)
    raw = await context.api.get(kind, namespace, name) if context.store.unreadable(key) else None
    if raw:
        context.ingest(kind, raw)
    if raw is None or (unreadable := context.store.unreadable(key)) is None:
        return
    before, why = _common_status(raw), why_unreadable(unreadable.problem)
    if before.holds("Finished"):  # an outcome never changes
        return
    status = held_up(before, before, Resource(metadata=unreadable.metadata), why, context.now())
    if status != before:
        try:
            body = raw | {"status": raw.get("status", {}) | status.to_wire()}
            await context.api.replace_status(kind, namespace, name, body)
        except ApiError as error:
            if error.status in (404, 409):  # the newer version brings its own pass
                return
            if not (error.is_invalid or error.is_denied):
                raise
        context.events.post(kind.model_construct(metadata=unreadable.metadata), why, warning=True)


def _common_status(raw: Json) -> Status:
    with contextlib.suppress(ValidationError):
        return Status.from_wire(raw.get("status", {}))
    return Status()


def readable_graph(context: Context, namespace: str, first: str) -> TriggerGraph:
    """Raises UnreadableError unless all that a chain of this trigger would be planned from can be read."""
    graph, unreadable = context.graph(namespace), context.store.all_unreadable(namespace)
    if not unreadable:
        return graph
    triggers = [*graph.followers(first), *graph.finals(graph.triggers[first].workflow)]
    for name in triggers:
        context.require_readable((Trigger, namespace, name))
        for subject in references(graph.triggers[name]):
            context.require_readable((kind_of(subject), namespace, subject.name))
    for key, found in unreadable.items():
        if key[0] is Trigger and "when" in found.spec_fields and not found.is_partly_parsed:
            context.require_readable(key)  # nothing tells which pipeline it belongs to
    return graph
