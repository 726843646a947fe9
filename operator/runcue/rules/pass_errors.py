"""What a status says when a pass can't do its work: an object is unreadable, or a write is refused."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, TypeVar

from runcue.api.base import Resource, Status
from runcue.api.chain import Chain, ChainStatus, Firing
from runcue.api.reasons import Reason
from runcue.api.run import Run, RunStatus
from runcue.api.states import ChainState, RunState
from runcue.rules.status_conditions import MAX_MESSAGE_LENGTH, Why, condition, first_line, request_status
from runcue.text import shorten

S = TypeVar("S", bound=Status)

PASS_ERRORS = (Reason.UNREADABLE, Reason.REFUSED, Reason.WRITE_REJECTED)
"""A definition with one of these reasons has not been checked, whatever its observedGeneration."""

_REMEDY = "Finish upgrading the operator, or undo the change."


class PassError(NamedTuple):
    cause: str
    """The same for as long as the same thing is in the way, however the API server words it."""
    why: Why


def why_unreadable(problem: str) -> Why:
    left = "Nothing new starts from it, and nothing that it owns is stopped or pruned."
    return Why(Reason.UNREADABLE, f"The operator can't read this object: {problem}. {left} {_REMEDY}")


def why_waiting_for_unreadable(kind: str, name: str, problem: str) -> Why:
    return Why(
        Reason.UNREADABLE, f"Waiting for {kind} {name}, which the operator can't read: {problem}. {_REMEDY}"
    )


def why_refused(action: str, refusal: str, is_for_good: bool) -> Why:
    reason = Reason.WRITE_REJECTED if is_for_good else Reason.REFUSED
    return Why(reason, f"The API server refuses to {action}: {first_line(refusal)}")


def held_up(status: S, previous: Status, owner: Resource, why: Why, now: datetime) -> S:
    """Changes only the reason, the message and the Ready condition, so all that is on record stays."""
    others = (other for other in status.conditions if other.type != "Ready")
    return status.replace(
        observed_generation=owner.metadata.generation,
        reason=why.reason,
        message=shorten(why.message, MAX_MESSAGE_LENGTH),
        conditions=(condition(previous, "Ready", False, why, now), *others),
    )


def final_statuses(request: Chain | Run, state: RunState, why: Why, now: datetime) -> Iterator[Status]:
    """Statuses that end the request. The second holds less, in case the API server rejects the first."""
    if isinstance(request, Run):
        for run_status in _final_run_statuses(request, state):
            yield request_status(run_status, request, why, now)
    else:
        for chain_status in _final_chain_statuses(request.status.replace(state=ChainState(state)), why):
            yield request_status(chain_status, request, why, now)


def _final_run_statuses(run: Run, state: RunState) -> Iterator[RunStatus]:
    # A batch Job that the status does not list is deleted, and holds its place until its pod has gone.
    attempts = tuple(attempt for attempt in run.status.attempts if attempt.state.ended)
    state = state.for_crawler() if run.spec.crawler else state
    yield run.status.replace(state=state, definition=None, attempts=attempts)
    yield RunStatus(state=state, start_time=run.status.start_time)


def _final_chain_statuses(status: ChainStatus, why: Why) -> Iterator[ChainStatus]:
    yield status.replace(
        steps=tuple(s if s.state.ended else s.replace(state=RunState.STOPPED) for s in status.steps),
        triggers=tuple(
            t.replace(state=Firing.SKIPPED, reason=why.reason, message="The chain ended first.")
            if t.state == Firing.PENDING
            else t
            for t in status.triggers
        ),
    )
    yield status.replace(steps=(), triggers=())  # its Runs need the plan, to find that they must stop
