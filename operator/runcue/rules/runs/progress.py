"""A Run from its first attempt on. Status flows one way: from the pod to the attempt to the run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from runcue.api.run import Attempt, Definition, Run, RunStatus
from runcue.api.states import RunState
from runcue.rules.attempts.attempt_state import AttemptFacts, begin_ending, observe, timed_out_waiting
from runcue.rules.attempts.batch_job import next_attempt
from runcue.rules.attempts.exits import Outcome
from runcue.rules.continuous.tasks import decide_tasks, has_been_healthy, trimmed
from runcue.rules.runs.attempt_retry import decide_retry
from runcue.rules.runs.constraints import RunConstraints
from runcue.rules.runs.decision import RetryDecision, RunUpdate
from runcue.rules.runs.outputs import outputs_of
from runcue.rules.status_conditions import ASK_AGAIN_AFTER, Why


@dataclass(frozen=True)
class ProgressFacts:
    definition: Definition
    constraints: RunConstraints
    attempts: Sequence[Attempt]
    """Those in the status, and any that a pass created without getting to write the status."""
    live: Mapping[str, AttemptFacts]
    """For each attempt that has not ended, by the name of its batch Job."""


@dataclass(frozen=True)
class Creation:
    """What came of the reconciler's try at creating the batch Jobs of new attempts."""

    created: tuple[Attempt, ...] = ()
    blocked: Why | None = None
    """Another pod has to end first, or the pool is missing."""
    look_again_at: datetime | None = None
    refused: Why | None = None
    """A quota or a policy is in the way, and someone may lift it."""
    invalid: Why | None = None
    """The batch Job can never be created."""


def decide_progress(run: Run, facts: ProgressFacts, now: datetime) -> RunUpdate:
    definition = facts.definition
    status, wake_at = _observed(run.status, facts, now)
    decision = _under_retry_policy(definition, status, facts.constraints.no_new_attempts, now)
    update = _applied(decision, definition, status, now, wake_at)
    # The end of an attempt is written before the next attempt exists. That write brings another pass.
    if [a.state.ended for a in status.attempts] != [a.state.ended for a in run.status.attempts]:
        return update
    return update._replace(new_attempts=tuple(next_attempt(run, definition, t, now) for t in decision.start))


def after_creation(update: RunUpdate, definition: Definition, creation: Creation, now: datetime) -> RunUpdate:
    status, not_created = update.status, update.new_attempts[len(creation.created) :]
    if creation.created:
        status = status.replace(
            attempts=(*status.attempts, *creation.created), outputs={}, json_outputs=(), outputs_problem=""
        )
    if definition.continuous:
        status = status.replace(attempts=trimmed(status.attempts))
    update = update._replace(status=status, new_attempts=())
    if creation.invalid:
        decision = _under_retry_policy(definition, status, Outcome(RunState.FAILED, creation.invalid), now)
        return _applied(decision, definition, status, now, update.wake_at)
    if creation.blocked:
        state = update.state if definition.continuous and status.attempts else RunState.WAITING
        return update._replace(
            state=state, why=creation.blocked, wake_at=_earliest(update.wake_at, creation.look_again_at)
        )
    if creation.refused:
        since = max(
            filter(None, [status.start_time, *(a.completion_time for a in status.attempts)]), default=now
        )
        timeout = definition.task(not_created[0].task).timeout
        if timeout and now >= since + timeout:
            return RunUpdate(status, *timed_out_waiting(timeout, creation.refused))
        return update._replace(why=creation.refused, wake_at=_earliest(update.wake_at, now + ASK_AGAIN_AFTER))
    return update


def _observed(status: RunStatus, facts: ProgressFacts, now: datetime) -> tuple[RunStatus, datetime | None]:
    """The status with each live attempt brought up to date, and when to look at them again."""
    definition, stop, wake_at = facts.definition, facts.constraints.stop, None
    attempts = []
    for recorded in facts.attempts:
        if recorded.state.ended:
            attempts.append(recorded)
            continue
        own = facts.live[recorded.batch_job]
        task = definition.task(recorded.task)
        attempt, look_again_at = observe(recorded, task, own, now)
        outputs = own.log_outputs if task.log_outputs_limit else outputs_of(own.exit) if own.exit else None
        if outputs and not definition.continuous:
            status = status.replace(
                outputs=outputs.values, json_outputs=outputs.json_keys, outputs_problem=outputs.problem
            )
        # A stop that comes after the exit does not change the outcome.
        attempts.append(begin_ending(attempt, stop, now) if stop and not own.exit else attempt)
        wake_at = _earliest(wake_at, look_again_at)
    was_healthy = status.was_healthy or has_been_healthy(definition, attempts, now)
    return status.replace(attempts=tuple(attempts), was_healthy=was_healthy), wake_at


def _under_retry_policy(
    definition: Definition, status: RunStatus, stop: Outcome | None, now: datetime
) -> RetryDecision:
    if definition.continuous:
        return decide_tasks(definition, definition.continuous, status, stop, now)
    return decide_retry(definition, status.attempts, stop, now)


def _applied(
    decision: RetryDecision,
    definition: Definition,
    status: RunStatus,
    now: datetime,
    wake_at: datetime | None,
) -> RunUpdate:
    if outcome := decision.stop_attempts:
        status = status.replace(attempts=tuple(begin_ending(each, outcome, now) for each in status.attempts))
    if definition.continuous:
        status = status.replace(attempts=trimmed(status.attempts), ends_as=decision.ends_as)
    if status.start_time and definition.notify_after and not status.running_long:
        notify_at = status.start_time + definition.notify_after
        status, wake_at = status.replace(running_long=now >= notify_at), _earliest(wake_at, notify_at)
    return RunUpdate(status, decision.state, decision.why, wake_at=_earliest(wake_at, decision.wake_at))


def _earliest(*times: datetime | None) -> datetime | None:
    return min(filter(None, times), default=None)
