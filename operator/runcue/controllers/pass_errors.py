"""The one place where an error that a reconciler does not handle becomes a status.

If an object that the pass needs is unreadable, or a policy or quota refuses a write, the status says so and
the pass is tried again. If the API server rejects a write as invalid or too large, an unfinished Chain or
Run fails, and a definition's status says so.

There is also one Warning Event, which is all that is left if its status can't be written. Other errors,
such as a timeout, go to the work queue, which tries again.
"""

import contextlib
from collections.abc import Awaitable
from datetime import datetime

from runcue.api.base import Resource
from runcue.api.builtin import BatchJob
from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.rules.pass_errors import PassError, final_statuses, why_refused, why_waiting_for_unreadable
from runcue.rules.status_conditions import ASK_AGAIN_AFTER, STOP_REQUESTED, Why
from runcue.runtime.cluster import status_of
from runcue.runtime.errors import RefusedWriteError, UnreadableError
from runcue.runtime.store import Key


async def run_pass(context: Context, key: Key, reconcile: Awaitable[datetime | None]) -> datetime | None:
    async def clear_error_if_it_works() -> datetime | None:
        wake_at = await reconcile
        if key not in context.pass_errors:
            return wake_at
        await context.write_deferred_status(key)  # it may be the write that was refused
        context.pass_errors.pop(key, None)
        return context.now()  # the next pass takes the error out of the status

    return await reporting_errors(context, key, clear_error_if_it_works())


async def reporting_errors(context: Context, key: Key, work: Awaitable[datetime | None]) -> datetime | None:
    """Returns what the work returns, or after an error, the time at which to try again."""
    try:
        return await work
    except UnreadableError as error:
        why = why_waiting_for_unreadable(error.key[0].kind, error.key[2], error.problem)
        await _report(context, key, PassError(why.message, why), is_fatal=False)
    except RefusedWriteError as error:
        why = why_refused(error.action, error.message, error.is_invalid)
        await _report(context, key, PassError(f"{why.reason} {error.action}", why), is_fatal=error.is_invalid)
    return context.now() + ASK_AGAIN_AFTER


async def _report(context: Context, key: Key, error: PassError, is_fatal: bool) -> None:
    resource = context.store.get(*key)
    if resource is None or context.store.unreadable(key):
        return
    # A refusal may be worded differently each time, and each new status would bring another pass.
    if key not in context.pass_errors or context.pass_errors[key].cause != error.cause:
        context.pass_errors[key] = error
        context.events.post(resource, error.why, warning=True)
    if isinstance(resource, Chain | Run):
        if resource.ended:
            return
        if is_fatal or (resource.spec.stop and not _has_started(context, resource)):
            ending = (RunState.FAILED, error.why) if is_fatal else (RunState.STOPPED, STOP_REQUESTED)
            await _end(context, resource, *ending)
            return
    # A deferred status may be what was refused. The context adds the error to whatever is written.
    with contextlib.suppress(RefusedWriteError):
        await context.write_status(resource, status_of(context.as_stored(resource)))


def _has_started(context: Context, request: Chain | Run) -> bool:
    batch_jobs = context.store.count(BatchJob, request.namespace, indexes.batch_jobs_of(request.uid))
    return request.status.start_time is not None or batch_jobs > 0


async def _end(context: Context, request: Chain | Run, state: RunState, why: Why) -> None:
    statuses = list(final_statuses(request, state, why, context.now()))
    for status in statuses:
        with contextlib.suppress(RefusedWriteError):
            await context.write_status(request, status)
            return
    # No status fits beside its spec. It ends in the store alone, so that it holds up no queue. That is safe
    # only before it has started anything, because the next leader will find it new.
    current: Resource | None = context.store.get(type(request), request.namespace, request.name)
    if current is request and not _has_started(context, request):
        context.store.amend(request.model_copy(update={"status": statuses[-1]}))
