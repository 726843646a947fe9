"""Objects that their CRD let in but the models refuse, as when the CRDs are newer than the operator."""

from pydantic import ValidationError

from runcue.api.base import Json, Resource, Status
from runcue.api.reasons import Reason
from runcue.controllers.context import Context
from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.rules.status_conditions import Why, definition_status
from runcue.rules.validation import spelt


async def report_unreadable(context: Context, kind: Kind, namespace: str, name: str) -> None:
    raw = await context.api.get(kind, namespace, name)
    if raw is None:
        return
    try:
        kind.from_wire(raw)
    except ValidationError as error:
        await _stall(context, kind, raw, error)


async def _stall(context: Context, kind: Kind, raw: Json, error: ValidationError) -> None:
    first, bare = error.errors()[0], Resource.from_wire(raw)
    why = Why(Reason.INVALID_SPEC, f"The operator can't read {spelt(first['loc'])}: {first['msg']}")
    before = Status.from_wire(raw.get("status", {}))
    status = definition_status(before, bare, why, context.now())
    if status != before:
        body = raw | {"status": raw.get("status", {}) | status.to_wire()}
        try:
            await context.api.replace_status(kind, bare.namespace, bare.name, body)
        except ApiError as refusal:
            if refusal.status not in (404, 409):  # the newer version brings its own pass
                raise
