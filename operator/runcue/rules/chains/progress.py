"""The decision of one pass over a running chain: its new status, and the Runs to create."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.chain import Chain, ChainStatus, PlannedTrigger, StepProgress
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import ChainState, RunState
from runcue.api.trigger import Trigger
from runcue.rules.chains.evaluator import Switch, TriggerFacts, advance
from runcue.rules.chains.outcome import why_running
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.chains.step_runs import cause_annotations, following, is_as_wanted, run_for, without_run
from runcue.rules.chains.stops import is_cut_off, reason_to_cut_short, why_cut_short
from runcue.rules.status_conditions import Why


@dataclass(frozen=True)
class ProgressFacts:
    """Read-only views of the chain's namespace."""

    now: datetime
    trigger_named: Callable[[str], Trigger | None]
    run_named: Callable[[str], Run | None]
    last_seen_run: Callable[[str], Run | None]
    """Also finds a Run that was deleted a moment ago."""


class Refusal(NamedTuple):
    """The API server would not create a Run."""

    message: str
    is_permanent: bool


@dataclass(frozen=True)
class ProgressDecision:
    status: ChainStatus
    why: Why
    runs_to_create: tuple[Run, ...] = ()


def unfinished_runs(status: ChainStatus) -> dict[str, str]:
    """The name and UID of each Run that the status records as going on."""
    return {step.run: step.run_uid for step in status.steps if step.run_uid and not step.state.ended}


def recorded_run(name: str, uid: str, facts: ProgressFacts) -> Run | None:
    """None if the Run was deleted before it ended."""
    run = facts.last_seen_run(name)
    if run is None or run.uid != uid:
        return None
    return run if run.ended or (facts.run_named(name) is run and not run.being_deleted) else None


def newly_switched_off(before: ChainStatus, after: ChainStatus) -> set[str]:
    """The triggers that `after` skips for being off or deleted."""
    now_off = {trigger.name for trigger in after.triggers if trigger.reason == Reason.OFF}
    return now_off and now_off - {trigger.name for trigger in before.triggers if trigger.reason == Reason.OFF}


def decide_progress(chain: Chain, index: PlanIndex, facts: ProgressFacts) -> ProgressDecision:
    def switch(name: str) -> Switch:
        trigger = facts.trigger_named(name)
        if trigger is None or trigger.being_deleted:
            return "deleted"
        return "on" if trigger.spec.switched_on else "off"

    def has_a_run(trigger: PlannedTrigger) -> bool:
        runs = (facts.last_seen_run(index.run_names[trigger.name, step.step]) for step in trigger.steps)
        return any(run and run.is_owned_by(chain) for run in runs)

    status = chain.status.replace(steps=tuple(_updated(step, facts) for step in chain.status.steps))
    cut_short = reason_to_cut_short(chain, index.plan, facts.now)
    advanced = advance(index, status, cut_short, TriggerFacts(switch, has_a_run))
    status, to_create = advanced.status, []

    def with_its_run(step: StepProgress) -> StepProgress:
        planned, run = index.steps[step.trigger, step.name], facts.last_seen_run(step.run)
        if run is None and is_cut_off(status, planned.trigger):
            return without_run(step, RunState.STOPPED, why_cut_short(status.cut_short, index.plan).message)
        cause = advanced.causes[step.trigger]
        annotations = cause_annotations(cause, facts.run_named) if planned.trigger.when else {}
        wanted = run_for(chain, step.run, planned, annotations)
        if run is None:
            to_create.append(wanted)
        return _given(step, run, wanted, chain) if run else step

    steps = tuple(with_its_run(step) if step.needs_run else step for step in status.steps)
    why = why_running(steps) if advanced.causes else advanced.why
    return ProgressDecision(status.replace(steps=steps), why, tuple(to_create))


def after_creating(
    chain: Chain, decision: ProgressDecision, results: Mapping[str, Run | Refusal]
) -> ProgressDecision:
    """The decision, with what came of creating its Runs."""
    if not results:
        return decision
    wanted = {run.name: run for run in decision.runs_to_create}
    steps = tuple(
        _given(step, results[step.run], wanted[step.run], chain) if step.run in results else step
        for step in decision.status.steps
    )
    return ProgressDecision(decision.status.replace(steps=steps), why_running(steps))


def _updated(step: StepProgress, facts: ProgressFacts) -> StepProgress:
    if step.state.ended or not step.run_uid:
        return step
    run = recorded_run(step.run, step.run_uid, facts)
    return following(step, run) if run else without_run(step, RunState.STOPPED, "Its Run was deleted.")


def _given(step: StepProgress, result: Run | Refusal, wanted: Run, chain: Chain) -> StepProgress:
    if isinstance(result, Refusal):
        state = RunState.FAILED if result.is_permanent else RunState.WAITING
        return without_run(step, state, f"Its Run is refused: {result.message}")
    if not is_as_wanted(result, wanted, chain):
        return without_run(
            step, RunState.FAILED, f"Run {result.name} exists already, and is not this step's."
        )
    return following(step, result)


def write_delay(before: ChainStatus, after: ChainStatus, facts: ProgressFacts) -> timedelta | None:
    """How long the status write may be deferred. None means that it must be written now.

    It may be deferred if all that is new follows from the chain's Runs, and so could be worked out again.
    """
    if after.state != ChainState.RUNNING or after.cut_short != before.cut_short:
        return None
    if newly_switched_off(before, after):
        return None
    for was, step in itertools.zip_longest(before.steps, after.steps):
        if was is not step and step.state.ended and not step.kept:
            run = facts.run_named(step.run)
            if run is None or run.uid != step.run_uid or not run.ended:
                return None
    # A new step waits only for its batch Job to be created first. A long status costs more, and waits longer.
    seconds = 0.2 if len(after.steps) > len(before.steps) else 2
    return timedelta(seconds=seconds + len(after.triggers) / 100)
