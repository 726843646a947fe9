"""How a rule says what it found, and how that becomes a status with kstatus conditions."""

from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from runcue.api.base import Resource, Status, StatusCondition
from runcue.api.chain import ChainStatus
from runcue.api.reasons import Reason
from runcue.api.run import RunStatus
from runcue.text import shorten

MAX_MESSAGE_LENGTH = 4000
# Nothing tells the operator when a quota or a policy has been lifted.
ASK_AGAIN_AFTER = timedelta(seconds=10)
_STALLING = (Reason.INVALID_SPEC, Reason.INVALID_TEMPLATE, Reason.INVALID_SCHEDULE, Reason.LOOP)

S = TypeVar("S", bound=Status)
R = TypeVar("R", ChainStatus, RunStatus)


class Why(NamedTuple):
    reason: str
    message: str


OWNER_DELETED = Why(Reason.OWNER_DELETED, "Its owner is deleted, so nothing more starts under it.")
STOP_REQUESTED = Why(Reason.STOP_REQUESTED, "It was stopped on request.")


class CannotRunError(Exception):
    """Waiting would not help: the run fails, and says this."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.why = Why(reason, message)


def first_line(message: str, limit: int = 500) -> str:
    return shorten(message.partition("\n")[0], limit)


def condition(previous: Status, type: str, holds: bool, why: Why, now: datetime) -> StatusCondition:
    was = previous.condition(type)
    unchanged = was is not None and previous.holds(type) == holds
    return StatusCondition(
        type=type,
        status="True" if holds else "False",
        reason=why.reason,
        message=first_line(why.message),
        last_transition_time=was.last_transition_time if was and unchanged else now.replace(microsecond=0),
    )


def _described(status: S, owner: Resource, why: Why, conditions: list[StatusCondition]) -> S:
    return status.replace(
        observed_generation=owner.metadata.generation,
        reason=why.reason,
        message=shorten(why.message, MAX_MESSAGE_LENGTH),
        conditions=tuple(conditions),
    )


def definition_status(
    status: S, owner: Resource, fault: Why | None, now: datetime, doing: Why | None = None
) -> S:
    """Ready describes the definition, never the last run. What can't heal by itself is also Stalled."""
    health = fault or Why(Reason.VALID, "The definition is valid.")
    conditions = [condition(status, "Ready", fault is None, health, now)]
    if health.reason in _STALLING:
        conditions.append(condition(status, "Stalled", True, health, now))
    return _described(status, owner, doing or health, conditions)


def request_status(status: R, owner: Resource, why: Why, now: datetime) -> R:
    """Chains and Runs are Ready when they have succeeded, and Stalled when they have ended otherwise."""
    ended = status.state is not None and status.state.ended
    succeeded = status.state == "SUCCEEDED"
    conditions = [
        condition(status, "Ready", succeeded, why, now),
        condition(status, "Finished", ended, Why(why.reason, ""), now),
    ]
    if ended and not succeeded:
        conditions.append(condition(status, "Stalled", True, why, now))
    status = status.replace(uid=owner.uid, completion_time=now if ended else None)
    return _described(status, owner, why, conditions)
