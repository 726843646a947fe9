"""What a job's or crawler's run does next, given its attempts so far."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from runcue.api.reasons import Reason
from runcue.api.run import Attempt, Definition
from runcue.api.states import RunState
from runcue.api.times import format_instant
from runcue.rules.attempts.exits import Outcome
from runcue.rules.attempts.startup import STARTING
from runcue.rules.runs.decision import RetryDecision
from runcue.rules.status_conditions import Why


def doubled(delay: timedelta, times: int, cap: timedelta = timedelta(days=3650)) -> timedelta:
    return timedelta(seconds=min(delay.total_seconds() * 2.0 ** min(times, 64), cap.total_seconds()))


def decide_retry(
    definition: Definition, attempts: Sequence[Attempt], stop: Outcome | None, now: datetime
) -> RetryDecision:
    """Only a FAILED attempt is retried, after a delay that doubles. `stop` forbids any further attempt."""
    if not attempts:
        return RetryDecision(*stop) if stop else RetryDecision(RunState.STARTING, STARTING, start=("",))
    last, allowed = attempts[-1], definition.max_retries + 1
    count = f"Attempt {last.number} of {allowed}"
    if last.state != RunState.FAILED or last.number >= allowed:
        return RetryDecision(
            last.state, Why(last.reason, f"{count}: {last.message}" if last.number > 1 else last.message)
        )
    if last.reason == Reason.EXIT_CODE and last.exit_code in definition.no_retry_on_exit_codes:
        message = f"It is not retried, because noRetryOnExitCodes lists {last.exit_code}. {last.message}"
        return RetryDecision(last.state, Why(last.reason, message))
    if stop:
        return RetryDecision(*stop)
    retry_at = (last.completion_time or now) + doubled(definition.retry_delay, last.number - 1)
    if now >= retry_at:
        return RetryDecision(RunState.STARTING, STARTING, start=("",))
    message = f"{count} failed; the next starts at {format_instant(retry_at)}. {last.message}"
    return RetryDecision(RunState.WAITING, Why(Reason.RETRYING, message), wake_at=retry_at)
