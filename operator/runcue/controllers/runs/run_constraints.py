"""Where a Run stands with whatever made it: whether it may start, must stop, and what it inherits."""

from collections.abc import Mapping
from dataclasses import dataclass

from runcue.api.chain import Chain, Firing, Plan, PlannedTrigger
from runcue.api.names import Annotation, Label, step_run_name
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.api.trigger import Action
from runcue.controllers.context import Context
from runcue.controllers.continuous.runs import why_it_must_stop
from runcue.controllers.requests import OWNER_DELETED, STOP_REQUESTED, has_lost_its_owner
from runcue.rules.attempts.exits import Outcome
from runcue.rules.chains.chain_retry import scheduled_time_of
from runcue.rules.chains.plan import Ancestry, PlanError
from runcue.rules.chains.progress import is_cut_off, why_cut_short
from runcue.rules.origin import RESTORED
from runcue.rules.runs.definition import RunInputs
from runcue.rules.schedules.schedule import parse_zone
from runcue.rules.status_conditions import CannotRunError, Why


@dataclass(frozen=True)
class ChainStep:
    chain: Chain
    plan: Plan
    trigger: PlannedTrigger
    action: Action


@dataclass(frozen=True)
class Standing:
    step: ChainStep | None = None
    stop: Outcome | None = None
    """Why its attempts must be ended."""
    bar: Outcome | None = None
    """Why it may start no further attempt."""


def _stopped(why: Why | None) -> Outcome | None:
    return Outcome(RunState.STOPPED, why) if why else None


async def standing_of(context: Context, run: Run) -> Standing:
    reference = run.owner(Chain)
    chain = await context.find_owner(Chain, run.namespace, reference) if reference else None
    step = _step_of(chain, run) if chain else None
    why = _why_its_chain_stops_it(step, run) if step else None
    if run.spec.continuous_job:
        why = await why_it_must_stop(context, run)
    stop = _stopped(STOP_REQUESTED if run.spec.stop else why)
    # What runs already is left alone: the owner may be going with --cascade=orphan.
    bar = stop or _stopped(OWNER_DELETED if await has_lost_its_owner(context, run) else None)
    return Standing(step, stop, bar)


def _step_of(chain: Chain, run: Run) -> ChainStep | None:
    """Labels only say where to look. The name is the proof."""
    plan, named = chain.status.plan, run.metadata.labels.get(Label.TRIGGER)
    for trigger in plan.triggers if plan else ():
        for action in trigger.steps if trigger.name == named else ():
            if plan and run.name == step_run_name(chain.uid, trigger.name, action.step):
                return ChainStep(chain, plan, trigger, action)
    return None


def _why_its_chain_stops_it(step: ChainStep, run: Run) -> Why | None:
    status = step.chain.status
    recorded = next((progress for progress in status.steps if progress.run == run.name), None)
    if recorded and recorded.run_uid not in ("", run.uid):
        return RESTORED
    if is_cut_off(status, step.trigger):
        return why_cut_short(status.cut_short, step.plan)
    skipped = any(t.name == step.trigger.name and t.state == Firing.SKIPPED for t in status.triggers)
    if skipped or (recorded and recorded.state.ended):  # its creation was late, and the chain went on
        return Why(Reason.STOP_REQUESTED, "Its chain has gone on without it.")
    return None


def inputs_of(context: Context, run: Run, step: ChainStep | None) -> RunInputs:
    if step is None:
        return RunInputs(run.metadata.creation_timestamp or context.now())
    chain, notes = step.chain, run.metadata.annotations
    environment = {
        "RUNCUE_TRIGGER": step.trigger.name,
        "RUNCUE_CHAIN": chain.name,
        "RUNCUE_WORKFLOW": step.plan.workflow,
        "RUNCUE_CAUSE": notes.get(Annotation.CAUSE),
        "RUNCUE_CAUSE_MESSAGE": notes.get(Annotation.CAUSE_MESSAGE),
    }
    return RunInputs(
        scheduled_time=scheduled_time_of(chain) or context.now(),
        zone=parse_zone(step.plan.time_zone),
        sources=step.action.arguments_from,
        outputs_of=lambda name: _outputs_of(context, step, name),
        labels={Label.TRIGGER: step.trigger.name, Label.CHAIN: chain.name},
        environment={name: value for name, value in environment.items() if value is not None},
    )


def _outputs_of(context: Context, reader: ChainStep, name: str) -> Mapping[str, str]:
    try:
        trigger = Ancestry(reader.plan).trigger_of(name, reader.trigger)
    except PlanError as error:  # the job was edited after the chain was planned
        raise CannotRunError(Reason.INVALID_ARGUMENTS, str(error)) from None
    if trigger is None:
        return {}
    chain, run_name = reader.chain, step_run_name(reader.chain.uid, trigger, name)
    recorded = next((step.run_uid for step in chain.status.steps if step.run == run_name), "")
    source = context.store.last_seen(Run, chain.namespace, run_name)
    kept = reader.plan.kept_step(trigger, name)
    if kept and source is None and not recorded:
        if not (problem := kept.outputs_problem):
            return kept.outputs
    elif recorded and (source is None or source.uid != recorded):
        problem = "its Run was deleted"
    elif source is None or not source.ended:
        return {}
    elif not (problem := source.status.outputs_problem):
        return source.status.outputs
    # Not the default: the step may well have given a value.
    raise CannotRunError(Reason.MISSING_OUTPUT, f"It needs an output of step {name}, but {problem}.")
