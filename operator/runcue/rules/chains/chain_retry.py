"""Which steps of a finished chain a retry may keep."""

from collections.abc import Callable

from runcue.api.chain import Chain, KeptStep, Plan, PlannedTrigger, Retry, StepProgress
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.api.trigger import Subject
from runcue.rules.chains.plan import JobLookup, make_plan
from runcue.rules.chains.plan_index import PlanError
from runcue.rules.chains.scheduled_time import scheduled_time_of
from runcue.rules.runs.arguments import layered
from runcue.rules.triggers.trigger_graph import TriggerGraph
from runcue.text import did_you_mean, listing

RunLookup = Callable[[str], Run | None]


def arguments_of(chain: Chain) -> dict[str, str]:
    """A retry has those of the chain that it retries, beside its own."""
    return chain.status.plan.arguments if chain.spec.retry and chain.status.plan else chain.spec.arguments


def is_void_retry(chain: Chain) -> bool:
    """It ended without a plan that works, so it holds nothing of the chain that it was to retry."""
    plan = chain.status.plan
    return bool(chain.spec.retry) and chain.ended and (plan is None or bool(plan.problem))


def why_not_retried(chain: Chain, old: Chain | None) -> str:
    if chain.spec.retry is None:
        return ""
    name = chain.spec.retry.of
    if old is None:
        return f"Chain {name} does not exist, so it can't be retried. Fire the trigger again instead."
    if not old.ended:
        return f"Chain {name} has not ended. Wait for it or stop it, and then retry it."
    if old.spec.waive:
        return f"Chain {name} is a waiver, so it ran nothing. Backfill its slots instead."
    if old.spec.retry and is_void_retry(old):
        return f"Chain {name} is a retry that never began. Retry {old.spec.retry.of} instead."
    if old.spec.trigger != chain.spec.trigger:
        return f"Chain {name} is of trigger {old.spec.trigger}, so its retry must name that one."
    return ""


def plan_retry(
    graph: TriggerGraph, chain: Chain, old: Chain, job_named: JobLookup, run_named: RunLookup
) -> Plan:
    """Afresh from today's definitions, with the old chain's arguments and scheduled time."""
    retry = chain.spec.retry or Retry(of=old.name)
    arguments = {key: str(value) for key, value in layered(arguments_of(old), chain.spec.arguments).items()}

    def with_kept_steps(plan: Plan) -> Plan:
        _check_names(plan, retry)
        return plan.replace(kept=tuple(_kept(plan, old, retry, run_named)))

    plan = make_plan(graph, chain.spec.trigger, arguments, job_named, with_kept_steps)
    return plan.replace(arguments=arguments, scheduled_time=scheduled_time_of(old))


def _check_names(plan: Plan, retry: Retry) -> None:
    names = {step.step for trigger in plan.triggers for step in trigger.steps}
    for name in (*retry.from_, *retry.skip):
        if name not in names:
            raise PlanError(f"The pipeline has no step {name}.{did_you_mean(name, names)}")
    if both := sorted(set(retry.from_) & set(retry.skip)):
        raise PlanError(f"Step {listing(both)} is both to be run again and to be skipped. Choose one.")


def _kept(plan: Plan, old: Chain, retry: Retry, run_named: RunLookup) -> list[KeptStep]:
    successes = _keepable(old, retry)
    kept = []
    for trigger in plan.triggers:
        for action in trigger.steps:
            was = successes.get((trigger.name, action.step))
            if action.step in retry.skip:  # without a run it is skipped, whatever fires its trigger
                skipped = KeptStep(trigger=trigger.name, name=action.step)
                kept.append(_with_outputs(was, old, run_named).replace(run="") if was else skipped)
            elif was and not trigger.is_final and (was.job, was.crawler) == (action.job, action.crawler):
                kept.append(_with_outputs(was, old, run_named))
    return kept


def _keepable(old: Chain, retry: Retry) -> dict[tuple[str, str], StepProgress]:
    """A success is kept when the steps that fired its trigger are kept, and `from` does not name it."""
    by_trigger: dict[str, list[StepProgress]] = {}
    for step in old.status.steps:
        by_trigger.setdefault(step.trigger, []).append(step)
    kept: dict[tuple[str, str], StepProgress] = {}
    named: dict[Subject, list[StepProgress]] = {}

    def stands(trigger: PlannedTrigger) -> bool:
        conditions = trigger.when.conditions if trigger.when else ()
        causes = (s for c in conditions for s in named.get(c.subject, ()) if s.state in c.states)
        return all((step.trigger, step.name) in kept or step.name in retry.skip for step in causes)

    for trigger in old.status.plan.triggers if old.status.plan else ():
        keeps = stands(trigger)
        for step in by_trigger.get(trigger.name, ()):
            if keeps and step.state == RunState.SUCCEEDED and step.name not in retry.from_:
                kept[step.trigger, step.name] = step
            for subject in step.subjects:
                named.setdefault(subject, []).append(step)
    return kept


def _with_outputs(step: StepProgress, old: Chain, run_named: RunLookup) -> KeptStep:
    if step.kept and old.status.plan and (earlier := old.status.plan.kept_step(step.trigger, step.name)):
        return earlier  # a retry of a retry
    kept, run = KeptStep(trigger=step.trigger, name=step.name, run=step.run), run_named(step.run)
    if run is None or run.uid != step.run_uid:
        return kept.replace(outputs_problem="its Run was deleted")
    return kept.replace(outputs=run.status.outputs, outputs_problem=run.status.outputs_problem)
