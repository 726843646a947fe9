"""Reconciles a Chain: follows its runs, fires its triggers, and creates the Runs of their steps.

A step's Run is created before the step is recorded, so that the record is not a write between two steps.
Its name follows from the chain's UID, so a pass that follows a crash finds it rather than making another.
"""

import itertools
from datetime import datetime, timedelta

from runcue.api.base import Metadata
from runcue.api.chain import Chain, ChainStatus, Plan, PlannedTrigger, StepProgress
from runcue.api.kinds import label_for
from runcue.api.names import Annotation, Label, step_run_name
from runcue.api.reasons import Reason
from runcue.api.run import Run, RunSpec
from runcue.api.states import ChainState, RunState
from runcue.api.trigger import Action, Trigger
from runcue.controllers.chains.start import described, report, start_chain
from runcue.controllers.context import Context
from runcue.controllers.requests import ASK_AGAIN_AFTER, has_lost_its_owner, require_unchanged
from runcue.kube.errors import ApiError
from runcue.rules.chains.conditions import Verdict
from runcue.rules.chains.progress import (
    Advanced,
    Ending,
    Live,
    Switch,
    advance,
    following,
    is_cut_off,
    why_cut_short,
    why_running,
    without_run,
)
from runcue.rules.origin import RESTORED, is_copy
from runcue.runtime.gather import gather_all
from runcue.text import printable, shorten

_MAX_CAUSE_LENGTH = 4000


async def reconcile_chain(context: Context, chain: Chain) -> datetime | None:
    if chain.being_deleted or chain.ended:
        return None
    if is_copy(chain):
        await report(context, chain, chain.status.replace(state=ChainState.STOPPED), RESTORED)
        return None
    plan = chain.status.plan
    if plan is None:
        return await start_chain(context, chain)
    if await has_lost_its_owner(context, chain):
        return None

    deadline = chain.status.start_time + plan.timeout if chain.status.start_time and plan.timeout else None
    timed_out = deadline is not None and context.now() >= deadline
    cut_short = Reason.STOP_REQUESTED if chain.spec.stop else Reason.CHAIN_TIMEOUT if timed_out else ""
    advanced = await _advance(context, chain, plan, cut_short)
    steps = await _give_steps_their_runs(context, chain, plan, advanced)
    why = why_running(steps) if advanced.causes else advanced.why
    status = advanced.status.replace(steps=steps)
    if _only_reports(context, chain, status):
        context.defer_status_write(
            chain, described(context, chain, status, why), _delay(chain.status, status)
        )
    else:
        await report(context, chain, status, why)
    if any(not step.run_uid and not step.state.ended for step in steps):
        return context.now() + ASK_AGAIN_AFTER
    return None if timed_out else deadline


def _delay(before: ChainStatus, after: ChainStatus) -> timedelta:
    """A new step waits only for its batch Job to go first. A long status is dear, and waits longer."""
    seconds = 0.2 if len(after.steps) > len(before.steps) else 2
    return timedelta(seconds=seconds + len(after.triggers) / 100)


def _only_reports(context: Context, chain: Chain, after: ChainStatus) -> bool:
    """Whether all that is new follows from the chain's Runs, and so could be worked out again."""
    before = chain.status
    if after.state != ChainState.RUNNING or after.cut_short != before.cut_short:
        return False
    if sum(t.reason == Reason.OFF for t in after.triggers) > sum(
        t.reason == Reason.OFF for t in before.triggers
    ):
        return False
    for was, step in itertools.zip_longest(before.steps, after.steps):
        if was is not step and step.state.ended and not step.kept:
            run = context.store.get(Run, chain.namespace, step.run)
            if run is None or run.uid != step.run_uid or not run.ended:
                return False
    return True


async def _advance(context: Context, chain: Chain, plan: Plan, cut_short: str) -> Advanced:
    status = chain.status.replace(
        steps=tuple([await _follow(context, chain, step) for step in chain.status.steps])
    )
    seem_off: set[str] = set()

    def has_a_run(planned: PlannedTrigger) -> bool:
        names = (step_run_name(chain.uid, planned.name, step.step) for step in planned.steps)
        runs = (context.store.last_seen(Run, chain.namespace, name) for name in names)
        return any(run and run.is_owned_by(chain) for run in runs)

    def switch(planned: PlannedTrigger) -> Switch:
        trigger = context.store.get(Trigger, chain.namespace, planned.name)
        if planned.when is None or (trigger and not trigger.being_deleted and trigger.spec.switched_on):
            return "on"
        seem_off.add(planned.name)
        return "off" if trigger and not trigger.being_deleted else "deleted"

    confirmed: set[str] = set()
    while True:  # a skip is for good, so it rests on a live read
        advanced = advance(chain.uid, plan, status, cut_short, Live(switch, has_a_run))
        if seem_off <= confirmed:
            return advanced
        await gather_all(*(context.refresh(Trigger, chain.namespace, name) for name in seem_off - confirmed))
        confirmed |= seem_off


