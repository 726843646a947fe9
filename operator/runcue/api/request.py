"""What Chains and Runs share: each asks for work once, and can afterwards only be stopped."""

from typing import ClassVar

from pydantic import StrictBool

from runcue.api.base import AGE_COLUMN, MESSAGE_COLUMN, Column, Spec, Status
from runcue.api.times import Instant

PROGRESS_COLUMNS = (
    Column("State", ".status.state"),
    Column("Reason", ".status.reason"),
    AGE_COLUMN,
    Column("Ended", ".status.completionTime", "date", priority=1),
    MESSAGE_COLUMN,
)


class RequestSpec(Spec):
    may_change: ClassVar = ("stop",)

    stop: StrictBool = False
    """Set this to true to stop the work. It is the only field that can change after creation, and it can't be
    set back to false."""


class RequestStatus(Status):
    uid: str = ""
    """The UID of the object for which this status was written. The operator uses it to recognize a copy that
    was restored from a backup."""
    start_time: Instant | None = None
    """When the work started, after any wait for its turn."""
    completion_time: Instant | None = None
    """When the work ended."""
