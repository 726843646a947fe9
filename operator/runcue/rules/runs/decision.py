"""What the rules decide about a Run in one pass."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from runcue.api.run import Attempt, RunStatus
from runcue.api.states import RunState
from runcue.rules.attempts.exits import Outcome
from runcue.rules.status_conditions import Why


@dataclass(frozen=True)
class RetryDecision:
    """What a run does next under its retry policy, given its attempts so far."""

    state: RunState
    why: Why
    start: tuple[str, ...] = ()
    """The tasks whose next attempt is due."""
    wake_at: datetime | None = None
    ends_as: RunState | None = None
    """While the run is STOPPING: the state that it will end in."""
    stop_attempts: Outcome | None = None
    """Stop the attempts that are still live, and give them this outcome."""


class RunUpdate(NamedTuple):
    """What the reconciler writes: first the batch Jobs of `new_attempts`, and then the status."""

    status: RunStatus
    state: RunState
    why: Why
    new_attempts: tuple[Attempt, ...] = ()
    """These are not in `status` until their batch Jobs exist."""
    wake_at: datetime | None = None