async def _follow(context: Context, chain: Chain, step: StepProgress) -> StepProgress:
    if step.state.ended or not step.run_uid:
        return step
    run = await context.find(Run, chain.namespace, step.run)
    if run and run.uid == step.run_uid and (run.ended or not run.being_deleted):
        return following(step, run)
    last = context.store.last_seen(Run, chain.namespace, step.run)
    if last and last.uid == step.run_uid and last.ended:
        return following(step, last)
    await require_unchanged(context, chain)
    return without_run(step, RunState.STOPPED, "Its Run was deleted.")


async def _give_steps_their_runs(
    context: Context, chain: Chain, plan: Plan, advanced: Advanced
) -> tuple[StepProgress, ...]:
    planned = {
        (trigger.name, action.step): (trigger, action)
        for trigger in plan.triggers
        if trigger.name in advanced.causes
        for action in trigger.steps
    }

    async def given_its_run(step: StepProgress) -> StepProgress:
        trigger, action = planned[step.trigger, step.name]
        run = context.store.last_seen(Run, chain.namespace, step.run)
        if run is None and is_cut_off(advanced.status, trigger):
            return without_run(step, RunState.STOPPED, why_cut_short(advanced.status.cut_short, plan).message)
        wanted = _run_for(
            context, chain, step, action, advanced.causes[step.trigger] if trigger.when else None
        )
        try:
            run = run or await context.create(Run, chain.namespace, wanted.manifest())
        except ApiError as error:
            if not (error.is_denied or error.is_invalid):
                raise
            state = RunState.WAITING if error.is_denied else RunState.FAILED
            return without_run(step, state, f"Its Run is refused: {error.message.split('forbidden: ')[-1]}")
        if not run.is_owned_by(chain) or run.spec.replace(stop=False).to_wire() != wanted.spec.to_wire():
            return without_run(
                step, RunState.FAILED, f"Run {run.name} exists already, and is not this step's."
            )
        return following(step, run)

    steps = advanced.status.steps
    lacking = [step for step in steps if not step.run_uid and not step.state.ended]
    given = {step.run: step for step in await gather_all(*map(given_its_run, lacking))}
    return tuple(given.get(step.run, step) for step in steps)


def _run_for(
    context: Context, chain: Chain, step: StepProgress, action: Action, cause: Ending | Verdict | None
) -> Run:
    target = {label_for(action.target): action.target.name}
    metadata = Metadata(
        name=step.run,
        labels={Label.TRIGGER: step.trigger, Label.CHAIN: chain.name, **target},
        annotations={Annotation.MADE_BY: chain.uid, **(_cause_notes(context, chain, cause) if cause else {})},
        owner_references=(chain.as_owner(),),
    )
    spec = RunSpec.model_construct(
        job=action.job,
        crawler=action.crawler,
        arguments=action.arguments,
        timeout=action.timeout,
        notify_after=action.notify_after,
        security_configuration=action.security_configuration,
    )
    return Run.model_construct(metadata=metadata, spec=spec)


def _cause_notes(context: Context, chain: Chain, cause: Ending | Verdict) -> dict[str, str]:
    def in_full(step: StepProgress) -> str:
        run = context.store.get(Run, chain.namespace, step.run)
        return f"{step.name} {step.state}: {run.status.message if run and run.ended else step.message}"

    steps = ",".join(f"{step.name}={step.state}" for step in cause.causes)
    lines = [in_full(step) for step in cause.causes[:10]]
    if isinstance(cause, Ending):
        steps = steps or f"chain={cause.state}"
        if cause.why.reason not in (Reason.STEP_FAILED, Reason.STEP_STOPPED):
            lines.insert(0, cause.why.message)
    message = shorten(printable("\n".join(lines)), _MAX_CAUSE_LENGTH)
    return {Annotation.CAUSE: steps, Annotation.CAUSE_MESSAGE: message}
