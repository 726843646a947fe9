"""Signs that no operator is attending to a namespace."""

import asyncio
import contextlib
from datetime import datetime, timedelta
from typing import TypeVar

from runcue.actions.namespace import Namespace
from runcue.api.builtin import Pod
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.names import Label
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.queries.history import Definition
from runcue.queries.wording import reference
from runcue.rules.attempts.pods import exit_time, is_alive

Reconciled = TypeVar("Reconciled", bound=Definition | Chain | Run)

_POLL_SECONDS = 0.1
PICKUP_TIMEOUT = timedelta(seconds=5)
_CLOCK_SKEW = timedelta(seconds=30)
_SLOT_HELD_UP = (Reason.QUEUED, Reason.REFUSED)


def is_observed(resource: Definition | Chain | Run) -> bool:
    """Whether its status is about its present spec."""
    return resource.status.observed_generation >= resource.metadata.generation


async def once_observed(namespace: Namespace, changed: Reconciled) -> Reconciled:
    """The object once an operator has described the change to it, or as it is if none does."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PICKUP_TIMEOUT.total_seconds()):
            while not is_observed(changed):
                await asyncio.sleep(_POLL_SECONDS)
                if not (latest := await namespace.get(type(changed), changed.name)):
                    raise UserError(f"{reference(changed)} has been deleted.")
                changed = latest
    return changed


def no_operator(resource: Definition | Chain | Run) -> str:
    what = reference(resource)
    if resource.status.observed_generation >= 0:
        what = f"the change to {what}"
    return f"No operator has picked up {what} yet. {_advice(resource.namespace)}"


def neglect_of(resource: Definition | Chain | Run, now: datetime) -> str:
    """What an operator would have done for it by now. Empty if nothing is overdue."""
    if resource.status.observed_generation < 0:
        return (
            no_operator(resource)
            if now - (resource.metadata.creation_timestamp or now) > PICKUP_TIMEOUT
            else ""
        )
    if isinstance(resource, Trigger) and now - (resource.status.next_slot or now) > _CLOCK_SKEW:
        last, is_held_up = resource.status.last_chain_state, resource.status.reason in _SLOT_HELD_UP
        if not is_held_up and (not last or last.ended):  # else the slot may only be waiting for its turn
            return f"A slot of {reference(resource)} is overdue. {_advice(resource.namespace)}"
    if isinstance(resource, ContinuousJob) and now - (resource.status.next_try_time or now) > _CLOCK_SKEW:
        return f"The next try of {reference(resource)} is overdue. {_advice(resource.namespace)}"
    return ""


async def unnoticed_exit(namespace: Namespace, run: Run, now: datetime) -> str:
    """An operator that dies in mid-run leaves no other sign."""
    for attempt in run.status.attempts if run.status.reason != Reason.CONFIRMING_EXIT else ():
        pods = (
            [] if attempt.state.ended else await namespace.all(Pod, f"{Label.BATCH_JOB}={attempt.batch_job}")
        )
        if pods and not is_alive(pods[0]) and now - (exit_time(pods[0]) or now) > _CLOCK_SKEW:
            return f"Pod {pods[0].name} has exited, but no operator has noticed. {_advice(run.namespace)}"
    return ""


def _advice(namespace: str) -> str:
    return f"Check that an operator is running, and that it watches namespace {namespace}."
