"""Whether a Run must stop, or may start nothing more, because of its request or its owner."""

from dataclasses import dataclass

from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.rules.attempts.exits import Outcome
from runcue.rules.status_conditions import OWNER_DELETED, STOP_REQUESTED, Why


@dataclass(frozen=True)
class RunConstraints:
    stop: Outcome | None = None
    """Why its live attempts must be stopped."""
    no_new_attempts: Outcome | None = None
    """Why it may not start another attempt."""


def constraints_of(run: Run, stopped_by_owner: Why | None, owner_deleted: bool) -> RunConstraints:
    if why := STOP_REQUESTED if run.spec.stop else stopped_by_owner:
        stop = Outcome(RunState.STOPPED, why)
        return RunConstraints(stop, no_new_attempts=stop)
    if owner_deleted:  # live attempts are left alone, since the owner may have gone with --cascade=orphan
        return RunConstraints(no_new_attempts=Outcome(RunState.STOPPED, OWNER_DELETED))
    return RunConstraints()
